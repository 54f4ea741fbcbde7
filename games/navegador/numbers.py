"""The edition, checked once and laid out for the rules to read quickly."""

from typing import NamedTuple

from games.core.edition import Edition
from games.errors import GameError
from games.navegador.pieces import BUILDINGS, COLUMNS, FIELDS, GOODS, HOME, OVERSEAS, PHASES, REGIONS

MOST_PIECES = 30
DEAREST = 100_000
GALLERIES = ("two", "three", "four", "five")


class PurchaseTerms(NamedTuple):
    """The terms on which workers or ships are bought."""

    price: int
    extra_price: int
    sale: int
    most: int


class Fleet(NamedTuple):
    """What it takes to explore a region."""

    needed: int
    lost: int
    dangerous: bool


class BuildingRow(NamedTuple):
    """A row of the building chart. `prices` has one entry for each building for sale."""

    workers: int
    prices: tuple[int, ...]


class Column(NamedTuple):
    base: int
    gain: int
    bonus: tuple[int, ...]


class Numbers:
    def __init__(self, edition: Edition, players: int) -> None:
        self._edition = edition
        self.players = players
        self._read_rondel()
        self._read_supplies()
        self._read_sea()
        self._read_trade()
        self._read_sheet()

    def _read_rondel(self) -> None:
        listed = self._edition.field("rondel.fields")
        self.fields = tuple(field.one_of(FIELDS, "field") for field in listed.items())
        if sorted(self.fields) != sorted(FIELDS):
            listed.fail(f"it must name each of these once: {', '.join(FIELDS)}.")
        # With no free field, a player without ships could not move at all.
        self.free_fields = self._whole("rondel.free", 1, len(FIELDS))
        self.toll = self._whole("rondel.toll", 0, MOST_PIECES)
        self.distance = {
            start: {end: (to - at - 1) % len(FIELDS) + 1 for to, end in enumerate(self.fields)}
            for at, start in enumerate(self.fields)
        }
        self.tolls: dict[str | None, dict[str, int]] = {None: dict.fromkeys(self.fields, 0)}
        """In ships, by where the stone stands and where it goes. Its first field is free."""
        for start, distances in self.distance.items():
            self.tolls[start] = {end: max(0, steps - self.free_fields) * self.toll for end, steps in distances.items()}

    def _read_supplies(self) -> None:
        self.workers, self.ships = (
            PurchaseTerms(
                price=self._whole(f"{kind}.price"),
                extra_price=self._whole(f"{kind}.extra_price"),
                sale=self._whole(f"{kind}.sale"),
                most=self._whole(f"{kind}.max", 1, MOST_PIECES),
            )
            for kind in ("workers", "ships")
        )
        self.fewest_workers = self._between("workers.min", 0, "workers.max")
        self.start_cash = self._whole("setup.cash")
        self.start_workers = self._between("setup.workers", "workers.min", "workers.max")
        self.start_ships = self._between("setup.ships", 0, "ships.max")
        self.start_shipyards = self._whole("setup.shipyards", 0, MOST_PIECES)
        self.start_churches = self._whole("setup.churches", 0, MOST_PIECES)

    def _read_sea(self) -> None:
        field = self._edition.field
        self.range = self._list("sailing.range", PHASES, PHASES, 1, len(REGIONS))
        self.sail_after_exploring = field("sailing.after_exploring").flag()
        self.neighbours: dict[str, set[str]] = {region: set() for region in REGIONS}
        for region in OVERSEAS:
            for other in self._regions(f"regions.{region}.borders", tuple(r for r in REGIONS if r != region)):
                self.neighbours[region].add(other)
                self.neighbours[other].add(region)
        reached = {HOME}
        for _ in REGIONS:
            reached = reached.union(*(self.neighbours[region] for region in reached))
        for region in REGIONS:
            if region not in reached:
                field(f"regions.{region}.borders").fail(f"no way leads from Portugal to {region}.")
        dangerous = self._regions("explore.dangerous")
        with_few = self._regions("explore.dangerous_with_few")
        if self.players <= self._whole("explore.few_players"):
            dangerous += with_few
        safe = Fleet(
            self._between("explore.fleet", 1, "ships.max"), self._between("explore.lost", 0, "explore.fleet"), False
        )
        risky = Fleet(
            self._between("explore.danger_fleet", 1, "ships.max"),
            self._between("explore.danger_lost", 0, "explore.danger_fleet"),
            True,
        )
        self.fleet = {region: risky if region in dangerous else safe for region in REGIONS}
        openers = field("phase.opened_by").items(PHASES - 1, PHASES - 1)
        self.opens_phase = {region.one_of(OVERSEAS, "region"): phase for phase, region in enumerate(openers, 2)}
        self.last_region = field("end.region").one_of(OVERSEAS, "region")

    def _read_trade(self) -> None:
        field = self._edition.field
        self.good = {region: field(f"regions.{region}.good").one_of(GOODS, "good") for region in OVERSEAS}
        self.regions_of = {good: tuple(region for region in OVERSEAS if self.good[region] == good) for good in GOODS}
        self.stack_size = {region: self._whole(f"regions.{region}.tokens", 0, MOST_PIECES) for region in OVERSEAS}
        self.tokens = {good: tuple(sorted(self._list(f"tokens.{good}", 1, 200))) for good in GOODS}
        for good, tokens in self.tokens.items():
            dealt = sum(self.stack_size[region] for region in self.regions_of[good])
            if dealt > len(tokens):
                field(f"tokens.{good}").fail(f"the regions need {dealt} {good} tokens, and there are {len(tokens)}.")
        self.colony_workers = self._between("colony.workers", 0, "workers.max")
        self.factory_income = self._list("market.factory", 1, MOST_PIECES)
        self.rows = len(self.factory_income)
        self.price = {good: self._list(f"market.{good}", self.rows, self.rows) for good in GOODS}
        self.market_step = self._whole("market.step", 0, MOST_PIECES)
        self.start_row = self._whole("setup.market_row", 1, self.rows)
        self.chart = {building: self._row(f"buildings.{building}") for building in BUILDINGS}

    def _row(self, key: str) -> BuildingRow:
        less = self._whole(f"{key}.less_per_player", 0, MOST_PIECES) * self.players
        for_sale = max(0, self._whole(f"{key}.for_sale", 0, MOST_PIECES) - less)
        prices = sorted(self._list(f"{key}.prices", 0, MOST_PIECES))
        if len(prices) < for_sale:
            raise GameError(
                f"{key}.prices has {len(prices)} prices, but {key}.for_sale puts {for_sale} on sale.",
                f"{key}.prices",
                related=[f"{key}.for_sale"],
            )
        return BuildingRow(self._between(f"{key}.workers", 0, "workers.max"), tuple(prices[:for_sale]))

    def _read_sheet(self) -> None:
        self.most_privileges = self._whole("privilege.limit", 0, MOST_PIECES)
        self.sheet = {
            column: Column(
                self._whole(f"sheet.{column}.base"),
                self._whole(f"sheet.{column}.gain"),
                self._list(f"sheet.{column}.bonus", self.most_privileges, MOST_PIECES),
            )
            for column in COLUMNS
        }
        galleries = [self._list(f"gallery.{count}", PHASES, PHASES, 0, MOST_PIECES) for count in GALLERIES]
        self.gallery = galleries[self.players - 2]
        self.worker_points = self._whole("score.worker")
        self.ship_points = self._whole("score.ship")
        self.cash_per_point = self._whole("score.cash_per_point", 1)

    def _whole(self, key: str, low: int = 0, high: int = DEAREST) -> int:
        return self._edition.field(key).whole(low, high)

    def _between(self, key: str, low: int | str, high: str) -> int:
        """A number that another one limits. The complaint names both, since either may be the one to change."""
        value = self._whole(key, low if isinstance(low, int) else 0)
        if isinstance(low, str) and value < self._edition[low]:
            raise GameError(f"{key} ({value}) can't be less than {low} ({self._edition[low]}).", key, related=[low])
        if value > self._edition[high]:
            raise GameError(f"{key} ({value}) can't be more than {high} ({self._edition[high]}).", key, related=[high])
        return value

    def _list(self, key: str, fewest: int, most: int, low: int = 0, high: int = DEAREST) -> tuple[int, ...]:
        return tuple(item.whole(low, high) for item in self._edition.field(key).items(fewest, most))

    def _regions(self, key: str, options: tuple[str, ...] = OVERSEAS) -> list[str]:
        return [item.one_of(options, "region") for item in self._edition.field(key).items()]
