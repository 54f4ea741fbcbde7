"""What things are worth to the player to move, in VP. All but the points themselves fade as the end comes near."""

from games.ships import ages, areas, stores
from games.ships.judge.styles import Habits, Style
from games.ships.pieces import LAST_AGE, LAST_AREA, Gain
from games.ships.state import State


def share_left(state: State) -> float:
    """The ages are the game's clock, and filling the last takes about as long as any other."""
    if state.last_round:
        return 0.0
    if state.age == LAST_AGE:
        return (1 - state.track[LAST_AGE] / state.numbers.end_ships) / LAST_AGE
    return min(1.0, (LAST_AGE + 1 - state.age - min(state.track[state.age], 6) / 8) / LAST_AGE)


class Worth:
    def __init__(self, state: State, style: Style, habits: Habits) -> None:
        self.state, self.style, self.habits = state, style, habits
        self.player = player = state.player
        self.numbers = numbers = state.numbers
        self.rounds = min(share_left(state) * LAST_AGE * habits.pace, numbers.end_rounds - state.round)
        """The player's turns after this one."""
        self.fade = min(1.0, self.rounds / habits.horizon)
        self.lasting = self.rounds / (LAST_AGE * habits.pace)
        """For what pays all game long."""
        self.point = 1 / numbers.gold_per_vp
        self.coin = self.fade * habits.coin
        self.purse = numbers.price["upgrade"]["free"] + 1
        """The gold that is handy to have."""
        self.in_use = player.cubes + state.ready + player.spent_cubes
        self.free_cube = habits.free_cube * self.fade
        self.impatience = habits.impatience * max(0.0, state.round - habits.pace * (state.age + 1))
        self.age_cost = ages.cost(state, state.age + 1) if state.age < LAST_AGE else None
        self.area_cost = areas.cost(state, state.area + 1) if state.area < LAST_AREA else None

    def gold(self, amount: int) -> float:
        """Gaining it, with what overflows the bank."""
        has = self.player.gold
        handy = min(has + amount, self.purse, self.player.bank) - has
        return amount * self.point + (self.coin * handy if handy > 0 else 0.0)

    def price(self, owed: int, wine: int | None = None) -> float:
        """Paying it, with as little wine as will do."""
        if not owed:
            return 0.0
        has = self.player.gold
        wine = max(0, owed - has) if wine is None else wine
        handy = min(has, self.purse) - min(has - owed + wine, self.purse)
        return (owed - wine) * self.point + handy * self.coin + (wine and wine * self.good("wine", 1))

    def navigation(self, change: int) -> float:
        """Gaining counters, or with a negative number spending them."""
        if self.age_cost is None and self.area_cost is None:
            return 0.0
        habits, has, wanted = self.habits, self.player.navigation, (self.age_cost or 0) + (self.area_cost or 0)
        needed = min(has + change, wanted) - min(has, wanted)
        spare = habits.surplus * min(1.0, 2 * self.lasting)
        return needed * habits.navigation * self.fade + (change - needed) * spare

    def lacks_navigation(self) -> bool:
        return self.player.navigation < (self.age_cost or 0) + (self.area_cost or 0)

    def fare(self, owed: int, metal: int | None = None) -> float:
        """Paying it, with as much metal as there is."""
        if not owed:
            return 0.0
        metal = min(owed, self.player.goods["metal"]) if metal is None else metal
        return -self.navigation(metal - owed) + (metal and metal * (self.good("metal", 1) - self.numbers.metal_vp))

    def good(self, good: str, nth: int) -> float:
        """The player's nth of that good: its price, or its use if that is better."""
        numbers, habits = self.numbers, self.habits
        sale = numbers.prices[good] * self.point
        if good == "food":
            wanted = nth <= 2 * numbers.warship_food
            return sale + wanted * habits.food * self.style.food * max(self.fade, 0.5)
        if good == "oil":
            return max(sale, self.free_cube)
        if good == "metal" and (self.age_cost or self.area_cost):
            return max(sale, habits.metal * self.fade * (numbers.metal_vp + habits.navigation))
        return sale

    def goods(self, good: str, count: int) -> float:
        """Gaining them. In a full warehouse each must push out the least good one."""
        held, room, total = self.player.goods, self.player.warehouse - self.player.stored, 0.0
        for nth in range(held[good] + 1, held[good] + count + 1):
            worth = self.good(good, nth)
            if room <= 0:
                worth -= min([worth, *[self.good(other, has) for other, has in held.items() if has]])
            total += worth
            room -= 1
        return total

    def cubes(self, change: int) -> float:
        """More merchant cubes in use, or fewer."""
        low = self.in_use + min(change, 0)
        total = sum([(6 / nth) ** 1.3 for nth in range(max(low, 0) + 1, low + abs(change) + 1)])
        return float(total * self.habits.cube * self.fade * (1 if change > 0 else -1))

    def stock(self, count: int) -> float:
        """Cubes coming into stock, where the next turn can ready them."""
        decay = self.habits.stock_decay
        return self.habits.stock * decay**self.player.cubes * (1 - decay**count) / (1 - decay) * min(1.0, self.rounds)

    def industry(self) -> float:
        """One more counter."""
        return self.habits.industry * self.lasting / (1 + (self.player.industry + self.player.spent_industry) / 2)

    def space(self, store: str) -> float:
        """One more open space."""
        habit = self.habits.bank if store == "bank" else self.habits.warehouse
        opened: int = getattr(self.player, store) - self.numbers.open[store]
        return habit * self.lasting * 0.7 ** max(opened, 0)

    def gain(self, gain: Gain) -> float:
        total = gain.vp + gain.free * self.free_cube
        if gain.gold:
            total += self.gold(gain.gold)
        if gain.navigation:
            total += self.navigation(gain.navigation)
        if gain.industry:
            total += min(gain.industry, self.state.pool_industry()) * self.industry()
        if gain.cubes:
            total += self.cubes(min(gain.cubes, self.state.pool_cubes(self.state.seat)))
        return total

    def odd_gold(self) -> float:
        """Rounding up."""
        assert self.state.action
        return 1 - self.price(stores.top_up(self.state, self.state.action))
