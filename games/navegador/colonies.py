"""Founding colonies."""

from games.core.move import Move, listed
from games.navegador.cash import too_dear
from games.navegador.pieces import BOARD_ORDER
from games.navegador.sailing import idle_ships
from games.navegador.state import Action, State
from games.wording import Ledger, Note


def price(state: State, region: str) -> int | None:
    """The cheapest face-up token of a region, if it has one."""
    stack = state.stacks.get(region)
    return stack[0] if stack and region in state.explored else None


def moves(state: State, action: Action) -> list[Move]:
    player = state.players[state.seat]
    if not player.ships or action.busy_workers + state.numbers.colony_workers > player.workers:
        return []
    found = []
    for region in sorted(player.ships, key=BOARD_ORDER.__getitem__):
        cost = price(state, region)
        if cost is not None and cost <= player.cash and player.ships[region] > action.busy_ships.get(region, 0):
            found.append(listed("found", region))
    return found


def refuse(state: State, action: Action, region: str) -> Note | None:
    player = state.player
    cost = price(state, region)
    if cost is None:
        if region not in state.stacks:
            why = "{region:name} is home, and has no colonies."
        elif region in state.explored:
            why = "{region:name} has no colony tokens left."
        else:
            why = "{region:name} is unexplored, so its tokens are still face down."
        return Note("colony.price", why, region=region)
    if idle_ships(state, action, region) < 1:
        ships = player.ships.get(region, 0)
        why = (
            "A {next:th} colony in {region:name} needs {next} ships there, and {who} has {ships}."
            if ships
            else "A colony in {region:name} needs a ship there, and {who} has none."
        )
        return Note("colony.ship", why, region=region, next=ships + 1, ships=ships)
    needed = action.busy_workers + state.numbers.colony_workers
    if needed > player.workers:
        return Note(
            "colony.workers",
            "A {next:th} colony needs {needed} workers, and {who} has {workers}.",
            next=sum(action.busy_ships.values()) + 1,
            needed=needed,
            workers=player.workers,
        )
    return too_dear(state, "The cheapest colony in {region:name}", cost, region=region)


def found(state: State, action: Action, ledger: Ledger, region: str) -> None:
    good = state.numbers.good[region]
    cost = state.stacks[region][0]
    state.stacks[region] = state.stacks[region][1:]
    state.sold[good] = tuple(sorted((*state.sold[good], cost)))
    state.player.cash -= cost
    state.player.colonies[good] += 1
    action.busy_ships[region] = action.busy_ships.get(region, 0) + 1
    action.busy_workers += state.numbers.colony_workers
    if ledger.is_read:
        words = "{who} founds a {good} colony in {region:name} for {cost}."
        ledger.add("colony.price", words, good=good, region=region, cost=cost)
