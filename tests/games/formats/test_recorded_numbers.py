"""A record is replayed with the numbers and the luck that it was played with."""

import dataclasses
import json
from contextlib import contextmanager
from pathlib import Path

import pytest

import games
from games import bots, lab
from games.core import registry
from games.core.position import digest
from games.formats.released_editions import kept_editions

SAMPLES = Path(__file__).parents[2] / "samples"
# The scores, and the digest of the last position, as release 0.1.0 gave them when it wrote each sample.
RELEASED = {
    "navegador": ([43, 45], "1b8312fa"),
    "ships": ([212, 215], "c34bece9"),
    "sea_battle": ([3, 4], "54f82b71"),
    "resource_hog": ([54, 55], "6bc817e3"),
    "lesson_market": ([1160, 1615], "8b455b58"),
    "lesson_ages": ([117, 121], "a3ab74d5"),
    "lesson_commons": ([19, 17], "dc50a858"),
}
TYPED = "game: navegador\nplayers: 2\ngo sailing, explore Guiné portugal portugal [tokens: 50 60 70], done\ngo ships"


@contextmanager
def retuned(name, changes):
    """As if a later release had changed the game's own edition file."""
    spec = registry.spec(name)
    later = dataclasses.replace(spec)
    vars(later)["edition"] = spec.edition.revised(changes)
    registry.put(later)
    try:
        yield
    finally:
        registry.put(spec)


def recruited():
    game = games.new("navegador", 2, seed=1)
    game.play("go workers", "recruit 1")
    return game


def cash(game):
    return game.position()["players"][0]["cash"]


@pytest.mark.parametrize("name", RELEASED)
def test_a_transcript_of_format_1_ends_as_it_did_when_it_was_written(name):
    game = games.load(SAMPLES / f"transcript-format-1-{name}.txt")
    assert (game.scores(), digest(game.position())) == RELEASED[name]


def test_the_sample_of_format_2_opens():
    game = games.load(SAMPLES / "transcript-format-2.txt")
    assert (game.players, cash(game)) == (["Inês", "Tom and Lia"], 300 - 40)


@pytest.mark.parametrize("name", RELEASED)
def test_the_numbers_of_today_are_the_newest_kept_edition(name):
    assert list(kept_editions(registry.spec(name)).values())[-1] == games.edition(name)
    assert f"\nedition: {len(kept_editions(registry.spec(name)))}\n" in games.to_transcript(games.new(name))


def test_retuning_changes_no_transcript_or_save(tmp_path):
    head = "game: navegador\nplayers: 2\n"
    written, saved = games.to_transcript(recruited()), recruited().save(tmp_path / "game.json")
    with retuned("navegador", {"workers.price": 80}):
        assert cash(recruited()) == 200 - 80
        for text in (written, f"format: 1\n{head}go workers, recruit 1", f"{head}go workers, recruit 1"):
            game = games.from_transcript(text)
            assert (cash(game), game.edition.house_rules) == (200 - 50, {})
            assert games.to_transcript(game).count("edition") == 1
        assert cash(games.load(saved)) == 200 - 50
        dearer = games.to_transcript(recruited())
    assert cash(games.from_transcript(dearer)) == 200 - 80


def test_a_game_with_no_kept_edition_writes_all_its_numbers():
    spec = registry.spec("sea_battle")
    own = dataclasses.replace(spec, edition_source={**games.edition("sea_battle")})
    registry.put(own)
    try:
        [line] = [line for line in games.to_transcript(games.new("sea_battle")).splitlines() if "edition" in line]
    finally:
        registry.put(spec)
    assert json.loads(line.removeprefix("edition: ")) == dict(spec.edition)


def test_an_edition_that_is_not_here_is_refused():
    with pytest.raises(games.GameError, match="line 3: Navegador has no edition 99"):
        games.from_transcript("game: navegador\nplayers: 2\nedition: 99")


