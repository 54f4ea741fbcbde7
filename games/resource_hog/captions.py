"""Moves in words, as choices to offer. A caption has no player's name, so it calls a player by their home."""

from collections.abc import Mapping

from games.core.move import Move
from games.resource_hog import feeding, odds
from games.resource_hog.pieces import PRESERVED, WORKERS
from games.resource_hog.state import State
from games.wording import counted, listing

JOBS = {
    "farm": "Farm a field",
    "herd": "Herd cattle",
    "clear": "Fell woodland",
    "mine": "Dig in the mine",
    "hunt": "Hunt for meat",
    "catch": "Catch cattle",
    "smith": "Forge arms",
    "knight": "Make a peasant a noble",
}
ENDINGS = {
    "peasants": "End the peasants action",
    "nobles": "End the nobles action",
    "trade": "End the trade action",
    "food": "Serve the rest by the default plan",
}


def describe(state: State, move: Move, names: Mapping[str, str]) -> str:
    def lord(seat: int) -> str:
        return f"the lord of {state.home(seat).site.name}"

    lot = state.action.lot
    match [move.verb, *(names.get(arg, arg) for arg in move.args)]:
        case ["at", area]:
            return f"Turn to {area}"
        case ["work", "fish", water]:
            return f"Fish in {water}"
        case ["work", job]:
            return JOBS[job]
        case ["rest", "fish", water]:
            return f"Rest a fisher of {water}"
        case ["rest", job]:
            return f"Rest a {WORKERS[job]}"
        case ["build", building]:
            return f"Build a {building}"
        case ["walk", area]:
            return f"Walk a peasant to {area}"
        case ["take", good]:
            return f"Take 1 {good} along"
        case ["march", start, to]:
            return f"March a noble from {start} to {to}"
        case ["fight", area, seat]:
            return f"Fight {lord(int(seat))} in {area}" + _chances(state, move)
        case ["fight"]:
            return "Fight" + _chances(state, move)
        case ["join", side]:
            return f"Join the {side}" + _chances(state, move)
        case ["peace"]:
            return "Stay out of the battle" if state.step == "join" else "Keep the peace"
        case ["kill", seat]:
            return f"Strike down a noble of {lord(int(seat))}"
        case ["sell" | "buy" | "send", good]:
            return f"{move.verb.capitalize()} {good}"
        case ["to", area]:
            return f"Carry it to {area}"
        case ["amount", amount] if lot:
            carried = lot.verb != "buy" and lot.to not in ("", state.open.id)
            where = f" {'to' if lot.verb == 'send' else 'at'} {names[lot.to]}" if carried else ""
            return f"{lot.verb.capitalize()} {amount} {names[lot.good]}{where}"
        case ["amount", amount]:
            return f"A lot of {counted(int(amount), 'good')}"
        case ["toll", setting]:
            return "Ask a toll of others" if setting == "on" else "Stop asking a toll"
        case ["slaughter"]:
            return "Slaughter 1 of the cattle"
        case ["preserve", food]:
            return f"Preserve 1 {food} as {names[PRESERVED[food]]}"
        case ["noble", food]:
            return f"Serve a noble {food}"
        case ["serve", *foods]:
            return f"Serve a peasant {listing(foods)}" + (" alone" if len(foods) == 1 else "")
        case ["close"]:
            return f"Stop serving in {state.open.site.name}, and feed nobody else there"
        case ["lose", area]:
            return f"Lose a noble in {area}"
        case ["refuge", area]:
            return f"Send the hungry to {area}"
        case ["done"] if state.step == "food" and all(map(feeding.is_closed, state.realm(state.seat))):
            return "End the meal"
    return ENDINGS.get(state.step, "Done")


def _chances(state: State, move: Move) -> str:
    battle = odds.prospect(state, move)
    if battle is None or not (battle.attackers and battle.defenders):
        return ""
    chance = battle.odds.attacker if state.seat in battle.attack else battle.odds.defender
    shown = odds.percent(chance).replace("<", "under ").replace(">", "over ")
    return f" ({shown} to win, if nobody joins)" if battle.undecided else f" ({shown} to win)"
