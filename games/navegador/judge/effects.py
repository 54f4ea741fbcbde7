"""What variants add to a move, found by making it with them and without."""

from games.core.chance import Chance
from games.core.move import Move
from games.core.rules import Rules
from games.core.variant import overrides
from games.core.wording import NO_LEDGER
from games.navegador import scoring, turns
from games.navegador.judge.outlook import Outlook
from games.navegador.state import State


class Effects:
    """It sees what an effect does at once to the mover's cash and points. What comes later is left to `search`."""

    def __init__(self, rules: Rules[State], outlook: Outlook) -> None:
        self.rules, self._outlook = rules, outlook
        self._on_moves = any(overrides(variant, "after_move") for variant in rules.variants)

    def of(self, state: State, move: Move) -> float:
        """In points. What any end of the turn would bring is not to the move's credit."""
        if not self._on_moves:
            return 0.0
        verb = turns.VERBS.get(move.verb)
        return self._difference(state, move) - (self._difference(state, turns.DONE) if verb and verb.ends_action else 0)

    def in_cash(self, state: State, move: Move) -> float:
        return self.of(state, move) / self._outlook.coin

    def _difference(self, state: State, move: Move) -> float:
        varied, plain = state.copy(), state.copy()
        self.rules.apply(varied, move, Chance(state.round), NO_LEDGER)
        turns.apply(plain, move, NO_LEDGER)
        if varied.players[state.seat] == plain.players[state.seat]:
            return 0.0
        return self._worth(varied, state.seat) - self._worth(plain, state.seat)

    def _worth(self, state: State, seat: int) -> float:
        player = state.players[seat]
        score = scoring.score(state.numbers, player)
        return sum(score.values()) - score["cash"] + player.cash * self._outlook.coin