def test_a_transcript_holds_the_moves_after_the_present_place():
    game = games.from_transcript(TYPED)
    game.goto(0)
    back = games.from_transcript(games.to_transcript(game))
    assert (back.recorded, back.position()["stacks"]["guine"]) == (4, [50, 60, 70])


@pytest.mark.parametrize("branches", [True, False])
def test_a_copy_has_the_typed_luck_and_is_independent(branches):
    game = games.from_transcript(TYPED)
    game.goto(0)
    game.play("go workers")
    game.goto(4)
    game.goto(1)
    copy = game.copy(branches)
    assert (copy.node, copy.line(), len(copy.branches())) == (1, [0, 1, 2, 3, 4], 2 if branches else 1)
    assert not branches or copy.dump() == game.dump()
    copy.goto(4)
    copy.play("launch 1")
    assert (copy.position()["stacks"]["guine"], game.node, game.recorded) == ([50, 60, 70], 1, 5)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["navegador", "ships", "resource_hog"])
def test_a_review_tells_of_a_game_whose_luck_is_not_its_seeds(name):
    played = bots.play_out(games.new(name, 2, seed=3), "random", turns=8)
    game = games.from_transcript(games.to_transcript(played).replace("seed: 3", "seed: 4"))
    assert game.scores() == played.scores()
    turns = {step.turn for step in game.history() if step.seat == 0}
    assert {mistake.turn for mistake in lab.review(game).mistakes} <= turns


def test_a_house_rule_with_no_effect_is_refused_as_it_is_typed_and_opens_as_it_was_stored():
    typed = "game: sea_battle\nplayers: 2\nhouse rules: setup.fleet.destoyer = 0"
    with pytest.raises(games.GameError, match=r"line 3: The house rule setup\.fleet\.destoyer can have no effect"):
        games.from_transcript(typed)
    stored = games.from_transcript(f"format: 1\n{typed}")
    assert "destoyer can have no effect" in stored.notice
    assert games.from_transcript(games.to_transcript(stored)).edition == stored.edition


HIRING = """game = "navegador"
[predictions.hire]
question = "What does a worker cost?"
moves = ["go workers", "recruit 1"]
ask = "cost me.cash"
"""


def test_retuning_changes_no_answer_in_a_users_file(tmp_path):
    (file := tmp_path / "mine.toml").write_text(HIRING, encoding="utf-8")
    (own := tmp_path / "own.toml").write_text(HIRING + "edition = { setup.cash = 300 }", encoding="utf-8")
    with retuned("navegador", {"workers.price": 70}):
        assert cash(recruited()) == 200 - 70
        assert (games.prediction(file).answer, games.prediction(own).answer) == (50, 50)
        assert cash(games.prediction(own).start()) == 300
    file.write_text(HIRING + "kept_edition = 9", encoding="utf-8")
    with pytest.raises(games.GameError, match="Navegador has no edition 9"):
        games.prediction(file)


def test_an_exercise_that_is_saved_after_a_retuning_names_the_new_edition(tmp_path):
    spec, source = registry.spec("navegador"), Path(registry.spec("navegador").edition_source)
    second = spec.edition.revised({"workers.price": 70})
    (tmp_path / "edition-1.json").write_bytes(source.with_name("edition-1.json").read_bytes())
    (tmp_path / "edition-2.json").write_text(json.dumps(second.dump()), encoding="utf-8")
    later = dataclasses.replace(spec, edition_source=tmp_path / "edition.toml")
    vars(later)["edition"] = second
    registry.put(later)
    try:
        exercise = games.Exercise(games.new("navegador", 2, 1), "Hire.", "me.workers >= 4")
        game = games.exercise(exercise.save(tmp_path / "hire.toml")).start()
    finally:
        registry.put(spec)
    game.play("go workers", "recruit 1")
    assert (cash(game), game.edition.house_rules) == (200 - 70, {})
