"""The examples in the README and the docs work, and print what their comments say."""

import re
from pathlib import Path

import pytest

import games
from games import bots

PROJECT = Path(__file__).parent.parent


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (PROJECT / page).read_text(encoding="utf-8"), flags=re.S | re.M)


PAGES = ["README.md", *(path.relative_to(PROJECT).as_posix() for path in sorted(PROJECT.glob("docs/**/*.md")))]
# One shows a browser test, and tests/ships/test_edition.py runs the other's examples with their file.
NOT_HERE = ("docs/contributors/testing.md", "docs/games/ships.md")
BUILDS_ON = {"docs/contributors/boards.md": ["docs/contributors/adding-a-game.md"]}


@pytest.mark.medium
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python") and page not in NOT_HERE])
def test_python_examples(page, capsys):
    code = "\n".join(block for each in [*BUILDS_ON.get(page, []), page] for block in blocks(each, "python"))
    names = {}
    exec(code, names)
    assert "games" in names
    printed = capsys.readouterr().out.splitlines()
    assert set(re.findall(r"^print\(.*\)  # (.*)$", code, flags=re.M)) <= set(printed)


def test_toml_examples(tmp_path):
    files = exercise, others, rules, duty = [
        tmp_path / f"{name}.toml" for name in ("exercise", "others", "rules", "duty")
    ]
    texts = blocks("docs/teachers/exercises.md", "toml") + blocks("docs/analysts/files.md", "toml")
    for path, text in zip(files, texts, strict=True):
        path.write_text(text, encoding="utf-8")
    assert games.exercise(exercise).solution == ["go market1", "sell gold 3"]
    assert (games.prediction(others).answer, len(games.tour(others).stops)) == (150, 2)
    assert games.new("navegador", house_rules=rules).edition["buildings.church.prices"][0] == 200
    assert games.new("navegador", house_rules=duty).variants[0]["pay"] == 60


def test_the_other_island_is_played_to_its_end(tmp_path):
    (island := tmp_path / "my-island.toml").write_text(
        blocks("docs/games/resource_hog.md", "toml")[0], encoding="utf-8"
    )
    game = bots.play_out(games.new("resource_hog", 2, seed=1, edition=island))
    assert (game.over, list(game.position()["areas"])) == (True, ["north", "hill", "moor", "south"])


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_to_files_and_headings(page):
    path = PROJECT / page
    for file, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", path.read_text(encoding="utf-8")):
        target = path.parent / file if file else path
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)$", target.read_text(encoding="utf-8"), flags=re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
