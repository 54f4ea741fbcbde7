"""Everything that changes during a game. The pool is whatever the players don't hold, so it is not stored."""

from dataclasses import dataclass, field
from typing import Literal

from games.core.variant_memory import Memory
from games.ships.numbers import Numbers
from games.ships.pieces import GOODS, SOURCES, Card, Ship, Space

StepName = Literal[
    "price",
    "upgrade",
    "berth",
    "space",
    "disc",
    "fare",
    "industry",
    "discard",
    "round",
    "remove",
    "card",
    "goods",
    "sell",
    "retrieve",
    "recall",
]
"""The decisions inside an action."""
Stage = Literal[StepName, "", "begin", "arrive", "settle", "finished"]
"""Where an action has got to: a decision, or a part that runs by itself."""


@dataclass(slots=True)
class Player:
    vp: dict[str, int] = field(default_factory=lambda: dict.fromkeys(SOURCES, 0))
    """Points on the score track, by source."""
    goods: dict[str, int] = field(default_factory=lambda: dict.fromkeys(GOODS, 0))
    gold: int = 0
    navigation: int = 0
    industry: int = 0
    """Industry counters in stock."""
    cubes: int = 0
    """Merchant cubes in stock. The readied ones are `State.ready`."""
    free: int = 0
    """Free cubes, readied or saved: they are alike."""
    spent_cubes: int = 0
    """Merchant cubes in the action boxes."""
    spent_industry: int = 0
    spice: int = 0
    """Cubes given up for good."""
    warehouse: int = 0
    """Open spaces. The others are under discs."""
    bank: int = 0
    ships: tuple[Ship, ...] = ()
    """On the track, the oldest first."""
    trades: tuple[Space, ...] = ()
    """A space for each cube on the map."""
    cities: tuple[Space, ...] = ()
    """A space for each disc on the map."""
    cards: tuple[Card, ...] = ()
    later: tuple[Card, ...] = ()
    """Cards that were given before their era, and wait for it."""

    @property
    def stored(self) -> int:
        return sum(self.goods.values())

    def copy(self) -> "Player":
        return Player(
            self.vp.copy(),
            self.goods.copy(),
            self.gold,
            self.navigation,
            self.industry,
            self.cubes,
            self.free,
            self.spent_cubes,
            self.spent_industry,
            self.spice,
            self.warehouse,
            self.bank,
            self.ships,
            self.trades,
            self.cities,
            self.cards,
            self.later,
        )


@dataclass(slots=True)
class Action:
    """An action under way, with the choices made so far."""

    name: str
    """One of the eight actions; or `play` for a kept card, or `income` at the start of a turn."""
    cube: str = ""
    step: Stage = ""
    """The decision that it waits for: a key of `steps.STEPS`. Empty only while a move is being made."""
    card: Card | None = None
    """The card that is being paid for or carried out."""
    ship: Ship | None = None
    """The ship to upgrade, or the last one that a card removed."""
    berth: Ship | None = None
    """The age and role that the new ship will have."""
    space: Space | None = None
    disc: str = ""
    """The store that a warship's disc comes from."""
    sold: tuple[str, ...] = ()
    area: int = 0
    """The area that cubes are recalled from."""
    count: int = 0
    """Goods taken or cubes recalled so far."""
    odd: int = 0
    """Gold that neither fits in the bank nor makes a VP."""
    reward: str = ""
    """The role of a ship whose reward cards are still to pay."""
    left: int = 0
    """An area that was left and is still to be scored."""

    def copy(self) -> "Action":
        return Action(
            self.name,
            self.cube,
            self.step,
            self.card,
            self.ship,
            self.berth,
            self.space,
            self.disc,
            self.sold,
            self.area,
            self.count,
            self.odd,
            self.reward,
            self.left,
        )


@dataclass(slots=True)
class State:
    numbers: Numbers
    players: list[Player]
    track: list[int]
    """How many ships each age holds, by its number."""
    filled: list[int]
    """How many pieces each space holds, by its `position`."""
    area: int
    age: int = 0
    """The highest age ever entered: 0 until the first ship."""
    display: tuple[Card, ...] = ()
    round: int = 1
    seat: int = 0
    ready: int = 0
    """The readied merchant cubes of the player to move."""
    card_taken: bool = False
    action: Action | None = None
    last_round: bool = False
    """Whether the last age has held enough ships to end the game."""
    over: bool = False
    variant_memory: Memory | None = None

    @property
    def player(self) -> Player:
        return self.players[self.seat]

    @property
    def era(self) -> str:
        return self.numbers.era[self.age]

    def pool(self, good: str) -> int:
        left = self.numbers.pool[good]
        for player in self.players:
            left -= player.goods[good]
        return left

    def pool_industry(self) -> int:
        left = self.numbers.pool["industry"]
        for player in self.players:
            left -= player.industry + player.spent_industry
        return left

    def pool_cubes(self, seat: int) -> int:
        """A player's merchant cubes that are still in the pool."""
        player = self.players[seat]
        ready = self.ready if seat == self.seat else 0
        return self.numbers.cubes - player.cubes - ready - player.spent_cubes - player.spice - len(player.trades)

    def copy(self) -> "State":
        return State(
            self.numbers,
            list(map(Player.copy, self.players)),
            self.track.copy(),
            self.filled.copy(),
            self.area,
            self.age,
            self.display,
            self.round,
            self.seat,
            self.ready,
            self.card_taken,
            self.action and self.action.copy(),
            self.last_round,
            self.over,
            self.variant_memory,
        )
