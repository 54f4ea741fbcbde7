"""`lab.simulate`: letting bots play many games."""

import inspect
import warnings
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from games.core.game import Game
from games.errors import GameError, unknown
from games.inputs.validation import Field
from games.lab.results import frame
from games.lab.runs.plan import MOST_GAMES, Bots, plan
from games.lab.runs.runner import Batch, Run, run
from games.wording import counted

if TYPE_CHECKING:
    from pandas import DataFrame

OPTIONS = tuple(inspect.signature(plan).parameters)[1:]
MOST_NAMED = 3


class IncompleteWarning(UserWarning):
    """A run was interrupted, or some of its games did not finish."""


def simulate(
    game: str | Game,
    bots: Bots = "greedy",
    n: int = 200,
    seed: int | None = None,
    *,
    workers: int | None = None,
    executor: Any = None,
    **options: Any,
) -> "DataFrame":
    """Play `n` games, and return a row for each game and seat. See docs/analysts/lab.md.

    - `game`: a name, or a game to play on from, as with `start=`
    - `bots`: one for all seats, or one for each; they move round the table unless `rotate=False`
    - `players`, `position`, `house_rules`, `edition`, `variants`: as for `games.new`
    - `moves`: played first in every game
    - `measure`: a function of each finished game, whose results become columns
    - `most_moves`: where a game is given up as unfinished
    - `move_seconds`: how long a bot may think about one move; None for no limit
    - `workers`: how many processes, by default one for each core; `executor`: any other, or a Dask client
    """
    done = run([Batch(plan(game, bots, seed, **checked(options)), range(count(n)), {})], workers, executor)
    results = frame(done)
    for caveat in caveats(done):
        warnings.warn(caveat, IncompleteWarning, stacklevel=2)
    return results


def count(n: int, fewest: int = 1) -> int:
    return Field(n, "n").whole(fewest, MOST_GAMES)


def checked(options: Mapping[str, Any]) -> dict[str, Any]:
    for option in options:
        if option not in OPTIONS:
            raise GameError(unknown("option", option, OPTIONS), option)
    return dict(options)


def caveats(done: Run) -> list[str]:
    unfinished = [outcome for outcomes in done.outcomes for outcome in outcomes if outcome.ending == "unfinished"]
    deaths = [outcome.fault[1] for outcome in unfinished if outcome.fault]
    found = []
    if done.played < done.planned:
        state = "Still running, after" if done.is_running else "Interrupted after"
        found += [f"{state} {done.played:,} of {done.planned:,} games."]
    if too_long := len(unfinished) - len(deaths):
        limit = done.batches[0].plan.most_moves
        found += [
            f"{too_long:,} of {done.played:,} games were unfinished after {limit:,} moves, and count as no result."
        ]
    found += [f"{death} It counts as unfinished." for death in deaths[:MOST_NAMED]]
    if len(deaths) > MOST_NAMED:
        found += [f"The same happened in {counted(len(deaths) - MOST_NAMED, 'more game')}."]
    return found
