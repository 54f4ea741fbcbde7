"""Navegador's `Rules` class. It passes each question on to the file for that section of the rules."""

from collections import Counter
from collections.abc import Mapping, Sequence
from types import MappingProxyType

from games.core.chance import Chance
from games.core.edition import Edition
from games.core.move import Move
from games.core.rules import Rules, ScoreLine
from games.inputs.validation import Field, Json
from games.navegador import holdings, market, notation, position, scoring, setup, turns
from games.navegador.numbers import GALLERIES, Numbers
from games.navegador.pieces import BUILDINGS, FIELD_NAMES, GOODS, NOUNS, REGION_NAMES
from games.navegador.state import State
from games.wording import Note, roman


class Navegador(Rules[State]):
    seats = range(2, 6)
    period = "round"
    money = "cash"
    replaced_whole = frozenset({"players.ships", "turn"})
    units = MappingProxyType(
        {"cash": "Cruzado", "workers": "worker", "ships": "ship", "toll": "ship to pay/ships to pay"}
        | NOUNS
        | {"privileges": "privilege"}
        | holdings.UNITS
    )
    fact_labels = MappingProxyType({"factories": "Factories besides the orange one"})

    def __init__(self, edition: Edition, players: int) -> None:
        super().__init__(edition, players)
        self.numbers = Numbers(edition, players)
        self.names = REGION_NAMES | FIELD_NAMES

    def setup(self, chance: Chance) -> State:
        return setup.setup(self.numbers, chance)

    def to_move(self, state: State) -> int | None:
        return None if state.final_turns == 0 else state.seat

    def turn(self, state: State) -> int:
        return (state.round - 1) * self.players + state.seat + 1

    def periods(self, turn: int) -> float:
        return turn / self.players

    def all_moves(self) -> Sequence[Move]:
        return tuple(notation.all_moves(self.numbers))

    moves = staticmethod(turns.moves)

    def refuse(self, state: State, move: Move) -> Note | None:
        return turns.refuse(state, move)

    apply = staticmethod(turns.apply)

    def parse(self, state: State, text: str) -> list[Move]:
        return notation.parse(state, text)

    def describe(self, state: State, move: Move) -> str:
        return notation.describe(self.numbers, state, move)

    def scores(self, state: State) -> list[dict[str, int]]:
        return [scoring.score(self.numbers, player) for player in state.players]

    def score_sheet(self, state: State) -> list[list[ScoreLine]]:
        return [scoring.sheet(self.numbers, player) for player in state.players]

    def winners(self, state: State) -> list[int]:
        return [scoring.winner(state, [sum(score.values()) for score in self.scores(state)])]

    def ending(self, state: State) -> str:
        return state.trigger or turns.trigger(state) or "finished"

    def prices(self, state: State) -> dict[str, int]:
        return {good: market.price(state, good) for good in GOODS}

    def milestones(self, state: State) -> Sequence[str]:
        return [f"phase {roman(phase)}" for phase in range(2, state.phase + 1)]

    def copy(self, state: State) -> State:
        return state.copy()

    def dump(self, state: State) -> Json:
        return position.dump(state)

    def load(self, data: Json) -> State:
        return position.load(self.numbers, data)

    def view(self, state: State, seat: int | None) -> Json:
        return position.view(state)

    def sample(self, view: Json, chance: Chance) -> State:
        return self.resample(position.load_view(self.numbers, view), None, chance)

    def resample(self, state: State, seat: int | None, chance: Chance) -> State:
        sample = state.copy()
        setup.deal(sample, chance)
        return sample

    def uncovered(self, state: State, move: Move) -> Mapping[str, Sequence[int]]:
        return {"tokens": list(state.stacks[move.args[0]])} if move.verb == "explore" else {}

    def swap_in(self, state: State, move: Move, label: str, outcomes: Sequence[Field]) -> None:
        setup.swap_in(state, move.args[0], outcomes)

    def extremes(self, state: State, moves: Sequence[Move]) -> Sequence[State]:
        """Only exploring depends on what is hidden: its stack may be the cheapest unseen tokens, or the dearest."""
        region = moves[0].args[0] if moves[0].verb == "explore" else None
        if region is None or not state.stacks[region]:
            return [state]
        tokens = setup.unseen(state, self.numbers.good[region])
        size = len(state.stacks[region])
        worst, best = state.copy(), state.copy()
        worst.stacks[region] = tuple(tokens[:size])
        best.stacks[region] = tuple(tokens[-size:])
        return [worst, best]

    def holdings(self, state: State, seat: int) -> dict[str, int]:
        return holdings.holdings(state, seat)

    def counts(self, state: State, seat: int) -> dict[str, int]:
        return holdings.counts(state, seat)

    def give(self, state: State, seat: int, thing: str, amount: int) -> None:
        holdings.give(state, seat, thing, amount)

    def gifts(self) -> Mapping[str, str]:
        return holdings.GIFTS

    def move_kinds(self) -> Mapping[str, str]:
        return notation.KINDS

    def set_up_by(self, fact: str) -> str | None:
        table, _, name = fact.partition(".")
        keys = {
            "market": "setup.market_row",
            "stacks": f"regions.{name}.tokens",
            "buildings": f"buildings.{name}.for_sale",
            "gallery": f"gallery.{GALLERIES[self.players - 2]}",
        }
        return keys.get(table) or super().set_up_by(fact)

    def conserved(self, state: State) -> Json:
        numbers = self.numbers
        players = state.players
        owned: Counter[str] = Counter()
        for player in players:
            owned.update(player.factories, shipyard=player.shipyards, church=player.churches)
        tokens = {good: list(state.sold[good]) for good in GOODS}
        for region, stack in state.stacks.items():
            tokens[numbers.good[region]] += stack
        return {
            "tokens": {good: sorted(prices) for good, prices in tokens.items()},
            "colonies": {good: sum(p.colonies[good] for p in players) - len(state.sold[good]) for good in GOODS},
            "buildings": {building: owned[building] + state.buildings[building] for building in BUILDINGS},
            "explorers": sum(player.explorers for player in players) - len(state.explored),
            "within limits": all(
                player.cash >= 0
                and player.fleet <= numbers.ships.most
                and min(player.ships.values(), default=1) > 0
                and numbers.fewest_workers <= player.workers <= numbers.workers.most
                and max(player.privileges.values()) <= numbers.most_privileges
                for player in players
            )
            and min(state.gallery.values()) >= 0,
        }
