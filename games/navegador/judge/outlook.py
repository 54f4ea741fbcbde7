"""What things are worth to the player to move, in points at the end of the game."""

from functools import lru_cache
from statistics import fmean, median

from games.navegador import market, scoring, turns
from games.navegador.judge.styles import Habits, Style
from games.navegador.numbers import Numbers
from games.navegador.pieces import COLUMNS, GOODS, OVERSEAS
from games.navegador.state import Player, State


class Yardsticks:
    """What is usual in an edition, so that the bot's sense of a bargain follows any house rule."""

    def __init__(self, numbers: Numbers) -> None:
        prices = [price for row in numbers.chart.values() for price in row.prices]
        self.buildings = len(prices)
        self.price = max(1.0, median(prices or numbers.tokens["gold"]))
        self.points = fmean(column.base + column.gain for column in numbers.sheet.values())
        self.sale = {good: fmean(numbers.price[good]) for good in GOODS}
        self.processing = fmean(numbers.factory_income)


yardsticks = lru_cache(maxsize=64)(Yardsticks)


def share_left(state: State, usual: Yardsticks) -> float:
    """How much of the game is still to come, from 1 at the start to 0 on the player's last turn."""
    if state.final_turns is not None:
        return 0.0
    if turns.trigger(state):
        return 0.03  # this turn and one more
    unsold = sum(state.buildings.values()) / usual.buildings
    unexplored = 1 - (len(state.explored) - 1) / len(OVERSEAS)
    # Whichever end is nearer counts, but the last regions are slow to be explored.
    return 0.04 + 0.96 * min(unsold, 0.15 + unexplored)


class Outlook:
    """Made afresh for each decision, so the bot has no memory that an undo could leave stale."""

    def __init__(self, state: State, style: Style, habits: Habits) -> None:
        usual = yardsticks(state.numbers)
        self.numbers, self.usual, self.habits = state.numbers, usual, habits
        self.liking = dict(zip(COLUMNS, style, strict=True))
        self.left = left = share_left(state, usual)
        self.lasting = min(1.0, 4 * left)
        """Workers, ships and cash stay useful until late, and then lose their use quickly."""
        kept = 1 / state.numbers.cash_per_point
        spent = habits.coin * usual.points / usual.price * (habits.coin_late + left) * self.lasting
        self.coin = kept + spent / (1 + state.player.cash / (habits.purse * usual.price))
        """Points for a Cruzado. A full purse makes it less, so hoarding never stalls a game."""
        self.steady_coin = habits.rounds * left * (kept + spent / 2)
        """Points for a Cruzado that comes in on every remaining turn."""

    def item(self, player: Player, column: str) -> float:
        """One more item of a column, counting on privileges still to come."""
        room = self.numbers.most_privileges - player.privileges[column]
        hoped = min(room, 0.3 + self.habits.hope * self.left)
        return scoring.points_each(self.numbers, player, column, None) + hoped * self.numbers.sheet[column].gain

    def explorer(self, player: Player) -> float:
        return self.item(player, "explorers") * self.liking["explorers"]

    def colony(self, state: State, good: str) -> float:
        player = state.player
        income = (market.price(state, good) + self.usual.sale[good]) / 2
        income *= _share_used(player.colonies[good], player.factories[good])
        return (self.item(player, "colonies") + income * self.habits.markets * self.steady_coin) * self.liking[
            "colonies"
        ]

    def building(self, state: State, building: str) -> float:
        player = state.player
        if building in GOODS:
            column = "factories"
            income = (market.factory_income(state, building) + self.usual.processing) / 2 * self.habits.markets
            income *= _share_used(player.factories[building], player.colonies[building])
        else:
            column = "churches" if building == "church" else "shipyards"
            terms = self.numbers.workers if building == "church" else self.numbers.ships
            income = max(0, terms.extra_price * (state.phase + 1) - terms.price) * self.habits.savings
            income /= max(1, player.count(column))
        return (self.item(player, column) + income * self.steady_coin) * self.liking[column]

    def privilege(self, player: Player, column: str) -> float:
        """The points that it adds now, and for the items still to come."""
        sheet, count = self.numbers.sheet, player.count(column)
        now = sheet[column].gain * count
        if player.privileges[column] + 1 == self.numbers.most_privileges:
            # The King's privilege would fill the last slot for nothing, and now has to go elsewhere.
            others = [c for c in COLUMNS if c != column and player.privileges[c] < self.numbers.most_privileges]
            now = min(now, max((sheet[other].gain * player.count(other) for other in others), default=0))
        to_come = self.habits.growth * self.left * (count * sheet[column].gain + 3) * self.liking[column]
        return now + to_come

    def worker(self, nth: int) -> float:
        use = self.habits.worker * self.lasting * _fading(nth, self.numbers.workers.most)
        return self.numbers.worker_points + use * self.usual.points

    def ship(self, nth: int) -> float:
        liking = (self.liking["explorers"] + self.liking["colonies"]) / 2
        use = self.habits.ship * min(1.0, 2 * self.left) * _fading(nth, self.numbers.ships.most) * liking
        return self.numbers.ship_points + use * self.usual.points


def _fading(nth: int, most: int) -> float:
    """Each further worker or ship is of less use than the one before."""
    return 1.4 - nth / most


def _share_used(alike: int, rivals: int) -> float:
    """A good is either sold or processed, so its colonies and factories get in each other's way."""
    return (alike + 1) / (alike + 1 + rivals)
