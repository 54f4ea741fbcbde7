"""The map's four sheets, and where each location and each area's banner stands on them.

Places come from the edition, so they are laid out here and not by hand: each plaque goes to the free spot that is
nearest to where it would like to be.
"""

import json
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from math import cos, sin, tau
from statistics import fmean
from typing import NamedTuple

from games.ships.numbers import Numbers
from games.ships.pieces import LAST_AREA, Area, Location, Space
from widgets.boards.compass import rhumbs, rose
from widgets.boards.shapes import Box, rect, text, text_width
from widgets.boards.ships.counters import items
from widgets.markup import Content, asset, tag

Point = tuple[float, float]
BOX = Box(0, 0, 1060, 304)
CORNERS = {"europe": (210, 0), "americas": (0, 0), "indies": (800, 0), "world": (800, 190)}
TITLE = Box(650, 14, 146, 72)
SPACE, NAME_HEIGHT, BANNER_HEIGHT = 26, 14, 32
BESIDE = {
    "miletus": (68, -18),
    "knossos": (-42, 20),
    "tyre": (24, 28),
    "alexandria": (-56, 24),
    "syracuse": (-32, 40),
    "carthage": (-82, 26),
    "rome": (62, -36),
    "massalia": (8, -32),
    "lisbon": (60, -14),
    "bordeaux": (-54, -8),
    "london": (-74, 2),
    "amsterdam": (50, 10),
    "boston": (-76, -8),
    "havana": (60, -12),
    "veracruz": (6, 28),
    "south_america": (-58, 4),
    "calicut": (22, -32),
    "malacca": (-72, 4),
    "batavia": (-8, 32),
    "ternate": (-12, -30),
}
"""Where a plaque hides least of the coast, measured from its port. Any other would like to be just below it."""
BANNER_BESIDE = {2: (62, -90), 3: (-52, 112), 4: (238, -66), 5: (38, 74), 6: (52, -86)}
"""The same for an area's banner, from the middle of its ports."""


class Sheet(NamedTuple):
    frame: Box
    west: float
    north: float
    x_per_degree: float
    y_per_degree: float
    land: str
    rough_land: str

    def locate(self, latitude: float, longitude: float) -> Point | None:
        x, y = (longitude - self.west) % 360 * self.x_per_degree, (self.north - latitude) * self.y_per_degree
        inside = 0 <= x <= self.frame.width and 0 <= y <= self.frame.height
        return (round(self.frame.x + x), round(self.frame.y + y)) if inside else None


class Plaque(NamedTuple):
    location: Location
    port: Point
    box: Box
    spaces: tuple[tuple[Space, int, Box], ...]
    """Each with its number among those alike, as a location may have two boxes of one good."""


class Layout(NamedTuple):
    plaques: tuple[Plaque, ...]
    banners: dict[int, Box]


@cache
def sheets() -> dict[str, Sheet]:
    """Made by tools/draw_coast.py."""
    data = json.loads(asset("boards/ships/outlines.json"))["sheets"]
    return {
        name: Sheet(Box(*corner, data[name].pop("width"), data[name].pop("height")), **data[name])
        for name, corner in CORNERS.items()
    }


def backdrop(rough: bool, windows: Sequence[Box]) -> Iterator[Content]:
    for name, sheet in sheets().items():
        if not any(sheet.frame.overlap(window) for window in windows):
            continue
        own = Box(0, 0, sheet.frame.width, sheet.frame.height)
        ornament = not rough and [name != "world" and rhumbs(28, 232), tag("path", "surf", d=sheet.land)]
        land = tag("path", "land", d=sheet.rough_land if rough else sheet.land)
        title = name == "europe" and [
            text("title serif", 516, 40, "SHIPS"),
            tag("path", "flourish", d="M464 47q26 7 50 1q24 6 50-1"),
            text("small faint", 514, 68, "by Martin Wallace"),
            text("small faint", 514, 82, "our own, unofficial board"),
            not rough and rose(28, 232),
        ]
        yield tag("svg", "", rect("waters", *own), ornament, land, title, rect("frame", *own), **sheet.frame._asdict())


