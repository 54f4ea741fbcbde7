"""Navegador's tables for the player aid."""

from collections.abc import Sequence

from games.navegador.numbers import Numbers
from games.navegador.pieces import BUILDING_NAMES


def tables(numbers: Numbers) -> dict[str, list[Sequence[str | int]]]:
    market: list[Sequence[str | int]] = [["row", *range(1, numbers.rows + 1)]]
    market += [(name, *track) for name, track in (numbers.price | {"factory": numbers.factory_income}).items()]
    buildings: list[Sequence[str | int]] = [["", "workers", "prices"]]
    buildings += [[BUILDING_NAMES[name], row.workers, _spaced(row.prices)] for name, row in numbers.chart.items()]
    sheet: list[Sequence[str | int]] = [["", "points each", "for each privilege", "cash bonus"]]
    sheet += [[name, column.base, f"+{column.gain}", _spaced(column.bonus)] for name, column in numbers.sheet.items()]
    return {"Market": market, f"Buildings, for {numbers.players} players": buildings, "Your sheet": sheet}


def _spaced(numbers: Sequence[int]) -> str:
    return " · ".join(map(str, numbers))
