"""Whatever is typed or damaged, in any game, the answer is a game that works or a `GameError`."""

import json
import os
import random
import warnings
from contextlib import suppress
from copy import deepcopy
from functools import cache, reduce
from operator import getitem

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

import games
from games import bots
from games.formats import saves
from tests.games.formats.test_file_forms import exercise, played

EXAMPLES = int(os.environ.get("TABLETOP_LAB_EXAMPLES", 60))
quickly = settings(max_examples=EXAMPLES, derandomize=True, deadline=None, database=None)
every_game = pytest.mark.parametrize("name", games.names())

ODD = [None, True, "", "\ud800", "\0", 10**30, -(10**400), 0.5, float("nan"), float("inf")]
ODD_WORDS = ["0", "1", "2", "-1", "9" * 400, "²", "٣", "[", "]", ":", ",", ";", "#", '"', "“", "\\", "\n", "{", "="]
REMOVED = object()


@cache
def words(name):
    return sorted({word for move in played(name).rules.possible for word in move.split()})


def values(name):
    scalars = st.one_of(st.integers(-1, 10), st.sampled_from(words(name)), st.sampled_from(ODD), st.text(max_size=5))
    return scalars | st.lists(scalars, max_size=4) | st.dictionaries(scalars, scalars | st.lists(scalars), max_size=2)


def paths(data, path=()):
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(min(len(data), 3)):
            yield (*path, key)
            yield from paths(data[key], (*path, key))


def damaged(draw, name, data, spared=None):
    data = deepcopy(data)
    *outer, key = draw(st.sampled_from([path for path in paths(data) if spared not in path[:-1]]))
    value = draw(st.integers(0, 8) | values(name) | st.just(REMOVED))
    if value is REMOVED:
        del reduce(getitem, outer, data)[key]
    else:
        reduce(getitem, outer, data)[key] = value
    return data


def mistyped(draw, name, text):
    start = draw(st.integers(0, len(text)))
    put = draw(st.lists(st.sampled_from(words(name)) | st.sampled_from(ODD_WORDS) | st.text(max_size=2), max_size=3))
    return text[:start] + " ".join(put) + text[start + draw(st.integers(0, 12)) :]


@cache
def somewhere(name, moves):
    game, bot = games.new(name, seed=moves), bots.new("random", seed=moves)
    while game.recorded < moves and not game.over:
        game.play(bot.choose(game))
    return game


def assert_playable(make):
    try:
        with warnings.catch_warnings(action="ignore", category=games.ReplayWarning):
            game = make()
    except games.GameError:
        return
    rng, bot = random.Random(1), bots.new("greedy", seed=1)
    for _ in range(6):
        if not game.over:
            move = rng.choice([bot.choose(game), rng.choice(game.moves())])
            game.preview(move)
            game.play(move)
    assert all(entry.text for step in game.history() for entry in step.entries)
    assert all(rule.text for rule in game.rulebook.values())
    saved = saves.to_text(game).encode(errors="backslashreplace")
    assert saves.from_bytes(saved, "fuzzed.json").position() == game.position()


@pytest.mark.medium
@every_game
@quickly
@given(st.data())
def test_any_text_is_played_or_refused(name, data):
    game = somewhere(name, data.draw(st.integers(0, 24))).fork()
    before = game.recorded, game.position()
    near = data.draw(st.sampled_from(game.moves()) | st.sampled_from(game.rules.possible))
    try:
        game.play(mistyped(data.draw, name, near))
    except games.GameError:
        assert (game.recorded, game.position()) == before
    else:
        assert game.recorded > before[0]


@pytest.mark.medium
@every_game
@quickly
@given(st.data())
def test_any_position_is_playable_or_refused(name, data):
    position = damaged(data.draw, name, somewhere(name, data.draw(st.integers(10, 24))).position())
    assert_playable(lambda: games.new(name, 2, seed=1, position=position))


@pytest.mark.medium
@every_game
@quickly
@given(st.data())
def test_any_house_rules_or_edition_are_playable_or_refused(name, data):
    def like(key):
        value = games.edition(name)[key]
        first = value[0] if isinstance(value, list) and value else value
        near = st.sampled_from(words(name)) if isinstance(first, str) else st.integers(0, 12)
        alike = st.lists(near, min_size=len(value), max_size=len(value)) if isinstance(value, list) else near
        return st.tuples(st.just(key), st.one_of(alike, alike, values(name)))

    some = st.lists(st.sampled_from(list(games.edition(name))).flatmap(like), min_size=1, max_size=2).map(dict)
    given = {data.draw(st.sampled_from(["house_rules", "edition"])): data.draw(st.one_of(some, some, values(name)))}
    assert_playable(lambda: games.new(name, 2, seed=1, **given))


@pytest.mark.medium
@every_game
@quickly
@given(st.data())
def test_any_save_is_playable_or_refused(name, data):
    save = json.dumps(damaged(data.draw, name, somewhere(name, 10).dump(), spared="edition"))
    assert_playable(lambda: saves.from_bytes(save.encode(), "fuzzed.json"))


@pytest.mark.medium
@every_game
@quickly
@given(st.data())
def test_any_transcript_is_playable_or_refused(name, data):
    text = mistyped(data.draw, name, games.to_transcript(somewhere(name, 24)))
    assert_playable(lambda: games.from_transcript(text))


@pytest.mark.medium
@every_game
@quickly
@given(data=st.data())
def test_any_exercise_file_is_read_or_refused(name, data, tmp_path_factory):
    file, whole = tmp_path_factory.getbasetemp() / "fuzzed.toml", exercise(name)
    if data.draw(st.booleans()):
        text = json.dumps(damaged(data.draw, name, whole))
    else:
        text = mistyped(data.draw, name, tomli_w.dumps(whole))
    file.write_bytes(text.encode())
    with suppress(games.GameError):
        for found in games.exercises(file):
            assert not found.check(found.start()).solved


@quickly
@given(st.binary(max_size=60) | st.lists(st.sampled_from(ODD_WORDS)).map(lambda parts: "".join(parts).encode()))
def test_bytes_that_are_no_save_are_refused(raw):
    for name in ("a.json", "a.toml", "a.txt"):
        with pytest.raises(games.GameError):
            saves.from_bytes(raw, name)
