import pytest

from tests.games.lab.race_game import shelve


@pytest.fixture(autouse=True)
def race():
    remove = shelve()
    yield
    remove()
