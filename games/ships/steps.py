"""The decisions inside an action, and how one leads to the next.

Making a move returns the next *stage*: a step, which waits for the player, or one of the `AUTOMATIC` ones.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from games.core.chance import Chance
from games.core.move import Move, listed
from games.ships import actions, areas, cards, fleet, income, map_pieces, paying, placing, retrieving, warehouse
from games.ships.pieces import ROLES
from games.ships.state import Action, Stage, State
from games.wording import Ledger, Note

DONE = listed("done")


class Verb(NamedTuple):
    refuse: Callable[..., Note | None]
    apply: Callable[..., Stage]


class Step(NamedTuple):
    rule: str
    task: str
    """What the player must do, to follow "must"."""
    moves: Callable[[State, Action], list[Move]]
    verbs: dict[str, Verb]
    can_stop: Callable[[State, Action], bool] | None = None
    """Whether `done` is a move."""


def _by_card(state: State, action: Action) -> bool:
    return action.card is not None


STEPS: dict[Stage, Step] = {
    "price": Step(
        "turn.pay",
        "say how much of the price to pay in wine",
        paying.price_moves,
        {"pay": Verb(paying.refuse_price, paying.pay_price)},
    ),
    "upgrade": Step(
        "upgrade.step",
        "choose the ship to upgrade",
        fleet.upgrade_moves,
        {"ship": Verb(fleet.refuse_ship_to_upgrade, fleet.choose_ship)},
        _by_card,
    ),
    "berth": Step(
        "place.age",
        "choose the ship's age, and whether it is a merchant or a warship",
        placing.berth_moves,
        {role: Verb(partial(placing.refuse_berth, role), partial(placing.choose_berth, role)) for role in ROLES},
        lambda state, action: action.card is not None and action.ship is None,
    ),
    "space": Step(
        "place.possible",
        "choose where the ship's piece goes",
        placing.space_moves,
        {
            verb: Verb(partial(placing.refuse_space, verb), partial(placing.choose_space, verb))
            for verb in ("trade", "city")
        },
    ),
    "disc": Step(
        "place.warship",
        "take the disc from the warehouse or the bank",
        placing.disc_moves,
        {"disc": Verb(placing.refuse_disc, placing.choose_disc)},
    ),
    "fare": Step(
        "turn.pay",
        "say how much of the navigation to pay in metal",
        placing.fare_moves,
        {"pay": Verb(placing.refuse_fare, placing.pay_fare)},
    ),
    "industry": Step(
        "trade.industry",
        "say whether to use an industry counter",
        map_pieces.industry_moves,
        {"industry": Verb(lambda *choice: None, map_pieces.use_industry)},
    ),
    "discard": Step(
        "store.warehouse",
        "put back the goods that don't fit in the warehouse",
        warehouse.discard_moves,
        {"discard": Verb(warehouse.refuse_discard, warehouse.discard)},
    ),
    "round": Step(
        "store.bank",
        "round the gold that is left over up or down",
        warehouse.round_moves,
        {"round": Verb(warehouse.refuse_round, warehouse.round_gold)},
    ),
    "remove": Step(
        "remove.ship",
        "choose a ship to remove",
        fleet.remove_moves,
        {"ship": Verb(fleet.refuse_ship_to_remove, fleet.remove)},
        _by_card,
    ),
    "card": Step(
        "card.take", "take a card from the display", cards.take_moves, {"take": Verb(cards.refuse_take, cards.take)}
    ),
    "goods": Step(
        "card.once",
        "choose a good from the pool",
        cards.good_moves,
        {"good": Verb(cards.refuse_good, cards.take_good)},
        lambda state, action: not cards.good_moves(state, action),
    ),
    "sell": Step(
        "sell.goods",
        "choose the goods to sell, or finish the sale",
        income.sell_moves,
        {"sell": Verb(income.refuse_sell, income.sell)},
        lambda state, action: True,
    ),
    "retrieve": Step(
        "retrieve.cubes",
        "choose where to retrieve cubes from",
        retrieving.from_moves,
        {"from": Verb(retrieving.refuse_from, retrieving.choose_source)},
        _by_card,
    ),
    "recall": Step(
        "retrieve.cubes",
        "choose the cubes to take back",
        retrieving.recall_moves,
        {"recall": Verb(retrieving.refuse_recall, retrieving.recall)},
        lambda state, action: action.count > 0,
    ),
}


def moves(state: State, action: Action) -> list[Move]:
    step = STEPS[action.step]
    found = step.moves(state, action)
    if step.can_stop and step.can_stop(state, action):
        found.append(DONE)
    return found


def refuse(state: State, action: Action, move: Move) -> Note | None:
    step = STEPS[action.step]
    if move.verb in step.verbs and move.args[0] != "with":
        return step.verbs[move.verb].refuse(state, action, *move.args)
    if move == DONE and step.can_stop and step.can_stop(state, action):
        return None
    return Note(step.rule, "{who} must first {task}.", task=step.task)


def apply(state: State, action: Action, move: Move, chance: Chance, ledger: Ledger) -> None:
    if move.verb == "done":
        stage = _stop(state, action, ledger)
    else:
        stage = STEPS[action.step].verbs[move.verb].apply(state, action, ledger, *move.args)
    go_on(state, action, stage, chance, ledger)


def _stop(state: State, action: Action, ledger: Ledger) -> Stage:
    if action.step == "sell":
        return income.close_sale(state, action, ledger)
    if action.step == "goods":
        ledger.add("setup.pool", "The pool has no goods left.")
    elif action.step == "recall":
        ledger.add("retrieve.cubes", "{who} takes back no more cubes.")
    elif action.ship:
        ledger.add("remove.ship", "{who} removes no more ships.")
    else:
        ledger.add("card.action", "{who} declines the card's action.")
    return "settle"


def _settle(state: State, action: Action, chance: Chance, ledger: Ledger) -> Stage:
    """What is left of an action, in the order of `place.order`."""
    if action.odd:
        return "round"
    if warehouse.too_many_goods(state.player):
        return "discard"
    if action.reward:
        rewards = cards.lasting(state.player, "reward", action.reward)
        action.reward = ""
        if rewards:
            cards.pay_out(state, action, ledger, rewards)
            return "settle"
    if action.left:
        areas.score_left(state, ledger, action.left)
    return "finished"


AUTOMATIC = {"begin": actions.begin, "arrive": placing.arrive, "settle": _settle}


def go_on(state: State, action: Action, stage: Stage, chance: Chance, ledger: Ledger) -> None:
    """Carry the action to its next decision, or to its end."""
    while stage in AUTOMATIC:
        stage = AUTOMATIC[stage](state, action, chance, ledger)
    action.step = stage
    state.action = None if stage == "finished" else action
