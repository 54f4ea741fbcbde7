"""Finding the turns of a game that cost most, by looking ahead from each with only what the player could see."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from random import Random
from statistics import fmean
from typing import Any

from games.bots import SearchBot, Seat
from games.bots.learned.judge import judge_of
from games.bots.learned.looking import lookahead
from games.bots.lookahead import Lookahead, Option
from games.core.game import Game, checked_game
from games.core.move import Move
from games.core.variant_effects import has_effects
from games.errors import GameError
from games.inputs.validation import Field, matching
from games.lab import plots
from games.lab.answer import Answer
from games.lab.runs.runner import progress
from games.lab.stats.intervals import Estimate
from games.teaching.exercise import Exercise
from games.wording import counted, told

GLANCE, CLOSE_LOOK = 4, 24
"""Imagined games for each alternative of every turn, and for the best alternative of each suspect turn."""
SUSPECTS = 6
SLIGHT = 1.0
"""A turn that cost fewer points than this is not worth a word."""


@dataclass(frozen=True)
class Turn:
    number: int
    node: int
    """Where it began, in the fork under review."""
    played: tuple[Move, ...]


@dataclass(frozen=True)
class Mistake:
    turn: int
    when: str
    """As the board counts: “round 3”."""
    node: int
    """Where it began, for `game.goto`."""
    played: tuple[Move, ...]
    better: tuple[Move, ...]
    cost: Estimate
    """In points of the final margin, unless the game's judge has a `worth` of its own."""
    exercise: Exercise
    played_words: str
    better_words: str
    cost_words: str


def review(
    game: Game, seat: int | str = 0, most: int = 3, *, seed: int = 0, watch: Callable[[float], object] | None = None
) -> "Review":
    """The `most` turns of a seat, or of a player by name, that cost most. `watch` is told the share that is done."""
    with checked_game(game).lock:
        nodes, game = game.line(), game.fork()
    rng = Random(Field(seed, "seed").whole())
    name, seats = matching(seat, game.players), len(game.players)
    if isinstance(seat, str) and name is None:
        Field(seat, "seat").one_of(game.players, "player")
    number = game.players.index(name) if name else Field(seat, "seat").whole(-seats, seats - 1) % seats
    most, turns = Field(most, "most").whole(1, 100), list(_turns(game, number))
    if not turns:
        raise GameError(f"{game.players[number]} has played no whole turn yet, so there is nothing to review.")
    suspects, doubts, found = min(len(turns), most + SUSPECTS - 1), {}, []
    done, total = 0, len(turns) + 5 * suspects
    with progress(total, "looks") as bar:

        def advance(looks: int) -> None:
            nonlocal done
            done += looks
            watch(done / total) if watch else bar.update(looks)

        for turn in turns:
            doubts[turn] = _glance(game, turn, rng)
            advance(1)
        for turn in sorted(turns, key=lambda turn: -doubts[turn])[:suspects]:
            found.append(_close_look(game, turn, rng))
            advance(5)
    mistakes = sorted(filter(None, found), key=lambda mistake: -mistake.cost.mean)[:most]
    mistakes = [replace(mistake, node=nodes[mistake.node]) for mistake in mistakes]
    judge = judge_of(game.spec, game.rules)
    worth_is = judge.worth_is
    if worth_is and has_effects(game.rules):
        worth_is += ", with the variants' gains and costs counted in"
        if judge.worth_of_point > 1:
            worth_is += f". A point counts as {counted(judge.worth_of_point, judge.worth_unit)}"
    return Review(game.players[number], len(turns), mistakes, worth_is, judge.worth_unit)


def _turns(game: Game, seat: int) -> Iterator[Turn]:
    """A seat's moves in a row within one turn. The one still in progress is left out."""
    for (mover, number), steps in groupby(game.history(), key=lambda step: (step.seat, step.turn)):
        own = list(steps)
        in_progress = own[-1].node == game.node and (game.to_move, game.turn) == (seat, number)
        if mover == seat and not in_progress:
            yield Turn(number, own[0].node - 1, tuple(step.move for step in own))


def _glance(game: Game, turn: Turn, rng: Random) -> float:
    """How much better the likeliest other turns look."""
    game.goto(turn.node)
    ahead, played = lookahead(Seat.to_move(game, rng)), Option(turn.played)
    others = ahead.candidates()
    for _ in range(GLANCE):
        ahead.try_once([played, *others])
    edges = [other.edge_over(played)[0] for other in others]
    # The best of several rough figures flatters, so the judge's own choice is heard beside it.
    return fmean([max(edges), edges[0]])


