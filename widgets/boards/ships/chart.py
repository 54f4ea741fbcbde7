"""What lies on the map: each area's banner, and each location's trade boxes and cities with the pieces on them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from games.ships import areas, retrieving
from games.ships.captions import space_text, yield_text
from games.ships.numbers import Numbers
from games.ships.pieces import LAST_AREA, MERCHANT, Area, Location, Space
from games.wording import listing
from widgets.boards.shapes import Rect, fitted, rect, text
from widgets.boards.ships import atlas
from widgets.boards.ships.counters import amount, amounts, drawing, items, piece
from widgets.boards.ships.sight import Sight
from widgets.markup import Content, Markup, classes, join, tag


def _shows(box: Rect, windows: Sequence[Rect]) -> bool:
    return any(box.overlap(window) > 0.8 * box.width * box.height for window in windows)


def backdrop(numbers: Numbers, windows: Sequence[Rect]) -> Iterator[Content]:
    """Every location, pale and empty. Those of the two open areas are drawn over it, which keeps a repaint small."""
    for plaque in atlas.layout(numbers).plaques:
        if _shows(plaque.box, windows):
            spaces = [_space(space, box, _shown(space, box)) for space, _, box in plaque.spaces]
            yield tag("g", "shut", _label(plaque), tag("g", "pale", spaces))


def pieces(sight: Sight, windows: Sequence[Rect]) -> Iterator[Content]:
    layout, owners = atlas.layout(sight.numbers), dict[Space, list[int]]()
    for seat, player in enumerate(sight.state.players):
        for space in (*player.trades, *player.cities):
            owners.setdefault(space, []).append(seat)
    for number, area in sight.numbers.areas.items():
        standing = {0: "current", 1: "following"}.get(number - sight.state.area, "shut")
        drawn: list[Content] = [
            _shows(layout.banners[number], windows) and _banner(sight, area, layout.banners[number])
        ]
        for plaque in layout.plaques:
            if plaque.location.area == number and _shows(plaque.box, windows):
                drawn.append(_shut(sight, plaque) if standing == "shut" else _label(plaque))
                drawn += [
                    _live_space(sight, space, index, box, owners.get(space, []))
                    for space, index, box in plaque.spaces
                    if standing != "shut" or index < len(owners.get(space, []))
                ]
                drawn.append(number == LAST_AREA and _gathering(sight, plaque.box))
        yield tag("g", standing, drawn)


def _shut(sight: Sight, plaque: atlas.Plaque) -> Content:
    """All the spaces of a location that takes no piece now have the same to say."""
    place, action = plaque.location, sight.state.action
    about = _offerings(place)
    if action and action.berth and sight.step == "space":
        click = sight.part_of("place", (place.boxes if action.berth.role == MERCHANT else place.cities)[0].move, about)
    else:
        click = sight.say(about, " It is closed." if place.area < sight.state.area else " It is not open yet.")
    return sight.scene.interactive and tag.g(rect("reach", *plaque.box), **click)


@lru_cache(maxsize=256)
def _offerings(place: Location) -> str:
    cities = "".join(f" A city shows {yield_text(city)}." for city in place.cities)
    return f"{place.name}, in area {place.area}\nIt trades in {listing(box.box for box in place.boxes)}.{cities}"


@lru_cache(maxsize=256)
def _label(plaque: atlas.Plaque) -> Markup:
    """A line leads from the port to the nearest point of its row of spaces."""
    box, first, last = plaque.box, plaque.spaces[0][2], plaque.spaces[-1][2]
    row = Rect(first.x - 2, first.y - 2, last.x + last.width - first.x + 4, first.height + 4)
    drawn: list[Content] = []
    if plaque.port:
        x, y = plaque.port
        end = min(max(x, row.x), row.x + row.width), min(max(y, row.y), row.y + row.height)
        drawn += [
            tag("path", "leader", d="M{} {}L{:g} {:g}".format(x, y, *end)),
            tag("circle", "port", cx=x, cy=y, r=3),
        ]
    name = fitted("place", box.x + box.width / 2, box.y + 10, plaque.location.name, box.width + 6, 14)
    return join(drawn, rect("quay", *row, 5), plaque.location.area != LAST_AREA and name)


def _banner(sight: Sight, area: Area, box: Rect) -> Markup:
    state, number, move = sight.state, area.number, f"from area {area.number}"
    own = state.players[sight.seat]
    worth = f"Each piece here scores {number} VP, and a disc 1 more for each of its owner's cubes beside it."
    line: Content = text("start small", box.x + 29, box.y + 27, "scored")
    if number < state.area:
        about = "Scored, and closed to new pieces. Cubes here can be retrieved."
    elif number == state.area:
        about = f"The current area. {worth}"
        line = text("start small", box.x + 29, box.y + 27, "in play now")
    else:
        cost = areas.cost_parts(state, own) if number == state.area + 1 else None
        price = cost.total if cost else area.navigation + sight.numbers.area_surcharge
        about = f"The first piece pays {cost.text('disc') if cost else f'at most {price}'} navigation. {worth}"
        line = [
            drawing("navigation", box.x + 36, box.y + 23, 0.6),
            text("start small", box.x + 46, box.y + 27, f"{price} to open" if cost else f"at most {price}"),
        ]
    about = f"Area {number}, {area.name}\n{about}"
    click = sight.part_of("retrieve", move, about) if sight.step == "retrieve" else sight.say(about)
    return tag(
        "g",
        classes("area", lit="data_move" in click),
        rect("target", *box, 6),
        tag(
            "g",
            "roundel",
            tag.circle(cx=box.x + 15, cy=box.y + 16, r=10),
            text("", box.x + 15, box.y + 20.3, number),
        ),
        fitted("start serif bold", box.x + 29, box.y + 14, area.name, box.width - 34, 13.5),
        line,
        **click,
    )


def _live_space(sight: Sight, space: Space, index: int, box: Rect, owners: Sequence[int]) -> Markup:
    owner = owners[index] if index < len(owners) and space.area != LAST_AREA else None
    action, where = sight.state.action, space_text(sight.numbers, space)
    about = f"{where[0].upper()}{where[1:]}\nIt shows {yield_text(space)}"
    about += f", for {space.cubes} cubes." if space.cubes > 1 else "."
    if owner is not None:
        about += f" {sight.scene.players[owner]} has filled it."
    recall = retrieving.recall_move(space) if space.role == MERCHANT and sight.step == "recall" else None
    if recall and (owner == sight.state.seat or not sight.scene.legal(recall)):
        click = sight.part_of("retrieve", recall, about)
    elif recall or (owner is not None and (not sight.step or sight.scene.legal(space.move))):
        click = sight.say(about)
    else:
        click = sight.part_of("place", space.move, about)
    if owner is None:
        content = _shown(space, box)
    else:
        x, y = box.x + box.width / 2, box.y + box.height / 2
        content = piece("cube" if space.box else "disc", owner, sight.scene.letters[owner], x, y, 1.05)
    chosen = action is not None and action.space is space and sight.step in ("disc", "fare") and index == len(owners)
    lit = "data_move" in click
    css = classes(lit=lit, picked=chosen, passed=sight.step == "space" and sight.scene.live and not lit)
    return _space(space, box, content, css, tuple(click.items()))


@lru_cache(maxsize=1024)
def _space(space: Space, box: Rect, content: Markup, css: str = "", click: tuple[tuple[str, Any], ...] = ()) -> Markup:
    return tag(
        "g", classes("crate" if space.box else "city", css), _outline(bool(space.box), box), content, **dict(click)
    )


def _outline(is_box: bool, box: Rect) -> Markup:
    """A crate, or a wall with battlements."""
    if is_box:
        return rect("target", *box, 3)
    merlons = round((box.width - 4) / 8)
    step = round((box.width - 4) / merlons / 2, 2)
    top = f"h{step:g}v3h{step:g}v-3" * merlons
    return tag("path", "target", d=f"M{box.x:g} {box.y - 1:g}{top}h4v25H{box.x:g}z")


@lru_cache(maxsize=512)
def _shown(space: Space, box: Rect) -> Markup:
    x, y = box.x + box.width / 2, box.y + box.height / 2
    if space.box == "gold":
        return amount("gold", space.gain.gold, x, y)
    if space.box:
        return amount(space.box, space.goods if space.box != "spice" else 1, x, y, 0.92)
    return join(amounts(items(space.gain), x, y + 1, 20, 0.86))


def _gathering(sight: Sight, row: Rect) -> Iterator[Content]:
    """The last area takes any number of pieces, so they are counted."""
    world, state = sight.numbers.world, sight.state
    for seat, player in enumerate(state.players):
        x, y, letter = row.x + 62 * seat, row.y + 48, sight.scene.letters[seat]
        score = areas.score(player, LAST_AREA)
        if score.cubes or score.discs:
            mine = sight.step == "recall" and seat == state.seat
            about = f"{sight.scene.players[seat]} in area {LAST_AREA}\n{score} = {score.vp} VP at the end."
            click = sight.part_of("retrieve", retrieving.recall_move(world), about) if mine else sight.say(about)
            counts = [
                [piece(kind, seat, letter, x + across, y + 13), text("tally", x + across + 11, y + 23, count)]
                for kind, count, across in (("cube", score.cubes, 13), ("disc", score.discs, 42))
                if count
            ]
            yield tag("g", classes("crate", lit="data_move" in click), rect("target", x, y, 60, 26, 4), counts, **click)


def spots(layout: atlas.Layout) -> dict[str, Rect]:
    found = {f"area.{number}": box for number, box in layout.banners.items()}
    for plaque in layout.plaques:
        found[plaque.location.id] = plaque.box
        found |= {space.name.replace(" ", "."): box for space, index, box in plaque.spaces if not index}
    return found
