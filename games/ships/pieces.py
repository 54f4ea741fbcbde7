"""The names that no edition changes, and the things that an edition describes: ages, spaces, locations and cards."""

from dataclasses import dataclass
from typing import NamedTuple

from games.core.move import Move

ERAS = ("galley", "sail", "steam")
MERCHANT = "merchant"
WARSHIP = "warship"
ROLES = (MERCHANT, WARSHIP)
GOODS = ("food", "oil", "metal", "wine", "cloth")
BOXES = (*GOODS, "spice", "gold")
ACTIONS = ("place", "upgrade", "remove", "card", "gold", "navigation", "sell", "retrieve")
CUBES = ("cube", "free", "oil")
"""What can pay for an action: a readied merchant cube, a free cube, or an oil in place of a free cube."""
STORES = ("warehouse", "bank")
SOURCES = ("start", "ages", "old ships", "areas", "cities", "spice", "cards", "metal", "gold")
"""Where VP come from."""

LAST_AGE = 11
AGES = range(1, LAST_AGE + 1)
FIRST_AREA = 2
LAST_AREA = 7
AREAS = range(FIRST_AREA, LAST_AREA + 1)
UNLIMITED = 10**6

NOUNS = {
    "vp": "VP/VP",
    "gold": "gold/gold",
    "navigation": "navigation/navigation",
    "industry": "industry counter",
    "cubes": "merchant cube",
    "free": "free cube",
}


class Gain(NamedTuple):
    """What a city or a card gives."""

    vp: int = 0
    gold: int = 0
    navigation: int = 0
    industry: int = 0
    cubes: int = 0
    free: int = 0

    def plus(self, other: "Gain", times: int = 1) -> "Gain":
        return Gain(*[mine + times * theirs for mine, theirs in zip(self, other, strict=True)])


NOTHING = Gain()


class Ship(NamedTuple):
    age: int
    role: str


SHIPS = {(age, role): Ship(age, role) for age in AGES for role in ROLES}
"""Every kind of ship, made once."""


class Age(NamedTuple):
    number: int
    era: str
    merchant: str
    warship: str
    navigation: int
    vp: int


@dataclass(frozen=True, slots=True, eq=False)
class Space:
    """A trade box or a city. Two boxes of one kind in one location are one space with room for two."""

    position: int
    """Its place in `Numbers.spaces` and `State.filled`."""
    area: int
    location: str
    role: str
    """The kind of ship that puts a piece here."""
    box: str
    """What a trade box shows. Empty for a city, and for the place where the cubes of area 7 gather."""
    gain: Gain
    goods: int
    """How many goods the box gives."""
    cubes: int
    """How many cubes it takes from stock."""
    room: int
    move: Move
    name: str
    """As a position lists it: `tyre food`, `knossos 1`, or `world` for a cube in area 7."""

    def __deepcopy__(self, memo: object) -> "Space":
        return self


class Location(NamedTuple):
    id: str
    name: str
    area: int
    at: tuple[float, float]
    """Latitude and longitude."""
    boxes: tuple[Space, ...]
    cities: tuple[Space, ...]


class Area(NamedTuple):
    number: int
    name: str
    navigation: int
    locations: tuple[Location, ...]
    spaces: dict[str, tuple[Space, ...]]
    """By the role of the ship that fills them."""


class Card(NamedTuple):
    """The fields after `kind` are those of its effect. Each kind uses only some."""

    id: str
    name: str
    deck: str
    price: int
    kind: str
    keep: bool = False
    gain: Gain = NOTHING
    each: Gain = NOTHING
    of: str = ""
    box: str = ""
    role: str = ""
    age: int = 0
    number: int = 0
    food: int | None = None
    action: str = ""
    gold: int = 0

    @property
    def lasting(self) -> bool:
        return self.kind in LASTING

    def as_held(self) -> "Card":
        """A card that acts when it is taken can still be given. Then it is kept, and played once."""
        return self if self.keep or self.lasting else self._replace(keep=True)


LASTING = ("income", "discount", "reward", "shield")
