"""The island as it is now: woods and fields, heads, people and nobles, and what a click on each area means."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil

from games.resource_hog.odds import percent
from games.resource_hog.pieces import ACTIONS, Token
from games.resource_hog.state import Area
from games.wording import counted
from widgets.boards.resource_hog import seas
from widgets.boards.resource_hog.coastline import pair
from widgets.boards.resource_hog.icons import (
    change,
    colour,
    drawing,
    many,
    plate,
    player_piece,
    spread,
    tally,
)
from widgets.boards.resource_hog.labels import TOKEN_DRAWINGS, stronghold
from widgets.boards.resource_hog.map_layout import BOUNDS, MapLayout, crossings, layout_of
from widgets.boards.resource_hog.past_events import differences
from widgets.boards.resource_hog.scene import ResourceHogScene
from widgets.boards.shapes import Rect, at, fitted, pill, rect, stone, text, text_width
from widgets.markup import Content, Markup, classes, tag

ROWS = ((6, -19), (6, -31), (5, -43), (3, -55))
PLOTS = [(round(x), y) for count, y in ROWS for x in sorted(spread(count, 0, 99, 16), key=abs)]
"""The places of an area's fields and woods, from the village outwards. Fields take the first ones."""
TUFTS = ((-48, 22), (-20, 40), (40, 27), (10, 52), (22, 36))
BARE = (232, 205, 146)
LUSH = (160, 200, 112)


def pieces(scene: ResourceHogScene, window: Rect) -> Content:
    layout = layout_of(scene.numbers)
    areas = [
        area for area in scene.state.areas.values() if window == BOUNDS or _within(window, layout.centres[area.id], -90)
    ]
    inside = {
        id for id, place in (layout.centres | layout.shoals).items() if window == BOUNDS or _within(window, place, 40)
    }
    return [
        [_ground(scene, layout, area) for area in areas],
        [_owner_outline(scene, layout, area) for area in areas],
        crossings(layout),
        _roads(scene, layout, areas),
        [seas.shoal(scene, id, place, layout.scale) for id, place in layout.shoals.items() if id in inside],
        [_harbour(layout, area) for area in areas if "harbour" in area.buildings],
        [_area_pieces(scene, layout, area) for area in areas if area.id in inside],
        window == BOUNDS and [_bag(scene, corner) for corner in layout.corners[1:2]],
        rect("edge", window.x + 1, window.y + 1, window.width - 2, window.height - 2, 7),
    ]


def _within(window: Rect, place: complex, margin: float) -> bool:
    offset = place - complex(window.x, window.y)
    return margin < offset.real < window.width - margin and margin < offset.imag < window.height - margin


def _ground(scene: ResourceHogScene, layout: MapLayout, area: Area) -> Markup:
    """An area's land, which is less green when it has fewer trees."""
    green = min(area.woodland / max(area.site.woodland, 1), 1) * (0.45 if area.site.terrain == "mountain" else 1)
    fill = "#" + "".join(f"{round(dry + (wet - dry) * green):02x}" for dry, wet in zip(BARE, LUSH, strict=True))
    handle = scene.base.interactive and area.id
    return tag(
        "path", classes("ground", lit=scene.base.interactive), d=layout.outlines[area.id], fill=fill, data_for=handle
    )


def _owner_outline(scene: ResourceHogScene, layout: MapLayout, area: Area) -> Content:
    """The owner's colour around an area. It is just inside the border, so that neighbours' colours lie side by side."""
    centre = layout.centres[area.id] * 0.04
    outline = layout.outlines[area.id]
    inside = at(centre.real, centre.imag, 0.96)
    return [
        area.owner is not None and tag("path", f"realm {colour(area.owner)}", d=outline, transform=inside),
        area.id == scene.area.id and scene.base.interactive and tag("path", "looked-at", d=outline),
    ]


