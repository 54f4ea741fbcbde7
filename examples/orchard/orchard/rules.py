"""The rules of Orchard: pick all the apples of one tree, and the trees beside it grow more."""

from types import MappingProxyType
from typing import TypedDict

from games import Chance, Edition, Field, Json, Ledger, Move, Note, Rules


class State(TypedDict):
    turn: int
    trees: list[int]
    """The apples on each tree, from the left."""
    baskets: list[int]
    """The apples that each seat has picked."""


def tree_of(move: Move) -> int:
    """The index of the tree that a move picks. Players count the trees from 1."""
    return int(move.args[0]) - 1


class Orchard(Rules[State]):
    seats = range(2, 5)
    units = MappingProxyType({"apples": "apple"})

    def __init__(self, edition: Edition, players: int) -> None:
        super().__init__(edition, players)
        self.trees = edition.field("setup.trees").whole(2, 8)
        self.most_apples = edition.field("setup.most_apples").whole(1, 12)
        self.growth = edition.field("pick.growth").whole(1, 12)
        self.rounds = edition.field("end.rounds").whole(1, 100)

    def setup(self, chance: Chance) -> State:
        trees = [chance.draw("apples", range(1, self.most_apples + 1)) for _ in range(self.trees)]
        return {"turn": 1, "trees": trees, "baskets": [0] * self.players}

    def to_move(self, state: State) -> int | None:
        if state["turn"] > self.rounds * self.players:
            return None
        return (state["turn"] - 1) % self.players

    def all_moves(self) -> list[Move]:
        return [Move("pick", tree + 1) for tree in range(self.trees)]

    def refuse(self, state: State, move: Move) -> Note | None:
        if self.to_move(state) is None:
            return Note("end.rounds", "The game is over.")
        if not state["trees"][tree_of(move)]:
            return Note("pick.tree", "Tree {tree} has no apples.", tree=tree_of(move) + 1)
        return None

    def apply(self, state: State, move: Move, chance: Chance, ledger: Ledger) -> None:
        tree = tree_of(move)
        apples = state["trees"][tree]
        state["baskets"][(state["turn"] - 1) % self.players] += apples
        state["trees"] = self.after_picking(state["trees"], tree)
        state["turn"] += 1
        picked = self.amount_in_words("apples", apples)
        ledger.add("pick.tree", "{who} picks {picked} from tree {tree}.", picked=picked, tree=tree + 1)

    def after_picking(self, trees: list[int], picked: int) -> list[int]:
        """The apples on each tree, once this one has been picked."""
        grown = [apples + self.growth if abs(tree - picked) == 1 else apples for tree, apples in enumerate(trees)]
        grown[picked] = 0
        return grown

    def scores(self, state: State) -> list[dict[str, int]]:
        return [{"apples": apples} for apples in state["baskets"]]

    def holdings(self, state: State, seat: int) -> dict[str, int]:
        return {"apples": state["baskets"][seat]}

    def describe(self, state: State, move: Move) -> str:
        return f"Pick tree {tree_of(move) + 1}"

    def load(self, data: Json) -> State:
        fields = Field(data, "position").table(["turn", "trees", "baskets"])
        trees = [tree.whole() for tree in fields["trees"].items(self.trees, self.trees)]
        if not any(trees):
            fields["trees"].expected("at least one tree with apples")
        baskets = [basket.whole() for basket in fields["baskets"].items(self.players, self.players)]
        return {"turn": fields["turn"].whole(1), "trees": trees, "baskets": baskets}
