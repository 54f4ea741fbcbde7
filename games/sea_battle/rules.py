"""Sea Battle's `Rules` class."""

from collections.abc import Mapping, Sequence
from random import Random
from types import MappingProxyType

from games.core.chance import Chance
from games.core.edition import Edition
from games.core.move import Move, listed
from games.core.rules import Rules
from games.errors import GameError, UnreadableMove, quote
from games.inputs.validation import Json
from games.sea_battle import firing, notation, placing, position
from games.sea_battle.clues import clues
from games.sea_battle.numbers import DIRECTIONS, Numbers
from games.sea_battle.state import HIT, MISS, State
from games.wording import Ledger, Note, Speaker


class SeaBattle(Rules[State]):
    period = "round"
    screen_between_turns = True
    money = "points"
    units = MappingProxyType({"shots": "shot", "hits": "hit", "misses": "miss/misses"})

    def __init__(self, edition: Edition, players: int) -> None:
        super().__init__(edition, players)
        self.navy = Numbers(edition)
        self.names = {ship: ship.replace("_", " ") for ship in self.navy.lengths} | {"patrol": "patrol boat"}

    def setup(self, chance: Chance) -> State:
        return State(self.navy, [{}, {}], [{}, {}])

    def to_move(self, state: State) -> int | None:
        if (placer := state.placer) is not None:
            return placer
        return None if state.over else state.gunner

    def turn(self, state: State) -> int:
        """Hiding a whole fleet is one turn, and so is each shot."""
        placer = state.placer
        return 3 + sum(map(len, state.shots)) if placer is None else 1 + placer

    def periods(self, turn: int) -> float:
        """The first round begins when both fleets are hidden."""
        return (turn - 2) / 2

    def all_moves(self) -> Sequence[Move]:
        """With the ships that would stick out of the grid, so that the contract test tries their refusal."""
        ships = self.navy.lengths
        squares = self.navy.bit
        places = [listed("place", ship, square, way) for ship in ships for way in DIRECTIONS for square in squares]
        return [*places, *(listed("fire", square) for square in squares)]

    def moves(self, state: State) -> Sequence[Move]:
        if (placer := state.placer) is not None:
            return placing.moves(self.navy, state.fleets[placer])
        return [] if state.over else firing.moves(state)

    def refuse(self, state: State, move: Move) -> Note | None:
        placer = state.placer
        if state.over:
            return Note("end.win", "The game is over.")
        if move.verb == "place":
            return placing.refuse(self.navy, state.fleets[state.gunner if placer is None else placer], *move.args)
        if placer is not None:
            return Note("place.fit", "Nobody fires until both fleets are hidden, and {who} has ships left to place.")
        return firing.refuse(state, *move.args)

    def apply(self, state: State, move: Move, chance: Chance, ledger: Ledger) -> None:
        if (placer := state.placer) is None:
            firing.fire(state, move.args[0], ledger)
        else:
            ship, square, direction = move.args
            placing.place(state, placer, ship, square, direction, ledger)

    def scores(self, state: State) -> list[dict[str, int]]:
        return [{"hits": state.hits(seat)} for seat in (0, 1)]

    def counts(self, state: State, seat: int) -> dict[str, int]:
        """Of the seat's own shots, which everybody has heard. None of them can be given."""
        shots = len(state.shots[seat])
        hits = state.hits(seat)
        return {"shots": shots, "hits": hits, "misses": shots - hits}

    def give(self, state: State, seat: int, thing: str, amount: int) -> None:
        raise GameError(f"Only points can be given or taken in Sea Battle, not {quote(thing)}.")

    def move_kinds(self) -> Mapping[str, str]:
        return {"fire": "fire a shot", "place": "place a ship"} | {
            f"place {ship}": f"place the {self.names[ship]}" for ship in self.navy.lengths
        }

    def parse(self, state: State, text: str) -> list[Move]:
        """With commas, one click or line places several ships. It must never reach into the other player's turn."""
        placer = state.placer
        moves = list[Move]()
        for part in text.split(","):
            placed = [*(() if placer is None else state.fleets[placer]), *(move.args[0] for move in moves)]
            moves.append(notation.read(self.navy, part, placed))
        waiting = 0 if placer is None else len(self.navy.lengths) - len(state.fleets[placer])
        if len(moves) > max(1, waiting):
            raise UnreadableMove("Commas may only join the placing of your own remaining ships.")
        return moves

    def describe(self, state: State, move: Move) -> str:
        if move.verb == "fire":
            return f"Fire at {move.args[0]}"
        ship, square, direction = move.args
        return f"Place the {self.names[ship]} from {square} {direction}"

    def copy(self, state: State) -> State:
        return state.copy()

    def dump(self, state: State) -> Json:
        return position.dump(state)

    def load(self, data: Json) -> State:
        return position.load(self.navy, data, Speaker((), self.names))

    def view(self, state: State, seat: int | None) -> Json:
        return position.view(state, seat)

    def sample(self, view: Json, chance: Chance) -> State:
        return position.sample(self.navy, view, chance)

    def observation(self, view: Json) -> Json:
        """A learning agent finds each answer at its square, and not at its place in a list."""
        players = [{"fleet": player["fleet"], "shots": position.shots_of(player)} for player in view["players"]]
        return view | {"players": players}

    def public(self, move: Move) -> Move:
        return Move("place", move.args[0], "?") if move.verb == "place" else move

    def extremes(self, state: State, moves: Sequence[Move]) -> Sequence[State]:
        """A state for each answer that a shot could get. Sampling would take an unlikely hit for an impossible one."""
        if state.placer is not None:
            return [state]
        seat = state.gunner
        square = moves[0].args[0]
        cases = []
        for answer in (MISS, HIT, *(self.navy.lengths if self.navy.announce_sunk else ())):
            is_news = answer in (MISS, HIT) or answer not in state.shots[seat].values()
            if is_news and (fleet := clues(self.navy, state.shots[seat] | {square: answer}).deal(Random(0))):
                cases.append(state.copy())
                cases[-1].fleets[1 - seat] = fleet
        return cases

    def conserved(self, state: State) -> Json:
        covered = [[square for berth in fleet.values() for square in berth.squares] for fleet in state.fleets]
        waiting = [[size for ship, size in self.navy.lengths.items() if ship not in fleet] for fleet in state.fleets]
        return {
            "squares of ship": [len(set(covered[seat])) + sum(waiting[seat]) for seat in (0, 1)],
            "false answers": [
                [square for square, answer in state.shots[seat].items() if (answer == MISS) == (square in theirs)]
                for seat, theirs in enumerate(reversed(covered))
            ],
            "shots out of turn": len(state.shots[0]) - len(state.shots[1]) - state.gunner,
        }
