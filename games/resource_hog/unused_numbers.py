"""Which house rules of Resource Hog can have no effect, and why."""

from typing import Any

from games.core.unused_numbers import Usage
from games.resource_hog.growth import gain
from games.resource_hog.numbers import Growth, Numbers, with_foundations
from games.resource_hog.rules import ResourceHog

READ_ONLY_BY = {
    "peasants": ("carry.per_peasant", "buildings."),
    "nobles": ("fight.", "game.conquest"),
    "trade": ("carry.gold_per_border", "carry.goods_per_", "market."),
}
"""For each action, how the keys begin that nothing else reads."""


class ResourceHogUsage(Usage):
    rules: ResourceHog
    set_up_only = (
        "start.*",
        "stocks.sea.start",
        "stocks.deposit.*",
        "terrain.*.woodland",
        "terrain.*.fields",
        "terrain.*.goods.*",
    )

    def why_unused(self, key: str, usual: Any) -> str | None:
        rules = self.rules
        numbers = rules.numbers
        players = rules.players
        actions = [token.action for token in numbers.tokens if token.seat == 0]
        for action, keys in READ_ONLY_BY.items():
            if action not in actions and key.startswith(keys):
                return f"Nobody has a {action} token. Add one to tokens.each_player, or leave this number out."
        length = "short" if numbers.short else "standard"
        match key.split("."):
            # One file may give both lengths, and be used for either.
            case ["game", "years", other] if (
                other != length and f"game.years.{length}" not in rules.edition.house_rules
            ):
                return f"This is a {length} game. Set game.length to {other!r} too, or change game.years.{length}."
            case ["score", "sea_fish"] if not numbers.short:
                return "Fish score only in a short game. Set game.length to 'short' too, or leave this number out."
            case ["setup", size, *_] if size != str(players):
                return f"It is for {size} players, and this game has {players}. Change the table setup.{players}."
            case ["tokens", "each_player"] if sorted(actions) == sorted(usual):
                return "These are the usual tokens, and they come up in random order. Add or drop one."
            case ["start", "buildings"] if numbers.start_buildings == with_foundations(set(usual)):
                return "A home starts with these buildings already. Add or drop one."
            case ["work", "fallow_one_in"] if numbers.field_max == numbers.field_max_fallow:
                return "A field holds as much with fallow as without. Change work.field_max_fallow too."
            case ["work", "rich_game"] if numbers.hunt == numbers.hunt_rich:
                return "A hunter gets as much from a rich stock as from any other. Change work.hunt_rich too."
            case ["growth", "cattle"] if _same_gains(numbers.cattle_growth, as_growth(usual)):
                return "Every herd grows by as much as usual. Change the size of a herd, or what it gains."
            case ["areas", id, *term]:
                return _about_area(rules, id, term, usual)
        return _about_stocks(numbers, key, usual)


def _about_area(rules: ResourceHog, id: str, term: list[str], usual: Any) -> str | None:
    sites = rules.numbers.sites
    players = rules.players
    if id not in sites:
        if term == ["terrain"] and usual not in (None, "cape"):
            return None
        return f"A cape is in the game only as somebody's home. Name it in setup.{players}.homes, or leave this out."
    if term == ["borders"] and usual is not None:
        listed_by = {other for other in sites if id in _borders_of(rules, other)}
        if set(sites[id].borders) == listed_by | (set(usual) & set(sites)):
            return f"With {players} players it has these neighbours already. A border works both ways."
    return None


def _borders_of(rules: ResourceHog, id: str) -> list[str]:
    key = f"areas.{id}.borders"
    listed = rules.edition.field(key).items() if key in rules.edition else []
    return [item.one_of(rules.edition["areas"], "area") for item in listed]


def _about_stocks(numbers: Numbers, key: str, usual: Any) -> str | None:
    sites = numbers.sites.values()
    setup = f"setup.{numbers.players}"
    match key.split("."):
        case ["terrain", kind, *_] if all(site.terrain != kind for site in sites):
            return "No area of this game has that terrain. Give it to an area, or leave this number out."
        case ["stocks", "deposit", kind] | ["work", "mine", kind] if all(site.mineral != kind for site in sites):
            return f"The island has no {kind}. Add a deposit to {setup}.deposits, or leave this number out."
        case ["work", "hunt_rich"] if all(site.game < numbers.rich_game for site in sites):
            return f"No area holds {numbers.rich_game} game. Lower work.rich_game, or leave this number out."
        case ["stocks", "sea", _] | ["work", "fish_from_harbour"] | ["score", "sea_fish"] if not numbers.seas:
            return f"The island has no sea. Add one to {setup}.seas, or leave this number out."
        case ["stocks", "sea", "start"]:
            first = _first_stock(numbers, numbers.sea_start)
            if first == _first_stock(numbers, usual):
                return f"Fish grow before anybody acts, so a sea begins play with {first} either way. Start with fewer."
        case ["growth", "wild"]:
            limits = {numbers.sea_max, *(site.game for site in sites), *(site.lake for site in sites)}
            if all(same_regrowth(numbers.wild_growth, as_growth(usual), limit) for limit in limits):
                return "Every stock on this island grows by as much as usual. Change a row that a stock can reach."
    return None


def _first_stock(numbers: Numbers, start: int) -> int:
    return min(numbers.sea_max, start + gain(numbers.wild_growth, start))


def as_growth(rows: list[list[int]]) -> Growth:
    return tuple(sorted(((stock, more) for stock, more in rows), reverse=True))


def same_regrowth(one: Growth, other: Growth, limit: int) -> bool:
    """Whether two tables do the same for every stock that can hold up to `limit`."""
    return all(min(gain(one, stock), limit - stock) == min(gain(other, stock), limit - stock) for stock in range(limit))


def _same_gains(one: Growth, other: Growth) -> bool:
    return all(gain(one, stock) == gain(other, stock) for stock, _ in (*one, *other))
