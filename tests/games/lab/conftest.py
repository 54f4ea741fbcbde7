import pytest

from tests.games.lab.race_game import register_race


@pytest.fixture(autouse=True)
def race():
    remove = register_race()
    yield
    remove()
