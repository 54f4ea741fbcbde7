"""Giving one player a card, a building or a holding in simulated games."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple

from games.core.data_rules import MOST, choices, data_rule
from games.core.rules import Rules
from games.core.variant import Played, Variant, text_of
from games.core.variant_memory import POINTS
from games.errors import GameError
from games.inputs.validation import Field, matching
from games.lab.runs.plan import MOST_GAMES, Plan


class Gift(NamedTuple):
    thing: str
    amount: int
    label: str

    def fits(self, rules: Rules[Any], state: Any, seat: int) -> bool:
        """Whether giving it changes anything. The seat may have it already, or have no room for it."""
        if self.thing == POINTS and POINTS not in rules.counts(state, seat):
            return True
        after = rules.copy(state)
        rules.give(after, seat, self.thing, self.amount)
        return rules.dump(after) != rules.dump(state)


def read_gifts(things: object, rules: Rules[Any]) -> list[Gift]:
    labels = rules.gifts()
    holdings = choices(rules).given
    if things is None and not labels:
        raise GameError(f"This game names no cards or buildings to give. List some of: {', '.join(holdings)}.")
    if things is None:
        things = list(labels)
    elif isinstance(things, str):
        things = [things]
    if isinstance(things, Mapping):
        asked = [
            (Field(thing, "things"), it.whole(-MOST, MOST)) for thing, it in Field(things, "things").entries().items()
        ]
    else:
        asked = [(item, 1) for item in Field(things, "things").items(1, 200)]
    if not asked:
        raise GameError("things is empty. Name a card, a building or a holding.", "things")
    gifts: dict[str, Gift] = {}
    known = {**holdings, **labels}
    by_label = {label: thing for thing, label in labels.items()}
    for name, amount in asked:
        label = None if matching(name.value, known) else matching(name.value, by_label)
        thing = by_label[label] if label else name.one_of(known, "card, building or holding")
        if not amount:
            Field(things, "things").fail(f"the amount of {thing!r} is 0.")
        if thing in gifts:
            Field(things, "things").fail(f"{thing!r} is given twice.")
        words = labels[thing] if thing in labels and amount == 1 else rules.amount_in_words(thing, abs(amount))
        words = re.sub(r"^A(?=n? )", "a", words)  # it stands inside sentences
        gifts[thing] = Gift(thing, amount, words if amount > 0 else f"losing {words}")
    return list(gifts.values())


class _GiftVariant(Variant):
    rule_data: ClassVar[Any] = {}  # as with data rules, this keeps it out of the variants that users can name
    gift: ClassVar[Gift | None]
    turn: ClassVar[int | None]
    seats: ClassVar[Sequence[int]]
    first_seed: ClassVar[int]

    def give(self, played: Played, only_to: int | None = None) -> None:
        number = played.chance.seed - self.first_seed
        # A game that a bot imagines has another seed. So no bot foresees the gift.
        if self.gift and 0 <= number < MOST_GAMES and only_to in (None, seat := self.seats[number % len(self.seats)]):
            played.give(self.gift.thing, self.gift.amount, seat)


class _AtStart(_GiftVariant):
    def at_start(self, state: Any, played: Played) -> None:
        self.give(played, only_to=played.seat)


class _AtTurn(_GiftVariant):
    def _unforeseen(self, state: Any, played: Played) -> None:
        if self.turn and played.turn < self.turn <= self.rules.turn(state):
            self.give(played)


def gift_variant(gift: Gift | None, turn: int | None, seats: Sequence[int], first_seed: int) -> type[Variant]:
    """The variant that makes the gift to `seats` in turn, game by game. Without a gift, it does nothing."""
    when = "At the start" if turn is None else f"Before turn {turn}"
    sentence = f"{when}, one player gets {gift.label if gift else 'nothing'}, to measure what that is worth."
    body = {"gift": gift, "turn": turn, "seats": tuple(seats), "first_seed": first_seed}
    return type("Gift", (_AtStart if turn is None else _AtTurn,), body | {"__doc__": sentence, "__module__": __name__})


def with_gift_as_data(plan: Plan, number: int) -> Plan:
    """For this one game, a plan in which the gift is a rule as data, which a save can hold."""
    giver = next((variant for variant in plan.variants if issubclass(variant, _GiftVariant)), None)
    if giver is None:
        return plan
    others = tuple(variant for variant in plan.variants if variant is not giver)
    if giver.gift is None:
        return replace(plan, variants=others)
    thing, amount, _ = giver.gift
    what = {"gain" if amount > 0 else "pay": abs(amount), "in": thing, "seat": giver.seats[number % len(giver.seats)]}
    # No rule may be given twice, and the game may have this one already.
    for when in [giver.turn] if giver.turn else ["start", plan.sample().turn]:
        rule = data_rule(plan.rules.plain, Field({"when": when} | what, "gift"))
        if text_of(rule) not in map(text_of, others):
            return replace(plan, variants=tuple(rule if variant is giver else variant for variant in plan.variants))
    return plan
