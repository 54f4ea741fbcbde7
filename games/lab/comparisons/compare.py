"""`lab.compare`: playing two sides, and choosing the kind of answer that the question needs."""

from typing import Any

from games.core.game import Game
from games.errors import GameError
from games.inputs.validation import matching
from games.lab.comparisons.answer import Comparison
from games.lab.comparisons.by_seat_or_style import Breakdown, Fairness, groups, read_by
from games.lab.experiments.experiment import Experiment
from games.lab.experiments.question import FAIRNESS
from games.lab.experiments.sides import read_side
from games.lab.runs.plan import Measure
from games.lab.simulation import count

ALONE: Any = object()


def compare(
    game: str | Game,
    a: Any,
    b: Any = ALONE,
    *,
    of: str | Measure | None = None,
    seat: int | None = None,
    bot: str | None = None,
    by: str | None = None,
    n: int = 200,
    **options: Any,
) -> Comparison:
    """Play both sides on the same `n` seeds, and say how `b` differs from `a`. One alone is compared with no change.

    - a side: house rules as a dict or file, a variant, a rule as data, a move or a list of moves, a bot, or None
    - `of`: score, won, lead, edge, turns, moves, winning_score, winning_margin, fairness, a source of points,
      a kind of move such as "sell gold", something that players have at the end, or a function of a game
    - `seat` or `bot`: whose. By default the mover's or the compared bot's, and for rule sets the mean of all seats
    - `by`: "seat" or "style", for a row each. With "style", the greedy styles play each other at one table
    - the options of `simulate`. Without `bots`, the seeds are shared among the greedy styles, to see if they agree
    - `watch`: a function that is given the answer so far; `stop`: a `threading.Event` that ends the run early
    """
    is_fairness = bool(matching(of, [FAIRNESS]))
    divided_by = None if by is None else read_by(by)
    if is_fairness:
        if divided_by == "style":
            raise GameError("Fairness is between the seats. To see which style gains, leave out of=.")
        of = "won"
        divided_by = "seat"
    if divided_by and (seat, bot) != (None, None):
        raise GameError("This question is about all the players, so leave out seat= and bot=.")
    with Experiment(
        game, of or (divided_by and "edge"), count(n, 2), options, mixed=divided_by == "style"
    ) as experiment:
        sides = [read_side(side, experiment.sample) for side in ((None, a) if b is ALONE else (a, b))]
        if divided_by is None:
            question = experiment.prepare(sides, seat, bot)
            return experiment.answer(lambda study: Comparison(study, question))
        each = experiment.prepare(sides, seat=0)
        groups(experiment.planned(), each, divided_by)  # reports a mistake before the run
        return experiment.answer(lambda study: Fairness(study) if is_fairness else Breakdown(study, each, divided_by))
