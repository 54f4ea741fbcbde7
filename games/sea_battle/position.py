"""A state as JSON data: the whole of it, and what one seat may know."""

from random import Random

from games.core.chance import Chance
from games.errors import GameError
from games.inputs.validation import Field, Json
from games.sea_battle import firing, notation, placing
from games.sea_battle.clues import clues
from games.sea_battle.numbers import Numbers
from games.sea_battle.state import Fleet, Shots, State
from games.wording import Speaker

HIDDEN = "hidden"


def dump(state: State) -> Json:
    """The answers to the shots are left out, since they follow from the fleets."""
    players = [
        {"fleet": {ship: str(fleet[ship]) if ship in fleet else None for ship in state.navy.lengths}, "shots": [*shots]}
        for fleet, shots in zip(state.fleets, state.shots, strict=True)
    ]
    return {"gunner": state.gunner, "players": players}


def load(numbers: Numbers, data: Json, speaker: Speaker) -> State:
    """Every ship and shot is put to the rules that a move would meet."""
    fields = Field(data, "position").table(["gunner", "players"])
    players = [player.table(["fleet", "shots"]) for player in fields["players"].items(2, 2)]
    fleets = [_read_fleet(numbers, player["fleet"], speaker) for player in players]
    state = State(numbers, fleets, [{}, {}], fields["gunner"].whole(0, 1))
    for seat, player in enumerate(players):
        for shot in player["shots"].items():
            square = shot.one_of(numbers.bit, "square")
            if state.placer is not None:
                shot.fail("nobody fires until both fleets are placed.")
            if square in state.shots[seat]:
                shot.fail(f"{square} is fired at twice.")
            state.shots[seat][square] = firing.answer(state, seat, square)
    if state.hits(0) == state.hits(1) == numbers.total:
        fields["players"].fail("both fleets are sunk, and the game ends with the first.")
    return state


def _read_fleet(numbers: Numbers, data: Field, speaker: Speaker) -> Fleet:
    fleet: Fleet = {}
    for ship, field in data.table(optional=numbers.lengths, kind="ship").items():
        if field.value is None:
            continue
        try:
            _, square, direction = notation.read(numbers, f"place {ship} {field.text(50)}").args
        except GameError:
            field.expected(
                f"a square from A1 to {numbers.rows[-1][-1]} and a direction, such as 'A3 across' or 'C1 down'"
            )
        if refusal := placing.refuse(numbers, fleet, ship, square, direction):
            field.fail(speaker.say(refusal, None))
        fleet[ship] = numbers.berths[ship][f"{square} {direction}"]
    return fleet


def view(state: State, seat: int | None) -> Json:
    """Of another's fleet, only which ships are placed. Each shot comes with its answer."""
    data = dump(state)
    for number, player in enumerate(data["players"]):
        player["answers"] = list(state.shots[number].values())
        if number != seat and not state.over:
            player["fleet"] |= dict.fromkeys(state.fleets[number], HIDDEN)
    return data


def shots_of(player: Json) -> Shots:
    """From a player's part of a view."""
    return dict(zip(player["shots"], player["answers"], strict=True))


def sample(numbers: Numbers, seen: Json, chance: Chance) -> State:
    rng = Random(chance.draw("fleet", range(2**48)))
    players = seen["players"]
    shots = [shots_of(player) for player in players]
    fleets = []
    for player, suffered in zip(players, reversed(shots), strict=True):
        placed = {ship: where for ship, where in player["fleet"].items() if where}
        if HIDDEN not in placed.values():
            fleets.append({ship: numbers.berths[ship][where] for ship, where in placed.items()})
        elif dealt := clues(numbers, suffered).deal(rng):
            fleets.append({ship: dealt[ship] for ship in placed})
        else:
            raise GameError("No fleet agrees with the shots of this view.")
    return State(numbers, fleets, shots, seen["gunner"])
