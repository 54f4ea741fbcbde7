"""What lies on the map: the regions' names, colony tokens and ships."""

from collections.abc import Iterator

from games.navegador import sailing
from games.navegador.pieces import REGION_NAMES, REGIONS
from games.navegador.state import State
from games.wording import roman
from widgets.boards.navegador import map_layout
from widgets.boards.navegador.map_clicks import MapClicks, RegionClick
from widgets.boards.navegador.map_layout import LAYOUTS
from widgets.boards.scene import Scene
from widgets.boards.shapes import Rect, at, icon, pill, rect, seat_class, text
from widgets.markup import Content, Markup, classes, tag

SHORT_NAMES = REGION_NAMES | {"cabo": "Boa Esperança"}
BERTH = 30


def pieces(scene: Scene, state: State) -> Iterator[Content]:
    """Draw the map's pieces. One small handle in each region has the click, and the rest of the region refers to it."""
    clicks = MapClicks(scene, state)
    by_region = {region: clicks.region(region) for region in REGIONS}
    for region, click in by_region.items():
        css = classes("region", unexplored=region not in state.explored, lit=click.label)
        yield scene.interactive and tag("g", css, tag("use", "water", href=f"#tl-waters-{region}"), data_for=region)
    yield not scene.interactive and map_layout.rough_land(region for region in REGIONS if region not in state.explored)
    yield [map_layout.lines(state.numbers), _last_route(scene)]
    for region, click in by_region.items():
        founding = bool(click.label) and clicks.step == "colony"
        fleets = _fleets(scene, state, clicks, region, click)
        yield tag(
            "g", classes(lit="data_tip" in click.attributes), _plaque(state, region, founding), fleets, data_for=region
        )
    for region, click in by_region.items():
        if click.label:
            x, y = LAYOUTS[region].anchorage
            present = len(_present(state, region))
            if present:
                y -= 26 if present <= LAYOUTS[region].abreast else 40
            handle = pill(click.tone, min(x, 932), y, click.label)
            yield tag.g(handle, data_handle=region, **click.attributes)
        elif scene.interactive and "data_choice" not in click.attributes:
            x, y = LAYOUTS[region].label
            yield tag.g(rect("target", x - 24, y - 14, 48, 18), data_handle=region, **click.attributes)


def _plaque(state: State, region: str, founding: bool) -> Markup:
    """A region's name, with its tokens in a row below."""
    numbers = state.numbers
    stack = state.stacks.get(region, ())
    explored = region in state.explored
    pitch = min(25, 110 / max(len(stack), 1))
    tokens = [
        _token(
            numbers.good[region],
            price if explored else None,
            (index - (len(stack) - 1) / 2) * pitch,
            founding and not index,
        )
        for index, price in enumerate(stack)
    ]
    notes = [] if explored else _warnings(state, region)
    return tag.g(
        text("place", 0, 0, SHORT_NAMES[region]),
        tokens[::-1],
        notes and text("warning", 0, 42, ", ".join(notes)),
        transform=at(*LAYOUTS[region].label),
    )


def _warnings(state: State, region: str) -> list[str]:
    numbers = state.numbers
    notes = []
    if numbers.fleet[region].dangerous:
        notes.append(f"{numbers.fleet[region].needed} ships")
    if numbers.opens_phase.get(region, 0) > state.phase:
        notes.append(f"opens phase {roman(numbers.opens_phase[region])}")
    if region == numbers.last_region:
        notes.append("ends game")
    return notes


def _token(good: str, price: int | None, x: float, next_sold: bool) -> Markup:
    face = icon(good, 0, 0, 0.62) if price is None else text("", 0, 4, price)
    css = classes("token", good, down=price is None, next=next_sold)
    return tag("g", css, tag.circle(r=12), face, transform=at(x, 18))


def _present(state: State, region: str) -> list[int]:
    return [seat for seat, player in enumerate(state.players) if region in player.ships]


def _berth(region: str, index: int, fleets: int) -> tuple[float, float]:
    x, y = LAYOUTS[region].anchorage
    abreast = LAYOUTS[region].abreast
    row, column = divmod(index, abreast)
    in_row = min(abreast, fleets - row * abreast)
    return x + (column - (in_row - 1) / 2) * BERTH, y + (row - (fleets > abreast) / 2) * 29


def _fleets(scene: Scene, state: State, clicks: MapClicks, region: str, click: RegionClick) -> Iterator[Content]:
    seats = _present(state, region)
    action = state.action
    for index, seat in enumerate(seats):
        mine = seat == scene.to_move
        spent = mine and action and clicks.step == "sailing" and not sailing.idle_ships(state, action, region)
        picked = mine and region == clicks.origin
        is_handle = mine and "data_choice" in click.attributes and not click.label
        yield tag(
            "g",
            classes("fleet", seat_class(seat), lit=is_handle and not picked, picked=picked, spent=spent),
            (is_handle or picked) and rect("target", -17, -18, 34, 34, 9),
            ship(scene.letters[seat], state.players[seat].ships[region]),
            transform=at(*_berth(region, index, len(seats))),
            **({"data_handle": region, **click.attributes} if is_handle else {}),
        )


def ship(letter: str, count: int) -> Content:
    number = tag("g", "count", tag.circle(r=6.5), text("", 0, 4, count), transform=at(9, 9))
    return [icon("ship", 0, 0, 1.08), text("letter", 0, 0, letter), count > 1 and number]


def _last_route(scene: Scene) -> Content:
    """A dotted line shows where the last move's ships came from."""
    step = scene.last_step
    if step is None or step.move.verb not in ("sail", "explore"):
        return None
    end, *origins = reversed(step.move.args) if step.move.verb == "sail" else step.move.args
    lines = "".join(
        "M{} {}L{} {}".format(*LAYOUTS[start].anchorage, *LAYOUTS[end].anchorage) for start in dict.fromkeys(origins)
    )
    return tag("path", f"wake {seat_class(step.seat)}", d=lines)


def spots() -> dict[str, Rect]:
    return {region: Rect(layout.label[0] - 52, layout.label[1] - 16, 104, 50) for region, layout in LAYOUTS.items()}
