"""Everything that changes during a game. Nothing in it is secret: a token is drawn only when it comes up."""

from dataclasses import dataclass
from typing import NamedTuple

from games.core.variant_memory import Memory
from games.resource_hog.numbers import Numbers
from games.resource_hog.pieces import LAKE, Site, StepName, Token


class Meals(NamedTuple):
    """How an area has eaten so far this year."""

    nobles: int = 0
    proper: int = 0
    """Peasants who had two types of food."""
    one_type: int = 0
    one_food: int = 0
    cooked: int = 0
    """Foods cooked, which tells how much of the last fuel is unused."""
    salted: int = 0
    closed: bool = False
    starving: bool = False
    """Whether anyone went short. Known once it is closed."""
    mourned: bool = False
    """Whether event 15 has dealt with its peasants."""

    @property
    def served(self) -> int:
        return self.proper + self.one_type + self.one_food


@dataclass(slots=True)
class Area:
    id: str
    site: Site
    goods: dict[str, int]
    nobles: list[int]
    """By seat."""
    woodland: int
    fields: int
    game: int
    lake: int
    deposit: int
    owner: int | None = None
    peasants: int = 0
    """All of them, working or not."""
    jobs: tuple[str, ...] = ()
    """One for each working peasant but the builders, the longest in the job first."""
    crews: tuple[str, ...] = ()
    """The buildings begun this year."""
    markers: tuple[int, ...] = ()
    """The grain markers of the fields that have any, the fullest first."""
    buildings: frozenset[str] = frozenset()
    heads: tuple[int, ...] = ()
    """For each stone head, the seat that raised it."""
    growth: int = 0
    """Quarter markers towards the next peasant."""
    meals: Meals | None = None
    arriving: int = 0
    """Peasants on their way here during event 15."""
    caught: int = 0
    """Cattle caught this year. It is 0 again after event 10, so no position holds it."""

    def copy(self) -> "Area":
        return Area(
            self.id,
            self.site,
            self.goods.copy(),
            self.nobles.copy(),
            self.woodland,
            self.fields,
            self.game,
            self.lake,
            self.deposit,
            self.owner,
            self.peasants,
            self.jobs,
            self.crews,
            self.markers,
            self.buildings,
            self.heads,
            self.growth,
            self.meals,
            self.arriving,
            self.caught,
        )


@dataclass(slots=True)
class Player:
    gold: int
    toll: bool = True


class Lot(NamedTuple):
    """Goods being traded, until their amount is chosen. `to` is empty while it is still to be chosen."""

    verb: str
    good: str
    to: str = ""


@dataclass(slots=True)
class Action:
    """What has happened so far in a token's action or a food step."""

    seat: int
    """Whose it is, even while another player decides."""
    open: str
    seen: tuple[str, ...] = ()
    """Other areas that were open since the last move that was not `at`."""
    allocated: tuple[str, ...] = ()
    """An area for each job given out. Those jobs are the last in its list."""
    moved: tuple[str, ...] = ()
    """An area for each peasant or noble who has arrived there."""
    room: int = 0
    """How many more goods the last walker may take."""
    lot: Lot | None = None
    bought: tuple[str, ...] = ()
    sold: tuple[str, ...] = ()
    toll_changed: bool = False
    challenges: tuple[tuple[str, int], ...] | None = None
    """After a nobles action's `done`: the areas and seats still to ask."""

    def copy(self) -> "Action":
        return Action(
            self.seat,
            self.open,
            self.seen,
            self.allocated,
            self.moved,
            self.room,
            self.lot,
            self.bought,
            self.sold,
            self.toll_changed,
            self.challenges,
        )


class Battle(NamedTuple):
    area: str
    attack: tuple[int, ...]
    """Seats, in the order in which they joined."""
    defence: tuple[int, ...]
    undecided: tuple[int, ...]
    """Seats still to be asked whether they join."""
    walls: int
    """Hits that the walls can still absorb."""
    round: int = 0
    hits: tuple[int, ...] = ()
    """For each hit of this round still to land, the seat that picks its victim."""


@dataclass(slots=True)
class State:
    numbers: Numbers
    players: list[Player]
    areas: dict[str, Area]
    """In board order."""
    seas: dict[str, int]
    queues: dict[str, tuple[str, ...]]
    """For each sea, the area of each of its fishers, the longest in the job first."""
    market: dict[str, int]
    """Filled slots."""
    action: Action
    year: int = 1
    step: StepName = "peasants"
    seat: int = 0
    """Who decides now."""
    bag: tuple[Token, ...] = ()
    """The tokens still to come this year, in no order of play."""
    battle: Battle | None = None
    variant_memory: Memory | None = None

    @property
    def open(self) -> Area:
        return self.areas[self.action.open]

    @property
    def first(self) -> int:
        """The year's first player."""
        return (self.year - 1) % len(self.players)

    @property
    def years_left(self) -> int:
        """After this one."""
        return self.numbers.years - self.year

    def seats_from(self, seat: int) -> list[int]:
        return [*range(seat, len(self.players)), *range(seat)]

    def home(self, seat: int) -> Area:
        return self.areas[self.numbers.homes[seat]]

    def realm(self, seat: int) -> list[Area]:
        return [area for area in self.areas.values() if area.owner == seat]

    def nobles(self, seat: int) -> int:
        count = 0
        for area in self.areas.values():
            count += area.nobles[seat]
        return count

    def peasants(self, seat: int) -> int:
        return sum([area.peasants for area in self.areas.values() if area.owner == seat])

    def heads(self, seat: int) -> int:
        return sum([area.heads.count(seat) for area in self.areas.values()])

    def idle(self, area: Area) -> int:
        """Peasants with no job, including any who have just walked in."""
        idle = area.peasants - len(area.jobs)
        for building in area.crews:
            idle -= self.numbers.costs[building].crew
        return idle

    def fish(self, area: Area, water: str) -> int:
        return area.lake if water == LAKE else self.seas[water]

    def copy(self) -> "State":
        return State(
            self.numbers,
            [Player(player.gold, player.toll) for player in self.players],
            {id: area.copy() for id, area in self.areas.items()},
            self.seas.copy(),
            self.queues.copy(),
            self.market.copy(),
            self.action.copy(),
            self.year,
            self.step,
            self.seat,
            self.bag,
            self.battle,
            self.variant_memory,
        )
