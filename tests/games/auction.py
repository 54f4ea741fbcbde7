"""A toy game with what Navegador lacks: dice, a secret move, a decision out of turn and paying in steps.

On a turn, roll a die for that many coins, and seal a bid of 0 to 2 for a gem. The next player then guesses the bid.
A right guess stops the sale; otherwise the bid is paid coin by coin, and buys that many gems.
"""

from contextlib import contextmanager

import games
from games import Move, Note
from games.core import registry
from games.inputs.validation import Field

BIDS = (0, 1, 2)
STEPS = ("roll", "bid", "guess", "pay")
RULEBOOK = {
    "turn": {step: {"title": step.title(), "text": "There are {game.turns} turns."} for step in (*STEPS, "order")}
}


class Auction(games.Rules):
    seats = range(2, 4)

    def setup(self, chance):
        players = [{"coins": 2, "gems": 0} for _ in range(self.players)]
        return {"turn": 1, "step": "roll", "bid": None, "owed": 0, "bank": 500, "players": players}

    def active(self, state):
        return (state["turn"] - 1) % self.players

    def to_move(self, state):
        if state["turn"] > self.edition["game.turns"]:
            return None
        return (self.active(state) + (state["step"] == "guess")) % self.players

    def turn(self, state):
        return state["turn"]

    def all_moves(self):
        return [Move("roll"), Move("pay"), *(Move(verb, bid) for verb in ("bid", "guess") for bid in BIDS)]

    def refuse(self, state, move):
        if self.to_move(state) is None:
            return Note("turn.order", "The game is over.")
        if move.verb != state["step"]:
            return Note("turn.order", "{who} must {step} now.", step=state["step"])
        coins = state["players"][self.active(state)]["coins"]
        if move.verb == "bid" and move.args[0] > coins:
            return Note("turn.bid", "{who} has only {coins:#coin}.", coins=coins)
        return None

    def apply(self, state, move, chance, ledger):
        getattr(self, move.verb)(state, state["players"][self.active(state)], chance, ledger, *move.args)

    def roll(self, state, player, chance, ledger):
        pips = chance.draw("die", range(1, 7))
        player["coins"] += pips
        state["bank"] -= pips
        state["step"] = "bid"
        ledger.add("turn.roll", "{who} rolls {pips}.", pips=pips)

    def bid(self, state, player, chance, ledger, bid):
        state["bid"], state["step"] = bid, "guess"
        ledger.add("turn.bid", "{who} seals a bid.")
        ledger.add("turn.bid", "The bid is {bid}.", only_for=self.active(state), bid=bid)

    def guess(self, state, player, chance, ledger, guess):
        bid, state["bid"] = state["bid"], None
        ledger.add("turn.guess", "{who} guesses {guess}, and the bid was {bid}.", guess=guess, bid=bid)
        state["owed"] = 0 if guess == bid else bid
        self.next_step(state)

    def pay(self, state, player, chance, ledger):
        player["coins"] -= 1
        player["gems"] += 1
        state["bank"] += 1
        state["owed"] -= 1
        ledger.add("turn.pay", "{who} pays a coin for a gem.")
        self.next_step(state)

    def next_step(self, state):
        state["step"] = "pay" if state["owed"] else "roll"
        state["turn"] += not state["owed"]

    def scores(self, state):
        return [{"gems": player["gems"]} for player in state["players"]]

    def holdings(self, state, seat):
        return {"coins": state["players"][seat]["coins"]}

    def conserved(self, state):
        return {"coins": state["bank"] + sum(player["coins"] for player in state["players"])}

    def dump(self, state):
        return {**state, "players": [dict(player) for player in state["players"]]}

    def load(self, data):
        Field(data["step"], "position.step").one_of(STEPS, "step")
        return Auction.dump(self, data)

    def view(self, state, seat):
        hidden = state["bid"] is not None and seat != self.active(state)
        return self.dump(state) | ({"bid": "sealed"} if hidden else {})

    def sample(self, view, chance):
        state = self.load(view)
        if state["bid"] == "sealed":
            state["bid"] = chance.draw("bid", BIDS[: state["players"][self.active(state)]["coins"] + 1])
        return state

    def public(self, move):
        return Move("bid", "?") if move.verb == "bid" else move


@contextmanager
def registered(rules=Auction):
    """Registered as `auction` for the length of one test, so that no other test finds it among the games."""
    games.register("auction", rules, rulebook=RULEBOOK, edition={"game": {"turns": 12}})
    try:
        yield
    finally:
        registry.remove("auction")
