"""Ships from above, built to any length. The bow is on the left, and the origin is the middle of the first square."""

from widgets.boards.shapes import at
from widgets.markup import Content, Markup, tag

SQUARE = 40
STEEL = "#aeb9c2"
DECK = "#7f8d99"
PLANKS = "#d9c08d"
DARK = "#232f38"
PALE = "#e9eef1"


def name_of(ship: str, length: int) -> str:
    """The id of a ship's drawing. All boards on a page share their ids, so it holds the kind and the length."""
    return f"b-{ship if ship in BY_KIND else 'warship'}-{length}"


def drawing(ship: str, length: int) -> Markup:
    stern = SQUARE * (length - 1) + 17
    body = BY_KIND.get(ship, _destroyer)(stern) if length > 1 else _patrol(stern)
    return tag.g(body, id=f"tl-{name_of(ship, length)}", stroke=DARK, stroke_width=1)


def _shape(path: str, fill: str, x: float = 0) -> Markup:
    return tag.path(d=path, fill=fill, transform=at(x, 0) if x else None)


def _afloat(outline: str, fill: str) -> Content:
    foam = tag.path(d=outline, fill="none", stroke="#fff", stroke_width=5, opacity=0.35)
    return [foam, _shape(outline, fill)]


def _hull(stern: int, beam: int, deck: str) -> Content:
    def outline(bow: float, end: float, half: float) -> str:
        bend = min(36, (end - bow) / 2)
        flare = round(bow + bend / 3)
        shoulder = bow + bend
        port = f"M{bow} 0Q{flare} -{half} {shoulder} -{half}H{end - 9}q9 1 9 {half}"
        return f"{port}q0 {half - 1} -9 {half}H{shoulder}Q{flare} {half} {bow} 0z"

    colours = _shape(f"M0 -{beam - 4}h4v{2 * beam - 8}h-4z", "currentColor", stern - 11)
    return [_afloat(outline(-18, stern, beam), STEEL), _shape(outline(-12, stern - 3, beam - 3), deck), colours]


def _turret(x: float, scale: float, aft: bool = False) -> Markup:
    guns = tag.path(d="M-4-2.5h-12m0 5h12", stroke_width=1.9)
    house = _shape("M-6-4l3-3h7q5 7 0 14h-7l-3-3z", STEEL)
    return tag.g(guns, house, transform=at(x, 0, scale) + (" rotate(180)" if aft else ""))


def _funnel(x: float) -> Content:
    return [
        tag.ellipse(cx=x, rx=5.5, ry=4.5, fill="currentColor"),
        tag.ellipse(cx=x, rx=3, ry=2, fill=DARK),
    ]


def _bridge(x: float, length: float, half: float) -> Content:
    house = _shape(f"M0 -{half - 3}l4-3h{length - 4}v{2 * half}H4l-4-3z", PALE, x)
    return [house, _shape(f"M3 -{half - 3.5}h2.5v{2 * half - 7}H3z", "#2d6f94", x)]


def _battleship(stern: int) -> Content:
    middle = stern / 2 - 6
    turrets = [_turret(middle - 24 - 21 * place, 1) for place in range(int(middle - 8) // 21)]
    aft = stern > 90 and _turret(middle + 40, 1, aft=True)
    return [
        _hull(stern, 15, PLANKS),
        turrets[::-1],
        aft,
        _bridge(middle - 14, 43, 8),
        _funnel(middle + 5),
        _funnel(middle + 20),
    ]


def _destroyer(stern: int) -> Content:
    middle = stern / 2 - 8
    guns = stern > 60 and [_turret(middle - 24, 0.8), _turret(middle + 32, 0.8, aft=True)]
    return [_hull(stern, 12, DECK), guns, _bridge(middle - 14, 18, 7), _funnel(middle + 14)]


def _patrol(stern: int) -> Content:
    middle = stern / 2 - 8
    mast = tag.circle(cx=middle + 5, r=2.6, fill="currentColor")
    return [_hull(stern, 11, PLANKS), stern > 20 and _turret(middle - 14, 0.6), _bridge(middle - 6, 17, 6), mast]


def _submarine(stern: int) -> Content:
    middle = stern / 2 - 14
    fins = _shape("M-16 0l9-12h4v24h-4z", DARK, stern)
    hull = _afloat(f"M-17 0q0-10 20-10H{stern - 36}q22 1 36 10q-14 9-36 10H3q-20 0-20-10z", "#46555f")
    spine = tag.path(d=f"M-8 0H{stern - 14}", stroke=STEEL, stroke_width=3, stroke_dasharray="1 5")
    tower = [
        _shape("M-2-14h4l1 28h-6z", DECK, middle),
        _shape("M-11 0q0-6 9-6q14 1 19 6q-5 5-19 6q-9 0-9-6z", STEEL, middle),
    ]
    return [fins, hull, spine, tower, tag.circle(cx=middle, r=3, fill="currentColor")]


def _carrier(stern: int) -> Content:
    deck = _afloat(f"M-17-8l22-8H{stern - 6}l6 5v22l-6 5H5l-22-8z", "#56636d")
    runway = tag.path(d=f"M-10 2H{stern - 6}", stroke="#fff", stroke_width=1.3, stroke_dasharray="7 6")
    plane = "M-8 2l5-2 4-7h2v7l4 1 2-3v8l-2-3-4 1v7H1l-4-7z"
    island = [_shape("M-14-17h28v8h-28z", PALE, stern / 2), _shape("M0-15.5h9v5H0z", "currentColor", stern / 2)]
    return [deck, runway, [_shape(plane, PALE, x) for x in range(stern - 22, 20, -44)], island]


BY_KIND = {
    "carrier": _carrier,
    "battleship": _battleship,
    "destroyer": _destroyer,
    "submarine": _submarine,
    "patrol": _patrol,
}
