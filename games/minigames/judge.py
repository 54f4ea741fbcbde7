"""What the minigames' bots share: each has a way to value moves, to which the variants' effects are added."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import ClassVar

from games.core.judge import Judge
from games.core.move import Move
from games.minigames.rounds import Play, R, Rounds
from games.minigames.variant_effects import VariantEffects


class RoundsJudge(Judge[Play[R]]):
    """Plays for its own final score, as the students are asked to."""

    rules: Rounds[R]
    weighs_effects = True
    changes_state = False
    rivals_reply: ClassVar[bool] = False
    """Whether the rivals in an imagined game answer the bot's move. If not, they play the same after each."""

    @abstractmethod
    def values(self, state: Play[R], moves: Sequence[Move], rng: Random) -> Mapping[Move, float]:
        """What each of the game's own moves is worth to a bot of this style, in points of the score."""

    @abstractmethod
    def quick_values(self, state: Play[R]) -> Mapping[Move, float]:
        """The same for any player of an imagined game: quickly, with no style and no luck, and for legal moves only."""

    def counts_variants(self, state: Play[R]) -> bool:
        """Whether the `values` of this decision come from imagined games, and so include the variants' effects."""
        return False

    def variant_effects(self, state: Play[R]) -> VariantEffects:
        return VariantEffects(self.rules, state, self.quick_values, self.rivals_reply)

    def choose(self, state: Play[R], moves: Sequence[Move], rng: Random) -> Move:
        values = self.values(state, moves, rng)
        if not self.rules.variants:
            return max(moves, key=values.__getitem__)
        effects = self.variant_effects(state).effects(moves, only_plans=self.counts_variants(state))
        return max(moves, key=lambda move: values[move] + effects[move])

    def decide(self, state: Play[R], moves: Sequence[Move], rng: Random) -> Move:
        own = self.own_moves(moves)
        if len(own) < len(moves) and (new := self.variant_effects(state).best_new_move(moves[len(own) :])):
            return new
        return own[0] if len(own) == 1 else self.choose(state, own, rng)

    def imagined(self, state: Play[R], moves: Sequence[Move], rng: Random) -> Move:
        """Inside the search's imagined games, only what the variants do in this turn is weighed."""
        own = self.own_moves(moves)
        values = self.values(state, own, rng)
        if not self.rules.variants or self.counts_variants(state):
            return max(own, key=values.__getitem__)
        ahead = self.variant_effects(state)
        return max(own, key=lambda move: values[move] + ahead.at_once(state, move))
