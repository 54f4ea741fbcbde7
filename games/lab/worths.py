"""`lab.worth`: what each card, building or holding is worth to whoever gets it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from math import nan
from typing import Any

from games.core.game import Game
from games.errors import GameError
from games.inputs.validation import Field
from games.lab import plots
from games.lab.answer import Answer
from games.lab.experiments.budgets import usual_games
from games.lab.experiments.experiment import Experiment
from games.lab.experiments.gifts import Gift, gift_variant, read_gifts
from games.lab.experiments.phrases import some_of, within_a_sentence
from games.lab.experiments.question import FIRST_BOT, Question
from games.lab.experiments.sides import Side
from games.lab.experiments.study import Study, in_a_word
from games.lab.runs.one_game import turn_ends
from games.lab.runs.plan import Measure, chosen_seed, plan
from games.lab.simulation import OPTIONS, caveats, count
from games.lab.stats.intervals import ALPHA, Estimate
from games.wording import counted

NO_GIFT = "no gift"
CHECKED_SEEDS = 24
"""On so many, it is checked that each gift could be given."""
FEWEST_SEEDS = 4
USUAL_SEEDS = 28


def worth(
    game: str | Game,
    things: str | Sequence[str] | Mapping[str, int] | None = None,
    *,
    turn: int | None = None,
    of: str | Measure | None = None,
    seat: int | None = None,
    bot: Any = None,
    n: int | None = None,
    **options: Any,
) -> "Worth":
    """Play the same seeds with and without each gift, in at most `n` games, and say what it brings its receiver.

    - `things`: keys of `game.rules.gifts()`, which is the default, or holdings. A dict gives each an amount
    - `turn`: the gift comes just before this turn. By default it comes at the start, or at once in a game under way
    - `of`: the measure, as in `compare`. By default the receiver's score
    - `seat`: the receiver. By default each seat in turn
    - `bot`: plays the receiver, against the other bots
    - `n`: by default as for `rank`, or more where that would give a gift fewer than 28 seeds
    - the other options of `compare`
    """
    if seat is not None and bot is not None:
        raise GameError("Give seat= or bot=, not both.")
    options["seed"] = chosen_seed(options.get("seed"))
    base = plan(game, **{key: value for key, value in options.items() if key in OPTIONS and value is not None})
    players = len(base.players)
    first_turn = base.start(0).turn
    if turn is not None and Field(turn, "turn").whole(first_turn, 10**6) == first_turn:
        turn = None
    seats = range(players) if seat is None else [Field(seat, "seat").whole(-players, players - 1) % players]
    asked = _Asked(read_gifts(things, base.rules), turn, seats)
    if turn is None:
        for number in range(CHECKED_SEEDS):
            asked.check(number, base.rules, base.start(number).state)
    usual = max(usual_games(bool(base.variants)), USUAL_SEEDS * (len(asked.gifts) + 1))
    n = usual if n is None else count(n)
    seeds = asked.seeds_from(n)
    with Experiment(game, of, seeds, options) as experiment:
        sides = [
            Side(gift.thing if gift else NO_GIFT, {"variants": gift_variant(gift, turn, seats, base.seed(0))}, bot)
            for gift in [None, *asked.possible()]
        ]
        question = asked.of_receiver(experiment.prepare(sides, seats[0]), of)

        def answer_from(study: Study) -> Worth:
            return Worth(study, question, asked)

        first = range(0 if turn is None else min(CHECKED_SEEDS, seeds))
        if first:
            # The games without a gift show what can be given at that turn, before any games are spent on it.
            asked.check_at_turn(experiment.play(sides[:1], first))
            sides = [side for side in sides if side.name in (NO_GIFT, *(gift.thing for gift in asked.possible()))]
            experiment.play(sides[1:], first, answer_from)
        return answer_from(experiment.play(sides, range(len(first), asked.seeds_from(n)), answer_from))


@dataclass
class _Asked:
    gifts: list[Gift]
    turn: int | None
    seats: Sequence[int]
    received: dict[str, list[bool]] = field(default_factory=dict)
    """For each thing, whether it could be given on each of the first seeds."""

    def of_receiver(self, question: Question, of: object) -> Question:
        """`question` is about the first of the seats."""
        if of is None:
            question = replace(question, of="score", is_rate=False)
        return replace(question, whose=FIRST_BOT, called="The receiver") if len(self.seats) > 1 else question

    def check(self, game: int, rules: Any, state: Any) -> None:
        """Without a state, the game ended before the turn of the gift."""
        for gift in self.gifts:
            fits = state is not None and gift.fits(rules, state, self.seats[game % len(self.seats)])
            self.received.setdefault(gift.thing, []).append(fits)

    def check_at_turn(self, study: Study) -> None:
        for batch, games in study.played():
            made = batch.plan
            rules = batch.plan.rules
            for game in games:
                states = (state for _, state in turn_ends(made, game.number, game.record))
                state = next((state for state in states if rules.turn(state) >= (self.turn or 0)), None)
                self.check(game.number, rules, None if state is None or rules.to_move(state) is None else state)

    def possible(self) -> list[Gift]:
        """All of the gifts, until they have been checked."""
        if possible := [gift for gift in self.gifts if any(self.received.get(gift.thing, [True]))]:
            return possible
        names = some_of([gift.label for gift in self.gifts])
        if self.turn is None:
            raise GameError(f"Giving {names} changes nothing at this point of the game. Ask about a later turn.")
        raise GameError(
            f"Giving {names} before turn {self.turn} changes nothing. "
            "The game is over by then, or the player has it already or has no room for it."
        )

    def seeds_from(self, games: int) -> int:
        """As many for each seat, where the games allow that."""
        sides = len(self.possible()) + 1
        if (seeds := games // sides) < FEWEST_SEEDS:
            gifts = counted(sides - 1, "gift")
            raise GameError(f"n counts all games together. For {gifts} it must be {FEWEST_SEEDS * sides} or more.", "n")
        return seeds - seeds % len(self.seats) or seeds


class Worth(Answer):
    """The table has a row for each thing, the most valuable first. Its intervals all hold together, 19 times in 20."""

    def __init__(self, study: Study, question: Question, asked: _Asked) -> None:
        import pandas

        self._study = study
        self._question = question
        self._asked = asked
        self.results = study.rows
        self.games = study.done.played
        self._labels = {gift.thing: gift.label for gift in asked.gifts}
        self._never = [thing for thing, received in asked.received.items() if not any(received)]
        things = [thing for thing in study.sides[1:] if thing not in self._never]
        pairs = {thing: study.paired(question, [NO_GIFT, thing], may_be_empty=True) for thing in things}
        worths = {
            thing: study.difference(question, both[thing] - both[NO_GIFT], ALPHA / len(things))
            for thing, both in pairs.items()
            if len(both)
        }
        if not worths:
            raise GameError(f"No seed gave a result both with a gift and without. {' '.join(caveats(study.done))}")
        self._worths = dict(sorted(worths.items(), key=lambda item: -item[1].mean))
        self._intervals = sum(each.has_interval for each in worths.values())
        self._seeds = {thing: len(both) for thing, both in pairs.items()}
        is_sound = {thing: not caveats(study.done) or study.is_sound(NO_GIFT, thing) for thing in worths}
        self._verdicts: dict[str, str] = {
            thing: in_a_word(each, is_sound[thing]) for thing, each in self._worths.items()
        }
        self._verdicts |= {thing: "no result" for thing in things if thing not in worths}
        self._verdicts |= dict.fromkeys(self._never, "can't be given")
        rows = [
            (
                thing,
                self._labels[thing],
                self._seeds.get(thing, 0),
                *self._worths.get(thing, [nan] * 3)[:3],
                said == "clear",
            )
            for thing, said in self._verdicts.items()
        ]
        columns = ["thing", "label", "seeds", "worth", "low", "high", "clear"]
        self.table = pandas.DataFrame(rows, columns=columns).set_index("thing")
        first, most = next(iter(self._worths.items()))
        self.brief = f"{self._labels[first]}: {question.briefly(most)}"
        self.sentences = [*self._answer(), *self._remarks(), *self._method()]

    def about(self, of: str) -> "Worth":
        """Another measure of the receiver, such as "won", from the same games."""
        question = self._study.question(of, self._asked.seats[0], None)
        return Worth(self._study, self._asked.of_receiver(question, of), self._asked)

    def _worded(self, each: Estimate) -> str:
        question = self._question
        interval = f"95% interval {question.worded_range(each, True)}" if each.has_interval else "no interval"
        return f"{question.with_unit(question.worded(each.mean, each.error, True))} ({interval})"

    def _answer(self) -> Iterator[str]:
        measure = within_a_sentence(self._question.subject)
        labels = self._labels
        first, most = next(iter(self._worths.items()))
        clear = [thing for thing, said in self._verdicts.items() if said == "clear"]
        if len(self._worths) == 1:
            verdict = {"clear": "That is more than noise.", "within noise": "That is within noise."}
            yield f"With {labels[first]}, {measure} changes by {self._worded(most)}."
            yield verdict.get(self._verdicts[first], f"There is no verdict: {self._verdicts[first]}.")
            return
        if not self._intervals:
            yield f"These games are too few or too alike to tell whether a gift changes {measure}."
        elif not clear:
            yield f"No gift clearly changes {measure} in these games."
        for way, sign in (("Raises", 1), ("Lowers", -1)):
            if found := [labels[thing] for thing in clear if self._worths[thing].sign == sign]:
                yield f"{way} {measure} by more than noise: {some_of(found)}."
        yield f"The highest estimate is for {labels[first]}: {self._worded(most)}."
        if clear and (unclear := len(self._worths) - len(clear)):
            yield f"For {'the other one' if unclear == 1 else f'the other {unclear}'}, these games can't tell."
        if self._intervals > 1:
            yield "Where two intervals overlap, their order may be luck."
        if self._study.is_complete and len(clear) < len(self._worths) / 2:
            seeds = counted(max(self._seeds.values()), "seed")
            yield f"Each gift had {seeds}. To see more, ask about fewer things or play more games."

    def _remarks(self) -> Iterator[str]:
        asked = self._asked
        labels = self._labels
        if self._never:
            never = some_of([labels[it] for it in self._never])
            checked = len(asked.received[self._never[0]])
            yield f"Could not be given in any of the first {checked} games: {never}. Ask about another turn."
        partly = [
            f"{labels[thing]} ({sum(received)} of {len(received)})"
            for thing, received in asked.received.items()
            if any(received) and not all(received)
        ]
        if partly:
            yield (
                f"Could be given in only some of the first games: {some_of(partly)}. "
                "The games in which it couldn't count as no gain."
            )
        if self._study.done.is_running:
            return
        if alike := [labels[thing] for thing in self._worths if self._study.unchanged(NO_GIFT, thing)]:
            yield f"The bots played move for move alike with and without {some_of(alike)}. People might not."

    def _method(self) -> Iterator[str]:
        asked = self._asked
        made = self._study.plan
        if asked.turn:
            when = f"before turn {asked.turn}"
        elif made.redeal:
            when = "in this position"
        else:
            when = "at the start"
        whom = "each seat in turn" if len(asked.seats) > 1 else within_a_sentence(self._question.who)
        if len(asked.seats) > 1 and made.rotate and len({name for name, _ in made.bots}) > 1:
            whom = f"{made.bots[0][0]}, in {whom}"
        yield f"The gift went to {whom}, {when}. It was free: it cost no price and no action."
        if len(self._worths) > 1 and self._intervals:
            yield "The intervals are widened for the many comparisons, so that all of them hold together."
        yield from self._study.method_by_games(self._question, ", on the same seeds with and without each gift")

    def plots(self) -> dict[str, Any]:
        shown = {self._labels[thing]: each for thing, each in islice(self._worths.items(), plots.MOST_RANGES)}
        question = self._question
        axis = question.heading(f"change in {within_a_sentence(question.subject)}")
        title = f"Worth, for the first {len(shown)}" if len(shown) < len(self._worths) else "Worth"
        return {title: plots.ranges(shown, axis, 0, question.is_rate)}

    def rows(self) -> list[list[str]]:
        question = self._question
        rows = [["gift", "seeds", question.heading("worth", short=True), "95% interval", ""]]
        for thing, verdict in self._verdicts.items():
            numbers = ["", ""]
            if each := self._worths.get(thing):
                numbers = [question.worded(each.mean, each.error, True), question.worded_range(each, True)]
            rows.append([self._labels[thing], str(self._seeds.get(thing, 0)), *numbers, verdict])
        return rows
