"""What each move of an action gains, and so what a whole action does."""

from games.core.move import Move
from games.core.wording import NO_LEDGER
from games.navegador import buildings, market, privileges, supply, turns
from games.navegador.judge.outlook import Outlook
from games.navegador.judge.voyages import SeaChart
from games.navegador.state import State


class Appraisal:
    def __init__(self, state: State, outlook: Outlook) -> None:
        self.outlook, self.chart = outlook, SeaChart(state, outlook)

    def best(self, state: State) -> tuple[float, Move]:
        """The best move of the action in progress, with its gain. `done` gains nothing, and wins a tie."""
        *others, choice = turns.moves(state)
        most = self.gain(state, choice)
        for move in others:
            if (gain := self.gain(state, move)) > most:
                most, choice = gain, move
        return most, choice

    def play_action(self, state: State) -> float:
        """Make the best moves of the action in progress, short of `done`, and return what they gain."""
        total, seat = 0.0, state.seat
        while state.action:
            gain, move = self.best(state)
            if move is turns.DONE:
                break
            total += gain
            turns.apply(state, move, NO_LEDGER)
        state.seat = seat
        return total

    def gain(self, state: State, move: Move) -> float:
        outlook, player, verb, args = self.outlook, state.player, move.verb, move.args
        if verb == "done":
            return 0.0
        if verb == "sail":
            return self.chart.sail(state, *args)
        if verb == "sell":
            return market.price(state, args[0]) * int(args[1]) * outlook.coin
        if verb == "process":
            return self._processing(state, *args) * outlook.coin
        if verb == "build":
            return outlook.building(state, args[0]) - (buildings.price(state, args[0]) or 0) * outlook.coin
        if verb == "found":
            return outlook.colony(state, state.numbers.good[args[0]]) - state.stacks[args[0]][0] * outlook.coin
        if verb == "explore":
            return self.chart.explore(state, *args)
        if verb == "privilege":
            bonus = privileges.bonus_each(state, args[0]) * player.count(args[0])
            return outlook.privilege(player, args[0]) + bonus * outlook.coin - outlook.worker(player.workers)
        if verb == "scrap":
            return -outlook.ship(player.fleet) - self.chart.berth(args[0], player.ships[args[0]])
        return self._purchase(state, verb, *args)

    def _processing(self, state: State, good: str, units: int) -> float:
        return market.factory_income(state, good) * units

    def _purchase(self, state: State, verb: str, count: int) -> float:
        outlook = self.outlook
        offer = supply.workers_offer(state) if verb == "recruit" else supply.ships_offer(state)
        worth, surplus = outlook.worker if verb == "recruit" else outlook.ship, offer.surplus(count)
        kept = sum(map(worth, range(offer.owned + 1, offer.owned + count - surplus + 1)))
        return kept + (surplus * offer.terms.sale - offer.price(count)) * outlook.coin
