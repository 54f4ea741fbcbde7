"""How a variant's effects on a Navegador position are counted in points."""

from collections.abc import Hashable, Sequence

from games.core.chance import Chance
from games.core.move import Move, listed
from games.core.rules import Rules
from games.core.valuation import Valuation
from games.navegador import turns
from games.navegador.judge.values import Values
from games.navegador.pieces import ACTION, COLUMNS, GOODS
from games.navegador.state import Action, State

PURSE = 5
"""The cash that a player is taken to have in a later round, in middling buildings' prices."""


class NavegadorValuation(Valuation[State]):
    """Every seat's things are valued as the mover would value one more of them."""

    def __init__(self, rules: Rules[State], state: State, values: Values) -> None:
        super().__init__(rules)
        player = state.player
        self._seat = state.seat
        self.rounds_left = values.rounds_left
        self.purse = round(PURSE * values.usual.price)
        self._coin = values.coin
        self._later_coin = values.steady_coin / self.rounds_left if self.rounds_left else 0.0
        self._field = state.numbers.fields[state.round % len(state.numbers.fields)]
        """Where an idle turn goes. Each field has its round, so on average each counts as often as it is visited."""
        self._weights = (
            values.worker(player.workers),
            values.ship(player.fleet),
            sum([values.colony(state, good) for good in GOODS]) / len(GOODS),
            sum([values.building(state, good) for good in GOODS]) / len(GOODS),
            values.explorer(player),
            values.building(state, "shipyard"),
            values.building(state, "church"),
            max([values.privilege(player, column, player.count(column)) for column in COLUMNS]),
        )

    def points(self, state: State) -> Sequence[float]:
        return self._points(state, self._coin)

    def later_points(self, state: State) -> Sequence[float]:
        return self._points(state, self._later_coin)

    def _points(self, state: State, coin: float) -> list[float]:
        worker, ship, colony, factory, explorer, shipyard, church, privilege = self._weights
        points = []
        for player in state.players:
            colonies = player.colonies
            factories = player.factories
            points.append(
                player.cash * coin
                + player.workers * worker
                + sum(player.ships.values()) * ship
                + (colonies["sugar"] + colonies["gold"] + colonies["spice"]) * colony
                + (factories["sugar"] + factories["gold"] + factories["spice"]) * factory
                + player.explorers * explorer
                + player.shipyards * shipyard
                + player.churches * church
                + sum(player.privileges.values()) * privilege
            )
        return points

    def idle_move(self, state: State, chance: Chance) -> Move:
        action = state.action
        if action is None:
            state.player.rondel = self._field
            state.action = Action(ACTION[self._field])
            return listed("go", self._field)
        state.action = None
        if not action.by_card:
            if state.final_turns is not None:
                state.final_turns -= 1
            if state.final_turns != 0:
                turns.pass_on(state)
        return turns.DONE

    def settle(self, state: State) -> None:
        state.final_turns = None
        for player in state.players:
            player.cash = self.purse
            player.rondel = self._field

    def lasting(self, state: State) -> Hashable:
        """Only the mover's things change in a turn. Where the ships are is fleeting."""
        player = state.players[self._seat]
        return (
            player.workers,
            player.fleet,
            player.explorers,
            player.shipyards,
            player.churches,
            *player.colonies.values(),
            *player.factories.values(),
            *player.privileges.values(),
        )
