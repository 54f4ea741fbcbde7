"""Asking what if: a game's record as tables, many games by bots, and answers with error bars.

See docs/analysts/lab.md.
"""

from games.lab.answer import Answer
from games.lab.balance_search.answer import Balance
from games.lab.balance_search.balance import balance
from games.lab.charts import Chart, chart
from games.lab.comparisons.answer import Comparison
from games.lab.comparisons.compare import compare
from games.lab.rankings import Ranking, rank
from games.lab.reports import Report, report
from games.lab.results import replay
from games.lab.reviews import Mistake, Review, review, review_in_slices
from games.lab.simulation import IncompleteWarning, simulate
from games.lab.sweeps import Sweep, sweep
from games.lab.tables import chances, ledger, prices, scores
from games.lab.tournaments import Tournament, tournament
from games.lab.worths import Worth, worth

__all__ = [
    "Answer",
    "Balance",
    "Chart",
    "Comparison",
    "IncompleteWarning",
    "Mistake",
    "Ranking",
    "Report",
    "Review",
    "Sweep",
    "Tournament",
    "Worth",
    "balance",
    "chances",
    "chart",
    "compare",
    "ledger",
    "prices",
    "rank",
    "replay",
    "report",
    "review",
    "review_in_slices",
    "scores",
    "simulate",
    "sweep",
    "tournament",
    "worth",
]
