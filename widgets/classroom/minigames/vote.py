"""A lesson on the projector alone: the class votes on each move."""

import secrets
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta

from games import Game, GameError, StaleMove
from games.inputs.validation import Field
from games.wording import counted, fold, listing, noun
from widgets.boards.board import Choice
from widgets.boards.scene import Scene
from widgets.classroom.minigames import voted_games
from widgets.classroom.minigames.scenarios import minigame
from widgets.classroom.minigames.voted_games import Keeper, Voters
from widgets.classroom.record.past_sittings import day_and_time
from widgets.markup import Content, Markup, asset, join, tag
from widgets.surface import Event, button
from widgets.surface.controls import form, submit
from widgets.table import dialogs
from widgets.table.frame import LESSON_PANES
from widgets.table.panes import choice_button
from widgets.table.playing import Playing
from widgets.table.table_bots import TableBots

TEAMS = ("Red team", "Blue team", "Green team", "Yellow team")
RIVALS = ("Ana", "Rui", "Inês", "Lia")
LONGEST_CLASS_NAME = 60
SHORT_BREAK = timedelta(minutes=3)
"""A game that follows another so soon, on the same board, is the same class's."""


class Vote(Playing):
    """`Vote("market")`: the class plays one seat against bots. Every move is kept, for the debrief.

    - `teams`: 2 to 4 teams, or their names, each voting for a seat of its own
    - `bots`: who takes the other seats: one bot's name, or a list with one for each
    - `compared`: begin under the lesson's other rules
    - `class_name`, `rehearsal`: whose games the debrief takes these for. The button **Class** changes both
    """

    def __init__(
        self,
        name: str,
        teams: int | Sequence[str] = 1,
        bots: str | Sequence[str] = "greedy",
        *,
        compared: bool = False,
        class_name: str | None = None,
        rehearsal: bool = False,
        seed: int = 1,
        pace: float = 0.7,
    ) -> None:
        self.lesson = minigame(name)
        seats = self.lesson.usual_seats
        if isinstance(teams, list | tuple):
            names = [team.text() for team in Field(teams, "teams").items(1, seats)]
        else:
            count = Field(teams, "teams").whole(1, seats)
            names = ["Class"] if count == 1 else list(TEAMS[:count])
        empty = seats - len(names)
        listed = Field([bots] * empty if isinstance(bots, str) else bots, "bots").items(empty, empty)
        self._seating = {seat: bot.text() for seat, bot in enumerate(listed, len(names))}
        self._names = [*names, *(rival for rival in RIVALS if fold(rival) not in map(fold, names))][:seats]
        self._seed, self._unkept = seed, ""
        self._last_kept = datetime.min
        self._in_doubt: list[voted_games.VotedGame] = []
        """Earlier games that this one would be debriefed with, until the teacher has said whose they are."""
        latest = next(iter(voted_games.sittings(self.lesson)[0]), [])
        if class_name is None:
            goes_on = latest and voted_games.goes_on(latest, latest[-1].voters, datetime.now())
            class_name = latest[-1].voters.class_name if goes_on else ""
        self._voters = Voters(_class_name(class_name), Field(rehearsal, "rehearsal").flag())
        self._offer = next((voted for voted, _ in voted_games.unfinished(latest)), None)
        self._begins_compared = Field(compared, "compared").flag()
        game = self._new_game(self._begins_compared)
        super().__init__(game, self._seating, panes=LESSON_PANES, pace=pace)

    def _new_game(self, compared: bool) -> Game:
        game = self.lesson.new(self._names, self._seed, self.lesson.comparison if compared else None)
        game.tags |= {f"bot.{seat}": bot for seat, bot in self._seating.items()}
        self._keeper = Keeper(self.lesson, compared)
        return game

    def _laid(self) -> None:
        self._laid_at = self.game.revision
        self._log.travels = False  # a click in the log would take back the class's votes

    def _changed(self) -> None:
        super()._changed()
        if self.game.revision != self._laid_at:
            self._offer = None
            self._keep()

    def _keep(self) -> None:
        is_new = self._keeper.file is None and datetime.now() - self._last_kept > SHORT_BREAK
        self._last_kept = datetime.now()
        try:
            self._keeper.keep(self.game, self._voters)
            self._unkept = ""
            if is_new and self._keeper.file and not self._voters.is_rehearsal:
                self._in_doubt = voted_games.joined_by(self.lesson, self._keeper.file)
        except GameError as error:
            self._unkept = f"This game is not being kept for the debrief. {error}"

    # Drawing

    def _ballot(self) -> list[Choice]:
        return self._board.buttons(Scene(self.game, None, True, True)) if self._is_live() else []

    def _lead(self) -> Content:
        comparison, compared = self.lesson.comparison, self._keeper.compared
        votes = [step.comment for step in self.game.history() if step.seat in self._people()]
        said = (votes and votes[-1]) or (comparison.briefing if compared and comparison else "")
        otherwise = "On to the debrief." if self.game.over else "Hands up! Click the winner, or type the counts."
        words = tag("p", "" if said else "soft", said or otherwise)
        offer = self._offer and button("Resume the unfinished game", "take_up", str(self._offer.file), "main")
        style = tag.style(Markup(asset("classroom/minigames/minigames.css")))
        return [style, tag("div", "tl-remark tl-tally", self._whose_games() or [words, offer], aria_live="polite")]

    def _coach(self) -> Content:
        rows = [
            [choice_button(choice), _hands(str(choice.click["data_move"]), choice.label)] for choice in self._ballot()
        ]
        ballot = rows and form("vote", rows, submit("Count the votes"), css="tl-ballot")
        # Under a new key the page makes the fields afresh, and so empty.
        keyed = tag.div(ballot, data_key=f"{self._serial}-{self.game.revision}")
        return [self._unkept and tag("p", "bad", self._unkept), ballot and keyed]

    def _whose_games(self) -> Content:
        """Only the teacher knows whether they were a rehearsal."""
        if not self._in_doubt:
            return None
        times = listing(f"{voted.begun:%H:%M}" for voted in self._in_doubt)
        answers = [
            button("This class", "earlier", "class"),
            button("I was rehearsing", "earlier", "rehearsal"),
            button("Another class", "class"),
        ]
        question = f"Who played the {noun(len(self._in_doubt), 'game')} that began at {times}?"
        return [tag.p(tag.b(question)), answers]

    def _roles(self) -> dict[int, str]:
        return dict.fromkeys(self._bot_loop.bots, "bot")

    def _actions(self) -> Content:
        undo = button("Undo", "undo", tip="Undo: take back the last vote", off=self._last_decision() is None)
        resume = self._bot_loop.bot_to_move and self._bot_loop.held and button("Resume", "resume", css="main")
        name, is_rehearsal = self._voters
        voters = button(
            "Class: rehearsal" if is_rehearsal else f"Class: {name}" if name else "Class", "class", css="clip"
        )
        return [undo, button("Scores", "dialog", "scores"), button("Rules", "dialog", "rulebook"), voters, resume]

    def _class_dialog(self) -> dialogs.Dialog:
        name = tag.input(type="text", name="name", value=self._voters.class_name, data_first=True)
        tick = tag.input(type="checkbox", name="rehearsal", checked=self._voters.is_rehearsal)
        fields = [
            tag("label", "row", "The class's name", name),
            tag("label", "row", tick, "This is only a rehearsal"),
            self._keeper.file is not None and self._which_games(),
            tag("p", "soft", "A class's games are debriefed together, unless over an hour lies between two."),
            tag("div", "row", submit("Use this")),
        ]
        others = [voted for sitting in voted_games.sittings(self.lesson)[0] for voted in sitting]
        offers = [
            tag("div", "row", button("Resume", "take_up", str(voted.file)), _described(voted, game))
            for voted, game in voted_games.unfinished(others)
            if voted.file != self._keeper.file
        ]
        body = join(form("name_class", fields, css="stack"), offers and [tag.h4("Unfinished games"), offers])
        return dialogs.Dialog("note", "Who is playing?", body)

    def _which_games(self) -> Content:
        """Neither is chosen at first: the teacher may be correcting a name, or the next class may have come in."""
        choices = {
            "this": "They played the game that is on the table",
            "new": "Start a new game for them, and keep this one as it is",
        }
        return [
            tag("label", "row", tag.input(type="radio", name="game", value=value, required=True), words)
            for value, words in choices.items()
        ]

    def _score_sheet(self) -> dialogs.Dialog:
        sheet, comparison = super()._score_sheet(), self.lesson.comparison
        again = [
            button("Play again", "again", "usual"),
            button(f"Play again: {comparison.title}", "again", "compared", "main") if comparison else None,
        ]
        return sheet._replace(body=join(sheet.body, self.game.over and tag("div", "row", again)))

    # Clicks

    def _may_move(self) -> bool:
        if self._in_doubt:
            self._tell("First say who played earlier, so that the debrief is of this class alone.")
        return not self._in_doubt and super()._may_move()

    def _on_vote(self, event: Event) -> None:
        if (event.stamp["game"], event.stamp["revision"]) != (self._serial, self.game.revision):
            raise StaleMove("the vote", None, "The board has changed.")
        if not self._may_move() or self.game.over:
            return
        labels = {str(choice.click["data_move"]): choice.label for choice in self._ballot()}
        move, words = count(labels, event.form)
        self._bot_loop.play(move, self.game.revision)
        self.game.comment(words)
        self._bot_loop.resume()

    def _on_again(self, event: Event) -> None:
        if self.game.over:
            self._seed += 1
            self._put(self._new_game(event.value == "compared"))

    def _on_earlier(self, event: Event) -> None:
        for voted in self._in_doubt if event.value == "rehearsal" else ():
            voted_games.mark_rehearsal(voted)
        self._in_doubt = []

    def _on_class(self, event: Event) -> None:
        self._dialog = self._class_dialog()

    def _on_name_class(self, event: Event) -> None:
        which = event.form.get("game")
        if self._keeper.file and which not in ("this", "new"):
            raise GameError("Choose whether they played the game that is on the table, or start a new one.")
        self._voters = Voters(_class_name(event.form.get("name", "")), "rehearsal" in event.form)
        self._dialog = None
        self._in_doubt = [voted for voted in self._in_doubt if voted.voters == self._voters]
        if which == "new":
            self._seed += 1
            self._put(self._new_game(self._begins_compared))
        elif self._keeper.file:
            self._dialog = self._score_sheet() if self.game.over else None
            self._keep()

    def _on_take_up(self, event: Event) -> None:
        """The file is read only now, since its game may have gone on in another notebook."""
        file = event.value or (self._offer and str(self._offer.file))
        kept = [
            voted for sitting in voted_games.sittings(self.lesson)[0] for voted in sitting if str(voted.file) == file
        ]
        self._offer = None
        if not (found := voted_games.unfinished(kept)):
            raise GameError("That game has been finished or removed meanwhile.")
        [(voted, game)] = found
        self._in_doubt = []
        self._keeper = Keeper(self.lesson, voted_games.is_compared(voted.file), voted)
        self._names, self._seating, self._voters = game.players, voted_games.bot_seats(game), voted.voters
        self._put(game)

    def _put(self, game: Game) -> None:
        self._lay(TableBots(game, self._seating, self._bot_loop.pace, self._showing_faults))


def _class_name(typed: str) -> str:
    return " ".join(Field(typed, "The class's name").text(LONGEST_CLASS_NAME).split())


def _described(voted: voted_games.VotedGame, game: Game) -> str:
    name, is_rehearsal = voted.voters
    facts = [day_and_time(voted.begun), name, "rehearsal" * is_rehearsal, counted(len(game.history()), "move")]
    return " · ".join(filter(None, facts))


def _hands(move: str, label: str) -> Markup:
    return tag.input(type="text", inputmode="numeric", name=move, placeholder="hands", aria_label=f"Hands: {label}")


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
