"""Which house rules of Navegador can have no effect, and why."""

from itertools import pairwise
from typing import Any

from games.core.unused_numbers import Misread, Usage
from games.navegador.numbers import GALLERIES, Numbers
from games.navegador.pieces import FIELDS, OVERSEAS
from games.navegador.rules import Navegador


class NavegadorUsage(Usage):
    rules: Navegador
    set_up_only = ("setup.*", "regions.*.tokens")

    def why_unused(self, key: str, usual: Any) -> str | None:
        rules = self.rules
        numbers = rules.numbers
        value = rules.edition[key]
        match key.split("."):
            case ["gallery", size] if size != (ours := GALLERIES[rules.players - 2]):
                return f"It is for {size} players, and this game has {ours}. Change gallery.{ours}."
            case ["gallery", _] | ["sheet", _, "gain" | "bonus"] if not numbers.most_privileges:
                return "Nobody can have a privilege. Raise privilege.limit, or leave this number out."
            case ["sheet", _, "bonus"] if value[: numbers.most_privileges] == usual[: numbers.most_privileges]:
                return f"Only the first {numbers.most_privileges} bonuses can be earned. Raise privilege.limit too."
            case ["rondel", "toll"] if numbers.free_fields == len(FIELDS):
                return "Every field is free. Lower rondel.free, or leave this number out."
            case ["rondel", "free"] if not numbers.toll:
                return "With rondel.toll at 0, every field is free. Leave one of the two out."
            case ["tokens", _] if sorted(value) == sorted(usual):
                return "These are the usual tokens, and they are shuffled. Change a price."
            case ["buildings", building, number]:
                return _about_building(numbers, building, number, usual)
            case ["regions", region, "borders"] if _same_neighbours(rules, region, usual):
                return "The region has these neighbours already. A border works both ways, whichever region lists it."
            case ["explore", number]:
                return _about_exploring(rules, number, usual)
        return None

    def misread(self, key: str, usual: Any) -> Misread | None:
        edition = self.rules.edition
        value = self.rules.edition[key]
        match key.split("."):
            case ["buildings", building, "prices"]:
                row = edition[f"buildings.{building}"]
                most = max(len(usual), row["for_sale"] - row["less_per_player"] * self.rules.seats[0])
                return _misread_prices(value, most, building)
            case ["sheet", _, "bonus"] if len(value) > (most := max(len(usual), edition["privilege.limit"])):
                problem = f"it has {len(value)} bonuses, and {most} at most can be earned. Raise privilege.limit too."
                return Misread(problem, value[:most])
        return None


def _misread_prices(prices: list[int], most: int, building: str) -> Misread | None:
    as_read = sorted(prices)[:most]
    for earlier, later in pairwise(prices):
        if later < earlier:
            order = f"{later} comes after {earlier}, but buildings sell cheapest first."
            return Misread(
                f"{order} List the prices in rising order, and write 1000 without a comma or space.", as_read
            )
    if len(prices) > most:
        problem = f"it has {len(prices)} prices, and {most} at most are used. Raise buildings.{building}.for_sale too."
        return Misread(problem, as_read)
    return None


def _about_building(numbers: Numbers, building: str, number: str, usual: Any) -> str | None:
    prices = list(numbers.chart[building].prices)
    if number in ("prices", "workers") and not prices:
        return f"None is for sale with {numbers.players} players. Raise buildings.{building}.for_sale."
    if number == "prices" and prices == sorted(usual)[: len(prices)]:
        return (
            f"With {numbers.players} players the {len(prices)} cheapest are for sale, and their prices are the usual "
            f"ones. Change one of those, or raise buildings.{building}.for_sale."
        )
    return None


def _same_neighbours(rules: Navegador, region: str, usual: list[str]) -> bool:
    listed_by = {other for other in OVERSEAS if region in _regions(rules, f"regions.{other}.borders")}
    return rules.numbers.neighbours[region] == listed_by | set(usual)


def _regions(rules: Navegador, key: str) -> set[str]:
    return {item.one_of(rules.numbers.neighbours, "region") for item in rules.edition.field(key).items()}


def _about_exploring(rules: Navegador, number: str, usual: Any) -> str | None:
    dangerous = {region for region in OVERSEAS if rules.numbers.fleet[region].dangerous}
    if number in ("danger_fleet", "danger_lost"):
        return None if dangerous else "No region is dangerous. Name one in explore.dangerous."
    if number in ("fleet", "lost"):
        all_dangerous = len(dangerous) == len(OVERSEAS)
        return f"Every region is dangerous. Change explore.danger_{number}." if all_dangerous else None
    terms: dict[str, Any] = {name: _regions(rules, f"explore.{name}") for name in ("dangerous", "dangerous_with_few")}
    terms |= {"few_players": rules.edition["explore.few_players"], number: usual}
    with_few = terms["dangerous_with_few"] if rules.players <= terms["few_players"] else ()
    if dangerous == {*terms["dangerous"], *with_few}:
        return (
            f"With {rules.players} players, the same regions are dangerous with it and without it. "
            "Name a region in explore.dangerous to make it dangerous for any number of players."
        )
    return None
