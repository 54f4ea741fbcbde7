"""Small games with no judge, written as a first author would, and simple scripts that play them."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from operator import xor
from typing import Any

import games
from games import Move, Note, bots
from games.core import registry

NO = Note("turn.move", "Not now.")


class Bids(games.Rules):
    """Goofspiel. For each prize, everybody seals a card of their hand. The highest takes it, and a tie wastes it."""

    seats = range(2, 5)

    def setup(self, chance):
        cards = list(range(1, self.edition["game.cards"] + 1))
        prize, *deck = chance.shuffled("prize", cards)
        hands = [cards.copy() for _ in range(self.players)]
        empty = {"bids": [None] * self.players, "won": [0] * self.players}
        return {"turn": 1, "prize": prize, "deck": deck, "hands": hands, **empty}

    def to_move(self, state):
        return None if state["prize"] is None else (state["turn"] - 1) % self.players

    def all_moves(self):
        return [Move("bid", card) for card in range(1, self.edition["game.cards"] + 1)]

    def refuse(self, state, move):
        seat = self.to_move(state)
        return None if seat is not None and move.args[0] in state["hands"][seat] else NO

    def apply(self, state, move, chance, ledger):
        bids = state["bids"]
        bids[self.to_move(state)] = move.args[0]
        state["turn"] += 1
        if None not in bids:
            if bids.count(max(bids)) == 1:
                state["won"][bids.index(max(bids))] += state["prize"]
            for hand, bid in zip(state["hands"], bids, strict=True):
                hand.remove(bid)
            state["bids"] = [None] * self.players
            state["prize"] = state["deck"].pop(0) if state["deck"] else None

    def scores(self, state):
        return [{"prizes": won} for won in state["won"]]

    def view(self, state, seat):
        bids = [bid if bid is None or place == seat else "sealed" for place, bid in enumerate(state["bids"])]
        return self.dump(state) | {"bids": bids, "deck": sorted(state["deck"])}

    def sample(self, view, chance):
        state = self.dump(view)
        state["deck"] = chance.shuffled("prize", state["deck"])
        for seat, bid in enumerate(state["bids"]):
            if bid == "sealed":
                state["bids"][seat] = chance.draw("bid", state["hands"][seat])
        return state

    def public(self, move):
        return Move("bid", "?")


class Offers(games.Rules):
    """The same game for two, written otherwise. The leader's offer lies face down, and the lead changes each round."""

    def setup(self, chance):
        size = self.edition["game.cards"]
        people = [{"spent": [], "lots": []} for _ in range(2)]
        return {"turn": 1, "lot": chance.draw("lot", range(1, size + 1)), "gone": [], "down": 0, "people": people}

    def to_move(self, state):
        return state["turn"] // 2 % 2 if state["lot"] else None

    def all_moves(self):
        return [Move("offer", coins) for coins in range(1, self.edition["game.cards"] + 1)]

    def refuse(self, state, move):
        seat = self.to_move(state)
        return NO if seat is None or move.args[0] in state["people"][seat]["spent"] else None

    def apply(self, state, move, chance, ledger):
        seat, offer = self.to_move(state), move.args[0]
        state["turn"] += 1
        if not state["down"]:
            state["down"] = offer
            return
        own, other = state["people"][seat], state["people"][1 - seat]
        own["spent"].append(offer)
        other["spent"].append(state["down"])
        if offer != state["down"]:
            (own if offer > state["down"] else other)["lots"].append(state["lot"])
        state["gone"].append(state["lot"])
        left = self.unused(state["gone"])
        state["lot"], state["down"] = chance.draw("lot", left) if left else 0, 0

    def unused(self, used):
        return [number for number in range(1, self.edition["game.cards"] + 1) if number not in used]

    def scores(self, state):
        return [{"lots": sum(person["lots"])} for person in state["people"]]

    def view(self, state, seat):
        return self.dump(state) | {"down": -1 if state["down"] else 0}

    def sample(self, view, chance):
        state = self.dump(view)
        if state["down"]:
            state["down"] = chance.draw("offer", self.unused(state["people"][1 - self.to_move(state)]["spent"]))
        return state

    def public(self, move):
        return Move("offer", "?")


class Pig(games.Rules):
    """A race with a die. Roll to add to your pot, or hold to bank it. A 1 loses the pot and the turn."""

    seats = range(2, 5)

    def setup(self, chance):
        return {"turn": 1, "pot": 0, "banked": [0] * self.players}

    def to_move(self, state):
        return None if max(state["banked"]) >= self.edition["game.goal"] else (state["turn"] - 1) % self.players

    def all_moves(self):
        return [Move("roll"), Move("hold")]

    def refuse(self, state, move):
        return NO if self.to_move(state) is None or (move == "hold" and not state["pot"]) else None

    def apply(self, state, move, chance, ledger):
        if move == "hold":
            state["banked"][self.to_move(state)] += state["pot"]
        elif (pips := chance.draw("die", range(1, 7))) > 1:
            state["pot"] += pips
            return
        state["pot"] = 0
        state["turn"] += 1

    def scores(self, state):
        return [{"banked": points} for points in state["banked"]]


