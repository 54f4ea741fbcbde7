"""The debrief of the lesson on supply and demand."""

from math import ceil
from statistics import fmean
from typing import Any

from games.lessons.market import COLONY, FACTORY, GOOD, PROCESS, SELL, TRADES, owned
from widgets.classroom.lessons.debrief import Debrief, Turn
from widgets.classroom.lessons.findings import Finding, Points, averaged, dots, lines, signed

BAND = 15
"""Prices are taken three steps at a time, as a class makes too few trades at any one."""


def _price(turn: Turn) -> int:
    return turn.game.rules.prices(turn.state)[GOOD]


def _units(turn: Turn) -> int:
    return owned(turn.state.real.players[turn.seat], turn.move)[GOOD]


class MarketDebrief(Debrief):
    name = "market"
    sample_bots = ("greedy", "greedy:seller", "greedy", "greedy:maker", "greedy")

    def curves(self) -> Finding:
        """The supply and demand curves that the players' own choices trace."""
        trades = [turn for turn in self.turns if turn.move in TRADES]
        own = [turn for turn in trades if not turn.by_bot]
        trades, middle = own or trades, _price(trades[0])
        rows: list[list[object]] = [["Price of gold", "Turns", "Sold, %", "Processed, %"]]
        for words, side in ((f"above {middle}", 1), (f"at {middle}", 0), (f"below {middle}", -1)):
            if at := [turn for turn in trades if (_price(turn) > middle) - (_price(turn) < middle) == side]:
                sold = round(100 * fmean(turn.move == SELL for turn in at))
                rows.append([words, len(at), sold, 100 - sold])
        said = [" ".join(f"With the price {row[0]}, {row[2]}% of turns were sales." for row in rows[1:])]
        said.append("The curves show the gold sold and processed in an average turn. They cross where the price rests.")
        said += ["Bots' moves are left out."] * (len(own) > 0 and any(turn.by_bot for turn in self.turns))

        def curve(group: str, trade: str) -> list[Points]:
            at = [turn for turn in trades if self.groups[turn.table] == group]
            seen = [(BAND * round(_price(turn) / BAND), _units(turn) * (turn.move == trade)) for turn in at]
            return [[(units, price) for price, units in averaged(seen)]]

        def plots() -> dict[str, Any]:
            return {
                group: lines({"supply": curve(group, SELL), "demand": curve(group, PROCESS)}, "gold a turn", "price")
                for group in dict.fromkeys(self.groups[turn.table] for turn in trades)
            }

        return self.finding(said, rows, plots)

    def prices(self) -> Finding:
        """What more supply does to the price."""
        courses = self.courses("prices")
        rows: list[list[object]] = [["Rules", "Games", "Average price", "In rounds 1 and 2"]]
        for group, tables in courses.items():
            means = [fmean(price for _, price in points[1:]) for points in tables]
            early = fmean(price for points in tables for rounds, price in points[1:] if rounds <= 2)
            rows.append([group, len(tables), round(fmean(means)), round(early)])
        said = [" ".join(f"Under “{row[0]}”, gold cost {row[3]} at first, and {row[2]} overall." for row in rows[1:])]

        def by_round(points: Points) -> Points:
            return averaged([(ceil(rounds), price) for rounds, price in points])

        def plots() -> dict[str, Any]:
            each = {group: [by_round(points) for points in tables] for group, tables in courses.items()}
            mean = {group: [averaged([it for points in tables for it in points])] for group, tables in each.items()}
            return {
                "In each game": lines(each, "round", "price"),
                "On average": lines(mean, "round", "price"),
            }

        return self.finding(said, rows, plots)

    def investments(self) -> Finding:
        """What each colony or factory brought in after it was bought, less its price."""
        made: dict[str, list[tuple[float, float]]] = {"colonies": [], "factories": []}
        for number, bought in enumerate(self.turns):
            if bought.move in (COLONY, FACTORY):
                rules: Any = bought.game.rules
                use = (bought.table, bought.seat, SELL if bought.move == COLONY else PROCESS)
                later = [turn for turn in self.turns[number:] if (turn.table, turn.seat, turn.move) == use]
                profit = sum(rules.income(turn.state, turn.move) // _units(turn) for turn in later) - rules.cost
                made["colonies" if bought.move == COLONY else "factories"].append((rules.round(bought.state), profit))
        every = [*made["colonies"], *made["factories"]]
        if not every:
            return self.finding(["Nobody bought a colony or a factory."], [], dict)
        rows: list[list[object]] = [["Bought in round", "Purchases", "Average profit"]]
        rows += [[int(at), sum(x == at for x, _ in every), signed(profit)] for at, profit in averaged(every)]
        paid = sum(profit > 0 for _, profit in every)
        said = [
            f"Of {len(every)} colonies and factories bought, {paid} earned more than they cost.",
            "This counts what each earned at the prices of the day, and not what it did to those prices.",
        ]
        return self.finding(said, rows, lambda: {"Each purchase": dots(made, "bought in round", "profit")})
