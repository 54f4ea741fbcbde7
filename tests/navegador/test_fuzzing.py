"""Whatever is typed or damaged, the answer is a game that works or a `GameError`."""

import json
import random
import warnings
from copy import deepcopy
from functools import reduce
from operator import getitem
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

import games
from games import bots
from games.core import saves
from games.navegador import notation
from tests.navegador.scenes import ATLANTIC, scene

quickly = settings(max_examples=120, derandomize=True, deadline=None, database=None)

SAVE = json.loads((Path(__file__).parents[1] / "samples" / "save-format-1.json").read_text(encoding="utf-8"))
EDITION = games.edition("navegador")
NAMES = sorted({word for words in notation.WORDS.values() for word in words})
SCALARS = st.one_of(
    st.integers(-1, 10),
    st.sampled_from(NAMES),
    st.sampled_from([None, True, "", "\ud800", "\0", 10**30, -(10**400), 0.5, float("nan"), float("inf")]),
    st.text(max_size=5),
)
VALUES = SCALARS | st.lists(SCALARS, max_size=4) | st.dictionaries(SCALARS, SCALARS | st.lists(SCALARS), max_size=2)
REMOVED = object()


def paths(data, path=()):
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(min(len(data), 3)):
            yield (*path, key)
            yield from paths(data[key], (*path, key))


@st.composite
def damaged(draw, data, spared=None):
    data = deepcopy(data)
    *outer, key = draw(st.sampled_from([path for path in paths(data) if spared not in path[:-1]]))
    value = draw(st.integers(0, 8) | VALUES | st.just(REMOVED))
    if value is REMOVED:
        del reduce(getitem, outer, data)[key]
    else:
        reduce(getitem, outer, data)[key] = value
    return data


def assert_playable(game):
    rng, bot = random.Random(1), bots.new("greedy", seed=1)
    for _ in range(8):
        if not game.over:
            move = rng.choice([bot.choose(game), rng.choice(game.moves())])
            game.preview(move)
            game.play(move)
    assert all(step.entries for step in game.history())
    assert (
        saves.from_data(json.loads(saves.to_text(game).encode(errors="backslashreplace"))).position() == game.position()
    )


@quickly
@given(
    field=st.sampled_from(EDITION["rondel.fields"]),
    verb=st.sampled_from(list(notation.FORMS)) | st.text(max_size=8),
    words=st.lists(st.sampled_from([*NAMES, "1", "2", "9" * 400, "²", "٣"]) | st.text(max_size=3), max_size=4),
)
def test_any_text_is_played_or_refused(field, verb, words):
    game = scene(f"go {field}", explored=ATLANTIC)
    before = game.position()
    try:
        game.play(" ".join([verb, *words]))
    except games.GameError:
        assert game.position() == before
    else:
        assert game.position() != before


@quickly
@given(damaged(SAVE["position"]))
def test_any_position_is_playable_or_refused(position):
    try:
        game = games.new("navegador", 3, seed=1, position=position)
    except games.GameError:
        return
    assert_playable(game)


def like(key):
    value = EDITION[key]
    near = st.sampled_from(NAMES) if "border" in key or isinstance(value, str) else st.integers(0, 12)
    alike = st.lists(near, min_size=len(value), max_size=len(value)) if isinstance(value, list) else near
    return st.tuples(st.just(key), st.one_of(alike, alike, VALUES))


@quickly
@given(st.lists(st.sampled_from(list(EDITION)).flatmap(like), min_size=1, max_size=2).map(dict) | VALUES)
def test_any_house_rules_are_playable_or_refused(house_rules):
    try:
        game = games.new("navegador", 2, seed=1, house_rules=house_rules)
    except games.GameError:
        return
    assert all(rule.text for rule in game.rulebook.values())
    assert_playable(game)


@quickly
@given(damaged(SAVE, spared="edition"))
def test_any_save_is_playable_or_refused(data):
    data = json.loads(json.dumps(data))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", games.ReplayWarning)
        try:
            game = saves.from_data(data)
        except games.GameError:
            return
    assert_playable(game)