class Nim(games.Rules):
    """Take any number from one heap. Whoever takes the last wins."""

    def setup(self, chance):
        return {"turn": 1, "heaps": list(self.edition["game.heaps"])}

    def to_move(self, state):
        return (state["turn"] - 1) % 2 if any(state["heaps"]) else None

    def all_moves(self):
        heaps = enumerate(self.edition["game.heaps"], 1)
        return [Move("take", heap, count) for heap, size in heaps for count in range(1, size + 1)]

    def refuse(self, state, move):
        return NO if move.args[1] > state["heaps"][move.args[0] - 1] else None

    def apply(self, state, move, chance, ledger):
        state["heaps"][move.args[0] - 1] -= move.args[1]
        state["turn"] += 1

    def scores(self, state):
        return [{"last": int(not any(state["heaps"]) and state["turn"] % 2 == seat)} for seat in (0, 1)]


LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def has_line(board, mark):
    return any(board[a] == board[b] == board[c] == mark for a, b, c in LINES)


class Noughts(games.Rules):
    """Noughts and crosses. It has a winner, but no points."""

    def setup(self, chance):
        return {"turn": 1, "board": [""] * 9, "winner": None}

    def to_move(self, state):
        return (state["turn"] - 1) % 2 if state["winner"] is None and state["turn"] <= 9 else None

    def all_moves(self):
        return [Move("mark", square) for square in range(1, 10)]

    def refuse(self, state, move):
        return NO if self.to_move(state) is None or state["board"][move.args[0] - 1] else None

    def apply(self, state, move, chance, ledger):
        seat = self.to_move(state)
        state["board"][move.args[0] - 1] = "XO"[seat]
        state["winner"] = seat if has_line(state["board"], "XO"[seat]) else None
        state["turn"] += 1

    def scores(self, state):
        return [{"points": 0}, {"points": 0}]

    def winners(self, state):
        return [0, 1] if state["winner"] is None else [state["winner"]]


class BidPrize(bots.Bot):
    """Bids the prize's value and so much more, going round from the highest card to the lowest."""

    def __init__(self, more: int) -> None:
        super().__init__()
        self.more = more

    def decide(self, seat):
        card = (prize_in(seat.view) + self.more - 1) % seat.edition["game.cards"] + 1
        return next(move for move in seat.moves if move.args[0] == card)


class BidHighest(bots.Bot):
    def decide(self, seat):
        return seat.moves[-1]


class BidLowest(bots.Bot):
    def decide(self, seat):
        return seat.moves[0]


class BidAllOrNothing(bots.Bot):
    """Its highest card for a prize above the middle, and else its lowest. No habit that `search` knows is like it."""

    def decide(self, seat):
        return seat.moves[-1 if 2 * prize_in(seat.view) > seat.edition["game.cards"] + 1 else 0]


def prize_in(view):
    return view["prize"] if "prize" in view else view["lot"]


BID_SCRIPTS = {
    "bids the prize": BidPrize(0),
    "bids one more": BidPrize(1),
    "bids its highest": BidHighest(),
    "bids its lowest": BidLowest(),
}


class HoldAt(bots.Bot):
    def __init__(self, pot: int) -> None:
        super().__init__()
        self.pot = pot

    def decide(self, seat):
        enough = min(self.pot, seat.edition["game.goal"] - seat.view["banked"][seat.number])
        return "hold" if seat.view["pot"] >= enough else "roll"


class PerfectNim(bots.Bot):
    def decide(self, seat):
        heaps = seat.view["heaps"]
        odd = reduce(xor, heaps)
        wins = [f"take {heap} {size - (size ^ odd)}" for heap, size in enumerate(heaps, 1) if size ^ odd < size]
        return seat.rng.choice(wins or seat.moves)


class WinOrBlock(bots.Bot):
    def decide(self, seat):
        board = seat.view["board"]
        for mark in ("XO"[seat.number], "OX"[seat.number]):
            for move in seat.moves:
                if has_line([*board[: move.args[0] - 1], mark, *board[move.args[0] :]], mark):
                    return move
        return seat.rng.choice(seat.moves)


GAMES = {
    "bids": (Bids, {"cards": 13}),
    "offers": (Offers, {"cards": 13}),
    "pig": (Pig, {"goal": 50}),
    "nim": (Nim, {"heaps": [3, 4, 5]}),
    "noughts": (Noughts, {"size": 3}),
}


@contextmanager
def registered() -> Iterator[None]:
    for name, (rules, numbers) in GAMES.items():
        games.register(name, rules, rulebook={"turn.move": "Make a move."}, edition={"game": numbers})
    try:
        yield
    finally:
        for name in GAMES:
            registry.remove(name)


def share_won(name: str, bot: Any, rival: Any, seed: int, **options: Any) -> float:
    """Of one game, in which the bot's seat goes round with the seed. A tie is half a win."""
    game = games.new(name, 2, seed, **options)
    seated = [bot, rival][:: -1 if seed % 2 else 1]
    seated = [each(seed) if isinstance(each, type) else each for each in seated]
    winners = bots.play_out(game, seated, seed).winners()
    return (seed % 2 in winners) / len(winners)
