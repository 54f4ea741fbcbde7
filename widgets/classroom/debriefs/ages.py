"""The debrief of the lesson on adopting a technology."""

from statistics import fmean

from games.minigames.ages import FOLLOW, PIONEER, WAIT, AgesGame
from games.ships import ages
from games.wording import counted
from widgets.classroom.debriefs.answer import DebriefAnswer, signed
from widgets.classroom.debriefs.debrief import LEAD, Debrief, Decision, lead, question
from widgets.classroom.debriefs.plots import Points, averaged, dots, lines

RASH = 4
"""To pioneer while so many ships lag is to be early."""


def _rules(turn: Decision) -> AgesGame:
    assert isinstance(turn.game.rules, AgesGame)
    return turn.game.rules


def _is_slow(turn: Decision) -> bool:
    """Waiting, although a new ship was within reach and would have paid for itself twice by the end."""
    rules = _rules(turn)
    state = turn.state
    behind = state.real.age - rules.oldest(state.real.players[turn.seat])
    pays = rules.earns * behind * rules.rounds_left(state) >= 2 * rules.price
    return turn.move == WAIT and pays and rules.refuse(state, FOLLOW) is None


def _is_rash(turn: Decision) -> bool:
    return turn.move == PIONEER and ages.cost(turn.state.real, turn.state.real.age + 1) >= RASH


class AgesDebrief(Debrief):
    name = "ages"
    sample_bots = ("greedy", "greedy:early", "greedy", "greedy", "greedy:late", "greedy", "greedy")

    @question
    def timing(self) -> DebriefAnswer:
        """How the early, the timely and the late did against the others at their tables."""
        players, who_counts = self.peoples_seats()
        groups: dict[str, dict[str, list[tuple[float, float]]]] = {
            group: {"early": [], "in between": [], "late": []}
            for group in dict.fromkeys(self.groups[table] for table, _ in players)
        }
        for (table, seat), turns in players.items():
            lag = sum(map(_is_slow, turns)) - sum(map(_is_rash, turns))
            kind = "early" if lag < -1 else "late" if lag > 1 else "in between"
            groups[self.groups[table]][kind].append((lag, lead(turns[0].game, seat)))
        rows: list[list[object]] = [["Rules", "Adopters", "Players", "Points ahead"]]
        said = []
        for group, kinds in groups.items():
            leads = {kind: signed(fmean(points for _, points in seen)) for kind, seen in kinds.items() if seen}
            rows += [[group, kind, len(kinds[kind]), points] for kind, points in leads.items()]
            told = ", ".join(f"{kind} {points}" for kind, points in leads.items())
            said.append(f"Under “{group}”, the average points ahead were: {told}.")
        said.append(
            f"An early move pioneers while {RASH} or more ships lag. A late one waits, though following would pay for "
            "itself twice. A player is early or late with at least two more moves of that kind than of the other."
        )
        said += [LEAD, *who_counts]
        axes = "← early moves · late moves →", "points ahead"
        return self.finding(said, rows, lambda: {group: dots(kinds, *axes) for group, kinds in groups.items()})

    @question
    def spread(self) -> DebriefAnswer:
        """How quickly a new kind of ship takes over once it exists."""
        curves = [self._spread_after(number) for number, turn in enumerate(self.turns) if turn.move == PIONEER]
        if not curves:
            return self.finding(["Nobody pioneered a new age."], [], dict)
        took = [half for curve in curves if (half := next((turns for turns, share in curve if share >= 50), None))]
        said = [f"Of {counted(len(curves), 'new age')}, {len(took)} reached half the ships at the table."]
        if took:
            said[0] += f" The turns that this took averaged {fmean(took):.1f}, counting the pioneer's own."
        said += [
            "Ships of a still newer age count too. The chart averages the games that went on for that many turns.",
            *self.bots_included(),
        ]
        shown = 4 * len(self.turns[0].game.players)
        mean = averaged([(0, 0), *(point for curve in curves for point in curve[:shown])])
        plot = {"ships": [mean]}, "turns since the age was pioneered", "% of ships"
        return self.finding(said, [], lambda: {"A new age spreads": lines(*plot)})

    def _spread_after(self, number: int) -> Points:
        """After a pioneer's turn and each later one at that table, the share of ships of that age or newer."""
        pioneer = self.turns[number]
        curve = []
        for turns, turn in enumerate((turn for turn in self.turns[number:] if turn.table == pioneer.table), 1):
            fleet = [ship.age for player in turn.after.real.players for ship in player.ships]
            curve.append((turns, 100 * fmean(age >= pioneer.after.real.age for age in fleet)))
        return curve

    @question
    def progress(self) -> DebriefAnswer:
        """How far the tables got, and who paid for it."""
        rows: list[list[object]] = [["Rules", "Games", "Age reached", "Research paid", "Prizes won", "Average score"]]
        for group, tables in self.by_rules().items():
            sheets = [game.rules.scores(game.state) for game in tables.values()]
            research, prizes = (
                fmean(sum(it[source] for it in sheet) for sheet in sheets) for source in ("research", "ages")
            )
            age = round(fmean(game.state.real.age for game in tables.values()), 1)
            score = fmean(fmean(game.scores()) for game in tables.values())
            rows.append([group, len(tables), age, round(-research), round(prizes), round(score)])
        said = [
            " ".join(f"Under “{row[0]}”, tables reached age {row[2]:g} on average." for row in rows[1:]),
            "Research and prizes are for a whole table, and the score for one player. All are averages.",
            *self.bots_included(),
        ]
        courses = self.courses("age")
        return self.finding(said, rows, lambda: {"The newest age in each game": lines(courses, "round", "age")})
