"""A game whose answers can be worked out by hand.

For a number of rounds each player steps, for `step.points`, or rolls a die, for its pips. Seat 0 starts with
`setup.lead` points. `wait` does nothing, and doesn't end the turn.
"""

import games
from games import Move, Note, bots
from games.core import registry

EDITION = {"game": {"rounds": 4}, "step": {"points": 3}, "setup": {"lead": 0}, "unused": {"number": 1}}


class Race(games.Rules):
    seats = range(2, 5)

    def __init__(self, edition, players):
        super().__init__(edition, players)
        self.turns, self.step = edition["game.rounds"] * players, edition["step.points"]

    def setup(self, chance):
        return {"turn": 1, "points": [self.edition["setup.lead"]] + [0] * (self.players - 1)}

    def to_move(self, state):
        return None if state["turn"] > self.turns else (state["turn"] - 1) % self.players

    def turn(self, state):
        return state["turn"]

    def all_moves(self):
        return [Move("step"), Move("roll"), Move("wait")]

    def refuse(self, state, move):
        return Note("turn.order", "The game is over.") if self.to_move(state) is None else None

    def apply(self, state, move, chance, ledger):
        seat = self.to_move(state)
        if move != "wait":
            state["points"][seat] += self.step if move == "step" else chance.draw(f"die{seat}", range(1, 7))
            state["turn"] += 1

    def scores(self, state):
        return [{"track": points} for points in state["points"]]

    def copy(self, state):
        return {"turn": state["turn"], "points": list(state["points"])}

    dump = load = copy


class Always(bots.Bot):
    def __init__(self, move):
        super().__init__()
        self.move = move

    @property
    def name(self):
        return self.move

    def decide(self, seat):
        return self.move


STEP, ROLL, WAIT = Always("step"), Always("roll"), Always("wait")


def register_race():
    games.register("race", Race, rulebook={"turn": {"order": {"title": "Order", "text": "In turn."}}}, edition=EDITION)
    return lambda: registry.remove("race")