def _close_look(game: Game, turn: Turn, rng: Random) -> Mistake | None:
    """The better turn is chosen on some imagined games and measured on others, so luck can't inflate the cost."""
    game.goto(turn.node)
    start = game.fork()
    trial, bot = start.fork(), SearchBot(rng.getrandbits(48))
    while (trial.to_move, trial.turn) == (start.to_move, turn.number) and trial.node - start.node < 200:
        trial.play(bot.choose(trial))
    played, better = Option(turn.played), Option(_since(start, trial))
    if better.moves == played.moves:
        return None
    ahead = lookahead(Seat.to_move(start, Random(rng.getrandbits(48))))
    for _ in range(CLOSE_LOOK):
        ahead.try_once([played, better])
    cost, error = better.edge_over(played)
    if cost < max(SLIGHT, 2 * error):
        return None
    words = [_in_words(game, turn.node, len(played.moves)), _in_words(trial, start.node, len(better.moves))]
    exercise = _exercise(start, ahead, played, better, words)
    estimate = Estimate(cost, cost - 2.07 * error, cost + 2.07 * error, error)
    when, points = game.rules.when(turn.number), _points(start, cost)
    return Mistake(
        turn.number, when, turn.node, played.moves, better.moves, estimate, exercise, words[0], words[1], points
    )


def _exercise(start: Game, ahead: Lookahead, played: Option, better: Option, words: Sequence[str]) -> Exercise:
    """Any turn passes that wins back half of the cost, on the same imagined games."""
    cost = better.edge_over(played)[0]
    points = _points(start, cost)

    def improves(game: Game) -> bool | str:
        if (game.to_move, game.turn) == (start.to_move, start.turn):
            return False
        tried = Option(_since(start, game))
        for _ in range(CLOSE_LOOK):
            ahead.try_once([tried])
        gain = tried.edge_over(played)[0]
        way = "better" if gain > 0 else "worse"
        than = f"about {_points(start, gain)} {way} than" if round(gain) else "about as good as"
        return gain >= cost / 2 or f"That looks {than} the turn that was played. One is about {points} better."

    return Exercise(
        start,
        f"Find a better turn than this one: {words[0]}",
        improves,
        title=f"{start.rules.when(start.turn).capitalize()} again",
        hints=[f"Begin like this: {told([start.describe(better.moves[0])])}"],
        solution=better.moves,
        any_line=True,
        why=f"That is better. The search bot's turn gains about {points} on the one played: {words[1]}",
    )


def _points(game: Game, points: float) -> str:
    return judge_of(game.spec, game.rules).worth_in_words(points)


def _since(start: Game, game: Game) -> tuple[Move, ...]:
    return tuple(step.move for step in game.history()[len(start.history()) :] if step.seat == start.to_move)


def _in_words(game: Game, node: int, count: int) -> str:
    """The moves that the record has after a node. They are not made again, since their luck may have been typed in."""
    past, words = game.copy(branches=False), []
    for before in range(node, node + count):
        past.goto(before)
        words.append(past.describe(past.step(before + 1, secrets=True).move))
    return told(words)


class Review(Answer):
    """`mistakes`, the most costly first, each with an `.exercise` for the widget `Exercise`."""

    def __init__(
        self, player: str, turns: int, mistakes: list[Mistake], worth_is: str = "", unit: str = "point"
    ) -> None:
        import pandas

        self.player, self.mistakes, self.exercises = player, mistakes, [mistake.exercise for mistake in mistakes]
        rows = [(it.turn, *it.cost[:3], ", ".join(it.played), ", ".join(it.better)) for it in mistakes]
        self.table = pandas.DataFrame(rows, columns=["turn", "cost", "low", "high", "played", "better"])
        measure = "points of the final margin" if unit == "point" else f"{unit}s of the chance to win"
        method = (
            f"The search bot looked ahead from each of {counted(turns, 'turn')}, knowing only what {player} could see. "
            f"A cost is its opinion, in {measure}, and it may miss a long plan."
        )
        if worth_is:
            method = (
                f"Each of {counted(turns, 'turn')} was weighed on what {player} knew. A cost is a loss in {worth_is}."
            )
        self.sentences = [
            f"{player}'s most costly turn was in {mistakes[0].when}. It cost about {mistakes[0].cost_words}."
            if mistakes
            else f"No turn of {player}'s was clearly worse than the search bot's choice.",
            method,
        ]

    def plots(self) -> dict[str, Any]:
        costs = {f"{place}. {mistake.when}": mistake.cost for place, mistake in enumerate(self.mistakes, 1)}
        return {"What each cost": plots.ranges(costs, "points", 0)} if costs else {}

    def rows(self) -> list[list[str]]:
        rows = [[it.when, it.cost_words, it.played_words, it.better_words] for it in self.mistakes]
        return rows and [["when", "cost", "played", "better"], *rows]
