import csv
import io

import pandas
import pytest

from games import GameError
from games.lab.spreadsheet import to_csv


def cells(table):
    return list(csv.reader(io.StringIO(to_csv(table).removeprefix("\ufeff"), newline="")))


@pytest.mark.parametrize("text", ["=1+1", "+x", "@x", "-x", "-1+1", " =1+1", "\t=1", "\r=1", "\n=1", "\uff1d1+1"])
@pytest.mark.parametrize("kind", ["object", "string", "category"])
def test_a_formula_stays_text_in_cells_headings_and_the_index(text, kind):
    table = pandas.DataFrame({text: pandas.Series([text], dtype=kind)}).set_axis(pandas.Index([text], name=text))
    assert cells(table) == [[f"'{text}"] * 2] * 2


def test_a_formula_after_a_semicolon_stays_text_where_that_separates_cells():
    assert cells(pandas.DataFrame({"name": ["Ana;=1+1", "one; two"]}))[1:] == [["Ana;'=1+1"], ["one; two"]]


def test_numbers_stay_numbers_and_gaps_stay_empty():
    whole = pandas.array([-3, None], dtype="Int64")
    table = pandas.DataFrame({-1: whole, "part": [-1e-07, None], "mixed": [-2, "-2.5"], "won": [True, False]})
    assert cells(table) == [["-1", "part", "mixed", "won"], ["-3", "-1e-07", "-2", "True"], ["", "", "-2.5", "False"]]


def test_headings_of_several_levels_make_one_row():
    table = pandas.DataFrame({"bot": ["a", "a"], "score": [1, 3]}).groupby("bot").agg(["min", "max"])
    assert cells(table) == [["bot", "score min", "score max"], ["a", "1", "3"]]


def test_the_file_is_marked_as_utf_8_and_reads_back_as_it_was(tmp_path):
    table = pandas.DataFrame({"name": ['<b>Guiné</b> & "co", Lda', "李\n雷", "a-b=c"], "cash": [-5, 0, 7]})
    text = to_csv(table, tmp_path / "class.csv")
    assert (tmp_path / "class.csv").read_bytes() == text.encode()
    assert text.encode().startswith(b"\xef\xbb\xbfname,cash\r\n")
    pandas.testing.assert_frame_equal(pandas.read_csv(tmp_path / "class.csv"), table)


def test_a_file_that_cannot_be_written_is_named(tmp_path):
    with pytest.raises(GameError, match=r"Can't write the table .*nowhere"):
        to_csv(pandas.DataFrame({"a": [1]}), tmp_path / "nowhere" / "a.csv")
