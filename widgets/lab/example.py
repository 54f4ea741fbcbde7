"""The tables that the lab's forms open: one of an answer's games, or a game to try the rules in."""

from games import Game
from widgets.lab.answer_card import AnswerCard
from widgets.markup import Content, tag
from widgets.table import Table


def table_to_try(game: Game) -> Table:
    """The person is to move, and bots play the other seats."""
    return Table(game, bots={seat: "greedy" for seat in range(len(game.players)) if seat != game.to_move})


class ExampleTable(Table):
    def __init__(self, game: Game, words: str, finding: AnswerCard) -> None:
        self._example, self._words, self._finding = game, words, finding
        seated = {seat: game.tags[f"bot.{seat}"] for seat in range(len(game.players))}
        super().__init__(game, bots=seated, paused=True)

    def _laid(self) -> None:
        """It doesn't offer to resume the games of the table that the question came from."""
        super()._laid()
        self._offers = []

    def _roles(self) -> dict[int, str]:
        bots = self._bot_loop.bots
        return super()._roles() | {seat: self._board.name_bot(bot.name) for seat, bot in bots.items()}

    def _lead(self) -> Content:
        finding = self._finding
        note = tag.p(
            tag.b(f"An example game {self._words}, for “{finding.question}” "),
            "".join(f"{sentence} " for sentence in finding.change),
            "One game proves nothing. Use the slider to go back through it.",
        )
        return [self.game is self._example and tag("div", "tl-copy", note), super()._lead()]
