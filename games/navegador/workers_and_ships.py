"""Recruiting workers and launching ships. The same rules hold for both, with churches or shipyards."""

from bisect import bisect_right
from functools import lru_cache

from games.core.move import Move, listed
from games.navegador.cash import too_dear
from games.navegador.numbers import PurchaseTerms
from games.navegador.pieces import HOME
from games.navegador.state import Action, State
from games.wording import Ledger, Note


class Offer:
    """The terms for a player who owns so many, and may buy so many cheaply."""

    __slots__ = ("cheap", "extra_price", "kind", "most", "moves", "owned", "prices", "terms")

    def __init__(self, kind: str, terms: PurchaseTerms, owned: int, cheap: int, phase: int) -> None:
        self.kind = kind
        self.terms = terms
        self.owned = owned
        self.cheap = cheap
        self.extra_price = terms.extra_price * phase
        self.most = max(cheap, terms.most - owned)
        """Only cheap ones may go beyond the limit, to be sold on."""
        counts = range(1, self.most + 1)
        self.prices = [self.price(count) for count in counts]
        self.moves = [listed("recruit" if kind == "worker" else "launch", count) for count in counts]

    def price(self, count: int) -> int:
        if count <= self.cheap:
            return count * self.terms.price
        return self.cheap * self.terms.price + (count - self.cheap) * self.extra_price

    def surplus(self, count: int) -> int:
        return max(0, self.owned + count - self.terms.most)


_offer = lru_cache(maxsize=4096)(Offer)


def workers_offer(state: State) -> Offer:
    player = state.players[state.seat]
    return _offer("worker", state.numbers.workers, player.workers, player.churches, state.phase)


def ships_offer(state: State) -> Offer:
    player = state.players[state.seat]
    return _offer("ship", state.numbers.ships, sum(player.ships.values()), player.shipyards, state.phase)


def recruit_moves(state: State, action: Action) -> list[Move]:
    offer = workers_offer(state)
    return offer.moves[: bisect_right(offer.prices, state.players[state.seat].cash)]


def launch_moves(state: State, action: Action) -> list[Move]:
    offer = ships_offer(state)
    return offer.moves[: bisect_right(offer.prices, state.players[state.seat].cash)]


def refuse_recruit(state: State, action: Action, count: int) -> Note | None:
    return _refuse(state, workers_offer(state), count, "recruit", "church/churches")


def refuse_launch(state: State, action: Action, count: int) -> Note | None:
    return _refuse(state, ships_offer(state), count, "launch", "shipyard")


def _refuse(state: State, offer: Offer, count: int, verb: str, source: str) -> Note | None:
    if count > offer.most:
        return Note(
            f"{offer.kind}s.limit",
            "With {owned} of {limit} {kind}s and {cheap:#{source}}, {who} can {verb} at most {most}, not {count}.",
            owned=offer.owned,
            limit=offer.terms.most,
            kind=offer.kind,
            cheap=offer.cheap,
            source=source,
            verb=verb,
            most=offer.most,
            count=count,
        )
    what = "{count:#{kind}} ({sum})"
    return too_dear(state, what, offer.price(count), count=count, kind=offer.kind, sum=_Sum(offer, count))


def recruit(state: State, action: Action, ledger: Ledger, count: int) -> None:
    state.players[state.seat].workers += _buy(state, ledger, workers_offer(state), count, "recruits")


def launch(state: State, action: Action, ledger: Ledger, count: int) -> None:
    state.players[state.seat].add_ships(HOME, _buy(state, ledger, ships_offer(state), count, "launches"))


def _buy(state: State, ledger: Ledger, offer: Offer, count: int, verb: str) -> int:
    """Pay, sell on those there is no room for, and return how many are kept."""
    price = offer.price(count)
    surplus = offer.surplus(count)
    sale = offer.terms.sale
    state.players[state.seat].cash += surplus * sale - price
    if not ledger.is_read:
        return count - surplus
    ledger.add(
        f"{offer.kind}s.price",
        "{who} {verb} {count:#{kind}}: {sum} = {price}.",
        verb=verb,
        count=count,
        kind=offer.kind,
        sum=_Sum(offer, count),
        price=price,
    )
    if surplus:
        ledger.add(
            f"{offer.kind}s.limit",
            "There is room for {limit}, so {who} sells on {surplus:#{kind}} at {sale} = {income}.",
            limit=offer.terms.most,
            surplus=surplus,
            kind=offer.kind,
            sale=sale,
            income=surplus * sale,
        )
    return count - surplus


class _Sum:
    """ "1 at 50 + 2 at 100", worded only if it is read."""

    __slots__ = ("count", "offer")

    def __init__(self, offer: Offer, count: int) -> None:
        self.offer = offer
        self.count = count

    def __str__(self) -> str:
        cheap = min(self.count, self.offer.cheap)
        parts = [(cheap, self.offer.terms.price), (self.count - cheap, self.offer.extra_price)]
        return " + ".join(f"{count} at {price}" for count, price in parts if count)
