"""What a class can play: the whole games, and the minigames that fit into a class lesson."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import games
from games import Game, GameError, bots, plugins
from games.core import registry, scope
from games.core.house_rules import Stored
from games.core.variant import OneVariant, stored_as, text_of
from games.errors import unknown
from widgets.boards.board import board_for
from widgets.form_values import format_value

__all__ = ["Comparison", "Scenario", "register"]

USUAL_SEATS = 4
MOST_PLOTS = 9


@dataclass(frozen=True)
class Comparison:
    """A change of rules that half the tables play, on top of the scenario's own rules."""

    title: str
    house_rules: Mapping[str, Any] = field(default_factory=dict)
    variants: Sequence[OneVariant] = ()
    briefing: str = ""
    """What the students at those tables are told as well. The sentence of a rule given as data is added for them."""


def comparison_at(table: int, comparison: Comparison | None) -> Comparison | None:
    """The changed rules if this table plays them, as those with even numbers do, and otherwise None."""
    return None if table % 2 else comparison


def extra_rules(game: Game) -> list[str]:
    """The sentence of each rule in force that was given as data."""
    return [text_of(variant) for variant in game.rules.variants if not isinstance(stored_as(variant), str)]


def changed_number(game: Game, key: str) -> str:
    """A house rule as a class is told it: "Cash at the start: 500"."""
    return f"{board_for(game).name_number(key)}: {format_value(game.edition[key], game.rules.names)}"


def rules_label(comparison: Comparison | None) -> str:
    return comparison.title if comparison else "Usual rules"


@dataclass(frozen=True)
class Scenario:
    """A game as a class plays it: with a briefing, a size of table, and the charts to show."""

    id: str
    title: str
    game: str
    summary: str
    """One line, for the desk."""
    briefing: str
    """Plain text to read in three minutes. A blank line parts paragraphs, and those that begin with "- " are a list."""
    seats: range
    """The sizes that a table may have."""
    options: Callable[[int, int], Mapping[str, Any]] = lambda seats, seed: {}
    """From a table's size and seed, what else `games.new` is given: position, house rules, edition, variants."""
    parts: Sequence[str] | None = None
    """Of the board; all of it by default."""
    comparison: Comparison | None = None
    charts: Sequence[str] = ("scores",)
    """What the desk plots: "prices", "scores", or names from the rules' `series`."""
    bot: str | Callable[[], bots.Decider] = "greedy"
    """Who takes an empty seat: a bot's name, or a function or class that makes one."""
    minutes: int | None = None
    """How long it takes to play, if it fits a lesson."""
    same_luck: bool = True
    """Whether all tables get one seed, so that they compare well. One table can then tell the others what it finds."""
    briefing_for: Callable[[Game], str] | None = None
    """The briefing with one game's numbers, if it has any. A house rule may have changed them."""

    def briefing_at(self, game: Game) -> str:
        return self.briefing_for(game) if self.briefing_for else self.briefing

    @property
    def usual_seats(self) -> int:
        return min(self.seats, key=lambda seats: abs(seats - USUAL_SEATS))

    def seed_at(self, table: int, seed: int) -> int:
        return seed if self.same_luck else seed + table

    def new(self, players: int | Sequence[str], seed: int, comparison: Comparison | None = None) -> Game:
        """One table's game."""
        seats = players if isinstance(players, int) else len(players)
        if seats not in self.seats:
            raise GameError(f"A table of “{self.title}” has {self.seats[0]} to {self.seats[-1]} seats, not {seats}.")
        options = dict(self.options(seats, seed))
        if comparison:
            merged = {**options.get("house_rules", {}), **comparison.house_rules}
            options["house_rules"] = Stored(merged) if isinstance(comparison.house_rules, Stored) else merged
            options["variants"] = [*options.get("variants", ()), *comparison.variants]
        return games.new(self.game, players, seed, **options)

    def new_bot(self, seed: int) -> bots.Bot:
        return bots.new(self.bot if isinstance(self.bot, str) else self.bot(), seed)


_registered: dict[str, Scenario] = {}


def register(added: Scenario) -> Scenario:
    """Add a scenario, or replace one of the same id. A notebook that is served to a student can't change the desk's."""
    if scope.current() is None:
        _registered[added.id] = added
    return added


def scenarios() -> dict[str, Scenario]:
    """Every scenario by its id: those that are registered, and then each whole game under its own name."""
    for spec in registry.specs():
        if spec.scenarios:
            plugins.import_extra(spec.scenarios, f"the scenarios of {spec.title}")
    return _registered | {name: _whole_game(name) for name in games.names() if name not in _registered}


def scenario(name: str) -> Scenario:
    known = scenarios()
    if name not in known:
        raise GameError(unknown("scenario", name, known))
    return known[name]


def stored_scenario(name: str) -> Scenario:
    """The scenario that a class's file names. The class may have been served with a plug-in that is now missing."""
    try:
        return scenario(name)
    except GameError as error:
        raise GameError(f"{error} {registry.NOT_INSTALLED}") from None


def _charts_of(name: str) -> list[str]:
    """The charts of a whole game that fit on one screen. Each good or other label takes a plot of its own."""
    start = games.new(name, registry.spec(name).rules.seats[-1], seed=0)  # a larger table may have more to plot
    charts = ["scores"]
    room = MOST_PLOTS - 1
    for chart, values in {"prices": start.rules.prices(start.state), **start.rules.series(start.state)}.items():
        plots = len(values) if isinstance(values, Mapping) else 1
        if 0 < plots <= room:
            charts.insert(-1, chart)
            room -= plots
    return charts


def _whole_game(name: str) -> Scenario:
    spec = registry.spec(name)
    briefing = (
        f"This is the whole game of {spec.title}. {spec.credit}\n\n"
        "- On your turn, click anything yellow. Pointing at it shows what it costs and brings.\n\n"
        "- Click anything else to see why it isn't allowed.\n\n"
        "- “Rules” opens the rulebook, and each line of the log links to its rule."
    )
    return Scenario(
        name, spec.title, name, "The whole game.", briefing, spec.rules.seats, charts=_charts_of(name), same_luck=False
    )
