"""What a ship is worth: its place on the track, a new age, and the best space for its piece."""

from games.ships import ages, areas, berths, cards, outcome, paying
from games.ships.judge.worth import Worth
from games.ships.pieces import LAST_AGE, LAST_AREA, MERCHANT, ROLES, WARSHIP, Card, Ship, Space

HOPELESS = -1000.0


class Voyages:
    def __init__(self, worth: Worth) -> None:
        self.worth, self.state = worth, worth.state
        self._best_spaces: dict[tuple[int, str], float] = {}
        self._pieces: dict[tuple[str, int], float] = {}
        self._landings: dict[tuple[int, str], float] = {}

    def burden(self, age: int) -> float:
        """The VP that a ship there is expected to lose."""
        state, habits, table = self.state, self.worth.habits, self.state.numbers.obsolete
        leading = max(state.age, age)
        ahead = table[min(leading - age + 1, len(table) - 1) :][: LAST_AGE - leading]
        if not ahead:
            return 0.0
        loss = ahead[0] * habits.next_loss + sum(ahead[1:]) * habits.later_loss
        return loss / 3 if state.player.cards and ages.is_shielded(state.player) else loss

    def opening(self, age: int, ship: Ship | None) -> float:
        state, habits = self.state, self.worth.habits
        losses = [loss.vp for loss in outcome.losses(state, age, ship)]
        own = losses.pop(state.seat) * habits.own_loss
        credit = state.numbers.ages[age].vp + habits.pioneer + habits.spite * sum(losses) / len(losses)
        return credit * self.worth.style.ages - own

    def space(self, space: Space) -> float:
        """A piece there, leaving aside what it costs to open the area."""
        worth, player = self.worth, self.state.player
        merchant = space.role == MERCHANT
        points = float(space.area)
        for other in player.cities if merchant else player.trades:
            points += other.location == space.location
        if space.area == LAST_AREA:
            points += worth.habits.company * worth.rounds / (2 if merchant else 1)
        if space.goods:
            points += self._goods(space)
        else:
            points += worth.gain(space.gain)
        liking = worth.style.merchants if merchant else worth.style.warships
        return points * liking + self._piece(space.role, space.cubes)

    def _goods(self, space: Space) -> float:
        if (key := (space.box, space.goods)) not in self._pieces:
            count = min(space.goods + (self.state.player.industry > 0), self.state.pool(space.box))
            self._pieces[key] = self.worth.goods(space.box, count) + (space.box == "food" and count and self._hunger())
        return self._pieces[key]

    def _hunger(self) -> float:
        """Food is worth more when a rich city waits for it, and a cube is left to place the warship this turn."""
        state = self.state
        if state.ready <= (state.action is None) or berths.has_piece(state, WARSHIP, None):
            return 0.0
        return max(0.0, self._best_space(state.area, WARSHIP) - 2 * self.worth.habits.action)

    def _piece(self, role: str, cubes: int) -> float:
        """What goes with any piece of that kind: cubes given up or a disc's open space, and reward cards."""
        if (key := (role, cubes)) not in self._pieces:
            worth, state = self.worth, self.state
            if role == MERCHANT:
                total = worth.cubes(-cubes) - (cubes > 1) * worth.habits.cube * worth.lasting
            else:
                total = max([worth.space(store) for store in berths.stores_with_discs(state)], default=0.0)
                total += worth.habits.navigation * worth.fade * bool(worth.area_cost)
            if state.player.cards:
                total += worth.gain(cards.total(cards.lasting(state.player, "reward", role)))
            self._pieces[key] = total
        return self._pieces[key]

    def arrival(self, age: int, space: Space) -> float:
        """The piece, and the navigation for age and area."""
        return self.space(space) + self._passage(ages.cost(self.state, age), space.area)

    def _passage(self, age_cost: int, area: int) -> float:
        worth = self.worth
        if area == self.state.area:
            return -worth.fare(age_cost)
        return worth.habits.frontier * worth.fade - worth.fare(age_cost + (worth.area_cost or 0))

    def _best_space(self, area: int, role: str) -> float:
        if (key := (area, role)) not in self._best_spaces:
            self._best_spaces[key] = max(map(self.space, berths.vacant(self.state, area, role)), default=HOPELESS)
        return self._best_spaces[key]

    def _landing(self, age_cost: int, role: str) -> float:
        if (key := (age_cost, role)) not in self._landings:
            state = self.state
            spare, best = paying.navigation_at_hand(state.player) - age_cost, HOPELESS
            if spare >= 0:
                best = self._best_space(state.area, role) + self._passage(age_cost, state.area)
                if self.worth.area_cost is not None and self.worth.area_cost <= spare and areas.can_advance(state):
                    best = max(best, self._best_space(state.area + 1, role) + self._passage(age_cost, state.area + 1))
            self._landings[key] = best
        return self._landings[key]

    def _role(self, age: int, role: str, card: Card | None) -> float:
        state, worth = self.state, self.worth
        if not berths.has_piece(state, role, card):
            return HOPELESS
        food = 0 if role == MERCHANT else berths.food_price(state, card)
        eaten = food and food * worth.good("food", state.player.goods["food"]) * worth.habits.eating
        return self._landing((worth.age_cost or 0) if age > state.age else 0, role) - eaten

    def berth(self, age: int, roles: tuple[str, ...], ship: Ship | None, card: Card | None) -> float:
        """A ship entering an age in the best of the roles."""
        total = max([self._role(age, role, card) for role in roles])
        if total < HOPELESS / 2:
            return HOPELESS
        total += (self.burden(ship.age) if ship else 0.0) - self.burden(age)
        return total + self.opening(age, ship) if age > self.state.age else total

    def new_ship(self, card: Card | None = None) -> float:
        reach = [age for age in berths.ages_in_reach(self.state) if berths.has_counter(self.state, age)]
        return max([self.berth(age, berths.roles(card), None, card) for age in reach], default=HOPELESS)

    def upgrade(self, ship: Ship) -> float:
        return self.berth(ship.age + 1, ROLES, ship, None) if ship.age < LAST_AGE else HOPELESS

    def best_upgrade(self) -> float:
        one_of_each_age = {ship.age: ship for ship in self.state.player.ships}
        return max(map(self.upgrade, one_of_each_age.values()), default=HOPELESS)

    def is_stuck(self) -> bool:
        """Whether only a new area has room for the pieces that the player has."""
        state = self.state
        if self.worth.area_cost is None or self.worth.area_cost <= paying.navigation_at_hand(state.player):
            return False
        return not any(berths.has_piece(state, role, None) and berths.vacant(state, state.area, role) for role in ROLES)
