"""Running a page's cells in this process, for one reader. Many runs can be open at once."""

import ast
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from types import CodeType
from typing import Any, TextIO

import ipywidgets

from games import GameError
from games.core import scope
from widgets.markup import Markup, tag
from widgets.pages.display import Output, outputs_of
from widgets.pages.namespace import new_namespace
from widgets.pages.outputs import bundle_html, text_html
from widgets.pages.page import Page, Slot
from widgets.pages.tags import Tag

LONGEST_PRINT = 100_000
"""How many printed characters a page shows. A cell that prints in an endless loop must not fill the memory."""

_current_run: ContextVar["PageRun | None"] = ContextVar("current_run", default=None)


class PageRun:
    """One reader's copy of a page: the variables of its cells, and the widgets that they made."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.outputs: dict[int, list[Output]] = {}
        """What each finished slot shows, by the slot's number."""
        self.errors: dict[int, BaseException] = {}
        """Why a cell failed, by its number. The slot says so too."""
        self.widgets: list[ipywidgets.Widget] = []
        """All that the cells made, shown or not."""
        self.current_cell = 0
        """The number of the cell that is running or is next."""
        self.closed = False
        self._namespace = new_namespace(_display)
        self._scope = scope.Scope()
        self._finished = False
        self._shown: list[Output] = []
        self._printed: list[str] = []
        self._printed_length = 0

    def run_cells(self, on_slot: Callable[[Slot, list[Output]], None] | None = None) -> Generator[None, None, None]:
        """Work for the scheduler, with a slice for each statement. `on_slot` hears of each slot when it is filled.

        A cell that fails shows its error, and the next cell is run.
        """
        for slot in self.page.slots:
            code = "" if Tag.SKIP_EXECUTION in slot.tags else slot.code
            self.current_cell = slot.number
            try:
                for statement in _compile(code, slot.number):
                    yield
                    if self.closed:
                        return
                    self._run_statement(statement)
            except (Exception, SystemExit) as error:
                self.errors[slot.number] = error
                self._show(_error_html(slot, error))
            outputs = self._take_outputs()
            if slot.shows_output and not self.closed:
                self.outputs[slot.number] = outputs
                if on_slot:
                    on_slot(slot, outputs)
        self._finished = True

    def display(self, *values: Any, raw: bool = False, metadata: Any = None, **_: object) -> None:
        """Show values in the slot of the cell that is running. A `raw` value is a MIME bundle."""
        if self._finished:
            return
        for value in values:
            if raw:
                self._show(bundle_html(value, metadata or {}))
            else:
                self._show(*outputs_of(value, self.widgets))

    def write(self, text: str) -> None:
        """Show printed text in the slot of the cell that is running. After the last cell there is no such slot."""
        room = LONGEST_PRINT - self._printed_length
        if self._finished or room < 0 or not text:
            return
        self._printed_length += len(text)
        self._printed.append(text[:room])
        if len(text) > room:
            self._printed.append("\nThis notebook prints too much. The rest is left out.")

    def close(self) -> None:
        """Close the widgets, which stops their bots, and run no more cells."""
        self.closed = True
        for widget in reversed(self.widgets):
            widget.close()
        self._namespace.clear()  # a cache of rules may keep a cell's variant, and through it all these variables

    @contextmanager
    def active(self) -> Iterator[None]:
        """Inside this, printed text and new widgets, games and variants belong to this run alone.

        A host handles the reader's clicks in it.
        """
        if not isinstance(sys.stdout, RoutedOutput):
            sys.stdout = RoutedOutput(sys.stdout)
        ipywidgets.Widget.on_widget_constructed(_note_widget)
        token = _current_run.set(self)
        try:
            with scope.using(self._scope):
                yield
        finally:
            _current_run.reset(token)

    def _run_statement(self, statement: CodeType) -> None:
        try:
            with self.active():
                value = eval(statement, self._namespace)
                if value is not None:
                    self.display(value)
        finally:
            if self.closed:  # by another thread, while the statement made widgets
                self.close()

    def _show(self, *outputs: Output) -> None:
        """Text that was printed before these comes first."""
        if printed := "".join(self._printed):
            self._shown.append(text_html(printed))
        self._printed.clear()
        self._shown += outputs

    def _take_outputs(self) -> list[Output]:
        self._show()
        outputs = self._shown
        self._shown = []
        return outputs


class RoutedOutput:
    """Stands in for `sys.stdout`. What a cell prints goes to its page, and all else goes where it went before."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        if run := _current_run.get():
            run.write(text)
            return len(text)
        return self._stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def _display(*values: Any, **options: Any) -> None:
    """The cells' `display`. It refers to no run, since a cell's functions keep it and may outlive their page."""
    if run := _current_run.get():
        run.display(*values, **options)


def _note_widget(widget: ipywidgets.Widget) -> None:
    if run := _current_run.get():
        run.widgets.append(widget)


@lru_cache(maxsize=4096)
def _compile(code: str, number: int) -> tuple[CodeType, ...]:
    """A cell's statements. If the last is an expression with no `;` after it, it gives its value."""
    name = f"<cell {number}>"
    statements = ast.parse(code, name).body
    compiled = [compile(ast.Module([statement], []), name, "exec") for statement in statements]
    if statements and isinstance(last := statements[-1], ast.Expr) and not _ends_in_semicolon(code, last):
        compiled[-1] = compile(ast.Expression(last.value), name, "eval")
    return tuple(compiled)


def _ends_in_semicolon(code: str, last: ast.Expr) -> bool:
    line = code.encode().splitlines()[(last.end_lineno or last.lineno) - 1]  # the parser counts bytes
    return line[last.end_col_offset :].lstrip().startswith(b";")


def _error_html(slot: Slot, error: BaseException) -> Markup:
    if isinstance(error, GameError):
        cause = str(error)
    elif isinstance(error, SyntaxError) and (error.text or "").lstrip().startswith(("%", "!")):
        cause = "A line that begins with % or ! works only in Jupyter."
    else:
        cause = f"{type(error).__name__}: {error}"
    return tag("p", "cell-error", f"Cell {slot.number} of this notebook failed. {cause}", role="alert")
