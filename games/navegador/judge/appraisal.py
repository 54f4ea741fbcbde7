"""What each move of an action gains, and so what a whole action does."""

from collections.abc import Callable, Sequence
from math import inf

from games.core.move import Move
from games.core.wording import NO_LEDGER
from games.navegador import buildings, privileges, sailing, supply, turns
from games.navegador.judge.outlook import Outlook
from games.navegador.judge.trade import best_trades
from games.navegador.judge.variants import InForce
from games.navegador.judge.voyages import SeaChart
from games.navegador.pieces import GOODS
from games.navegador.state import Action, State

WIDTH = 4
"""How many moves of an action a search looks into, besides `done`."""
ONE_MOVE = frozenset(verb.action for verb in turns.VERBS.values() if verb.ends_action)
"""The actions that their first move ends."""


class Appraisal:
    """Gains are in points at the end of the game, less what is paid."""

    def __init__(self, state: State, outlook: Outlook, varied: InForce | None) -> None:
        self.outlook, self.varied, self._state = outlook, varied, state
        self._moves = varied.moves if varied else turns.moves
        self._chart: SeaChart | None = None

    @property
    def chart(self) -> SeaChart:
        if self._chart is None:
            self._chart = SeaChart(self._state, self.outlook, self.varied)
        return self._chart

    def best(self, state: State, action: Action, moves: Sequence[Move]) -> tuple[float, Move]:
        """The best next move of the action in progress, with its gain. `done` gains nothing, and wins a tie."""
        if action.toll:
            return max([(self._scrapping(state, move), move) for move in moves])
        can_stop = moves[-1] is turns.DONE  # a variant may bar it
        most, choice = (0.0, turns.DONE) if can_stop else (-inf, moves[0])
        if action.name == "market":
            trades = best_trades(state, action, self.varied, self.outlook.coin)
            income, move = max(trades) if trades else (0, choice)
            return income * self.outlook.coin, move
        if can_stop:
            moves = moves[:-1]
        if moves:
            for move, gain in zip(moves, self._gains(state, action, moves), strict=True):
                if gain > most:
                    most, choice = gain, move
        if choice.verb == "explore" and not state.numbers.sail_after_exploring:
            return self._before_exploring(state, action, moves, choice) or (most, choice)
        return most, choice

    def _before_exploring(
        self, state: State, action: Action, moves: Sequence[Move], explore: Move
    ) -> tuple[float, Move] | None:
        """Where exploring ends the action, the ships that take no part in it sail first."""
        fleet = explore.args[1:]
        spare = [
            move
            for move in moves
            if move.verb == "sail" and sailing.idle_ships(state, action, move.args[0]) > fleet.count(move.args[0])
        ]
        best = max(zip(self._gains(state, action, spare), spare, strict=True), default=None)
        return best if best and best[0] > 0 else None

    def most_promising(self, state: State, action: Action, moves: Sequence[Move]) -> Sequence[Move]:
        if action.toll:
            return moves
        if action.name == "market":
            return [move for _, move in sorted(best_trades(state, action, self.varied, self.outlook.coin))[-1:]]
        acts = [move for move in moves if move.args]
        gains = dict(zip(acts, self._gains(state, action, acts), strict=True))
        return [*sorted(acts, key=lambda move: -gains[move])[:WIDTH], *(move for move in moves if not move.args)]

    def attempt(self, state: State, action: Action, wants_position: bool = True) -> tuple[float, State]:
        """What an action would gain, and if wanted the player's position afterwards. The state is left as it was."""
        in_progress, state.action = state.action, action
        total, trial = 0.0, state
        while action:
            if action.name == "sailing" and not action.toll:
                total += self._voyage(trial, action)
                break
            if action.name == "market" and not action.toll and not self.varied:
                income = sum([income for income, _ in best_trades(trial, action, None, self.outlook.coin)])
                total += income * self.outlook.coin
                trial = trial.copy_for_mover()
                trial.player.cash += int(income)
                break
            gain, move = self.best(trial, action, self._moves(trial))
            if move is turns.DONE:
                break
            total += gain
            if action.name in ONE_MOVE and not action.toll and not wants_position:
                break
            if self.varied:
                trial = self.varied.after(trial, move)
            else:
                trial = trial.copy_for_mover() if trial is state else trial
                turns.apply(trial, move, None, NO_LEDGER)
            if trial.action is None:
                break
            action = trial.action
        state.action, trial.seat = in_progress, state.seat
        trial.market = state.market  # rivals will move the markers before the next turn
        return total, trial

    def _voyage(self, state: State, action: Action) -> float:
        """An estimate in one pass, since playing out a whole fleet would take most of the bot's time."""
        idle, discovery = state.player.ships, 0.0
        fleet: tuple[str, ...] = ()
        courses = dict.fromkeys(idle, 0.0)
        moves = [move for move in self._moves(state) if move.args]
        for move, gain in zip(moves, self._gains(state, action, moves), strict=True):
            if move.verb == "sail":
                if gain > courses[move.args[0]]:
                    courses[move.args[0]] = gain
            elif gain > discovery:
                discovery, fleet = gain, move.args[1:]
        # Only the first ship to arrive somewhere gets the best of what is there.
        sailed = 0.0
        for region, ships in idle.items():
            if ships := ships - fleet.count(region):
                sailed += courses[region] * (ships + 1) / 2
        return discovery + sailed

    def _gains(self, state: State, action: Action, moves: Sequence[Move]) -> list[float]:
        """Of moves of any action but the market, without `done`."""
        if not moves:
            return []
        gains = _GAINS[action.name](self, state, moves)
        if varied := self.varied:
            return [
                gain if move.verb == "explore" else gain + varied.added(state, move)
                for gain, move in zip(gains, moves, strict=True)
            ]
        return gains

    def _sailing(self, state: State, moves: Sequence[Move]) -> list[float]:
        chart, ships, gains = self.chart, state.player.ships, []
        leaving, arriving = dict[str, float](), dict[str, float]()
        for move in moves:
            if move.verb == "explore":
                gains.append(chart.explore(state, self.varied.added(state, move) if self.varied else 0.0, *move.args))
                continue
            origin, region = move.args
            if origin not in leaving:
                leaving[origin] = chart.berth(origin, ships[origin])
            if region not in arriving:
                arriving[region] = chart.berth(region, ships.get(region, 0) + 1)
            gains.append(arriving[region] - leaving[origin])
        return gains

    def _building(self, state: State, moves: Sequence[Move]) -> list[float]:
        outlook, varied, gains = self.outlook, self.varied, []
        for move in moves:
            building = move.args[0]
            duty = varied.duty("process", building) if varied and building in GOODS else 0.0
            gains.append(
                outlook.building(state, building, duty) - (buildings.price(state, building) or 0) * outlook.coin
            )
        return gains

    def _founding(self, state: State, moves: Sequence[Move]) -> list[float]:
        outlook, varied, gains = self.outlook, self.varied, []
        for move in moves:
            region = move.args[0]
            good = state.numbers.good[region]
            duty = varied.duty("sell", good) if varied else 0.0
            gains.append(outlook.colony(state, good, duty) - state.stacks[region][0] * outlook.coin)
        return gains

    def _privileges(self, state: State, moves: Sequence[Move]) -> list[float]:
        outlook, player, gains = self.outlook, state.player, []
        worker = outlook.worker(player.workers)
        for move in moves:
            column = move.args[0]
            bonus = privileges.bonus_each(state, column) * player.count(column)
            gains.append(outlook.privilege(player, column) + bonus * outlook.coin - worker)
        return gains

    def _recruiting(self, state: State, moves: Sequence[Move]) -> list[float]:
        return self._buying(supply.workers_offer(state), self.outlook.worker, moves)

    def _launching(self, state: State, moves: Sequence[Move]) -> list[float]:
        return self._buying(supply.ships_offer(state), self.outlook.ship, moves)

    def _buying(self, offer: supply.Offer, worth: Callable[[int], float], moves: Sequence[Move]) -> list[float]:
        """The moves are in the order of their numbers."""
        coin, room, gains = self.outlook.coin, offer.terms.most - offer.owned, []
        kept, worth_kept = 0, 0.0
        for move in moves:
            count = move.args[0]
            while kept < count and kept < room:
                kept += 1
                worth_kept += worth(offer.owned + kept)
            gains.append(worth_kept + ((count - kept) * offer.terms.sale - offer.price(count)) * coin)
        return gains

    def _scrapping(self, state: State, move: Move) -> float:
        player, region = state.player, move.args[0]
        gain = -self.outlook.ship(player.fleet) - self.chart.berth(region, player.ships[region])
        return gain + self.varied.added(state, move) if self.varied else gain


_GAINS: dict[str, Callable[[Appraisal, State, Sequence[Move]], list[float]]] = {
    "sailing": Appraisal._sailing,
    "buildings": Appraisal._building,
    "colony": Appraisal._founding,
    "privilege": Appraisal._privileges,
    "workers": Appraisal._recruiting,
    "ships": Appraisal._launching,
}
