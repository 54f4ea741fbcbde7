"""The game's vocabulary: goods, jobs, buildings, steps, and what never changes about an area or a sea."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from operator import itemgetter
from typing import Literal, NamedTuple

FOODS = ("grain", "dairy", "meat", "fish", "cheese", "salt_meat", "salt_fish")
"""In the order in which the default plan picks them."""
PRESERVED = {"fish": "salt_fish", "meat": "salt_meat", "dairy": "cheese"}
"""What each fresh food becomes, in the order in which the default plan salts them."""
FOOD_TYPE = {food: food for food in FOODS} | {kept: fresh for fresh, kept in PRESERVED.items()}
COOKED = FOODS[:4]
WARES = ("grain", "salt_fish", "salt_meat", "cheese", "fuel", "salt", "metal", "arms", "cattle")
"""The goods that can be carried and traded."""
GOODS = (*WARES, *PRESERVED)
ALL_GOODS = itemgetter(*GOODS)
"""Gives the counts of an area's goods, in that order."""
MINERALS = {"salt": "salt", "coal": "fuel", "metal": "metal"}
"""The good that each kind of deposit gives."""

LAKE = "lake"
WORKERS = {
    "farm": "farmer",
    "herd": "herder",
    "clear": "woodcutter",
    "mine": "miner",
    "hunt": "hunter",
    "catch": "cattle catcher",
    "smith": "smith",
    "knight": "squire",
}
"""The jobs on land, and who does each. A fisher's job names the water, as `"fish east"` or `"fish lake"`."""
BUILDINGS = ("road", "mine", "head", "harbour", "manor", "motte", "castle")
EXTENDS = {"motte": "manor", "castle": "motte"}

StepName = Literal["peasants", "nobles", "trade", "challenge", "join", "kill", "food", "lose", "refuge", "over"]
"""The kinds of decision in a year."""
ACTIONS: tuple[StepName, ...] = ("peasants", "nobles", "trade")
IN_BATTLE: tuple[StepName, ...] = ("join", "kill")
ACTION_OF: dict[StepName, StepName] = {
    "peasants": "peasants",
    "nobles": "nobles",
    "trade": "trade",
    "challenge": "nobles",
    "join": "nobles",
    "kill": "nobles",
}
"""For each step of event 2, the token that it belongs to."""
AT_TABLE: tuple[StepName, ...] = ("food", "lose", "refuge")
STEPS: tuple[StepName, ...] = (*ACTION_OF, *AT_TABLE, "over")
ATTACK = "attack"
DEFENCE = "defence"
SIDES = (ATTACK, DEFENCE)
DIE = (1, 2, 3, 4, 5, 6)
LARGEST_LOT = 20

NAMES = {good: good.replace("_", " ") for good in GOODS} | {"head": "stone head", LAKE: "the lake"}


class Token(NamedTuple):
    action: StepName
    seat: int

    def __str__(self) -> str:
        return f"{self.action} {self.seat}"


class Cost(NamedTuple):
    crew: int
    goods: Mapping[str, int]


@dataclass(frozen=True, slots=True, eq=False)
class Site:
    """An area as the map shows it. `game` and `lake` are the most that those stocks can hold."""

    id: str
    name: str
    terrain: str
    hex: tuple[int, int]
    borders: tuple[str, ...]
    seas: tuple[str, ...]
    woodland: int
    fields: int
    game: int
    lake: int
    mineral: str
    """A key of `MINERALS`, or empty."""
    goods: Mapping[str, int]
    jobs: tuple[str, ...]
    """The jobs on land, and one for each of its waters."""


class Sea(NamedTuple):
    id: str
    name: str
    coast: tuple[str, ...]
    hexes: tuple[tuple[int, int], ...]


@cache
def fishing(water: str) -> str:
    return f"fish {water}"


@cache
def water_of(job: str) -> str:
    """Empty for a job on land."""
    return job.partition(" ")[2]


def worker(job: str) -> str:
    return WORKERS.get(job, "fisher")


def goods_text(goods: Mapping[str, int]) -> list[str]:
    return [f"{count} {NAMES[good]}" for good, count in goods.items() if count]


def parts(count: int, size: int) -> int:
    """How many parts of this size it takes to cover the count."""
    return -(-count // size)
