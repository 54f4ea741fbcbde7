"""What keeps a test from passing or failing by luck, or by the tests that ran before it."""

import os
import random
import secrets
from unittest.mock import patch

import pytest

from games.core import registry

LUCK = os.environ.get("TABLETOP_LAB_LUCK", "")
"""Any other text gives every test other luck."""


@pytest.fixture(autouse=True)
def same_luck_on_every_run(request):
    """A game that is given no seed draws one. Here that draw follows from the test's name, as do ties and shuffles."""
    random.seed(f"shuffles {LUCK} {request.node.nodeid}")
    draws = random.Random(f"draws {LUCK} {request.node.nodeid}")
    with patch.multiple(secrets, randbelow=draws.randrange, randbits=draws.getrandbits, choice=draws.choice):
        yield


@pytest.fixture(autouse=True, scope="module")
def same_games_in_every_module():
    """A game that a module's tests register or replace is gone before the next module starts."""
    before = registry.specs()
    yield
    for spec in registry.specs():
        registry.remove(spec.name)
    for spec in before:
        registry.put(spec)
