"""A rule that no number expresses: a short class that bars moves or adds effects, under a rule id of its own."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from games.core.chance import Chance
from games.core.errors import GameError, quote, unknown
from games.core.fields import Field, matching
from games.core.move import Move
from games.core.wording import Ledger, Note


class VariantError(GameError):
    """A variant's own code is at fault, and not the bot or the move that ran into it."""


@dataclass(frozen=True)
class Played:
    """The move that a variant's effect follows."""

    seat: int
    move: Move
    chance: Chance
    """For dice of the variant's own: `played.chance.draw("storm", [1, 2, 3])`."""
    rule: str
    ledger: Ledger

    def say(self, sentence: str) -> None:
        """Write a line in the log, under the variant's rule. `{who}` stands for the player who moved."""
        self.ledger.notes += [worded(self.rule, sentence)] if self.ledger.is_read else []


class Variant:
    """Subclass it, say the rule in the docstring, and override any of the three methods.

    `state` is the position in the game's own form. A variant remembers nothing itself, since undo, saves and bots
    rest on the position alone.
    """

    name: ClassVar[str] = ""
    """What saves record. By default the class's name, as `steady-prices` for `SteadyPrices`."""
    game: ClassVar[str] = ""
    """The game that it is for, if only one."""
    numbers: ClassVar[tuple[str, ...]] = ()
    """The edition keys that only this variant reads. A house rule for one is refused in a game without it."""

    def __setattr__(self, name: str, value: object) -> None:
        raise VariantError(
            f"The variant {name_of(type(self))!r} can't keep {name!r} on itself: it is shared by every game, real or "
            "imagined. Work it out from the position, or make a constant a class attribute."
        )

    def refuse(self, state: Any, move: Move) -> str | None:
        """Why a move that the rules allow is barred, or None. `{who}` stands for the player to move."""
        return None

    def after_move(self, state: Any, played: Played) -> None:
        """Change the state after any move."""

    def after_turn(self, state: Any, played: Played) -> None:
        """Change the state between two turns."""


Variants = str | type[Variant] | Sequence[str | type[Variant]]


def worded(rule: str, sentence: str) -> Note:
    """A variant's own words, in which only `{who}` is special."""
    parts = (part.replace("{", "{{").replace("}", "}}") for part in str(sentence).split("{who}"))
    return Note(rule, "{who}".join(parts))


def name_of(variant: type[Variant]) -> str:
    return vars(variant).get("name") or re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", variant.__name__).lower()


def rule_of(variant: type[Variant]) -> str:
    return f"variant.{name_of(variant)}"


def title_of(variant: type[Variant]) -> str:
    return name_of(variant).replace("-", " ").capitalize()


def text_of(variant: type[Variant]) -> str:
    return " ".join((variant.__doc__ or "A variant with no description.").split())


def overrides(variant: type[Variant], method: str) -> bool:
    return getattr(variant, method) is not getattr(Variant, method)


def known_variants(game: str, shipped: Sequence[type[Variant]]) -> dict[str, type[Variant]]:
    """A game's own, and every class defined since. Of two with one name the later counts, as when a cell is rerun."""
    defined = {name_of(variant): variant for variant in _descendants(Variant) if variant.game in ("", game)}
    return defined | {name_of(variant): variant for variant in shipped}


def _descendants(parent: type[Variant]) -> Iterator[type[Variant]]:
    for child in parent.__subclasses__():
        yield child
        yield from _descendants(child)


def read_variants(given: Field, game: str, shipped: Sequence[type[Variant]]) -> tuple[type[Variant], ...]:
    items = given.items(most=50) if isinstance(given.value, list | tuple) else [given]
    variants = tuple(_read_variant(item, game, shipped) for item in items)
    names = [name_of(variant) for variant in variants]
    if len(set(names)) < len(names):
        given.fail(f"{max(names, key=names.count)!r} is given twice.")
    return variants


def _read_variant(item: Field, game: str, shipped: Sequence[type[Variant]]) -> type[Variant]:
    variant = item.value
    if isinstance(variant, str):
        known = known_variants(game, shipped)
        if name := matching(variant.strip().replace(" ", "-"), known):
            return known[name]
        advice = "If it is your own, first run the cell that defines its class."
        raise GameError(f"{unknown('variant', variant, known)} {advice}")
    if isinstance(variant, Variant):
        item.fail(f"give the class {type(variant).__name__} itself, without brackets.")
    if not (isinstance(variant, type) and issubclass(variant, Variant)):
        item.expected("a variant's name, or a subclass of games.Variant")
    name = name_of(variant)
    if not isinstance(name, str) or not re.fullmatch(r"[\w-]{1,60}", name):
        item.fail(f"a variant's name is made of letters, digits and hyphens, not {quote(name)}.")
    if variant.game not in ("", game):
        item.fail(f"the variant {name!r} is for {variant.game}, not {game}.")
    if variant not in shipped and name in map(name_of, shipped):
        item.fail(f"{game} has a variant called {name!r} already. Give yours another name.")
    if not any(overrides(variant, method) for method in ("refuse", "after_move", "after_turn")):
        item.fail(f"the variant {name!r} changes nothing. Give it a method refuse, after_move or after_turn.")
    return variant
