"""Each kind of file, for each game, gives the same result however an editor saved it or a person typed it."""

import json
import re
import tomllib
import unicodedata
import warnings
from functools import cache

import pytest
import tomli_w

import games
from games import bots
from games.formats import saves
from games.teaching.course import lessons

PLAYERS = ["Inês", "Tomé"]
PROSE = {"title", "name", "text", "goal", "hints", "why", "feedback", "comment", "tags", "draws", "outcomes"}
"""Under these keys, letter case and spaces are the writer's own, or the engine's."""


@cache
def played(name):
    game = games.new(name, PLAYERS, seed=3)
    bots.play_out(game, turns=5)
    game.comment("Até já, d’Or.")
    return game


def a_number(name):
    return next((key, value) for key, value in games.edition(name).items() if type(value) is int)


def story(game):
    return game.players, game.position(), [(step.move, step.comment) for step in game.history()]


def first_exercise(name):
    return next(task for lesson in lessons(name) for task in lesson.items["exercises"])


@cache
def exercise(name):
    first = games.exercise(first_exercise(name))
    first.title = "Guiné"
    return tomllib.loads(first.to_toml().replace("−", "-"))  # Windows-1252 has no minus sign


def graded(file):
    [found] = games.exercises(file)
    game = found.start()
    game.play(*found.solution)
    return found.title, found.goal, found.hints, game.position(), found.check(game)


def as_it_plays(name, **given):
    game = games.new(name, 2, seed=1, **given)
    bots.play_out(game, turns=2)
    return story(game), [step.entries for step in game.history()]


KINDS = {
    "save": (".json", lambda name: played(name).dump(), lambda name, file: story(games.load(file))),
    "transcript": (".txt", lambda name: games.to_transcript(played(name)), lambda name, file: story(games.load(file))),
    "position": (
        ".json",
        lambda name: played(name).position(),
        lambda name, file: games.new(name, position=file).position(),
    ),
    "house rules": (
        ".toml",
        lambda name: {"format": 1, a_number(name)[0]: a_number(name)[1]},
        lambda name, file: games.new(name, house_rules=file).edition.house_rules,
    ),
    "edition": (
        ".toml",
        lambda name: tomllib.loads(played(name).spec.edition_source.read_text(encoding="utf-8")),
        lambda name, file: as_it_plays(name, edition=file),
    ),
    "exercise": (".toml", exercise, lambda name, file: graded(file)),
}


def changed(data, key=str, text=str, number=int, inside=""):
    if isinstance(data, dict):
        return {
            key(name): value if name in PROSE else changed(value, key, text, number, name)
            for name, value in data.items()
        }
    if isinstance(data, list):
        return data if data == PLAYERS else [changed(item, key, text, number, inside) for item in data]
    if isinstance(data, str):
        return data if data.startswith("{") else text(data)
    return number(data) if type(data) is int else data


def ids(change):
    """A text with capitals is a display name, and is shown as it is typed."""
    return lambda text: change(text) if text == text.lower() else text


def written(data, suffix):
    if suffix == ".json":
        return saves.readable_json(data)
    return data if suffix == ".txt" else tomli_w.dumps(data)


def outside_comments(change):
    """For a transcript, in which only the players' heading says how their names are written."""
    return lambda text: re.sub(r"(?m)^(?!players)[^#\n]+", lambda code: change(code[0]), text)


def curly(text):
    return re.sub(r'"((?:[^"\\\n]|\\.)*)"', r"“\1”", text)


def quoted_transcript(text):
    return re.sub(r"(Inês|Tomé|(?<=seed: )\d+|(?<=format: )\d+)", r'"\1"', text)


def nfd(text):
    return unicodedata.normalize("NFD", text)


# For each form: what it does to the data of a table, to a transcript, and to the bytes.
def form(data=None, text=None, transcript=None, encoding="utf-8"):
    return data or (lambda same: same), text or str, transcript or str, encoding


FORMS = {
    "byte-order mark": form(encoding="utf-8-sig"),
    "Windows line ends": form(text=lambda text: text.replace("\n", "\r\n")),
    "UTF-16": form(encoding="utf-16"),
    "UTF-16 without a mark": form(encoding="utf-16-be"),
    "Windows-1252": form(encoding="cp1252"),
    "upper case": form(lambda data: changed(data, str.upper, ids(str.upper)), transcript=outside_comments(str.upper)),
    "title case": form(
        lambda data: changed(data, str.title, ids(str.title)),
        lambda text: re.sub(r"(?<=[:=] )(true|false|null)\b", lambda word: word[0].title(), text),
        outside_comments(str.title),
    ),
    "stray spaces": form(
        lambda data: changed(data, text=lambda text: f" {text}  " if text else text),
        lambda text: re.sub(r"(?m)^(.*)$", r"  \1 \t", text),
        outside_comments(lambda code: re.sub(r"([ ,:])", r" \1 ", code)),
    ),
    "blank lines": form(text=lambda text: "\n" + text.replace("\n", "\n \n\n")),
    "curly quotes": form(text=curly, transcript=quoted_transcript),
    "decomposed accents": form(text=nfd),
    "numbers in quotes": form(lambda data: changed(data, number=str), transcript=quoted_transcript),
}


@cache
def sample(name, kind):
    return KINDS[kind][1](name)


def read(name, kind, raw, folder):
    file = folder / f"mine{KINDS[kind][0]}"
    file.write_bytes(raw)
    with warnings.catch_warnings(action="error", category=games.ReplayWarning):
        return KINDS[kind][2](name, file)


@pytest.mark.medium
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", games.names())
def test_every_form_gives_the_same_result(name, kind, tmp_path):
    data, suffix, faults = sample(name, kind), KINDS[kind][0], {}
    wanted = read(name, kind, written(data, suffix).encode(), tmp_path)
    for label, (in_data, in_text, in_transcript, encoding) in FORMS.items():
        text = in_text(written(in_transcript(data) if kind == "transcript" else in_data(data), suffix))
        try:
            found = read(name, kind, text.encode(encoding), tmp_path)
        except (games.GameError, games.ReplayWarning) as error:
            faults[label] = str(error)
        else:
            faults |= {label: "another result"} if found != wanted else {}
    assert faults == {}


def tables(data, path=()):
    """One of each shape, since a list repeats itself."""
    if isinstance(data, dict) and data:
        yield path, data
    for key, inner in data.items() if isinstance(data, dict) else enumerate(data[:2]) if isinstance(data, list) else ():
        if key not in PROSE:
            yield from tables(inner, (*path, key))


@pytest.mark.medium
@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "transcript"])
@pytest.mark.parametrize("name", games.names())
def test_a_misspelt_key_is_never_ignored(name, kind, tmp_path):
    data, ignored, shapes = json.loads(json.dumps(sample(name, kind))), [], set()
    for path, table in tables(data):
        if (shape := (path[:1], len(path), tuple(table)[:1])) in shapes or path == ("exercises",):  # any name will do
            continue
        shapes.add(shape)
        table["zzyzx"] = next(iter(table.values()))
        try:
            read(name, kind, written(data, KINDS[kind][0]).encode(), tmp_path)
        except games.GameError as error:
            assert "zzyzx" in str(error).lower()
        else:
            ignored.append(path)
        del table["zzyzx"]
    assert ignored == []
