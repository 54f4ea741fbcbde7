"""The log: each line jumps to its position, and links to its rule."""

from games import Game, Step
from widgets.boards.board import Board
from widgets.boards.shapes import badge, initials
from widgets.markup import Content, Markup, classes, join, tag
from widgets.surface import button

WINDOW = 30
"""Moves shown on each side of the present one, so that a long game repaints as quickly as a short one."""


class Log:
    def __init__(self, game: Game, board: Board) -> None:
        self.game, self.board = game, board
        self.window = WINDOW
        self.since = 0
        """Moves up to this one set the scene for a lesson, and are left out."""
        self.travels = True
        """False where a player may not go back or forth. Lines are then plain, and undone moves are left out."""
        self._letters = initials(game.players)
        self._lines: dict[tuple[int, int | None], Markup] = {}

    def draw(self, line: list[int], seat: int | None) -> Content:
        here = line.index(self.game.node)
        first, last = max(self.since + 1, here - self.window), min(len(line), here + self.window * self.travels + 1)
        shown = [(number, self._line(line[number], seat)) for number in range(first, last)]
        shown = [(number, entries) for number, entries in shown if entries]
        if not shown:
            return tag("p", "soft", "What happens will be told here, with the rule behind it.")
        current = max((number for number, _ in shown if number <= here), default=None)
        lines = [
            tag("li", classes(later=number > here), entries, data_key=line[number], data_current=number == current)
            for number, entries in shown
        ]
        return [first > self.since + 1 and button("Show earlier moves", "earlier", css="link"), tag.ol(lines)]

    def latest(self, seat: int | None) -> str:
        """The last move, for a screen reader to announce."""
        if not self.game.can_undo:
            return ""
        step = self.game.step(self.game.node, seat)
        return " ".join(entry.text for entry in step.entries) or f"{self.game.players[step.seat]}: {step.move}."

    def _words(self, text: str, step: Step) -> Content:
        if not self.travels:
            return text
        tip = f"Go to move {step.number}, in {self.game.rules.when(step.turn)}"
        return tag("span", "jump", text, data_do="goto", data_value=step.node, title=tip)

    def _line(self, node: int, seat: int | None) -> Markup:
        if (node, seat) not in self._lines:
            step, rules = self.game.step(node, seat), self.game.rulebook
            told = [entry for entry in step.entries if entry.rule not in self.board.quiet_rules]
            entries = [
                tag.p(
                    self._words(entry.text, step),
                    " ",
                    entry.rule in rules
                    and button("rule", "rule", entry.rule, "link", f"Rule: {rules[entry.rule].title}"),
                )
                for entry in told
            ]
            if not step.entries and step.move.verb not in self.board.quiet_verbs:
                entries = [tag.p(self._words(str(step.move), step))]
            befell = told and step.move.verb in self.board.quiet_verbs and self.board.concerns_everyone(told[0].rule)
            mover = not befell and badge(step.seat, self._letters[step.seat])
            self._lines[node, seat] = join(entries and [mover, tag.div(entries)])
        return self._lines[node, seat]
