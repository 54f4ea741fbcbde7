"""Setting up."""

from games.core.chance import Chance
from games.ships import ages, turns
from games.ships.numbers import Numbers
from games.ships.pieces import FIRST_AREA, LAST_AGE
from games.ships.state import Player, State
from games.wording import NO_LEDGER


def setup(numbers: Numbers, chance: Chance) -> State:
    """Up to the first decision, so the first player's cubes are already readied."""
    players = [_player(numbers, food) for food in numbers.start_food]
    state = State(numbers, players, track=[0] * (LAST_AGE + 1), filled=[0] * len(numbers.spaces), area=FIRST_AREA)
    ages.deal(state, chance)
    turns.ready_cubes(state, NO_LEDGER)
    return state


def _player(numbers: Numbers, food: int) -> Player:
    player = Player(gold=numbers.start_gold, cubes=numbers.start_stock, free=numbers.start_free)
    player.warehouse = numbers.open["warehouse"]
    player.bank = numbers.open["bank"]
    player.vp["start"] = numbers.start_vp
    player.goods["food"] = food
    return player
