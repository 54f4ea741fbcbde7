"""The small moves, which the bot makes or leaves out only because a variant rewards, taxes or demands them."""

from collections.abc import Sequence

from games.core.chance import Chance
from games.core.move import Move
from games.resource_hog import cooking
from games.resource_hog.judge.rule_changes import RuleChanges
from games.resource_hog.turns import DONE
from games.wording import NO_LEDGER

MEALS_AT_STAKE = {"take": 2, "slaughter": 2, "at": 10}
"""For moves that the bot makes without weighing them: the foods that would be lost without one."""


def is_too_dear(changes: RuleChanges, move: Move) -> bool:
    if move.verb not in MEALS_AT_STAKE:
        return False
    return changes.on_move(changes.state.open, move) < -MEALS_AT_STAKE[move.verb] * changes.worth.hunger


def last_move(changes: RuleChanges, moves: Sequence[Move]) -> Move:
    """When the bot has no wish left."""
    gains = {move: gain for move in moves if (gain := _gain(changes, move)) > 0}
    if gains:
        return max(gains, key=gains.__getitem__)
    if DONE not in moves and DONE in changes.rules.plain.moves(changes.state):
        return next((move for move in moves if _lets_it_end(changes, move)), moves[-1])
    return moves[-1]


def _gain(changes: RuleChanges, move: Move) -> float:
    goods = changes.worth.goods
    area = changes.state.open
    if move.verb == "slaughter":
        loss = goods["cattle"] + changes.on_goods("cattle", -1)
    elif move.verb == "preserve":
        loss = goods["salt"] / changes.state.numbers.foods_per_salt
    elif move.verb in ("toll", "noble") or (move.verb == "serve" and cooking.kind_of_meal(move.args) == "proper"):
        loss = 0
    else:
        return 0.0
    return changes.on_move(area, move) - loss


def _lets_it_end(changes: RuleChanges, move: Move) -> bool:
    after = changes.state.copy()
    changes.rules.apply(after, move, Chance(0), NO_LEDGER)
    return changes.rules.refuse(after, DONE) is None
