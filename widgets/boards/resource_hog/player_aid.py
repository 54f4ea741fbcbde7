"""The tables of Resource Hog for the player aid."""

from collections.abc import Sequence

from games.resource_hog.frames import EVENTS
from games.resource_hog.numbers import Numbers
from games.resource_hog.pieces import goods_text
from games.wording import listing
from widgets.boards.resource_hog.labels import name

SEASONS = ((1, 2), (3, 6), (7, 11), (12, 15), (16, 19))
"""The events that share a row."""


def tables(numbers: Numbers) -> dict[str, list[Sequence[str | int]]]:
    costs = [(name(id), cost.crew, listing(goods_text(cost.goods))) for id, cost in numbers.costs.items()]
    events = [
        (f"{first}–{last}", ", ".join(EVENTS[number][0].lower() for number in range(first, last + 1)))
        for first, last in SEASONS
    ]
    growth = sorted(numbers.wild_growth)
    return {
        "A year": [["events", "in their order"], *events],
        "Building": [["", "crew", "goods"], *costs],
        "Fish and game": [
            ["a stock of at least", *(stock for stock, _ in growth)],
            ["grows by", *(by for _, by in growth)],
        ],
    }
