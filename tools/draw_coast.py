"""Make each board's outlines, widgets/boards/GAME/outlines.json, from Natural Earth's coastlines.

    pip install ".[coastlines]"
    python tools/draw_coast.py land-50m.json

The input is the TopoJSON file of that name in the npm package world-atlas. Natural Earth is in the public domain.
"""

import argparse
import json
from itertools import accumulate, combinations, pairwise
from pathlib import Path
from typing import Any, NamedTuple

from shapely import LineString, Polygon, box, get_parts, line_merge, make_valid, unary_union  # type: ignore

BOARDS = Path(__file__).parent.parent / "widgets" / "boards"
CREDIT = "Coastlines made with Natural Earth, public domain."
BLEED = 6
Ring = list[tuple[float, float]]


class Sheet(NamedTuple):
    """A rectangular chart: its top left corner in degrees, its scale, and its size in the board's units."""

    west: float
    north: float
    x_per_degree: float
    y_per_degree: float
    width: int
    height: int

    def project(self, ring: Ring) -> Ring:
        """Longitudes jump where a coast crosses the date line, so such a ring is continued eastwards."""
        crosses = any(abs(one[0] - other[0]) > 180 for one, other in pairwise(ring))
        east = [(lon + 360 if crosses and lon < -150 else lon, lat) for lon, lat in ring]
        return [((lon - self.west) * self.x_per_degree, (self.north - lat) * self.y_per_degree) for lon, lat in east]

    def land(self, polygons: list[list[Ring]]) -> Any:
        edge = box(-BLEED, -BLEED, self.width + BLEED, self.height + BLEED)
        shapes = (Polygon(self.project(shell), [self.project(hole) for hole in holes]) for shell, *holes in polygons)
        return unary_union([make_valid(shape).intersection(edge) for shape in shapes])


NAVEGADOR = Sheet(-58, 46, 4.8, 4.5, 1000, 434)
SHIPS = {
    "europe": Sheet(-15, 55.5, 9.8, 10.6, 590, 304),
    "americas": Sheet(-106, 52, 4.2, 4.2, 210, 304),
    "indies": Sheet(66, 29, 3.7, 3.9, 260, 190),
    "world": Sheet(-170, 80, 0.73, 0.82, 260, 114),
}

# Navegador's regions are our own, in the chart's units. Neighbours share an edge, which doesn't show over land.
ROSE = (235, 278)
REGIONS = {
    "portugal": [(-6, -6), (280, -6), (270, 20), (251, 30), (251, 60), (230, 100), (-6, 100)],
    "guine": [(-6, 100), (230, 100), (340, 150), (340, 226), (290, 256), ROSE, (196, 196), (128, 156), (-6, 146)],
    "bahia": [(-6, 146), (128, 156), (196, 196), ROSE, (60, 288), (-6, 288)],
    "rio": [(-6, 288), (60, 288), ROSE, (222, 350), (205, 440), (-6, 440)],
    "angola": [ROSE, (290, 256), (340, 226), (380, 260), (365, 326), (300, 356), (250, 440), (205, 440), (222, 350)],
    "cabo": [(365, 326), (420, 322), (478, 360), (505, 440), (250, 440), (300, 356)],
    "mocambique": [(420, 322), (440, 200), (505, 166), (598, 196), (594, 286), (566, 440), (505, 440), (478, 360)],
    "ormuz": [(505, 166), (480, 160), (490, 128), (495, 60), (560, 60), (606, 85), (610, 140), (598, 196)],
    "goa": [(606, 85), (712, 85), (704, 190), (712, 286), (594, 286), (598, 196), (610, 140)],
    "malaca": [(712, 85), (780, 130), (797, 148), (836, 186), (824, 214), (812, 290), (712, 286), (704, 190)],
    "timor": [(824, 214), (850, 200), (1006, 200), (1006, 300), (900, 320), (816, 322), (812, 290)],
    "macau": [(780, 130), (780, 90), (845, 84), (940, 112), (944, 170), (860, 178), (836, 186), (797, 148)],
    "nagasaki": [(845, 84), (820, -6), (1006, -6), (1006, 118), (940, 112)],
}


