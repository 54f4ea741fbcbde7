"""The greedy bot's tastes. Change a weight, or add a row, to get another opponent."""

from typing import NamedTuple


class Style(NamedTuple):
    """How much the bot likes each way of scoring. At 1 it takes a thing for what it seems to be worth."""

    merchants: float
    warships: float
    ages: float
    """Being first into an age."""
    cards: float


BALANCED = Style(merchants=1.0, warships=1.0, ages=1.0, cards=1.0)
STYLES = {
    "merchant": Style(merchants=1.0, warships=0.8, ages=1.0, cards=1.0),
    "warship": Style(merchants=1.0, warships=1.4, ages=1.0, cards=1.0),
}


class Habits(NamedTuple):
    """Rules of thumb that all styles share, in VP unless they say otherwise. Prices come from the edition.

    They were set by letting bots with different habits play each other. `benchmarks/ships.py` measures the result.
    """

    pace: float = 2.0
    """Rounds for each age."""
    horizon: float = 3.0
    """With fewer rounds than this to go, what scores nothing at the end loses its worth."""
    coin: float = 0.6
    """What each of the first few gold is worth beyond its VP, since it pays for actions."""
    navigation: float = 0.8
    """A counter towards the next age and area."""
    surplus: float = 0.4
    """A counter beyond those."""
    stuck: float = 2.0
    """What taking navigation is worth on top while there is no room for a piece."""
    free_cube: float = 1.6
    wear: float = 0.3
    """The cost of putting a merchant cube in the action boxes."""
    cube: float = 1.6
    """The sixth merchant cube in use. With fewer, each is worth more."""
    stock: float = 3.2
    """The first cube in an empty stock."""
    stock_decay: float = 0.62
    """Each further cube in stock, as a share of the one before."""
    industry: float = 4.0
    """A counter, for a whole game."""
    food: float = 1.5
    """Each of the first two foods beyond its price, since it pays for a warship."""
    metal: float = 0.8
    """The share of its VP and navigation that a metal in the warehouse counts for."""
    room: float = 0.7
    """An empty space in a crowded warehouse."""
    warehouse: float = 3.0
    """The fourth warehouse space, for a whole game. Later ones are worth less."""
    bank: float = 2.5
    """The same for the third bank space."""
    company: float = 0.5
    """Cubes that are expected to join a disc in area 7, or discs a cube, for each round to go."""
    next_loss: float = 0.8
    """The share of a ship's loss at the next age that is expected to happen."""
    later_loss: float = 0.25
    """The same for the ages after that."""
    spite: float = 0.7
    """A VP that the rivals lose, on average."""
    pioneer: float = 0.5
    """Opening an age, beyond its bonus."""
    frontier: float = 1.0
    """Opening an area, beyond the better space."""
    action: float = 3.5
    """An action that a card holds ready."""
    whim: float = 0.15
    """The most that chance adds to a move, so that no two games are alike."""
