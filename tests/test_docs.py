"""The examples in the README and the docs work, and print what their comments say."""

import re
from pathlib import Path

import pytest

import games

PROJECT = Path(__file__).parent.parent


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (PROJECT / page).read_text(encoding="utf-8"), flags=re.S | re.M)


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/adding-a-game.md",
        "docs/api.md",
        "docs/bots.md",
        "docs/classroom.md",
        "docs/lab.md",
        "docs/lessons.md",
        "docs/navegador.md",
        "docs/pettingzoo.md",
        "docs/sea_battle.md",
        "docs/table.md",
        "docs/teaching.md",
    ],
)
def test_python_examples(page, capsys):
    code = "\n".join(blocks(page, "python"))
    names = {}
    exec(code, names)
    assert "games" in names
    printed = capsys.readouterr().out.splitlines()
    assert set(re.findall(r"^print\(.*\)  # (.*)$", code, flags=re.M)) <= set(printed)


def test_toml_examples(tmp_path):
    exercise, others, rules = (tmp_path / name for name in ("exercise.toml", "others.toml", "rules.toml"))
    texts = blocks("docs/teaching.md", "toml") + blocks("docs/files.md", "toml")
    for path, text in zip((exercise, others, rules), texts, strict=True):
        path.write_text(text, encoding="utf-8")
    assert games.exercise(exercise).solution == ["go market1", "sell gold 3"]
    assert (games.prediction(others).answer, len(games.tour(others).stops)) == (150, 2)
    assert games.new("navegador", house_rules=rules).edition["buildings.church.prices"][0] == 200
