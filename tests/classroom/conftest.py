import pytest

from widgets.classroom.room import Room
from widgets.classroom.store import Store


@pytest.fixture
def room(tmp_path):
    store = Store(tmp_path / "class.sqlite", create=True)
    yield Room(store, "http://127.0.0.1:8800", pace=0)
    store.close()
