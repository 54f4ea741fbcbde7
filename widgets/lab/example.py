"""The tables that the lab's forms open: one of an answer's games, or a game to try the rules in."""

from games import Game
from widgets.lab.answer_card import AnswerCard
from widgets.markup import Content, tag
from widgets.table import Table
from widgets.table.feature import Feature, Panes
from widgets.table.session import Session
from widgets.table.table import table_features


def table_to_try(game: Game) -> Table:
    """The person is to move, and bots play the other seats."""
    return Table(game, bots={seat: "greedy" for seat in range(len(game.players)) if seat != game.to_move})


class ExampleTable(Table):
    """One of the games behind an answer. It doesn't offer the games of the table that the question came from."""

    def __init__(self, game: Game, words: str, card: AnswerCard) -> None:
        self._note = ExampleNote(game, words, card)
        seating = {seat: game.tags[f"bot.{seat}"] for seat in range(len(game.players))}
        super().__init__(game, bots=seating, paused=True)

    def _features(self) -> list[Feature]:
        return [self._note, *table_features(offers_to_resume=False)]


class ExampleNote(Feature):
    """Says what the game is an example of, and calls the bots what the answer calls them."""

    def __init__(self, example: Game, words: str, card: AnswerCard) -> None:
        self._example = example
        self._words = words
        self._card = card

    def panes(self) -> Panes:
        return {"lead": self._draw}

    def session_set(self, previous: Session | None) -> None:
        bots = self.session.bot_loop.bots
        self.view.roles = {seat: self.view.board.name_bot(bot.name) for seat, bot in bots.items()}

    def _draw(self) -> Content:
        if self.game is not self._example:
            return None
        note = tag.p(
            tag.b(f"An example game {self._words}, for “{self._card.question}” "),
            [f"{sentence} " for sentence in self._card.change],
            "One game proves nothing. Use the slider to go back through it.",
        )
        return tag("div", "tl-copy", note)
