"""Several sides played on the same seeds, by the same bots in the same seats."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from games.core.errors import GameError
from games.core.files import read_data
from games.core.game import Game
from games.core.house_rules import Stored
from games.core.wording import counted, listing
from games.lab import results
from games.lab.intervals import DOUBT, Estimate, differ
from games.lab.plan import Measure, Plan, chosen_seed, greedy_styles, plan, starting_game
from games.lab.playing import play
from games.lab.question import FIRST_BOT, Question, read_whose
from games.lab.running import Batch, Run, run
from games.lab.sides import Side, check_house_rules
from games.lab.simulation import caveats, checked, count

if TYPE_CHECKING:
    from pandas import DataFrame

FEWEST_FOR_A_STYLE = 5
MOST_UNFINISHED = 0.05
"""Beyond this share of the seeds no difference is called clear: the games that ended may be unlike the rest."""


@dataclass(frozen=True)
class Study:
    done: Run
    rows: "DataFrame"
    """As from `simulate`, after the columns side and style."""
    sides: list[str]
    own: Any
    """Whom the sides are about, where they are moves or bots."""

    @property
    def plan(self) -> Plan:
        return self.done.batches[0].plan

    @property
    def styles(self) -> list[str]:
        return list(dict.fromkeys(batch.labels["style"] for batch in self.done.batches))

    def question(self, of: object, seat: int | None, bot: str | None) -> Question:
        measured = next((each.measured for outcomes in self.done.outcomes for each in outcomes if each.measured), {})
        return _question(self.done.batches, self.own, of, seat, bot, measured)

    def paired(self, question: Question, sides: Sequence[str], style: str | None = None) -> "DataFrame":
        """A column for each side, and a row for each seed on which all of them finished."""
        import pandas

        rows = self.rows if style is None else self.rows[self.rows["style"] == style]
        values = pandas.DataFrame({side: question.values(rows[rows["side"] == side]) for side in sides}).dropna()
        if values.empty and style is None:
            reasons = " ".join(caveats(self.done))
            raise GameError(
                f"No seed gave a result for both {listing(sides)}, so there is nothing to compare. {reasons}"
            )
        return values

    def differences(self, question: Question, a: str, b: str, doubt: float = DOUBT) -> dict[str, Estimate]:
        """By style, where it has any result."""
        pairs = {style: self.paired(question, [a, b], style) for style in self.styles}
        return {style: question.difference(list(it[b] - it[a]), doubt) for style, it in pairs.items() if len(it)}

    def is_sound(self, a: str, b: str) -> bool:
        rows = self.rows[self.rows["side"].isin([a, b])]
        return bool(rows[~rows["finished"]]["game"].nunique() <= MOST_UNFINISHED * rows["game"].nunique())

    def unchanged(self, a: str, b: str) -> bool:
        """Whether the bots made the same moves on both sides, in every game."""
        games: dict[str, dict[int, object]] = {a: {}, b: {}}
        for batch, outcomes in zip(*self.done, strict=True):
            games.get(batch.labels["side"], {}).update({o.number: (batch.plan.opening, o.record) for o in outcomes})
        return all(games[b].get(number, moves) == moves for number, moves in games[a].items())

    def method(self, question: Question, seeds: int) -> Iterator[str]:
        seats, styles = len(self.plan.players), self.styles
        who = f"shared among tables of {listing(styles)} bots" if len(styles) > 1 else f"with the bots {styles[0]}"
        if self.own is FIRST_BOT:
            who = f"with the bot in each seat in turn, against {listing(styles)}"
        yield f"Measured on {counted(seeds, 'seed')}, each played on every side: {counted(seats, 'player')}, {who}."
        yield from caveats(self.done)
        by_side = {side: self.rows[self.rows["side"] == side] for side in self.sides}
        unfinished = {side: rows[~rows["finished"]]["game"].nunique() for side, rows in by_side.items()}
        if any(unfinished.values()):
            yield f"Of the unfinished, {listing(f'{games} had {side}' for side, games in unfinished.items())}."
        valued = sum(len(question.values(rows)) for rows in by_side.values())
        if blank := self.done.played - sum(unfinished.values()) - valued:
            yield f"The measure gave no number for {counted(blank, 'game')}, whose seeds are left out."


def in_a_word(difference: Estimate, sound: bool) -> str:
    return "too many unfinished" if not sound else "clear" if difference.sign else "within noise"


def across_styles(overall: Estimate, by_style: Mapping[str, Estimate]) -> str:
    """Whether an answer is about the game, or only about one way of playing it."""
    if len(by_style) < 2:
        return "No other style of bot was tried, so this may hold only for these."
    up, down = ([style for style, each in by_style.items() if each.sign == sign] for sign in (1, -1))
    total, uneven = len(by_style), differ(list(by_style.values()))
    if (up and down) or (uneven and not overall.sign and (up or down)):
        ways = [f"{way} for {listing(styles)}" for way, styles in (("up", up), ("down", down)) if styles]
        return f"It depends on the style of play: {'; '.join(ways)}."
    if not overall.sign:
        return f"The {total} bot styles {'differ, but none is clear by itself' if uneven else 'agree, within noise'}."
    clear = up if overall.sign > 0 else down
    if len(clear) == total:
        return f"It holds for each of the {total} bot styles{', though its size differs' if uneven else ''}."
    if others := [style for style, each in by_style.items() if each.mean * overall.sign <= 0]:
        return (
            f"It doesn't show in every bot style: not for {listing(others)}{'' if uneven else ', which may be luck'}."
        )
    return f"All {total} bot styles point the same way, and it is clear for {len(clear) or 'none'} taken alone."


def study(
    game: str | Game,
    read_sides: Callable[[Game], list[Side]],
    of: str | Measure | None,
    seat: int | None,
    bot: str | None,
    n: int,
    options: Mapping[str, Any],
) -> tuple[Study, Question]:
    shared = dict(options)
    workers, executor = shared.pop("workers", None), shared.pop("executor", None)
    shared = checked(shared) | {"seed": chosen_seed(shared.get("seed"))}
    if callable(of):
        if shared.get("measure"):
            raise GameError("Give a function as of= or as measure=, not both.")
        shared["measure"] = of
    given = shared.pop("bots", None)
    typed: dict[str, Any] = {}
    if (house_rules := shared.get("house_rules")) is not None:
        typed = house_rules if isinstance(house_rules, Stored) else read_data(house_rules, "house rules")
        shared["house_rules"] = Stored(typed)  # checked below, on all sides together
    start, base = starting_game(game, shared.get("start")), plan(game, "greedy" if given is None else given, **shared)
    shared["players"], sample = list(base.players), base.start(0)
    sample.play(*base.opening)
    sides = _told_apart(read_sides(sample))
    own = FIRST_BOT if any(side.bot for side in sides) else None
    if own is FIRST_BOT and not base.rotate:
        raise GameError("Bots are compared in every seat in turn, so rotate=False can't be used here.")
    if own is None and any("moves" in side.options for side in sides):
        own = sample.to_move
    styles = greedy_styles(sample.name)
    tables = [given] if given is not None else styles if count(n, 2) >= FEWEST_FOR_A_STYLE * len(styles) else ["greedy"]
    batches = []
    for place, table in enumerate(tables):
        numbers = range(count(n, 2) * place // len(tables), count(n, 2) * (place + 1) // len(tables))
        for side in sides:
            made = plan(game, table, **side.laid_over(shared, sample.box, start))
            style = ", ".join(dict.fromkeys(name for name, _ in made.bots[own is FIRST_BOT :]))
            made = made.led_by(side.bot) if side.bot else made
            batches.append(Batch(made, numbers, {"side": side.name, "style": style}))
    check_house_rules(typed, sides, [batch.plan.start(0) for batch in batches[: len(sides)]], start is not None)
    # A slip is reported before the run, and not after it. One trial game shows what a measure gives.
    measures = (play(batches[0].plan, 0).measured or {}) if base.measure else {}
    if callable(of) and not measures:
        raise GameError(f"A trial game was unfinished after {base.most_moves:,} moves, so there is nothing to measure.")
    if callable(of) and len(measures) > 1:
        raise GameError(
            f"of= asks about one number. For several, give the function as measure=, and of={next(iter(measures))!r}."
        )
    question = _question(batches, own, next(iter(measures)) if callable(of) else of, seat, bot, measures)
    done = run(batches, workers, executor)
    return Study(done, results.frame(done), [side.name for side in sides], own), question


def _told_apart(sides: list[Side]) -> list[Side]:
    names = [side.name for side in sides]
    return [
        side._replace(name=f"{side.name} ({place + 1})") if names.count(side.name) > 1 else side
        for place, side in enumerate(sides)
    ]


def _question(
    batches: Sequence[Batch],
    own: Any,
    of: object,
    seat: int | None,
    bot: str | None,
    measures: Mapping[str, Sequence[Any]],
) -> Question:
    first = batches[0].plan
    everywhere = [name for name, _ in first.bots if all(name in dict(batch.plan.bots) for batch in batches)]
    whose = read_whose(seat, bot, len(first.players), everywhere)
    whose = own if whose is None else whose
    sources = list(first.rules.scores(first.start(0).state)[0])
    # One move seldom decides who wins, but it shows in the margin.
    usual = "score" if whose is None else "lead" if isinstance(own, int) else "won"
    question = Question.read(of or usual, whose, sources, list(measures))
    if isinstance(measures.get(question.of, [None])[0], bool):
        question = replace(question, is_rate=True)
    return replace(question, called=first.players[whose]) if first.redeal and isinstance(whose, int) else question
