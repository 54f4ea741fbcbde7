import pytest

from widgets.classroom.room import Room
from widgets.classroom.scenario import scenario
from widgets.classroom.store import Store


@pytest.fixture
def room(tmp_path):
    store = Store(tmp_path / "class.sqlite", create=True)
    yield Room(store, "http://127.0.0.1:8800", pace=0)
    store.close()


@pytest.fixture
def commas(monkeypatch):
    """The commons reads several moves from one text, as any game's notation may."""
    rules = type(scenario("commons").new(2, 0).rules)
    parse = rules.parse
    monkeypatch.setattr(rules, "parse", lambda self, at, text: [parse(self, at, it)[0] for it in text.split(",")])