@lru_cache(maxsize=16)
def layout(numbers: Numbers) -> Layout:
    world = sheets()["world"].frame
    places = [place for place in numbers.locations.values() if place.area != LAST_AREA]
    ports = {place.id: _port(place) for place in places}
    taken = [TITLE, world, *(Box(x - 3, y - 3, 6, 6) for (x, y), _ in ports.values())]
    plaques = []
    for place in places:
        (x, y), frame = ports[place.id]
        width = max(sum(map(_width, _row(place))), min(text_width(place.name, 14), 130))
        across, down = BESIDE.get(place.id, (0, 26))
        taken.append(_settle(x + across, y + down, width, NAME_HEIGHT + SPACE, frame, taken))
        plaques.append(_plaque(place, (x, y), taken[-1]))
    banners = {}
    for area in numbers.areas.values():
        if area.number != LAST_AREA:
            x, y = (fmean(ports[place.id][0][axis] for place in area.locations) for axis in (0, 1))
            across, down = BANNER_BESIDE[area.number]
            frame = ports[area.locations[0].id][1]
            taken.append(_settle(x + across, y + down, _banner_width(area), BANNER_HEIGHT, frame, taken))
            banners[area.number] = taken[-1]
    last = numbers.areas[LAST_AREA]
    banners[LAST_AREA] = Box(world.x + 6, world.y + 6, _banner_width(last), BANNER_HEIGHT)
    row = Box(world.x + 6, world.y + 30, world.width - 12, NAME_HEIGHT + SPACE)
    return Layout((*plaques, _plaque(last.locations[0], (row.x, row.y), row)), banners)


def _port(place: Location) -> tuple[Point, Box]:
    """Its point on the first sheet that shows it, and the frame that its plaque should keep to."""
    for name, sheet in sheets().items():
        if point := sheet.locate(*place.at):
            return point, BOX if name == "world" else sheet.frame
    return (BOX.width - 8, BOX.height - 8), BOX


def _row(place: Location) -> list[Space]:
    boxes = [box for box in place.boxes for _ in range(1 if place.area == LAST_AREA else box.room)]
    return [*boxes, *place.cities]


def _width(space: Space) -> float:
    return SPACE if space.box else 8 + 20 * max(1, len(items(space.gain)))


def _banner_width(area: Area) -> float:
    return 34 + min(max(text_width(area.name, 12.5), 92), 150)


def _plaque(place: Location, port: Point, box: Box) -> Plaque:
    row, spaces = _row(place), []
    x = round(box.x + (box.width - sum(map(_width, row))) / 2)
    for index, space in enumerate(row):
        spaces.append((space, row[:index].count(space), Box(x + 1, box.y + NAME_HEIGHT + 1, _width(space) - 2, 24)))
        x += round(_width(space))
    return Plaque(place, port, box, tuple(spaces))


def _settle(x: float, y: float, width: float, height: float, frame: Box, taken: Sequence[Box]) -> Box:
    """The free spot nearest to a centre: within the frame if it has one, or anywhere, or else the least crowded."""
    best, least = BOX, float("inf")
    for bounds, farthest in ((frame, 160), (BOX, 500)):
        for radius in range(0, farthest, 4 if bounds is frame else 12):
            for step in range(16 if radius else 1):
                left = x + radius * cos(step * tau / 16) - width / 2
                top = y + radius * sin(step * tau / 16) - height / 2
                left = max(bounds.x + 3, min(left, bounds.x + bounds.width - width - 3))
                top = max(bounds.y + 3, min(top, bounds.y + bounds.height - height - 3))
                box = Box(round(left), round(top), round(width), height)
                crowding = sum(box.overlap(other) for other in taken)
                if not crowding:
                    return box
                if crowding < least:
                    best, least = box, crowding
    return best
