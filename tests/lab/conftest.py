import pytest

from tests.lab.race import shelve


@pytest.fixture(autouse=True)
def race():
    remove = shelve()
    yield
    remove()
