"""Points, and who wins."""

from games.core.rules import ScoreLine
from games.navegador.numbers import Numbers
from games.navegador.pieces import COLUMNS
from games.navegador.state import Player, State


def kings_column(numbers: Numbers, player: Player) -> str | None:
    """Where the King's privilege is worth most, of the columns that have room."""
    with_room = [column for column in COLUMNS if player.privileges[column] < numbers.most_privileges]
    return max(with_room, key=lambda column: numbers.sheet[column].gain * player.count(column), default=None)


def points_each(numbers: Numbers, player: Player, column: str, king: str | None) -> int:
    terms = numbers.sheet[column]
    return terms.base + terms.gain * (player.privileges[column] + (column == king))


def score(numbers: Numbers, player: Player) -> dict[str, int]:
    king = kings_column(numbers, player)
    return {
        "workers": player.workers * numbers.worker_points,
        "ships": player.fleet * numbers.ship_points,
        "cash": player.cash // numbers.cash_per_point,
        **{column: player.count(column) * points_each(numbers, player, column, king) for column in COLUMNS},
    }


def sheet(numbers: Numbers, player: Player) -> list[ScoreLine]:
    king = kings_column(numbers, player)
    sums = {
        "workers": f"{player.workers} × {numbers.worker_points}",
        "ships": f"{player.fleet} × {numbers.ship_points}",
        "cash": f"{player.cash} ÷ {numbers.cash_per_point}",
    }
    for column, terms in numbers.sheet.items():
        parts = [str(terms.base), *[str(terms.gain)] * player.privileges[column]]
        parts += [f"{terms.gain}♛"] if column == king else []
        each = f"({' + '.join(parts)})" if len(parts) > 1 else parts[0]
        sums[column] = f"{player.count(column)} × {each}"
    return [ScoreLine(source, sums[source], points) for source, points in score(numbers, player).items()]


def totals(state: State) -> list[int]:
    return [sum(score(state.numbers, player).values()) for player in state.players]


def winner(state: State, points: list[int]) -> int:
    """A tie goes to the card's holder, or to whoever would get the card first."""
    seats = len(state.players)
    return max(((state.card_holder - passes) % seats for passes in range(seats)), key=points.__getitem__)
