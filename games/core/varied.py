"""A game's rules with variants laid over them."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from games.core.chance import Chance
from games.core.edition import Edition
from games.core.errors import GameError
from games.core.move import Move
from games.core.rules import Rules
from games.core.variant import Played, Variant, VariantError, name_of, overrides, rule_of, worded
from games.core.wording import Ledger, Note


class _Varied:
    """Mixed in before a game's own class, so that boards and bots still recognise their game."""

    variants: tuple[type[Variant], ...]

    @property
    def plain(self) -> Rules[Any]:
        return self._plain

    def _lay_over(self, plain: Rules[Any], variants: tuple[type[Variant], ...]) -> None:
        self._plain, self.variants = plain, variants
        self._bars, self._after_move, self._after_turn = (
            [(rule_of(variant), _answerable(variant, method)) for variant in variants if overrides(variant, method)]
            for method in ("refuse", "after_move", "after_turn")
        )

    def _bar(self, state: Any, move: Move) -> tuple[str, object] | None:
        for rule, refuse in self._bars:
            if reason := refuse(state, move):
                return rule, reason
        return None

    def moves(self, state: Any) -> Sequence[Move]:
        """Where the variants would bar every move they bar none, so that no game is ever stuck."""
        moves = self.plain.moves(state)
        if not self._bars:
            return moves
        return [move for move in moves if not self._bar(state, move)] or moves

    def refuse(self, state: Any, move: Move) -> Note | None:
        if refusal := self.plain.refuse(state, move):
            return refusal
        bar = self._bar(state, move)
        if bar is None or move in self.moves(state):
            return None
        rule, reason = bar
        return worded(rule, reason if isinstance(reason, str) else "A variant bars this move.")

    def apply(self, state: Any, move: Move, chance: Chance, ledger: Ledger) -> None:
        plain = self.plain
        seat, turn = plain.to_move(state), plain.turn(state)
        assert seat is not None
        plain.apply(state, move, chance, ledger)
        between_turns = plain.turn(state) != turn and plain.to_move(state) is not None
        effects = self._after_move + self._after_turn if between_turns else self._after_move
        for rule, effect in effects:
            effect(state, Played(seat, move, chance, rule, ledger))
        if effects and ledger.is_read:
            self._check(state, move)

    def _check(self, state: Any, move: Move) -> None:
        """An effect may push a number out of its range. Imagined games skip this, since it is slow."""
        try:
            self.plain.load(self.plain.dump(state))
        except GameError as error:
            names = " or ".join(repr(name_of(variant)) for variant in self.variants)
            problem = f"After {str(move)!r}, the variant {names} leaves an impossible position."
            raise VariantError(f"{problem} {error}") from None

    def __reduce__(self) -> tuple[Any, ...]:
        return varied, (type(self.plain), self.plain.edition, self.plain.players, self.variants)


def _answerable(variant: type[Variant], method: str) -> Callable[[Any, Any], Any]:
    hook = getattr(variant(), method)

    def call(state: Any, about: Any) -> Any:
        try:
            return hook(state, about)
        except VariantError:
            raise
        except Exception as error:
            failed = f"The variant {name_of(variant)!r} failed in {method}."
            raise VariantError(f"{failed} {type(error).__name__}: {error}") from error

    return call


@cache
def _varied_class(rules: type[Rules[Any]]) -> Any:
    return type(rules.__name__, (_Varied, rules), {})


def varied(rules: type[Rules[Any]], edition: Edition, players: int, variants: tuple[type[Variant], ...]) -> Rules[Any]:
    if not variants:
        return rules(edition, players)
    made = _varied_class(rules)(edition, players)
    made._lay_over(rules(edition, players), variants)
    result: Rules[Any] = made
    return result
