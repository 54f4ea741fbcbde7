"""What each move of an action gains, and so what a whole action does."""

from collections.abc import Sequence
from math import inf

from games.core.move import Move
from games.core.wording import NO_LEDGER
from games.navegador import buildings, privileges, supply, turns
from games.navegador.judge.effects import Effects
from games.navegador.judge.outlook import Outlook
from games.navegador.judge.trade import best_trades
from games.navegador.judge.voyages import SeaChart
from games.navegador.state import Action, State

WIDTH = 4
"""How many moves of an action a search looks into, besides `done`."""


class Appraisal:
    """Gains are in points at the end of the game, less what is paid."""

    def __init__(self, state: State, outlook: Outlook, effects: Effects | None) -> None:
        self.outlook, self.chart, self.effects = outlook, SeaChart(state, outlook), effects
        self._moves = effects.rules.moves if effects else turns.moves

    def best(self, state: State, action: Action) -> tuple[float, Move]:
        """The best next move of the action in progress, with its gain. `done` gains nothing, and wins a tie."""
        moves = self._moves(state)
        if action.toll:
            return max((self._scrapping(state, *move.args), move) for move in moves)
        most, choice = (0.0, turns.DONE) if moves[-1] is turns.DONE else (-inf, moves[0])  # a variant may bar `done`
        if action.name == "market":
            income, move = max(best_trades(state, action, self.effects), default=(0, choice))
            return income * self.outlook.coin, move
        for move in moves:
            if move is not turns.DONE and (gain := self._gain(state, move)) > most:
                most, choice = gain, move
        return most, choice

    def most_promising(self, state: State, action: Action, moves: Sequence[Move]) -> Sequence[Move]:
        if action.toll:
            return moves
        if action.name == "market":
            return [move for _, move in sorted(best_trades(state, action, self.effects))[-1:]]
        ranked = sorted((move for move in moves if move.args), key=lambda move: -self._gain(state, move))
        return [*ranked[:WIDTH], *(move for move in moves if not move.args)]

    def attempt(self, state: State, action: Action) -> tuple[float, State]:
        """What an action would gain, and the player's position afterwards. The given state is left as it is."""
        trial, total = state.copy_for_mover(), 0.0
        trial.action = action
        while trial.action:
            if action.name == "sailing" and not action.toll:
                return total + self._voyage(trial), trial
            if action.name == "market" and not action.toll:
                income = sum(income for income, _ in best_trades(trial, action, self.effects))
                trial.player.cash += int(income)
                return total + income * self.outlook.coin, trial
            gain, move = self.best(trial, action)
            if move is turns.DONE:
                break
            total += gain
            turns.apply(trial, move, NO_LEDGER)
        trial.seat = state.seat
        return total, trial

    def _voyage(self, state: State) -> float:
        """An estimate in one pass, since playing out a whole fleet would take most of the bot's time."""
        idle, discovery = state.player.ships, 0.0
        fleet: tuple[str, ...] = ()
        courses = dict.fromkeys(idle, 0.0)
        for move in self._moves(state):
            if move is turns.DONE:
                continue
            gain = self._gain(state, move)
            if move.verb == "sail":
                courses[move.args[0]] = max(gain, courses[move.args[0]])
            elif gain > discovery:
                discovery, fleet = gain, move.args[1:]
        # Only the first ship to arrive somewhere gets the best of what is there.
        sailed = ((courses[region], ships - fleet.count(region)) for region, ships in idle.items())
        return discovery + sum(gain * (ships + 1) / 2 for gain, ships in sailed if ships)

    def _gain(self, state: State, move: Move) -> float:
        gain = self._plain_gain(state, move)
        return gain + self.effects.of(state, move) if self.effects else gain

    def _plain_gain(self, state: State, move: Move) -> float:
        outlook, verb, what = self.outlook, move.verb, move.args[0]
        if verb == "sail":
            return self.chart.sail(state, what, move.args[1])
        if verb == "explore":
            return self.chart.explore(state, *move.args)
        if verb == "build":
            return outlook.building(state, what) - (buildings.price(state, what) or 0) * outlook.coin
        if verb == "found":
            return outlook.colony(state, state.numbers.good[what]) - state.stacks[what][0] * outlook.coin
        if verb == "privilege":
            player = state.player
            bonus = privileges.bonus_each(state, what) * player.count(what)
            return outlook.privilege(player, what) + bonus * outlook.coin - outlook.worker(player.workers)
        offer = supply.workers_offer(state) if verb == "recruit" else supply.ships_offer(state)
        worth, surplus = outlook.worker if verb == "recruit" else outlook.ship, offer.surplus(what)
        kept = sum(map(worth, range(offer.owned + 1, offer.owned + what - surplus + 1)))
        return float(kept + (surplus * offer.terms.sale - offer.price(what)) * outlook.coin)

    def _scrapping(self, state: State, region: str) -> float:
        player = state.player
        return -self.outlook.ship(player.fleet) - self.chart.berth(region, player.ships[region])
