"""A lesson on the projector alone: the class votes on each move."""

import secrets
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import games
from games import Game, GameError, StaleMove
from games.core.fields import Field
from games.core.wording import listing
from widgets.boards.board import Choice
from widgets.boards.scene import Scene
from widgets.classroom.lessons import projector
from widgets.classroom.lessons.scenarios import lesson
from widgets.markup import Content, Markup, asset, join, tag
from widgets.surface import Event, button
from widgets.surface.controls import form, submit
from widgets.table import dialogs
from widgets.table.autoplay import Autoplay
from widgets.table.frame import LESSON_PANES
from widgets.table.panes import choice_button
from widgets.table.playing import Playing

TEAMS = ("Red team", "Blue team", "Green team", "Yellow team")
RIVALS = ("Ana", "Rui", "Inês", "Lia")


class Vote(Playing):
    """`Vote("market")`: the class plays one seat against bots. Every move is kept, for the debrief.

    - `teams`: 2 to 4 teams, or their names, each voting for a seat of its own
    - `bots`: who takes the other seats: one bot's name, or a list with one for each
    - `compared`: begin under the lesson's other rules
    """

    def __init__(
        self,
        name: str,
        teams: int | Sequence[str] = 1,
        bots: str | Sequence[str] = "greedy",
        *,
        compared: bool = False,
        seed: int = 1,
        pace: float = 0.7,
    ) -> None:
        self.lesson = lesson(name)
        seats = self.lesson.usual_seats
        if isinstance(teams, list | tuple):
            names = [team.text() for team in Field(teams, "teams").items(1, seats)]
        else:
            count = Field(teams, "teams").whole(1, seats)
            names = ["Class"] if count == 1 else list(TEAMS[:count])
        empty = seats - len(names)
        listed = Field([bots] * empty if isinstance(bots, str) else bots, "bots").items(empty, empty)
        self._seating = {seat: bot.text() for seat, bot in enumerate(listed, len(names))}
        self._names = [*names, *(rival for rival in RIVALS if rival not in names)][:seats]
        self._seed, self._unkept = seed, ""
        self._offer = self._unfinished()
        game = self._new_game(projector.new_sitting(self.lesson), Field(compared, "compared").flag())
        super().__init__(game, self._seating, panes=LESSON_PANES, pace=pace)

    def _new_game(self, sitting: Path, compared: bool) -> Game:
        game = self.lesson.new(self._names, self._seed, self.lesson.comparison if compared else None)
        game.tags |= {f"bot.{seat}": bot for seat, bot in self._seating.items()}
        self._file = projector.next_file(sitting, compared)
        return game

    def _unfinished(self) -> tuple[Path, Game] | None:
        with suppress(GameError):  # a damaged file must not stop today's lesson
            if (file := projector.last_played(self.lesson)) and not (game := games.load(file)).over:
                return file, game
        return None

    def _changed(self) -> None:
        super()._changed()
        if self.game.revision:
            self._offer = None
            try:
                projector.keep(self.game, self._file)
                self._unkept = ""
            except GameError as error:
                self._unkept = f"This game is not being kept for the debrief. {error}"

    # Drawing

    def _ballot(self) -> list[Choice]:
        return self._board.choices(Scene(self.game, None, True, True)) if self._is_live() else []

    def _lead(self) -> Content:
        comparison, compared = self.lesson.comparison, int(self._file.stem.rpartition("-")[2]) % 2 == 0
        votes = [step.comment for step in self.game.history() if step.seat in self._people()]
        said = (votes and votes[-1]) or (comparison.briefing if compared and comparison else "")
        otherwise = "On to the debrief." if self.game.over else "Hands up! Click the winner, or type the counts."
        words = tag("p", "" if said else "soft", said or otherwise)
        offer = self._offer and button("Resume the unfinished game", "take_up", css="main")
        style = tag("style", "", Markup(asset("classroom/lessons/lessons.css")))
        return [style, tag("div", "tl-remark tl-tally", words, offer, aria_live="polite")]

    def _coach(self) -> Content:
        rows = [
            [choice_button(choice), _hands(str(choice.click["data_move"]), choice.label)] for choice in self._ballot()
        ]
        ballot = rows and form("vote", rows, submit("Count the votes"), css="tl-ballot")
        # Under a new key the page makes the fields afresh, and so empty.
        keyed = tag("div", "", ballot, data_key=f"{self._serial}-{self.game.revision}")
        return [self._unkept and tag("p", "bad", self._unkept), ballot and keyed]

    def _roles(self) -> dict[int, str]:
        return dict.fromkeys(self._autoplay.bots, "bot")

    def _actions(self) -> Content:
        undo = button("Undo", "undo", tip="Undo: take back the last vote", off=self._last_decision() is None)
        resume = self._autoplay.bot_to_move and self._autoplay.held and button("Resume", "resume", css="main")
        return [undo, button("Scores", "dialog", "scores"), button("Rules", "dialog", "rulebook"), resume]

    def _score_sheet(self) -> dialogs.Dialog:
        sheet, comparison = super()._score_sheet(), self.lesson.comparison
        again = [
            button("Play again", "again", "usual"),
            button(f"Play again: {comparison.title}", "again", "compared", "main") if comparison else None,
        ]
        return sheet._replace(body=join(sheet.body, self.game.over and tag("div", "row", again)))

    # Clicks

    def _on_vote(self, event: Event) -> None:
        if (event.stamp["game"], event.stamp["revision"]) != (self._serial, self.game.revision):
            raise StaleMove("the vote", None, "The board has changed.")
        if not self._may_move() or self.game.over:
            return
        labels = {str(choice.click["data_move"]): choice.label for choice in self._ballot()}
        move, words = count(labels, event.form)
        self._autoplay.play(move, self.game.revision)
        self.game.comment(words)
        self._autoplay.resume()

    def _on_again(self, event: Event) -> None:
        if self.game.over:
            self._seed += 1
            self._put(self._new_game(self._file.parent, event.value == "compared"))

    def _on_take_up(self, event: Event) -> None:
        if self._offer:
            (self._file, game), self._offer = self._offer, None
            self._names, self._seating = game.players, projector.bot_seats(game)
            self._put(game)

    def _put(self, game: Game) -> None:
        self._lay(Autoplay(game, self._seating, self._autoplay.pace, self._showing_faults))


def _hands(move: str, label: str) -> Markup:
    return tag(
        "input", "", type="text", inputmode="numeric", name=move, placeholder="hands", aria_label=f"Hands: {label}"
    )


def count(labels: Mapping[str, str], typed: Mapping[str, str]) -> tuple[str, str]:
    """The move with the most hands, and the result in words. A tie is drawn by lot."""
    hands = {move: Field(typed.get(move, "").strip() or 0, f"Hands for “{labels[move]}”").whole() for move in labels}
    most = max(hands.values())
    if not most:
        raise GameError("Type how many hands went up for each choice, or just click the winner.")
    tied = [move for move in hands if hands[move] == most]
    move = secrets.choice(tied)
    tally = listing(f"{number} for “{labels[each]}”" for each, number in Counter(hands).most_common() if number)
    return move, f"The vote: {tally}." + (f" A tie, and the lot fell on “{labels[move]}”." if tied[1:] else "")
