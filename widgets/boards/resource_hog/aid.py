"""The tables of Resource Hog for the player aid."""

from collections.abc import Sequence
from itertools import zip_longest

from games.core.wording import listing
from games.resource_hog.frames import EVENTS
from games.resource_hog.numbers import Numbers
from games.resource_hog.pieces import goods_text
from widgets.boards.resource_hog.wording import name


def tables(numbers: Numbers) -> dict[str, list[Sequence[str | int]]]:
    costs = [(name(id), cost.crew, listing(goods_text(cost.goods))) for id, cost in numbers.costs.items()]
    events = [f"{number}. {title}" for number, (title, _) in EVENTS.items()]
    growth = sorted(numbers.wild_growth)
    return {
        "The events": [["until the dairy", "after it"], *zip_longest(events[:10], events[10:], fillvalue="")],
        "Building": [["", "crew", "goods"], *costs],
        "Fish and game": [
            ["a stock of at least", *(stock for stock, _ in growth)],
            ["grows by", *(by for _, by in growth)],
        ],
    }
