"""Which move to make: each trait of a move has a weight, and that weight depends on the facts of the view."""

from collections.abc import Mapping, Sequence
from math import exp, sqrt
from operator import mul
from statistics import fmean, pstdev
from typing import NamedTuple

from games.bots.learned.facts import MOST_CANDIDATES, ONE, Column, Facts, Linear, Table, mean_of, weighted
from games.bots.learned.regression import dot, regress
from games.core.move import Move

Traits = Mapping[str, float]
GAIN, WIN = "gain", "win"
"""The traits that come from making the move: how it changes the mover's lead, and whether it wins or loses at once."""
MOST_VARYING = 12
"""The traits whose weight may depend on the facts. Any others get one weight each."""
MOST_CHANGES = 12
"""The weights that one batch of games may change."""
LEAST_T, RIDGE = 1.5, 0.02
NEW_T = 4.0
"""The standard errors that an effect must have before a weight comes to depend on another fact."""
STEP = 1.3
"""The most that one batch moves the log odds of a usual move."""
HASTE = 12.0
"""Log odds for a move that is better by one standard deviation of the results. It keeps faint effects small."""


class Choice(NamedTuple):
    """A decision of a practice game."""

    facts: Facts
    unusual: Traits
    """The traits of the move that was made, less those that were to be expected."""
    advantage: float
    """How much better the game then went than was expected."""


def traits_of(moves: Sequence[Move]) -> dict[Move, Traits]:
    """Each move's verb, words and numbers. A number's square lets a policy aim at an amount, such as a fair bid."""
    numbers: dict[tuple[str, int], list[int]] = {}
    for move in moves:
        for place, word in enumerate(move.args):
            if isinstance(word, int):
                numbers.setdefault((move.verb, place), []).append(word)
    scales = {key: (fmean(each), pstdev(each) or 1.0) for key, each in numbers.items()}
    found: dict[Move, Traits] = {}
    for move in moves:
        traits = found[move] = {f"verb {move.verb}": 1.0}
        for place, word in enumerate(move.args):
            if isinstance(word, int):
                mean, spread = scales[move.verb, place]
                traits[f"number {move.verb} {place}"] = (word - mean) / spread
                traits[f"square {move.verb} {place}"] = ((word - mean) / spread) ** 2
            elif len(move.args) > 1:
                traits[f"word {move.verb} {place} {word}"] = 1.0
        if move.args:
            traits[f"move {move}"] = 1.0
    return found


class Policy:
    def __init__(self) -> None:
        """Before any practice, it likes what gains points or wins."""
        self.weights: dict[str, dict[Column, float]] = {GAIN: {ONE: 1.0}, WIN: {ONE: 6.0}}

    def odds(self, facts: Facts, options: Sequence[Traits], sharpness: float = 1.0) -> list[float]:
        """The chance of each option. A sharpness above 1 favours the likeliest."""
        likings = {trait: weighted(weights, facts) for trait, weights in self.weights.items()}
        logs = [
            sum([likings[trait] * size for trait, size in traits.items() if trait in likings]) for traits in options
        ]
        best = max(logs)
        odds = [exp(sharpness * (log - best)) for log in logs]
        total = sum(odds)
        return [each / total for each in odds]

    def pull_of(self, fact: str) -> float:
        """How strongly a higher value of the fact favours moves with higher numbers."""
        return sum(it.get(Column(fact), 0.0) for trait, it in self.weights.items() if trait.startswith("number "))

    def settle(self, earlier: Sequence[Mapping[str, Linear]]) -> None:
        """Take the mean of some earlier weights. Where players must outguess each other, self-play goes in circles."""
        self.weights = {trait: mean_of([each.get(trait, {}) for each in earlier]) for trait in self.weights}

    def improve(self, choices: Sequence[Choice], table: Table) -> None:
        """One step of the natural policy gradient. `table` has the choices' facts."""
        advantages = [choice.advantage for choice in choices]
        in_use = [(trait, column) for trait, weights in self.weights.items() for column in weights]
        columns = _candidates(choices, table, advantages, in_use)
        changes = regress(columns, advantages, MOST_CHANGES, LEAST_T, RIDGE)
        if not changes:
            return
        shifts = [dot(row, list(changes.values())) for row in zip(*(columns[key] for key in changes), strict=True)]
        scale = min(STEP / _size([shift for shift in shifts if shift]), HASTE / _size(advantages))
        for trait in dict.fromkeys(trait for trait, _ in changes):
            own = {column: scale * change for (each, column), change in changes.items() if each == trait}
            weights = self.weights.setdefault(trait, {})
            for column, change in table.unscaled(own).items():
                weights[column] = weights.get(column, 0.0) + change


def _candidates(
    choices: Sequence[Choice], table: Table, advantages: Sequence[float], in_use: Sequence[tuple[str, Column]]
) -> dict[tuple[str, Column], Sequence[float]]:
    """The products of a trait and a fact that go best with the advantages."""
    traits: dict[str, list[float]] = {}
    for row, choice in enumerate(choices):
        for trait, size in choice.unusual.items():
            if abs(size) > 1e-9:
                if trait not in traits:
                    traits[trait] = [0.0] * len(choices)
                traits[trait][row] = size
    general = [trait for trait in traits if not trait.startswith("move ")]
    varying = list(traits) if len(traits) <= MOST_VARYING else general[:MOST_VARYING]
    strength = {}
    for trait, sizes in traits.items():
        pulls, length = list(map(mul, sizes, advantages)), sqrt(dot(sizes, sizes))
        for column in table.columns if trait in varying else [ONE]:
            strength[trait, column] = abs(dot(pulls, table.columns[column])) / length
    found: dict[tuple[str, Column], Sequence[float]] = {
        (trait, column): list(map(mul, traits[trait], table.columns[column]))
        for trait, column in [*((trait, ONE) for trait in general[:MOST_VARYING]), *in_use]
        if trait in traits and column in table.columns
    }
    for trait, column in sorted(strength, key=lambda key: -strength[key])[:MOST_CANDIDATES]:
        sizes = traits[trait]
        products = news = list(map(mul, sizes, table.columns[column]))
        if column != ONE:
            overlap = dot(products, sizes) / dot(sizes, sizes)
            news = [round(product - overlap * size, 9) for product, size in zip(products, sizes, strict=True)]
        pulls = list(map(mul, news, advantages))
        # This standard error holds even where a few decisions carry the whole effect.
        if abs(sum(pulls)) > (NEW_T + column.is_test) * sqrt(dot(pulls, pulls)):
            found[trait, column] = products
    return found


def _size(values: Sequence[float]) -> float:
    return sqrt(dot(values, values) / len(values))
