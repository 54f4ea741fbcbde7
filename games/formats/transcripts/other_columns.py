"""Noticing a spreadsheet's column of luck under a name that we don't know, which the seed's luck would replace."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from games.core.game import Game
from games.errors import GameError, quote
from games.formats.transcripts.headings import NOTHING
from games.formats.transcripts.lines import Line, OtherCell, blamed
from games.wording import fold


class OtherColumns:
    """A column is taken for luck if most of its cells stand beside moves that drew luck, and could be outcomes."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._filled: Counter[str] = Counter()
        self._like_luck: dict[str, list[tuple[Line, OtherCell]]] = defaultdict(list)

    def note(self, row: Sequence[Line], before: int) -> None:
        """Call it once a row has been played. `before` is the node that it was played from."""
        for line in row:
            if line.other and not line.text and line.other.text.lower() not in NOTHING:
                self._filled[line.other.column] += 1
                if self._seed_decided(row, before) and self._could_be_outcomes(line.other.text):
                    self._like_luck[line.other.column].append((line, line.other))

    def check(self, name: str) -> None:
        for column, cells in self._like_luck.items():
            if 2 * len(cells) > self._filled[column]:
                line, cell = cells[0]
                with blamed(name, line):
                    raise GameError(
                        f"{quote(cell.text)} in the column {quote(column)} may be what came up. "
                        "If it is, name the column 'luck'. If not, name it 'comment'."
                    )

    def _seed_decided(self, row: Sequence[Line], before: int) -> bool:
        if any(line.luck or "[" in line.text for line in row):
            return False
        node = self._game.node_at()
        while node.parent and node.id != before:
            if node.chance.outcomes or self._game.rules.uncovered(node.parent.state, node.move):
                return True
            node = node.parent
        return False

    def _could_be_outcomes(self, text: str) -> bool:
        """Whether it has a number, or one of the game's names, such as a card's."""
        names = self._game.rules.names
        words = "|".join(re.escape(fold(word)) for word in ("0", *names, *names.values()))
        return bool(re.search(rf"[0-9]|\b(?:{words})\b", fold(text)))