def _roads(scene: ResourceHogScene, layout: MapLayout, areas: list[Area]) -> Iterator[Markup]:
    paved = [area for area in areas if "road" in area.buildings]
    for area in paved:
        for other in (other for other in paved if other.id in area.site.borders and other.id < area.id):
            yield tag("path", "highway", d=f"M{pair(layout.centres[area.id])}L{pair(layout.centres[other.id])}")
    for one, two in pairwise(scene.route):
        yield tag("path", "route", d=f"M{pair(layout.centres[one])}L{pair(layout.centres[two])}")


def _harbour(layout: MapLayout, area: Area) -> Markup:
    quay = layout.quay(area.site)
    return drawing("harbour", quay.real, quay.imag, round(1.15 * layout.scale, 2), "scenery")


def _area_pieces(scene: ResourceHogScene, layout: MapLayout, area: Area) -> Markup:
    centre = layout.centres[area.id]
    scenery = tag("g", f"scenery {colour(area.owner)}", _landscape(area), _plots(area), _stocks(area), _heads(area))
    drawn = [scenery, _name(scene, area), _village(scene, area), _news(scene, area)]
    return tag.g(drawn, transform=at(centre.real, centre.imag, layout.scale))


def _landscape(area: Area) -> Iterator[Content]:
    if area.site.terrain == "mountain":
        yield drawing("mountain", -6, -45, 2.4)
    if not area.peasants and not area.heads:
        yield tag("path", "tufts", d="".join(f"M{x} {y}l2 5l1-7l1 7l3-5" for x, y in TUFTS))


def _stocks(area: Area) -> Iterator[Content]:
    if area.site.lake:
        yield [tag("ellipse", "lake", cx=34, cy=-41, rx=16, ry=9), tally("fish", area.lake, 33, -42, 0.7)]
    if area.site.game:
        yield tally("game", area.game, -59, -27, 0.75, classes(none=not area.game))
    if area.site.mineral:
        yield "mine" in area.buildings and drawing("mine", 55, -31, 0.8)
        yield tally(area.site.mineral, area.deposit, 54, -20, 0.72, classes(none=not area.deposit))


def _plots(area: Area) -> Content:
    """A plot for each field and woodland, or fewer in proportion. A tree is drawn as long as any woodland is left."""
    total = area.fields + area.woodland
    trees = area.woodland if total <= len(PLOTS) else ceil(area.woodland * len(PLOTS) / total)
    plots = PLOTS[:total]
    fields = plots[: len(plots) - trees]
    woods = sorted(plots[len(plots) - trees :], key=lambda plot: plot[1])
    farmed = area.jobs.count("farm")
    grazed = area.jobs.count("herd")
    uses = {"sown": fields[:farmed], "pasture": fields[farmed : farmed + grazed], "fallow": fields[farmed + grazed :]}
    kinds = ("tree", "pine", "tree") if area.site.terrain == "cape" else ("pine", "tree", "pine")
    return [
        many(tuple((kinds[(x * 7 + y) % 3], x + y % 3 - 1, y - 4 - x % 3) for x, y in woods), 0.82),
        [
            tag("path", use, d="".join(f"M{x - 6} {y - 4}h14l-2 10h-14z" for x, y in places))
            for use, places in uses.items()
            if places
        ],
        many(tuple(("grain", x, y - 2) for x, y in uses["sown"]), 0.58),
        many(tuple(("cattle", x, y - 1) for x, y in uses["pasture"] if area.goods["cattle"]), 0.58),
        many(tuple(("stump", x, y + 1) for x, y in uses["fallow"] if _felled(area, x, y)), 0.6),
    ]


def _felled(area: Area, x: int, y: int) -> bool:
    return PLOTS.index((x, y)) >= area.site.fields


def _heads(area: Area) -> Content:
    shown = area.heads[-9:]
    places = spread(len(shown), 0, 58, 16)
    return [
        [drawing("head", x, 54 - abs(x) / 4, 0.98, colour(seat)) for seat, x in zip(shown, places, strict=True)],
        len(area.heads) > 4 and text("tally", 0, 71, len(area.heads)),
    ]


