"""Reading the parts of an edition that an owner of the box may replace outright: the locations and the cards."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from games.core.edition import Edition
from games.core.move import listed
from games.errors import unknown
from games.inputs.validation import Field
from games.ships.pieces import (
    ACTIONS,
    AREAS,
    BOXES,
    ERAS,
    FIRST_AREA,
    GOODS,
    LAST_AGE,
    LAST_AREA,
    MERCHANT,
    NOTHING,
    ROLES,
    UNLIMITED,
    WARSHIP,
    Area,
    Card,
    Gain,
    Location,
    Space,
)

MOST = 1000
MOST_ENTRIES = 300
EFFECTS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "gain": (("gain",), ("keep",)),
    "count": (("of", "each"), ("gain", "box", "role", "age", "keep")),
    "goods": (("number",), ("keep",)),
    "sell": ((), ("each", "keep")),
    "place": ((), ("role", "food", "keep")),
    "upgrade": ((), ("keep",)),
    "remove": ((), ("keep",)),
    "retrieve": ((), ("keep",)),
    "income": (("gain",), ()),
    "discount": (("action", "gold"), ()),
    "reward": (("role", "gain"), ()),
    "shield": ((), ()),
}
"""For each kind of card, the keys that its effect needs and those that it may have."""
COUNTED = {"cubes": ("box",), "discs": (), "ships": ("role", "age"), "spice": ()}
"""What a card can count, and the keys that narrow each."""


def read_gain(field: Field) -> Gain:
    return Gain(**{key: amount.whole(0, MOST) for key, amount in field.table(optional=Gain._fields).items()})


def _entries(table: Field, kind: str) -> Iterator[tuple[str, Field]]:
    entries = table.entries()
    if not 1 <= len(entries) <= MOST_ENTRIES:
        table.fail(f"it has {len(entries)} entries, and needs 1 to {MOST_ENTRIES}.")
    named = [id for id, entry in entries.items() if "name" in entry.entries()]
    for id, entry in entries.items():
        if id not in named:
            table.fail(f"{unknown(kind, id, named)} A new {kind} needs a name.")
        if not re.fullmatch("[a-z][a-z0-9_]{0,39}", id) or id in ("all", "with"):
            entry.fail("moves use this id, so write it in small letters, digits and _, and not as 'all' or 'with'.")
        yield id, entry


def _name(field: Field) -> str:
    return " ".join(field.text(60).split()) or field.expected("a name")


def read_cards(table: Field) -> dict[str, Card]:
    cards = (_read_card(id, entry) for id, entry in _entries(table, "card"))
    return {card.id: card for card in cards if card.deck != "out"}


def _read_card(id: str, entry: Field) -> Card:
    fields = entry.table(["name", "deck", "effect"], optional=["price"])
    effect = fields["effect"]
    kind = (effect.entries().get("kind") or effect.fail("'kind' is missing.")).one_of(EFFECTS, "kind of card")
    needed, optional = EFFECTS[kind]
    given = effect.table(["kind", *needed], optional)
    terms = {key: _read_term(key, field) for key, field in given.items() if key != "kind"}
    for key in ("box", "role", "age"):
        if kind == "count" and key in terms and key not in COUNTED[terms["of"]]:
            given[key].fail(f"a card that counts {terms['of']} has no {key}.")
    if "food" in terms and terms.get("role") == MERCHANT:
        given["food"].fail("only a warship pays food, and this card places a merchant ship.")
    price = fields["price"].whole(0, MOST) if "price" in fields else 0
    return Card(id, _name(fields["name"]), fields["deck"].one_of((*ERAS, "out"), "deck"), price, kind, **terms)


def _read_term(key: str, field: Field) -> Any:
    choices = {"of": tuple(COUNTED), "box": BOXES, "role": ROLES, "action": ACTIONS}
    if key in choices:
        return field.one_of(choices[key], "thing to count" if key == "of" else key)
    if key in ("gain", "each"):
        return read_gain(field)
    if key == "keep":
        return field.flag()
    return field.whole(*{"age": (1, LAST_AGE), "number": (1, 20)}.get(key, (0, MOST)))


class MapReader:
    """The areas with their locations and spaces."""

    def __init__(self, edition: Edition, box_goods: dict[str, int], box_gains: dict[str, Gain]) -> None:
        self._box_goods = box_goods
        self._box_gains = box_gains
        self.spaces: list[Space] = []
        table = edition.field("locations") if "locations" in edition else Field({}, "locations")
        self.locations = {id: self._read_location(id, entry) for id, entry in _entries(table, "location")}
        self.areas = {number: self._read_area(edition, number, table) for number in AREAS}
        last = self.areas[LAST_AREA].locations[0].id
        move = listed("recall", last)
        self.world = Space(len(self.spaces), LAST_AREA, last, MERCHANT, "", NOTHING, 0, 1, UNLIMITED, move, last)
        self.spaces.append(self.world)

    def _read_area(self, edition: Edition, number: int, table: Field) -> Area:
        locations = tuple(location for location in self.locations.values() if location.area == number)
        if not locations:
            table.fail(f"none lies in area {number}, so play could never get past it.")
        if number == LAST_AREA and len(locations) > 1:
            table.fail(f"area {number} counts as one location, and {len(locations)} lie in it.")
        cost = edition.field(f"areas.{number}.navigation")
        if number == FIRST_AREA and cost.value:
            cost.fail("play starts in this area, so nobody would pay it. It must be 0.")
        spaces = {role: tuple(s for s in self.spaces if s.area == number and s.role == role) for role in ROLES}
        return Area(number, _name(edition.field(f"areas.{number}.name")), cost.whole(0, MOST), locations, spaces)

    def _read_location(self, id: str, entry: Field) -> Location:
        fields = entry.table(["name", "area", "at", "boxes", "city1"], optional=["city2"])
        area = fields["area"].whole(FIRST_AREA, LAST_AREA)
        kinds = GOODS if area == LAST_AREA else BOXES
        shown = Counter(box.one_of(kinds, "box") for box in fields["boxes"].items(1, 8))
        boxes = tuple(self._add_box(area, id, box, count) for box, count in shown.items())
        gains = [read_gain(fields[key]) for key in ("city1", "city2") if key in fields]
        cities = tuple(self._add_city(area, id, number, gain) for number, gain in enumerate(gains, 1))
        latitude, longitude = fields["at"].items(2, 2)
        return Location(
            id, _name(fields["name"]), area, (_degrees(latitude, 90), _degrees(longitude, 180)), boxes, cities
        )

    def _add_box(self, area: int, location: str, box: str, count: int) -> Space:
        goods, room = (1, UNLIMITED) if area == LAST_AREA else (self._box_goods.get(box, 0), count)
        gain = self._box_gains.get(box, NOTHING)
        cubes = 2 if box == "spice" else 1
        move = listed("trade", location, box)
        space = Space(
            len(self.spaces), area, location, MERCHANT, box, gain, goods, cubes, room, move, f"{location} {box}"
        )
        self.spaces.append(space)
        return space

    def _add_city(self, area: int, location: str, number: int, gain: Gain) -> Space:
        room = UNLIMITED if area == LAST_AREA else 1
        move = listed("city", location, number)
        space = Space(len(self.spaces), area, location, WARSHIP, "", gain, 0, 0, room, move, f"{location} {number}")
        self.spaces.append(space)
        return space


def _degrees(field: Field, most: int) -> float:
    if isinstance(field.value, bool) or not isinstance(field.value, int | float) or not abs(field.value) <= most:
        field.expected(f"a number of degrees from -{most} to {most}")
    return float(field.value)
