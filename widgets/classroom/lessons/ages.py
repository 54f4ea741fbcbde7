"""The debrief of the lesson on adopting a technology."""

from collections import defaultdict
from statistics import fmean

from games.lessons.ages import FOLLOW, PIONEER, WAIT, AgesLesson
from games.ships import ages
from widgets.classroom.lessons.debrief import Debrief, Turn, lead
from widgets.classroom.lessons.findings import Finding, Points, averaged, dots, lines, signed

RASH = 4
"""To pioneer while so many ships lag is to be early."""


def _rules(turn: Turn) -> AgesLesson:
    assert isinstance(turn.game.rules, AgesLesson)
    return turn.game.rules


def _is_slow(turn: Turn) -> bool:
    """Waiting, although a new ship was within reach and would have paid for itself twice by the end."""
    rules, state = _rules(turn), turn.state
    behind = state.real.age - rules.oldest(state.real.players[turn.seat])
    pays = rules.earns * behind * rules.rounds_left(state) >= 2 * rules.price
    return turn.move == WAIT and pays and rules.refuse(state, FOLLOW) is None


def _is_rash(turn: Turn) -> bool:
    return turn.move == PIONEER and ages.cost(turn.state.real, turn.state.real.age + 1) >= RASH


class AgesDebrief(Debrief):
    name = "ages"
    sample_bots = ("greedy", "greedy:early", "greedy", "greedy", "greedy:late", "greedy", "greedy")

    def timing(self) -> Finding:
        """How the early, the timely and the late did against the others at their tables."""
        players: dict[tuple[int, int], list[Turn]] = defaultdict(list)
        for turn in self.turns:
            players[turn.table, turn.seat].append(turn)
        groups: dict[str, dict[str, list[tuple[float, float]]]] = {
            group: {"early": [], "in between": [], "late": []} for group in self.by_rules()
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
            said.append(f"Under “{group}”, points ahead of the others at the table: {told}.")
        said.append(
            f"An early move pioneers while {RASH} or more ships lag. A late one waits, though following would pay for "
            "itself twice. Players are named for two more of one kind than of the other. Bots' seats are counted."
        )
        axes = "← early moves · late moves →", "points ahead of the table"
        return self.finding(said, rows, lambda: {group: dots(kinds, *axes) for group, kinds in groups.items()})

    def spread(self) -> Finding:
        """How quickly a new kind of ship takes over once it exists."""
        opened: dict[tuple[int, int], int] = {}
        shares: list[tuple[float, float]] = []
        for turn in self.turns:
            real, rules = turn.state.real, _rules(turn)
            fleet = [ship.age for player in real.players for ship in player.ships]
            for (table, age), since in opened.items():
                if table == turn.table and (turns := turn.state.turn - since) <= 4 * rules.players:
                    shares.append((turns, 100 * sum(its >= age for its in fleet) / (rules.fleet * rules.players)))
            if turn.move == PIONEER:
                opened[turn.table, real.age + 1] = turn.state.turn
        if not shares:
            return self.finding(["No new age has had time to spread."], [], dict)
        curve: Points = [(0, 0), *averaged(shares)]
        half = next((turns for turns, share in curve if share >= 50), None)
        said = [
            f"It took {half} turns until half the ships at a table were of a new age, or newer."
            if half
            else "New ages did not reach half the ships at a table within four rounds.",
            f"That is the average over {len(opened)} new ages.",
        ]
        plot = {"ships": [curve]}, "turns since the age was pioneered", "% of ships"
        return self.finding(said, [], lambda: {"A new age spreads": lines(*plot)})

    def progress(self) -> Finding:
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
            "Research and prizes are for a whole table, and the score for one player.",
        ]
        courses = self.courses("age")
        return self.finding(said, rows, lambda: {"The newest age in each game": lines(courses, "round", "age")})