def _name(scene: ResourceHogScene, area: Area) -> Markup:
    click = scene.area_click(area)
    owned = area.owner is not None
    width = min(text_width(area.site.name, 13), 96)
    left = -(width + 12 + 18 * owned) / 2
    name = fitted("bold serif", 9 * owned, 4.5, area.site.name, 96, 12.5)
    mark = area.owner is not None and tag.g(
        stone(area.owner, scene.base.letters[area.owner]), transform=at(left + 10, 0, 0.85)
    )
    handle = {"data_handle": area.id} if click else {}
    css = "" if "data_move" in click else "plate"
    return plate(Rect(left, -9.5, -2 * left, 19), click | handle, mark, name, css=css)


def _village(scene: ResourceHogScene, area: Area) -> Iterator[Content]:
    buildings = [name for name in ("road", stronghold(area)) if name in area.buildings]
    garrisons = [seat for seat, count in enumerate(area.nobles) if count]
    places = iter(spread(len(buildings) + bool(area.peasants) + len(garrisons), -1, 108, 33))
    for building in buildings:
        yield drawing(building, next(places), 24, 0.75 if building == "road" else 1.05, f"scenery {colour(area.owner)}")
    if area.peasants:
        yield tag("g", "scenery", tally("peasant", area.peasants, next(places) - 3, 23, 1, colour(area.owner)))
    for seat in garrisons:
        x = next(places)
        click = scene.noble_click(area, seat)
        figure = player_piece("noble", area.nobles[seat], seat, scene.base.letters[seat], x, 25)
        picked = "data_choice" in click and scene.marching == area.id
        yield plate(Rect(x - 13, 11, 27, 29), click, figure, css=classes(picked=picked), unlit="")


def _news(scene: ResourceHogScene, area: Area) -> Iterator[Content]:
    """The note over an area: what an event changed, or else a button to walk, a battle's odds, or a warning."""
    if scene.frame:
        changes = list(differences(scene.frame, area.id).items())[:4]
        yield changes and rect("bubble scenery", -17 * len(changes) - 3, -56, 34 * len(changes) + 6, 42, 8)
        for (name, number), x in zip(changes, spread(len(changes), 0, 140, 34), strict=True):
            yield tag("g", f"scenery {colour(area.owner)}", drawing(name, x, -43, 0.85), change(x, -18, number))
    elif scene.base.legal(move := f"walk {area.id}"):
        words = text("bold", 9, -41, "walk")
        yield plate(
            Rect(-30, -57, 60, 23), scene.click(move), drawing("peasant", -18, -45, 0.8, colour(area.owner)), words
        )
    elif (chance := scene.chance_at(area)) is not None:
        odds = f"{percent(chance)} {'to win' if area.nobles[scene.seat] else 'with 1 noble'}"
        yield tag("g", "scenery", drawing("swords", 0, -52, 1.1), pill("", 0, -30, odds))
    elif area.id in scene.lost:
        yield tag("g", "scenery", pill("cost", 0, -56, "just lost"))
    elif area.owner == scene.seat and (short := scene.hungry_in(area)):
        yield tag("g", "scenery", pill("cost", 0, -56, f"{short} hungry"))


def _bag(scene: ResourceHogScene, corner: complex) -> Markup:
    """A column for each player, and a row for each kind of token."""
    state = scene.state
    letters = scene.base.letters
    drawn: list[Content] = [text("afloat bold", 10, -42, "In the bag"), drawing("bag", -40, -47, 0.8)]
    for seat, x in enumerate(spread(len(letters), 0, 120, 30)):
        drawn.append(text("afloat small", x, -26, letters[seat]))
        for row, action in enumerate(ACTIONS):
            disc = tag("circle", "token", cx=x, cy=row * 25 - 10, r=10.5)
            picture = drawing(TOKEN_DRAWINGS[action], x, row * 25 - 10, 0.68)
            drawn.append(tag("g", classes(colour(seat), none=Token(action, seat) not in state.bag), disc, picture))
    left = ", ".join(f"{scene.base.players[token.seat]}'s {token.action}" for token in state.bag)
    about = f"{counted(len(state.bag), 'token')} still to come this year\n{left or 'The bag is empty.'}"
    return tag.g(drawn, transform=at(corner.real, corner.imag), **scene.say(about))
