"""Tables as CSV that a spreadsheet opens safely, with text as text and numbers as numbers."""

import csv
import io
import re
from numbers import Number
from typing import TYPE_CHECKING, Any

from games.inputs.files import PathLike, write_text

if TYPE_CHECKING:
    from pandas import DataFrame

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel takes UTF-8 for the computer's old code page
# Where a formula could begin. In much of Europe, Excel also starts a cell after each semicolon.
FORMULA = re.compile(r"^(?=[\t\r]|\s*[-=+@\uff0d\uff1d\uff0b\uff20])|(?<=;)(?=\"*[-=+@])")
NEGATIVE_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")


def to_csv(table: "DataFrame", path: PathLike | None = None) -> str:
    """The table as CSV text, to be stored or sent as UTF-8. With a path, it is also written there, whole or not at all.

    Text that a spreadsheet would run as a formula gets an apostrophe in front. An index is kept if it has a name.
    """
    if any(name is not None for name in table.index.names):
        table = table.reset_index(allow_duplicates=True)
    text = io.StringIO()
    text.write(BYTE_ORDER_MARK)
    writer = csv.writer(text)
    writer.writerow(_cell(_heading(column)) for column in table.columns)
    for row, gaps in zip(table.itertuples(index=False, name=None), table.isna().to_numpy(), strict=True):
        writer.writerow("" if gap else _cell(value) for value, gap in zip(row, gaps, strict=True))
    if path is not None:
        write_text(path, text.getvalue(), "table")
    return text.getvalue()


def _heading(column: Any) -> Any:
    return " ".join(map(str, column)).strip() if isinstance(column, tuple) else column


def _cell(value: Any) -> str:
    text = str(value).encode(errors="backslashreplace").decode()
    return text if isinstance(value, Number) or NEGATIVE_NUMBER.fullmatch(text) else FORMULA.sub("'", text)
