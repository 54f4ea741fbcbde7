"""Reading `of=`: which number of a game a question is about."""

from collections.abc import Mapping, Sequence
from typing import Any

from games.errors import GameError, quote, unknown
from games.inputs.validation import Field, matching
from games.lab.experiments.question import FAIRNESS, OF_A_PLAYER, WORDS, Form, Question
from games.lab.runs.move_counts import read_kind
from games.lab.runs.plan import Plan

FORMS: tuple[Form, ...] = ("times", "units", "count")
"""`times: sell gold`, `units: sell gold` and `count: ships` say which is meant, where a name could be several."""


def kinds_of(plans: Sequence[Plan]) -> dict[str, str]:
    """The kinds of move that any of the sides has, each with words that follow "they"."""
    return {kind: words for rules in _rules_of(plans) for kind, words in rules.move_kinds().items()}


def kind_asked(of: object, plans: Sequence[Plan]) -> str | None:
    if not isinstance(of, str):
        return None
    kinds = (read_kind(_split(of)[1], rules) for rules in _rules_of(plans))
    return next((kind for kind in kinds if kind), None)


def read_quantity(of: object, whose: Any, plans: Sequence[Plan], measures: Mapping[str, Sequence[Any]]) -> Question:
    text = Field(of, "of").text(200)
    first = plans[0]
    sources = list(dict.fromkeys(source for plan in _one_for_each_rules(plans) for source in plan.sources))
    if name := matching(text, [*WORDS, *sources, *measures]):
        if name in OF_A_PLAYER and whose is None:
            raise GameError(f"Whose {WORDS[name]}? Add seat= (0 is the first, -1 the last) or bot=.")
        if name in WORDS or name in sources:
            return Question(name, whose, "" if name in WORDS else "source", is_rate=name == "won")
        return Question(name, whose, "measure", is_rate=isinstance(measures[name][0], bool))
    if matching(text, [FAIRNESS]):
        raise GameError("Fairness is a question of its own, about all the seats: lab.compare(..., of='fairness').")
    form, rest = _split(text)
    if form != "count" and (kind := kind_asked(text, plans)):
        if kind not in first.kinds:
            raise GameError(f"These games did not count {quote(kind)}. Run them again with of={text!r}.")
        moves = [(rules, move) for rules in _rules_of(plans) for move in rules.possible if move.startswith(kind)]
        if form == "units" and all(rules.amount(move) is None for rules, move in moves):
            raise GameError(f"{quote(kind)} has no number of units. Ask about of={kind!r} to count the moves.")
        return Question(kind, whose, form or "times")
    if form in ("", "count") and (thing := matching(rest.replace(" ", "_"), first.things)):
        return Question(thing, whose, "count", label=first.rules.amount_in_words(thing, 2).removeprefix("2 "))
    if form:
        known = first.things if form == "count" else first.kinds
        raise GameError(unknown("thing to count" if form == "count" else "kind of move", rest, known))
    raise GameError(
        f"of: {unknown('quantity', text, [*WORDS, *sources, *measures, *first.kinds, *first.things])}", "of"
    )


def _split(text: str) -> tuple[Form, str]:
    before, colon, after = text.partition(":")
    for form in FORMS:
        if colon and matching(before.strip(), [form]):
            return form, after.strip()
    return "", text.strip()


def _one_for_each_rules(plans: Sequence[Plan]) -> list[Plan]:
    return list({id(plan.rules): plan for plan in reversed(plans)}.values())[::-1]


def _rules_of(plans: Sequence[Plan]) -> list[Any]:
    return [plan.rules for plan in _one_for_each_rules(plans)]
