"""The warehouse and the bank: taking goods and gains, and what becomes of those that don't fit."""

from games.core.move import Move, listed
from games.ships.captions import gain_text
from games.ships.pieces import GOODS, Gain
from games.ships.state import Action, Player, Stage, State
from games.wording import Ledger, Note, listing

ROUND_UP = listed("round", "up")
ROUND_DOWN = listed("round", "down")
DISCARD = {good: listed("discard", good) for good in GOODS}


def goods_text(goods: dict[str, int]) -> str:
    return listing(f"{count} {good}" for good, count in goods.items() if count)


def take_goods(state: State, ledger: Ledger, good: str, wanted: int) -> None:
    taken = min(wanted, state.pool(good))
    state.player.goods[good] += taken
    if taken < wanted:
        short = "The pool has {taken} {good}, so {who} goes without {lacking}."
        ledger.add("setup.pool", short, taken=taken or "no", good=good, lacking=wanted - taken)


def take_gain(state: State, action: Action, ledger: Ledger, gain: Gain, source: str) -> None:
    player = state.player
    player.vp[source] += gain.vp
    player.navigation += gain.navigation
    player.free += gain.free
    if gain.industry or gain.cubes:
        industry = min(gain.industry, state.pool_industry())
        cubes = min(gain.cubes, state.pool_cubes(state.seat))
        player.industry += industry
        player.cubes += cubes
        if industry < gain.industry or cubes < gain.cubes:
            lacking = gain_text(Gain(industry=gain.industry - industry, cubes=gain.cubes - cubes))
            ledger.add(
                "setup.pool",
                "The pool has run out, so {seat:who} goes without {lacking}.",
                seat=state.seat,
                lacking=lacking,
            )
    if gain.gold:
        take_gold(state, action, ledger, gain.gold)


def bank_room(player: Player) -> int:
    return player.bank - player.gold


def take_gold(state: State, action: Action, ledger: Ledger, gold: int) -> None:
    """One gain of gold. What doesn't fit becomes VP, and an odd one waits for the player to round up or down."""
    player = state.player
    rate = state.numbers.gold_per_vp
    kept = min(gold, bank_room(player))
    points, action.odd = divmod(gold - kept, rate)
    player.gold += kept
    player.vp["gold"] += points
    if kept < gold and ledger.is_read:
        fate = []
        if points:
            fate.append(f"{points * rate} make {points} VP")
        if action.odd:
            fate.append(f"{action.odd} is left over")
        full = "The bank has room for {kept} of the {gold} gold; {fate}."
        ledger.add("store.bank", full, kept=kept or "none", gold=gold, fate=fate)


def top_up(state: State, action: Action) -> int:
    """The gold from the bank that would make the odd gold up to a VP."""
    return state.numbers.gold_per_vp - action.odd


def round_moves(state: State, action: Action) -> list[Move]:
    return [ROUND_DOWN] if refuse_round(state, action, "up") else [ROUND_UP, ROUND_DOWN]


def refuse_round(state: State, action: Action, way: str) -> Note | None:
    if way == "up" and state.player.gold < top_up(state, action):
        short = "Rounding up takes {needed} gold from the bank, and {who} has {gold}."
        return Note("store.bank", short, needed=top_up(state, action), gold=state.player.gold)
    return None


def round_gold(state: State, action: Action, ledger: Ledger, way: str) -> Stage:
    if way == "up":
        given = top_up(state, action)
        state.player.gold -= given
        state.player.vp["gold"] += 1
        added = "{who} adds {given} gold from the bank to the {odd} left over, for 1 VP."
        ledger.add("store.bank", added, given=given, odd=action.odd)
    else:
        ledger.add("store.bank", "{who} keeps the bank full, and the {odd} gold left over is lost.", odd=action.odd)
    action.odd = 0
    return "settle"


def too_many_goods(player: Player) -> int:
    return max(0, player.stored - player.warehouse)


def discard_moves(state: State, action: Action) -> list[Move]:
    return [DISCARD[good] for good, count in state.player.goods.items() if count]


def refuse_discard(state: State, action: Action, good: str) -> Note | None:
    if state.player.goods[good]:
        return None
    return Note("store.warehouse", "{who} has no {good}, only {has}.", good=good, has=goods_text(state.player.goods))


def discard(state: State, action: Action, ledger: Ledger, good: str) -> Stage:
    player = state.player
    full = "{who} has {stored:#good} and {spaces:#open space} in the warehouse, and puts 1 {good} back."
    ledger.add("store.warehouse", full, stored=player.stored, spaces=player.warehouse, good=good)
    player.goods[good] -= 1
    return "settle"
