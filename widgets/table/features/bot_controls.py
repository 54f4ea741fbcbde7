"""The user's controls over the bots. The bots themselves are moved by `TableBots`."""

from games.inputs.validation import Field
from widgets.markup import Content
from widgets.surface import Event, button
from widgets.surface.controls import select
from widgets.table.feature import Actions, Feature, Panes
from widgets.table.session import SLOWEST_PACE
from widgets.table.table_bots import TableBots

PACES = {"2": "slow", "0.7": "steady", "0.2": "fast", "0": "at once"}


class Pace(Feature):
    """How many seconds a bot takes over a move."""

    def actions(self) -> Actions:
        return {"pace": self._set_pace}

    def panes(self) -> Panes:
        return {"menu": self._selector}

    def _set_pace(self, event: Event) -> None:
        self.session.bot_loop.pace = Field(event.value, "The pace").number(0, SLOWEST_PACE)

    def _selector(self) -> Content:
        bot_loop = self.session.bot_loop
        if not bot_loop.bots:
            return None
        pace = f"{bot_loop.pace:g}"
        names = {pace: f"{pace} s"} | PACES
        options = {seconds: f"Bots: {names[seconds]}" for seconds in sorted(names, key=float, reverse=True)}
        return select("pace", options, pace, "The bots' pace", do="pace")


class Pausing(Feature):
    """Stopping the bots, and letting them go on."""

    def actions(self) -> Actions:
        return {"pause": self._pause, "resume": self._resume}

    def panes(self) -> Panes:
        return {"menu": self._toggle, "actions": self._resume_button}

    def _pause(self, event: Event) -> None:
        self.session.bot_loop.pause()

    def _resume(self, event: Event) -> None:
        self.table.resume_bots()

    def _toggle(self) -> Content:
        bot_loop = self.session.bot_loop
        if not bot_loop.bots:
            return None
        return button("Resume", "resume", css="toggle") if bot_loop.held else button("Pause", "pause", css="toggle")

    def _resume_button(self) -> Content:
        return _is_bot_waiting(self.session.bot_loop) and button("Resume", "resume", css="main")


class TakingOver(Feature):
    """Ask the class: a person plays one turn in a bot's place. It is not offered if that would show a secret."""

    def actions(self) -> Actions:
        return {"lend": self._take_over}

    def panes(self) -> Panes:
        return {"actions": self._button}

    def _take_over(self, event: Event) -> None:
        if not self.session.keeps_secrets:
            self.session.bot_loop.take_over()

    def _button(self) -> Content:
        if self.session.keeps_secrets or not _is_bot_waiting(self.session.bot_loop):
            return None
        return button("Ask the class", "lend", tip="Ask the class: play this turn in the bot's place")


def _is_bot_waiting(bot_loop: TableBots) -> bool:
    return bot_loop.bot_to_move and bot_loop.held
