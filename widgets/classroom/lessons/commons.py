"""The debrief of the lesson on the commons."""

from collections import defaultdict
from statistics import fmean
from typing import Any

from games.core.wording import counted
from games.lessons.commons import SEA
from widgets.classroom.lessons.debrief import Debrief, lead
from widgets.classroom.lessons.findings import Finding, dots, lines, signed


class CommonsDebrief(Debrief):
    name = "commons"
    sample_bots = ("greedy", "greedy:steward", "greedy", "greedy:hog", "greedy", "greedy:steward", "greedy")

    def seas(self) -> Finding:
        """What became of each table's sea."""
        rows: list[list[Any]] = [["Rules", "Seas", "Fished empty", "Fish left", "Average score"]]
        for group, tables in self.by_rules().items():
            left = [game.state.real.seas[SEA] for game in tables.values()]
            score = fmean(fmean(game.scores()) for game in tables.values())
            rows.append([group, len(tables), left.count(0), round(fmean(left)), round(score)])
        said = [
            " ".join(f"Under “{row[0]}”, {row[2]} of {counted(row[1], 'sea')} ended empty." for row in rows[1:]),
            "The fish left and the score are averages.",
        ]
        courses = self.courses("stock")
        return self.finding(said, rows, lambda: {"Fish in each sea": lines(courses, "year", "fish")})

    def dilemma(self) -> Finding:
        """Whether sending more boats paid a player, and whether it paid a table."""
        sent: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        for turn in self.turns:
            sent[turn.table][turn.seat].append(turn.move.args[0])
        players: dict[str, list[tuple[float, float]]] = defaultdict(list)
        tables: dict[str, list[tuple[float, float]]] = defaultdict(list)
        for table, seats in sent.items():
            game, boats = self.results.games[table], {seat: fmean(each) for seat, each in seats.items()}
            usual = fmean(boats.values())
            players[self.groups[table]] += [(own - usual, lead(game, seat)) for seat, own in boats.items()]
            tables[self.groups[table]].append((usual, fmean(game.scores())))
        greedier = [points for seen in players.values() for more, points in seen if more > 0.01]
        ranked = sorted(table for seen in tables.values() for table in seen)
        (fewest, modest), (most, greedy) = ranked[0], ranked[-1]
        gain = fmean(greedier or [0])
        brought = f"{signed(gain)} point{'s' * (abs(round(gain)) != 1)}"
        said = [
            f"Sending more boats than one's table brought {brought} against the others there."
            if greedier
            else "At each table, everybody sent the same number of boats."
        ]
        if most > fewest:
            said[0] += (
                f" The table that sent the most, {most:.1f} each a year, scored {greedy:.0f} a player."
                f" The one that sent the fewest, {fewest:.1f}, scored {modest:.0f}."
            )

        def plots() -> dict[str, Any]:
            return {
                "Each player": dots(players, "boats a year, beyond the table's average", "points ahead of the table"),
                "Each table": dots(tables, "boats a player sent a year", "average score"),
            }

        return self.finding(said, [], plots)
