"""The greedy bot's tastes. Change a weight, or add a row, to get another opponent."""

from typing import NamedTuple


class Style(NamedTuple):
    """How much the bot likes each column of the player sheet. At 1 it takes an item for what it seems to be worth."""

    colonies: float
    factories: float
    explorers: float
    shipyards: float
    churches: float


BALANCED = Style(colonies=1.0, factories=1.0, explorers=1.0, shipyards=1.0, churches=1.0)
STYLES = {
    "explorer": Style(colonies=0.8, factories=0.8, explorers=1.8, shipyards=1.4, churches=0.9),
    "colonist": Style(colonies=1.7, factories=0.6, explorers=0.9, shipyards=1.1, churches=1.0),
    "industrialist": Style(colonies=0.6, factories=1.6, explorers=0.7, shipyards=0.9, churches=1.3),
}


class Habits(NamedTuple):
    """Rules of thumb that all styles share. None is a price: sums of money come from the edition."""

    rounds: float = 33.0
    coin: float = 1.0
    coin_late: float = 0.4
    purse: float = 4.0
    markets: float = 0.25
    hope: float = 1.5
    growth: float = 0.8
    worker: float = 5.0
    ship: float = 4.0
    savings: float = 0.1
    patience: float = 0.6
    colony_pull: float = 0.4
    frontier_pull: float = 0.6
    next_turn: float = 0.7
    haste: float = 0.3
    card: float = 3.0
    toll: float = 2.0
    lead: float = 0.0
