"""The card on which the what-if form shows a question and its answer, and the files in which cards are kept."""

import json
import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from math import ceil, floor, log10
from pathlib import Path
from typing import NamedTuple

from games import GameError
from games.inputs.files import read_data, write_text
from games.inputs.validation import unversioned
from widgets.home import home, make_folder
from widgets.lab.answer import answer_table
from widgets.markup import Content, Markup, classes, tag

FORMAT = 1
MOST_BARS = 10
"""Any more are folded away."""


class Bar(NamedTuple):
    """One estimate on a card, with its interval. It is `clear` if the games have shown a real difference."""

    label: str
    value: float
    interval: tuple[float, float] | None
    value_words: str
    interval_words: str
    clear: bool


@dataclass(frozen=True)
class AnswerCard:
    """A question and its answer as plain data. The names of the fields are the keys of its stored file."""

    question: str
    game: str
    in_force: Sequence[str]
    """The game's own house rules and variants."""
    change: Sequence[str]
    code: str
    status: str = ""
    verdict: str = ""
    axis: str = ""
    bars: Sequence[Bar] = ()
    sentences: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    code_note: str = ""

    def draw(self, key: str | int, status: Content = None, controls: Content = None) -> Markup:
        about = [
            tag("p", "soft", self.game, "."),
            self.in_force and tag("p", "soft", "In force already: ", " ".join(self.in_force)),
            [tag("p", "change", tag.b("The change: "), sentence) for sentence in self.change],
        ]
        code = tag("pre", "tl-code", self.code, title="Click to select it", tabindex=0)
        parts = {
            "about": [tag.h3(self.question), about],
            "status": tag("div", "row status", status, tag("span", "soft", self.status), controls),
            "verdict": self.verdict and tag("p", "tl-result", self.verdict),
            "bars": self.bars and _bars(self.axis, self.bars),
            "more": self.sentences and self._details(),
            "code": [tag("p", "soft", "The same in Python. ", self.code_note), code],
        }
        drawn = [tag.div(part, data_key=name) for name, part in parts.items() if part]
        return tag("article", "tl-finding", drawn, data_key=key, data_result=True)

    def _details(self) -> Markup:
        sentences = tag("div", "said", [tag.p(sentence) for sentence in self.sentences])
        if len(self.rows) < 2:
            return tag.div(sentences)
        table = tag("div", "table", answer_table(self.rows), tabindex=0, role="group", aria_label="The figures")
        return tag.div(sentences, tag.details(tag.summary("The table"), table))


def _bars(axis: str, bars: Sequence[Bar]) -> Markup:
    ends = [0.0, *(end for bar in bars for end in (bar.value, *(bar.interval or ())))]
    low, high = -_round_up(-min(ends)), _round_up(max(ends))
    if low >= high:
        low, high = -1, 1

    def share(value: float) -> float:
        return 2 + 96 * (value - low) / (high - low)

    def row(bar: Bar) -> Markup:
        marks = [tag("i", "zero", style=f"left:{share(0):.1f}%")]
        if bar.interval:
            left, right = map(share, bar.interval)
            marks.append(tag("i", "interval", style=f"left:{left:.1f}%;width:{right - left:.1f}%"))
        marks.append(tag("i", "estimate", style=f"left:{share(bar.value):.1f}%"))
        figures = tag("span", "figures", tag.b(bar.value_words), " ", tag("span", "soft", f"({bar.interval_words})"))
        track = tag("span", "track", marks, aria_hidden="true")
        return tag("li", classes(clear=bar.clear), tag.span(bar.label), track, figures, data_key=bar.label)

    rest = bars[MOST_BARS:]
    folded = bool(rest) and tag.details(tag.summary(f"{len(rest)} more"), tag.ul(map(row, rest)))
    interval = ", and its bar the 95% interval" if any(bar.interval for bar in bars) else ""
    key = f"A dot is the estimate{interval}. The upright line is zero."
    drawn = [tag.h4(axis), tag.ul(map(row, bars[:MOST_BARS])), folded, tag("p", "soft", key)]
    return tag("div", "tl-bars", drawn)


def _round_up(reach: float) -> float:
    """The next round number, so that the scale stays the same while an interval gets narrower."""
    if reach <= 0:
        return 0
    unit = 10.0 ** floor(log10(reach))
    return unit * next(step for step in (1, 2, 5, 10) if step >= min(10, ceil(reach / unit)))


def folder() -> Path:
    return home() / "answers"


def keep(card: AnswerCard) -> None:
    """Store a card. Each has a file of its own, so two notebooks never write the same one."""
    file = folder() / f"{time.time_ns()}-{secrets.token_hex(4)}.json"
    make_folder(file)
    data = {"format": FORMAT, "date": time.strftime("%Y-%m-%d %H:%M"), **asdict(card)}
    write_text(file, json.dumps(data, indent=1, ensure_ascii=False) + "\n", "answer")


def kept_files() -> list[Path]:
    """The files of the stored cards, the newest first."""
    return sorted(folder().glob("*.json"), reverse=True)


def draw_kept(file: Path) -> Markup:
    with suppress(GameError, LookupError, TypeError, ValueError, ArithmeticError):
        data = unversioned(read_data(file, "answer"), file.name, FORMAT)
        date = data.pop("date")
        bars = [Bar(*bar) for bar in data.pop("bars")]
        return AnswerCard(**data, bars=bars).draw(file.stem, tag("span", "soft", f"{date}."))
    return tag("p", "bad", f"The file {file} can't be read as an answer.")
