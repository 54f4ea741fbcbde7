"""The style sheets and drawings of someone's own board."""

from pathlib import Path

import pytest

import games
from widgets.boards import Board, read_drawings

COIN = '<g id="tl-coin"><circle r="9"/></g>'


def test_a_drawing_may_be_indented(tmp_path):
    (tmp_path / "drawings.svg").write_text(f"<svg>\n  {COIN}\n</svg>")
    assert read_drawings(tmp_path / "drawings.svg") == {"tl-coin": COIN}


@pytest.mark.parametrize("written", [COIN.replace("><", ">\n<"), '<circle id="tl-coin" r="9"/>'])
def test_a_drawing_that_would_be_lost_is_refused(tmp_path, written):
    (tmp_path / "drawings.svg").write_text(f"<svg>\n{written}\n</svg>")
    with pytest.raises(games.GameError, match=r"drawings\.svg' on one line"):
        read_drawings(tmp_path / "drawings.svg")


def test_a_style_sheet_that_is_not_found_is_named():
    class Mine(Board):
        style_sheets = (*Board.style_sheets, Path("mine.css"))

    with pytest.raises(games.GameError, match=r"Can't read the file 'mine\.css'.*whole path"):
        Mine(games.new("sea_battle")).style()
