"""The edition, checked once and laid out for the rules to read quickly."""

from games.core.edition import Edition
from games.inputs.validation import Field
from games.ships.edition_tables import MOST, MapReader, read_cards
from games.ships.pieces import ACTIONS, AGES, ERAS, GOODS, LAST_AREA, Age, Gain

MOST_PIECES = 60


class Numbers:
    def __init__(self, edition: Edition, players: int) -> None:
        self._edition = edition
        self.players = players
        self._read_stores()
        self._read_setup()
        self._read_actions()
        self._read_ages()
        self._read_map()
        self._read_cards()

    def _read_cards(self) -> None:
        edition = self._edition
        self.cards = read_cards(edition.field("cards") if "cards" in edition else Field({}, "cards"))
        for id, card in self.cards.items():
            if id in self.locations and card.name != (place := self.locations[id].name):
                edition.field(f"cards.{id}").fail(f"that is also the id of the location {place}. Give one another id.")
        # In the order of their ids, so that a seed deals the same cards however a file is laid out.
        self.decks = {era: tuple(sorted(id for id, card in self.cards.items() if card.deck == era)) for era in ERAS}
        self.display = self._whole("card.display")

    def __deepcopy__(self, memo: object) -> "Numbers":
        return self

    def _whole(self, key: str, low: int = 0, high: int = MOST, because: str = "") -> int:
        field = self._edition.field(key)
        number = field.whole(-(10**9)) if because else field.whole(low, high)
        if not low <= number <= high:
            field.fail(f"{number} can't be used, since {because}. It must be from {low} to {high}.")
        return number

    def _read_stores(self) -> None:
        whole = self._whole
        self.size = {store: whole(f"store.{store}", 1, MOST_PIECES) for store in ("warehouse", "bank")}
        self.open = {
            store: whole(f"store.{store}_open", 1, size, f"the {store} has {size} spaces and needs an open one")
            for store, size in self.size.items()
        }
        self.gold_per_vp = whole("store.gold_per_vp", 1)
        self.pool = {item: whole(f"pool.{item}", 0, MOST_PIECES) for item in ("industry", *GOODS)}
        self.prices = {good: whole(f"prices.{good}") for good in GOODS}

    def _read_setup(self) -> None:
        whole = self._whole
        bank = self.open["bank"]
        self.start_vp = whole("setup.vp")
        self.start_gold = whole("setup.gold", 0, bank, f"the bank starts with {bank} open spaces")
        self.ships = whole("setup.ships", 1, MOST_PIECES, "every era needs ships")
        self.cubes = whole("setup.cubes", 1, MOST_PIECES, "merchant ships need cubes")
        self.start_stock = whole("setup.stock", 1, self.cubes, f"the stock starts with some of the {self.cubes} cubes")
        self.start_free = whole("setup.free", 0, MOST_PIECES)
        food = self._edition.field("setup.food")
        self.start_food = [seat.whole(0, self.open["warehouse"]) for seat in food.items(self.players)][: self.players]
        if sum(self.start_food) > self.pool["food"]:
            food.fail(
                f"that makes {sum(self.start_food)} food, and pool.food is {self.pool['food']}.", related=["pool.food"]
            )
        self.ready_cubes = whole("turn.cubes", 0, MOST_PIECES)
        self.ready_free = {era: whole(f"turn.free.{era}", 0, MOST_PIECES) for era in ERAS}
        fleets = self.ships * self.players
        self.end_ships = whole("end.ships", 1, fleets, f"the players have {fleets} ships for the last age")
        self.end_rounds = whole("end.rounds", 1, 2000)

    def _read_actions(self) -> None:
        whole = self._whole
        field = self._edition.field
        self.price: dict[str, dict[str, int]] = {}
        for action in ACTIONS:
            free = whole(f"actions.{action}.free")
            self.price[action] = {"cube": whole(f"actions.{action}.cube"), "free": free, "oil": free}
        price = self.price
        bank = self.open["bank"]
        least = {action: min(by.values()) if self.ready_cubes else by["free"] for action, by in price.items()}
        only_free = "" if self.ready_cubes else " With turn.cubes at 0, only the price with a free cube counts."
        if least["gold"] > 0:
            stuck = "one of its prices must be 0, or a player with no gold could never get any."
            field("actions.gold").fail(stuck + only_free)
        if price["retrieve"]["free"] > (0 if price["gold"]["free"] else bank):
            field("actions.retrieve.free").fail("a player with no cubes and no gold could never pay that to go on.")
        if least["place"] > bank:
            stuck = f"nobody could place a ship, since the bank starts with {bank} open spaces."
            field("actions.place").fail(stuck + only_free)
        if least["navigation"] > self.size["bank"]:
            stuck = f"nobody could pay that, since the bank has {self.size['bank']} spaces."
            field("actions.navigation").fail(stuck + only_free)
        self.gold_action = whole("yields.gold_action", 1, MOST, "a player with no gold must be able to get some")
        self.navigation_action = whole("yields.navigation_action", 1, MOST, "new ages need navigation")
        self.metal_vp = whole("yields.metal_vp")
        self.warship_food = whole("yields.warship_food")

    def _read_ages(self) -> None:
        field = self._edition.field
        self.ages: dict[int, Age] = {}
        for number in AGES:
            key = f"ages.{number}"
            era = field(f"{key}.era").one_of(ERAS, "era")
            place = ERAS.index(self.ages[number - 1].era) if number > 1 else -1
            allowed = ERAS[max(place, 0) : place + 2]
            if era not in allowed:
                field(f"{key}.era").fail(f"the eras follow in order, so it must be {' or '.join(allowed)}.")
            names = (field(f"{key}.{role}").text(60) for role in ("merchant", "warship"))
            cost, vp = self._whole(f"{key}.navigation"), self._whole(f"{key}.vp")
            self.ages[number] = Age(number, era, next(names), next(names), cost, vp)
        self.era = (ERAS[0], *(age.era for age in self.ages.values()))
        """By age. Before the first ship, in "age 0", it is the first era."""
        self.obsolete = tuple(loss.whole(0, MOST) for loss in field("age.obsolete").items(2, len(AGES) + 1))
        if self.obsolete[0]:
            field("age.obsolete").fail("it must start with 0, which is for the ship that opens the age.")
        surcharge = self._surcharge("age")
        self.age_costs = {n: age.navigation + (surcharge if n > 1 else 0) for n, age in self.ages.items()}
        """Before the discount. Nobody starts with navigation, so age 1 has no surcharge."""

    def _surcharge(self, kind: str) -> int:
        return {seats: self._whole(f"surcharge.{kind}.{seats}") for seats in (2, 3, 4)}[self.players]

    def _read_map(self) -> None:
        whole = self._whole
        self.box_goods = {good: whole(f"yields.box.{good}", 0, MOST_PIECES) for good in GOODS}
        self.box_gains = {
            "gold": Gain(gold=whole("yields.box.gold")),
            "spice": Gain(vp=whole("yields.spice.vp"), gold=whole("yields.spice.gold")),
        }
        reader = MapReader(self._edition, self.box_goods, self.box_gains)
        self.areas = reader.areas
        self.locations = reader.locations
        self.spaces = tuple(reader.spaces)
        self.world = reader.world
        """Where the cubes of area 7 gather, whichever good they took."""
        self.last_location = self.areas[LAST_AREA].locations[0].id
        self.space_of = {space.move: space for space in self.spaces if space is not self.world}
        """By the move that fills it."""
        self.area_surcharge = self._surcharge("area")
        self.all_discs_count = self._edition.field("area.discount").one_of(("own", "all"), "discount") == "all"
