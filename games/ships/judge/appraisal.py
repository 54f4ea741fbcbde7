"""What each move is worth, in VP. A move that begins something is worth the best way to finish it."""

from math import sqrt

from games.core.move import Move
from games.ships import berths, cards, income, paying, placing, retrieving
from games.ships.judge.voyages import HOPELESS, Voyages
from games.ships.judge.worth import Worth
from games.ships.pieces import GOODS, LAST_AGE, MERCHANT, Card, Ship
from games.ships.state import Action

USES = {"place": 0.6, "upgrade": 0.6, "card": 0.3, MERCHANT: 0.8, "warship": 0.45}
"""How often in a turn an action is paid for, or a kind of ship placed. Others are rare."""
RARE = 0.15


class Appraisal:
    def __init__(self, worth: Worth) -> None:
        self.worth, self.voyages = worth, Voyages(worth)
        self.state, self.player, self.habits = worth.state, worth.player, worth.habits
        self._actions: dict[str, float] = {}
        self._cards: dict[str, float] = {}

    def of(self, move: Move) -> float:
        """Comparable with the other moves of the same step. Stopping is worth 0."""
        if not move.args:
            return 0.0
        if action := self.state.action:
            return self._choice(action, move)
        if move.verb == "play":
            return self._playing(self.state.numbers.cards[move.args[0]])
        name, cube = move.verb, move.args[1]
        if name == "card":
            taken = max([self._taking(card, cube) for card in cards.affordable(self.state, cube)])
            return taken - self._cube(cube)
        gain = self._retrieving(cube) if name == "retrieve" else self._action(name)
        return gain - self._cube(cube) - self.worth.price(paying.action_price(self.state, name, cube))

    def _cube(self, cube: str) -> float:
        if cube == "cube":
            return self.habits.wear * self.worth.fade
        if cube == "free":
            return self.worth.free_cube / sqrt(max(1, self.player.free - 1))
        crowded = self.player.stored >= self.player.warehouse
        return self.worth.good("oil", 1) - crowded * self.habits.room * self.worth.fade

    def _action(self, name: str) -> float:
        if name not in self._actions:
            self._actions[name] = self._appraise(name)
        return self._actions[name]

    def _appraise(self, name: str) -> float:
        worth, voyages, numbers = self.worth, self.voyages, self.state.numbers
        if name == "place":
            return voyages.new_ship()
        if name == "upgrade":
            return voyages.best_upgrade()
        if name == "remove":
            return max([self._removing(ship) for ship in self.player.ships], default=0.0)
        if name == "gold":
            return worth.gold(numbers.gold_action)
        if name == "navigation":
            urge = worth.impatience * numbers.navigation_action * worth.lacks_navigation()
            return worth.navigation(numbers.navigation_action) + urge + voyages.is_stuck() * self.habits.stuck
        return self._sale(None)

    def _removing(self, ship: Ship) -> float:
        """A ship is also a chance to upgrade. But if the game drags on, its counter is wanted for the last age."""
        wanted = ship.age < self.state.age == LAST_AGE and not berths.has_counter(self.state, LAST_AGE)
        return self.voyages.burden(ship.age) - 2 / len(self.player.ships) + wanted * self.worth.impatience

    # Selling

    def _margin(self, good: str, nth: int, stored: int, card: Card | None) -> float:
        """What is gained by selling one good instead of keeping it."""
        worth = self.worth
        room = (stored >= self.player.warehouse - 1) * self.habits.room * worth.fade
        extra = card.each.vp + card.each.gold * worth.point if card else 0.0
        return self.state.numbers.prices[good] * worth.point + extra + room - worth.good(good, nth)

    def _sale(self, card: Card | None) -> float:
        """The dearest goods go first, for as long as selling is no worse than keeping."""
        prices, stored, total = self.state.numbers.prices, self.player.stored, 0.0
        sold: tuple[str, ...] = ()
        for good in sorted(GOODS, key=prices.__getitem__, reverse=True):
            for nth in range(self.player.goods[good], 0, -1):
                if (margin := self._margin(good, nth, stored, card)) >= 0:
                    total, stored, sold = total + margin, stored - 1, (*sold, good)
        gold = income.proceeds(self.state.numbers, sold, card).gold
        return total + self.worth.gold(gold) - gold * self.worth.point

    # Retrieving

    def _from_boxes(self, paying_cube: int) -> float:
        player, worth = self.player, self.worth
        back = player.spent_cubes + paying_cube
        return worth.stock(back) + player.spent_industry * worth.fade + self._restocking(back)

    def _from_area(self, area: int) -> float:
        count = len(retrieving.cubes_in(self.player, area))
        unscored = (area == self.state.area) * (area + 1) * count
        return self.worth.cubes(count) + self.worth.stock(count) / 2 - unscored + self._restocking(count)

    def _restocking(self, count: int) -> float:
        """In the last turn, cubes are only of use for a merchant ship straight away."""
        acts_left = self.state.ready + self.player.free - (self.state.action is None)
        return (
            (1 - min(1.0, self.worth.rounds))
            * self.habits.action
            * (count > 0 and acts_left > 0 and not self.player.cubes)
        )

    def _retrieving(self, cube: str) -> float:
        from_boxes = self._from_boxes(cube == "cube")
        if self.player.cubes and self.state.ready > (cube == "cube"):
            from_boxes /= 2  # it brings more as the last action of the turn
        if "recall" not in self._actions:
            self._actions["recall"] = max(map(self._from_area, {at.area for at in self.player.trades}), default=0.0)
        return max(from_boxes, self._actions["recall"])

    # Cards

    def _taking(self, card: Card, cube: str) -> float:
        if card.id not in self._cards:
            self._cards[card.id] = self._card(card) * self.worth.style.cards
        return self._cards[card.id] - self.worth.price(paying.action_price(self.state, "card", cube) + card.price)

    def _ages_in_era(self) -> int:
        """Those still to be opened before this era's cards go, counting the one that ends it."""
        era, age = self.state.era, self.state.age
        return min(self.state.numbers.era[age:].count(era), LAST_AGE - age)

    def _card(self, card: Card) -> float:
        if not (card.keep or card.lasting):
            return self._effect(card)
        worth, openings = self.worth, self._ages_in_era()
        last_era = self.state.era == self.state.numbers.era[LAST_AGE]
        turns = worth.rounds if last_era else min(worth.rounds, (openings - 0.5) * self.habits.pace)
        if card.keep:
            later = self.habits.action * (0.5 if card.kind in ("remove", "retrieve") else 1) * min(1.0, turns / 2)
            return max(self._effect(card), later)
        if card.kind == "shield":
            ships = max(len(self.player.ships), 3)
            return openings * ships * sum(self.state.numbers.obsolete) * self.habits.later_loss / 3
        if card.kind == "discount":
            saved = min(card.gold, max(self.state.numbers.price[card.action].values()))
            return turns * USES.get(card.action, RARE) * saved * (worth.point + worth.coin)
        liking = worth.style.warships if card.role == "warship" else 1.0
        return turns * USES.get(card.role, 1.0) * liking * worth.gain(card.gain) * 0.8

    def _effect(self, card: Card) -> float:
        """Of a card that acts now."""
        worth, kind = self.worth, card.kind
        if kind in ("gain", "count"):
            return worth.gain(cards.gain_of(self.player, card))
        if kind == "goods":
            return max([worth.goods(good, min(card.number, self.state.pool(good))) for good in GOODS])
        if kind == "sell":
            return self._sale(card)
        if kind == "retrieve":
            return self._retrieving("free")
        if kind == "remove":
            by_age: dict[int, float] = {}
            for ship in self.player.ships:
                by_age[ship.age] = by_age.get(ship.age, 0.0) + self._removing(ship)
            return max([0.0, *by_age.values()])
        return max(0.0, self.voyages.new_ship(card) if kind == "place" else self._action("upgrade"))

    def _playing(self, card: Card) -> float:
        """A kept card waits for a good moment, unless its era may be over by the next turn."""
        patience = 0.01 if self._ages_in_era() <= 1 else self.habits.action / 2
        return self._effect(card) - patience

    # The steps of an action

    def _choice(self, action: Action, move: Move) -> float:
        worth, voyages, state, player = self.worth, self.voyages, self.state, self.player
        step, first = action.step, move.args[0]
        if step == "berth":
            return voyages.berth(first, (move.verb,), action.ship, action.card)
        if step == "space":
            assert action.berth
            return voyages.arrival(action.berth.age, state.numbers.space_of[move])
        if step == "upgrade":
            return voyages.upgrade(Ship(*move.args))
        if step == "card":
            return self._taking(state.numbers.cards[first], action.cube)
        if step == "retrieve":
            return self._from_boxes(0) if first == "boxes" else self._from_area(move.args[1])
        if step == "recall":
            return (1.0 if first == "all" else 0.5) if action.area < state.area else -1.0 - (first == "all")
        if step == "sell":
            if first == "all":
                return HOPELESS
            margin = self._margin(first, player.goods[first], player.stored, action.card)
            return state.numbers.prices[first] + 1.0 if margin >= 0 else margin
        if step == "remove":
            return self._removing(Ship(*move.args))
        if step == "disc":
            return worth.space(first)
        if step == "price":
            return -worth.price(paying.gold_owed(state, action), wine=first)
        if step == "fare":
            metal: int = first
            return metal * self.habits.room - worth.fare(placing.fare(state, *placing.chosen(action)), metal)
        if step == "industry":
            assert action.space
            return worth.goods(action.space.box, 1) - 0.4 * worth.fade if first == "yes" else 0.0
        if step == "round":
            return worth.odd_gold() if first == "up" else 0.0
        if step == "goods":
            return worth.goods(first, 1)
        return -worth.good(first, player.goods[first])