def read_land(path: Path) -> list[list[Ring]]:
    """Each polygon's shell and holes, in degrees. Antarctica is left out, as no chart shows it."""
    topology = json.loads(path.read_text(encoding="utf-8"))
    (x_scale, y_scale), (x_shift, y_shift) = topology["transform"]["scale"], topology["transform"]["translate"]
    arcs = [
        [
            (x * x_scale + x_shift, y * y_scale + y_shift)
            for x, y in zip(*map(accumulate, zip(*arc, strict=True)), strict=True)
        ]
        for arc in topology["arcs"]
    ]
    polygons = [
        [[point for arc in ring for point in (arcs[arc] if arc >= 0 else arcs[~arc][::-1])] for ring in rings]
        for geometry in topology["objects"]["land"]["geometries"]
        for rings in geometry["arcs"]
    ]
    return [rings for rings in polygons if rings[0][0][1] > -60]


def simplified(shape: Any, tolerance: float, smallest: float) -> Any:
    kept = [part for part in get_parts(shape) if isinstance(part, Polygon) and part.area >= smallest]
    return unary_union(kept).simplify(tolerance)


def path_data(shape: Any, digits: int | None) -> str:
    data = ""
    for part in get_parts(shape):
        lines = [part.exterior, *part.interiors] if isinstance(part, Polygon) else [part]
        for line in lines:
            points = [(round(x, digits), round(y, digits)) for x, y in line.coords]
            steps = [(round(x - x0, 1), round(y - y0, 1)) for (x0, y0), (x, y) in pairwise(points)]
            data += "M{:g} {:g}l".format(*points[0]) + " ".join(f"{x:g} {y:g}" for x, y in steps if x or y)
            data += "z" if isinstance(part, Polygon) else ""
    return data.replace(" -", "-").replace(" 0.", " .").replace("-0.", "-.")


def navegador(polygons: list[list[Ring]]) -> dict[str, Any]:
    whole = NAVEGADOR.land(polygons)
    land, rough = simplified(whole, 0.45, 3), simplified(whole, 1.4, 40)
    regions = {name: Polygon(corners) for name, corners in REGIONS.items()}
    borders = {}
    for (one, first), (other, second) in combinations(regions.items(), 2):
        edge = first.boundary.intersection(second.boundary).difference(land)
        lines = [line for line in get_parts(edge) if isinstance(line, LineString) and line.length > 4]
        if lines:
            borders[f"{one} {other}"] = path_data(line_merge(unary_union(lines)), None)
    return {
        "land": path_data(land, 1),
        "rough land": path_data(rough, None),
        "regions": {name: path_data(region, None) for name, region in regions.items()},
        "waters": {name: path_data(simplified(region - land, 0.5, 30), 1) for name, region in regions.items()},
        "borders": borders,
    }


def ships(polygons: list[list[Ring]]) -> dict[str, Any]:
    """Each sheet keeps its projection, so that the board can place the locations of any edition."""
    sheets = {}
    for name, sheet in SHIPS.items():
        whole = sheet.land(polygons)
        land, rough = simplified(whole, 0.4, 2.5), simplified(whole, 1.9, 45)
        sheets[name] = sheet._asdict() | {"land": path_data(land, 1), "rough_land": path_data(rough, None)}
    return {"sheets": sheets}


def main() -> None:
    parser = argparse.ArgumentParser(description="Make the boards' outlines.")
    parser.add_argument("land", type=Path, help="land-50m.json from world-atlas")
    polygons = read_land(parser.parse_args().land)
    for game, draw in (("navegador", navegador), ("ships", ships)):
        outlines = json.dumps({"credit": CREDIT} | draw(polygons), indent=1)
        (BOARDS / game / "outlines.json").write_text(outlines + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
