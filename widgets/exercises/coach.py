"""A guided game. The coach leads through a tour, and explains each rule the first time that it matters."""

import games
from games.inputs.files import PathLike
from games.teaching.tour import Stop
from widgets.exercises.task_table import PACE, TaskTable, other_seats
from widgets.markup import Content, Markup, tag
from widgets.surface import Event, button
from widgets.table.frame import LESSON_PANES


class Coach(TaskTable):
    """`Coach("navegador/first-game")`. The learner may leave the tour at any move, and come back to it."""

    def __init__(self, tour: PathLike) -> None:
        self.tour = games.tour(tour)
        game = self.tour.start()
        seating = other_seats(game, game.to_move or 0, self._next_move)
        super().__init__(game, seating, parts=self.tour.setting.parts, panes=LESSON_PANES, pace=PACE)

    def picture(self) -> Markup:
        return self._captioned("", self.tour.stops[0].say if self.tour.stops else "")

    def __repr__(self) -> str:
        return f"<Coach {self.tour.id}>"

    def _followed(self) -> int:
        """How many of the tour's moves have been played as they stand."""
        pairs = list(zip(self._played(), self.tour.moves, strict=False))
        return next((number for number, (played, wanted) in enumerate(pairs) if played != wanted), len(pairs))

    def _strayed(self) -> bool:
        return self._followed() < min(len(self._played()), len(self.tour.moves))

    def _next_move(self) -> str | None:
        number = len(self._played())
        return self.tour.moves[number] if number < len(self.tour.moves) and not self._strayed() else None

    def _stop(self) -> Stop | None:
        followed = self._followed()
        return next((stop for stop in reversed(self.tour.stops) if stop.after <= followed), None)

    def _changed(self) -> None:
        super()._changed()
        stop, played = self._stop(), len(self._played())
        self._board.point_at(stop.point if stop and stop.after == played else ())
        if (played == len(self.tour.moves) and not self._strayed()) or self.game.over:
            self._keep(self.tour.progress_key)

    def _lead(self) -> Content:
        stop = self._stop()
        if self._strayed():
            words = "You are steering your own course, which is fine. The coach still explains each new rule."
            return tag("div", "tl-remark", tag.p(words), button("Back to the tour", "rejoin", css="main"))
        if stop is None:
            return None
        current = stop.after == len(self._played()) or stop is self.tour.stops[-1]
        count = tag("span", "soft", f"{self.tour.stops.index(stop) + 1} of {len(self.tour.stops)}")
        return tag("div", "tl-remark", tag("p", "" if current else "soft", stop.say), count, aria_live="polite")

    def _coach(self) -> Content:
        """The rules first met since the learner's last move but one, of which the learner's own is told in full."""
        steps, people = self.game.history(), self._people()
        own = [step.number for step in steps if step.seat in people]
        first_met: dict[str, int] = {}
        for step in steps:
            for entry in step.entries:
                first_met.setdefault(entry.rule, step.number)
        fresh = [self.game.rulebook[rule] for rule, number in first_met.items() if own and number >= own[-1]]
        unkept = self._unkept and tag("p", "bad", self._unkept)
        if not fresh:
            return unkept
        links = [[" ", button(rule.title, "rule", rule.id, "link"), "."] for rule in fresh[1:]]
        rule = [tag.b(f"New rule: {fresh[0].title}."), " ", fresh[0].text]
        return [unkept, tag("div", "new-rule", tag.p(rule), links and tag.p("Also new:", links))]

    def _on_rejoin(self, event: Event) -> None:
        self.game.goto(self.game.line()[self._log.since + self._followed()])
        self._bot_loop.resume()
