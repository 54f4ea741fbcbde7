"""Everything that changes during a game."""

from dataclasses import dataclass, field

from games.core.variant_memory import Memory
from games.navegador.numbers import Numbers


@dataclass(slots=True)
class Player:
    cash: int
    workers: int
    rondel: str | None
    ships: dict[str, int]
    """By region, leaving out the empty ones."""
    colonies: dict[str, int]
    factories: dict[str, int]
    """Without the orange one."""
    explorers: int
    shipyards: int
    churches: int
    privileges: dict[str, int]
    """Without the King's."""

    @property
    def fleet(self) -> int:
        return sum(self.ships.values())

    def count(self, column: str) -> int:
        """How many items a column of the sheet counts, the orange factory included."""
        if column == "colonies":
            return sum(self.colonies.values())
        if column == "factories":
            return sum(self.factories.values()) + 1
        count: int = getattr(self, column)
        return count

    def add_ships(self, region: str, ships: int) -> None:
        """Put ships into a region, or with a negative number take them out."""
        left = self.ships.get(region, 0) + ships
        if left:
            self.ships[region] = left
        else:
            self.ships.pop(region, None)

    def copy(self) -> "Player":
        return Player(
            self.cash,
            self.workers,
            self.rondel,
            self.ships.copy(),
            self.colonies.copy(),
            self.factories.copy(),
            self.explorers,
            self.shipyards,
            self.churches,
            self.privileges.copy(),
        )


@dataclass(slots=True)
class Action:
    """The action in progress, and what it has used up so far."""

    name: str
    by_card: bool = False
    toll: int = 0
    """Ships still to be scrapped before it begins."""
    busy_ships: dict[str, int] = field(default_factory=dict)
    """By region: ships that have sailed there, or founded a colony there."""
    busy_workers: int = 0
    discovery: str | None = None
    traded: tuple[str, ...] = ()
    orange_used: bool = False

    def copy(self) -> "Action":
        return Action(
            self.name,
            self.by_card,
            self.toll,
            self.busy_ships.copy(),
            self.busy_workers,
            self.discovery,
            self.traded,
            self.orange_used,
        )


@dataclass(slots=True)
class State:
    numbers: Numbers
    round: int
    seat: int
    """Whose turn it is. It means nothing once the game is over."""
    phase: int
    final_turns: int | None
    market: dict[str, int]
    """Each marker's row, from 1 at the top."""
    explored: frozenset[str]
    stacks: dict[str, tuple[int, ...]]
    """The unsold tokens of each region, cheapest first."""
    sold: dict[str, tuple[int, ...]]
    """The tokens of each good that became colonies. Everyone has seen them, which narrows down the hidden ones."""
    buildings: dict[str, int]
    gallery: dict[str, int]
    card_holder: int
    card_marker: str | None
    players: list[Player]
    action: Action | None
    """None at the start of a turn."""
    trigger: str | None = None
    """What triggered the end: `buildings`, or the last region. A second trigger doesn't replace it."""
    variant_memory: Memory | None = None

    @property
    def player(self) -> Player:
        return self.players[self.seat]

    def copy(self) -> "State":
        return self._with([player.copy() for player in self.players])

    def copy_for_mover(self) -> "State":
        """A quicker copy, good for this turn only: it shares the other players, whom a turn never changes."""
        players = self.players.copy()
        players[self.seat] = players[self.seat].copy()
        return self._with(players)

    def _with(self, players: list[Player]) -> "State":
        return State(
            self.numbers,
            self.round,
            self.seat,
            self.phase,
            self.final_turns,
            self.market.copy(),
            self.explored,
            self.stacks.copy(),
            self.sold.copy(),
            self.buildings.copy(),
            self.gallery.copy(),
            self.card_holder,
            self.card_marker,
            players,
            self.action and self.action.copy(),
            self.trigger,
            self.variant_memory,
        )
