"""The what-if form as it is filled in: where the games start, the change, and the question."""

from collections.abc import Mapping

from games import Game, GameError
from games.core import registry
from games.inputs.validation import Field, Json
from games.wording import counted
from widgets.lab import starting_point
from widgets.lab.change_form import ChangeForm
from widgets.lab.question_run import QuestionRun
from widgets.lab.questions import QUESTIONS, PlainQuestion
from widgets.lab.starting_point import Start
from widgets.markup import Content, Markup, classes, tag
from widgets.surface.controls import button, form, select, submit

MOST_GAMES = 100_000
USUAL_PLAYERS = 4
SET_UP = "set-up"
POSITION = "position"


class QuestionForm:
    """The fields of the what-if form. Given a `Game`, it asks only about that game, and offers its position."""

    def __init__(self, game: str | Game, players: int | None, seat: int | None) -> None:
        self._changes: dict[str, ChangeForm] = {}
        """By game, so that looking at another game loses nothing."""
        self._fields: dict[str, str] = {}
        self._rule_set: Json = {}
        self._is_one_game = False
        self._position: Start | None = None
        self._no_position: str | None = None
        self._resets = 0
        """Raising it makes the page throw away what is typed in its fields."""
        if isinstance(game, Game):
            self.ask_about(game, seat)
            game = game.name
        if players is not None or not self._is_one_game:
            self._begin_at(
                starting_point.set_up(game, _usual_players(game) if players is None else players, self._rule_set)
            )

    @property
    def change(self) -> ChangeForm:
        return self._changes[self._start.game.name]

    def ask_about(self, game: Game, seat: int | None) -> None:
        game = game.fork()
        seat = None if seat is None else Field(seat, "seat").whole(0, len(game.players) - 1)
        was_position = self._is_one_game and self._start.is_position
        rule_set = starting_point.rule_set_of(game)
        no_position = starting_point.why_no_position(game, seat)
        set_up = starting_point.set_up(game.name, len(game.players), rule_set)
        self._position = None if no_position else starting_point.position(game)
        self._rule_set = rule_set
        self._no_position = no_position
        self._is_one_game = True
        self._begin_at(self._position if was_position and self._position else set_up)
        self._resets += 1

    def _begin_at(self, start: Start) -> None:
        self._start = start
        if start.game.name in self._changes:
            self.change.begin_at(start)
        else:
            self._changes[start.game.name] = ChangeForm(start)

    def clear_change(self) -> None:
        self._changes[self._start.game.name] = ChangeForm(self._start)
        self._resets += 1

    def edit(self, fields: Mapping[str, str]) -> None:
        game = self._start.game
        name = game.name if self._is_one_game else registry.spec(fields.get("game", game.name)).name
        # A page that is quicker than its answers may still send the fields of the game before.
        if fields.get("drawn for", game.name) == game.name:
            self.change.edit(fields)
        self._fields |= {key: value for key, value in fields.items() if key.startswith("question")}
        place = fields.get("from", POSITION if self._start.is_position else SET_UP)
        players = Field(fields.get("players", len(game.players)), "The number of players").whole(1)
        if place == POSITION and self._position:
            if self._start is not self._position:
                self._begin_at(self._position)
        elif self._start.is_position or (name, players) != (game.name, len(game.players)):
            players = players if players in registry.spec(name).rules.seats else _usual_players(name)
            self._begin_at(starting_point.set_up(name, players, self._rule_set))

    def new_run(self, seed: int) -> QuestionRun:
        """Raises `GameError` if the form can't be run as it is."""
        question = self._question()
        chosen = self._chosen()
        change = self.change.change()
        typed = self._fields.get("question games", "").strip() or question.suggested_games(self._start, chosen)
        games = Field(typed, "The number of games").whole(question.fewest_games(self._start, chosen), MOST_GAMES)
        call = question.call(self._start, change.options, chosen, games, seed)
        return QuestionRun(question, self._start, chosen, change, call)

    def new_game(self) -> Game:
        """A game to play, with the change in force."""
        return self._start.changed(self.change.change().options, seed=None)

    def _offered(self) -> dict[str, PlainQuestion]:
        return {key: question for key, question in QUESTIONS.items() if question.suits(self._start)}

    def _question(self) -> PlainQuestion:
        offered = self._offered()
        return offered.get(self._fields.get("question", "")) or next(iter(offered.values()))

    def _chosen(self) -> dict[str, str]:
        chosen = {}
        for key, dropdown in self._question().dropdowns(self._start).items():
            value = self._fields.get(f"question {key}", "")
            chosen[key] = value if value in dropdown.options else next(iter(dropdown.options))
        return chosen

    # Drawing

    def draw(self, problem: str) -> Markup:
        name = self._start.game.name
        fault = ""
        try:
            self.change.change()
        except GameError as error:
            fault = str(error)
        links = [button("Play it yourself", "play", css="link push"), button("Clear", "reset", css="link")]
        heading = tag("div", "row heading", tag.h3("2. The change"), links)
        change = [heading, self.change.draw(), tag.input(type="hidden", name="drawn for", value=name)]
        said = problem or fault
        return form(
            "run",
            tag.section(tag.h3("1. The game"), self._game_section(), data_key=f"game {self._resets}"),
            tag.section(change, data_key=f"change {name} {self._resets}"),
            tag.section(tag.h3("3. The question"), self._question_section(), data_key="question"),
            tag("p", "bad", said, role="alert", hidden=not said, data_key="problem"),
            css="stack",
        )

    def _game_section(self) -> Content:
        game = self._start.game
        sizes = {str(seats): counted(seats, "player") for seats in game.rules.seats}
        players = not self._start.is_position and select("players", sizes, str(len(game.players)), "Players", "edit")
        if not self._is_one_game:
            specs = registry.specs()
            titles = {spec.name: f"{spec.title} (a minigame)" if spec.minigame_of else spec.title for spec in specs}
            return tag("div", "row", select("game", titles, game.name, "Game", "edit"), players)
        places = {SET_UP: "from the start"} | ({POSITION: "from this position"} if self._position else {})
        place = select("from", places, POSITION if self._start.is_position else SET_UP, "Play", "edit")
        in_force = self._start.rules_in_force()
        dealt = "What the player to move can't see is dealt again at random for each game."
        return [
            tag("div", "row", tag.b(game.spec.title), place, players),
            self._start.is_position and tag("p", "soft", f"{self._start.words}. {dealt}"),
            self._no_position and tag("p", "soft", self._no_position),
            in_force and tag("p", "soft", "In force already: ", " ".join(in_force)),
        ]

    def _question_section(self) -> Content:
        asked = self._question()
        chosen = self._chosen()
        radios = [
            tag(
                "label",
                classes(current=question is asked),
                tag.input(type="radio", name="question", value=key, checked=question is asked, data_slide="edit"),
                question.label(self._start),
            )
            for key, question in self._offered().items()
        ]
        dropdowns = [
            tag.label(f"{it.label} ", select(f"question {key}", it.options, chosen[key], it.label, "edit"))
            for key, it in asked.dropdowns(self._start).items()
        ]
        games = tag.input(
            type="text",
            inputmode="numeric",
            name="question games",
            value=self._fields.get("question games", ""),
            placeholder=str(asked.suggested_games(self._start, chosen)),
            data_slide="edit",
        )
        # The browser keeps its own note of the ticked radio, so another list of questions is drawn afresh.
        listed = tag(
            "div",
            "questions",
            radios,
            role="radiogroup",
            aria_label="The question",
            data_key=str(list(self._offered())),
        )
        return [
            listed,
            tag("p", "soft", asked.about_the_change, data_key="change is"),
            tag("div", "row", dropdowns, hidden=not dropdowns, data_key="settings"),
            tag("div", "row run", submit("Run"), tag.label("Games to play ", games), data_key="run"),
        ]


def _usual_players(name: str) -> int:
    seats = registry.spec(name).rules.seats
    return min(seats, key=lambda players: abs(players - USUAL_PLAYERS))
