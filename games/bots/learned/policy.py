"""Which move to make: each trait of a move has a weight, and that weight depends on the features of the view."""

from collections.abc import Mapping, Sequence
from math import exp, sqrt
from operator import mul
from statistics import fmean, pstdev
from typing import NamedTuple

from games.bots.learned.features import Features
from games.bots.learned.linear import CONSTANT, MOST_CANDIDATES, Column, DesignMatrix, Weights, mean_of, weighted_sum
from games.bots.learned.regression import dot, regress
from games.core.move import Move
from games.core.slices import Sliced

Traits = Mapping[str, float]
"""What describes a move, as features describe a position."""
Term = tuple[str, Column]
"""The product of a move's trait and a position's feature. The policy has a weight for each term that it uses."""
GAIN = "gain"
"""The trait of how a move changes the mover's lead."""
WIN = "win"
"""The trait of whether a move wins or loses at once."""
MOST_VARYING = 12
"""The traits whose weight may depend on the features. Any others get one weight each."""
MOST_CHANGES = 12
"""The weights that one batch of games may change."""
LEAST_T = 1.5
RIDGE = 0.02
LEAST_T_FOR_NEW_TERM = 4.0
"""The standard errors that an effect must have before a weight comes to depend on another feature."""
LARGEST_STEP = 1.3
"""The most that one batch moves the log odds of a usual move."""
LEARNING_RATE = 12.0
"""Log odds for a move that is better by one standard deviation of the results. It keeps faint effects small."""


class TrainingExample(NamedTuple):
    """A decision of self-play, and how it turned out."""

    gradient: Traits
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
    """A softmax over the moves. Before any learning, it prefers what gains points or wins."""

    def __init__(self) -> None:
        self.weights: dict[str, dict[Column, float]] = {GAIN: {CONSTANT: 1.0}, WIN: {CONSTANT: 6.0}}

    def probabilities(self, features: Features, moves: Sequence[Traits], sharpness: float = 1.0) -> list[float]:
        """How likely each move is. A sharpness above 1 favours the likeliest."""
        by_trait = {trait: weighted_sum(weights, features) for trait, weights in self.weights.items()}
        logits = [
            sum([by_trait[trait] * size for trait, size in traits.items() if trait in by_trait]) for traits in moves
        ]
        best = max(logits)
        odds = [exp(sharpness * (logit - best)) for logit in logits]
        total = sum(odds)
        return [each / total for each in odds]

    def influence_of(self, feature: str) -> float:
        """How strongly a higher value of the feature favours moves with higher numbers."""
        of_numbers = [weights for trait, weights in self.weights.items() if trait.startswith("number ")]
        return sum(weights.get(Column(feature), 0.0) for weights in of_numbers)

    def average(self, earlier: Sequence[Mapping[str, Weights]]) -> None:
        """Take the mean of some earlier weights. Where players must outguess each other, self-play goes in circles."""
        self.weights = {trait: mean_of([each.get(trait, {}) for each in earlier]) for trait in self.weights}

    def improve(self, examples: Sequence[TrainingExample], matrix: DesignMatrix) -> Sliced[None]:
        """One step of the natural policy gradient. `matrix` has a row of features for each example."""
        advantages = [example.advantage for example in examples]
        in_use = [(trait, column) for trait, weights in self.weights.items() for column in weights]
        terms = yield from _promising_terms(examples, matrix, advantages, in_use)
        changes = yield from regress(terms, advantages, MOST_CHANGES, LEAST_T, RIDGE)
        if not changes:
            return
        shifts = [dot(row, list(changes.values())) for row in zip(*(terms[term] for term in changes), strict=True)]
        usual_shift = _root_mean_square([shift for shift in shifts if shift])
        scale = min(LARGEST_STEP / usual_shift, LEARNING_RATE / _root_mean_square(advantages))
        for trait in dict.fromkeys(trait for trait, _ in changes):
            own = {column: scale * change for (each, column), change in changes.items() if each == trait}
            weights = self.weights.setdefault(trait, {})
            for column, change in matrix.unscaled(own).items():
                weights[column] = weights.get(column, 0.0) + change


def _promising_terms(
    examples: Sequence[TrainingExample], matrix: DesignMatrix, advantages: Sequence[float], in_use: Sequence[Term]
) -> Sliced[dict[Term, Sequence[float]]]:
    """The terms that go best with the advantages, each with its value in every example."""
    traits = yield from _gradients_by_trait(examples)
    general = [trait for trait in traits if not trait.startswith("move ")][:MOST_VARYING]
    varying = list(traits) if len(traits) <= MOST_VARYING else general
    strength = {}
    for trait, sizes in traits.items():
        yield
        effects = list(map(mul, sizes, advantages))
        length = sqrt(dot(sizes, sizes))
        for column in matrix.columns if trait in varying else [CONSTANT]:
            strength[trait, column] = abs(dot(effects, matrix.columns[column])) / length
    found: dict[Term, Sequence[float]] = {
        (trait, column): list(map(mul, traits[trait], matrix.columns[column]))
        for trait, column in [*((trait, CONSTANT) for trait in general), *in_use]
        if trait in traits and column in matrix.columns
    }
    for trait, column in sorted(strength, key=lambda term: -strength[term])[:MOST_CANDIDATES]:
        yield
        sizes = traits[trait]
        products = residuals = list(map(mul, sizes, matrix.columns[column]))
        if column != CONSTANT:
            overlap = dot(products, sizes) / dot(sizes, sizes)
            residuals = [round(product - overlap * size, 9) for product, size in zip(products, sizes, strict=True)]
        effects = list(map(mul, residuals, advantages))
        # This standard error holds even where a few decisions carry the whole effect.
        if abs(sum(effects)) > (LEAST_T_FOR_NEW_TERM + column.is_indicator) * sqrt(dot(effects, effects)):
            found[trait, column] = products
    return found


def _gradients_by_trait(examples: Sequence[TrainingExample]) -> Sliced[dict[str, list[float]]]:
    traits: dict[str, list[float]] = {}
    for row, example in enumerate(examples):
        yield
        for trait, size in example.gradient.items():
            if abs(size) > 1e-9:
                if trait not in traits:
                    traits[trait] = [0.0] * len(examples)
                traits[trait][row] = size
    return traits


def _root_mean_square(values: Sequence[float]) -> float:
    return sqrt(dot(values, values) / len(values))
