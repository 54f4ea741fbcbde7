"""The end. The last area and the last gold are never put on the score track: a score adds them, at any moment."""

from games.core.rules import ScoreLine
from games.ships import areas
from games.ships.state import Player, State
from games.wording import Ledger


def goods_worth(state: State, player: Player) -> int:
    """Goods in a sale that is not yet closed still count."""
    prices = state.numbers.prices
    on_sale = state.action.sold if state.action and player is state.player else ()
    return sum([prices[good] * count for good, count in player.goods.items()]) + sum([prices[good] for good in on_sale])


def final_gold_vp(state: State, player: Player) -> int:
    return (player.gold + goods_worth(state, player)) // state.numbers.gold_per_vp


def unscored(state: State, player: Player) -> list[areas.Score]:
    """The current area, and for a moment one that was just left."""
    left = [state.action.left] if state.action and state.action.left else []
    return [areas.score(player, area) for area in (*left, state.area)]


def score(state: State, player: Player) -> dict[str, int]:
    points = player.vp.copy()
    points["areas"] += sum([area.vp for area in unscored(state, player)])
    points["gold"] += final_gold_vp(state, player)
    return points


def totals(state: State) -> list[int]:
    return [sum(score(state, player).values()) for player in state.players]


def winners(state: State) -> list[int]:
    points = totals(state)
    return [seat for seat, total in enumerate(points) if total == max(points)]


def _gold_sum(state: State, player: Player) -> str:
    return f"({player.gold} gold + {goods_worth(state, player)} for goods) ÷ {state.numbers.gold_per_vp}"


def sheet(state: State, player: Player) -> list[ScoreLine]:
    vp = player.vp
    rate = state.numbers.metal_vp
    to_come = " + ".join(f"{area.vp} for area {area.area}" for area in unscored(state, player))
    at_the_end = f"({player.gold} in the bank + {goods_worth(state, player)} for goods) ÷ {state.numbers.gold_per_vp}"
    sums = {
        "areas": f"{vp['areas']} scored + {to_come}",
        "gold": f"{vp['gold']} in play + {at_the_end}",
        "metal": f"{vp['metal'] // rate} × {rate}" if rate and vp["metal"] and vp["metal"] % rate == 0 else "",
    }
    return [ScoreLine(source, sums.get(source, ""), points) for source, points in score(state, player).items()]


def announce(state: State, ledger: Ledger) -> None:
    if not state.last_round:
        ledger.add("end.limit", "Round {round} is over, and no game goes on longer.", round=state.round)
    for seat, player in enumerate(state.players):
        areas.note_score(ledger, "end.area", seat, areas.score(player, state.area))
    for seat, player in enumerate(state.players):
        gold = "{seat:who} cashes in: {sum} gives {vp} VP."
        ledger.add("end.gold", gold, seat=seat, sum=_gold_sum(state, player), vp=final_gold_vp(state, player))
    best = winners(state)
    for seat in best:
        wins = "{seat:who} wins with {vp} VP." if len(best) == 1 else "{seat:who} shares the win with {vp} VP."
        ledger.add_result("end.tie", wins, seat=seat, vp=totals(state)[seat])
