"""The contract that every game keeps with the core, as one test to call.

from functools import partial
from games import bots, check_contract

check_contract("navegador", players=3, seed=1)
check_contract("navegador", players=3, seed=1, bot=partial(bots.new, "greedy"))
"""

from games.testing.contract import check_contract

__all__ = ["check_contract"]
