"""The words beside the board: what to do now, and each choice."""

from collections.abc import Iterator

from games import Move
from games.wording import counted
from widgets.boards.board import Choice
from widgets.boards.resource_hog import year
from widgets.boards.resource_hog.sight import Sight
from widgets.boards.resource_hog.wording import job_label, name

PROMPTS = {
    "nobles": "click a lit area to march a noble there, or finish.",
    "trade": "sell or buy on the trading board, or finish.",
    "challenge": "a rival's nobles stand beside yours. Fight, or keep the peace?",
    "join": "a battle is about to begin. Join a side, or stay out?",
    "kill": "your side has scored a hit. Whose noble falls?",
    "food": "one click feeds everyone.",
    "lose": "a noble went unfed. Click the area that loses one.",
    "refuge": "starving peasants are leaving. Click the area where they go.",
}
GROUPS = {"work": "Work", "build": "Build", "rest": "Rest", "take": "Carry", "walk": "Walk to", "at": "Open"}
GROUPS |= {"sell": "Sell", "buy": "Buy", "send": "Send", "to": "To", "amount": "Amount", "march": "March to"}
GROUPS |= {"preserve": "Salt", "noble": "Noble", "serve": "Peasant"}
ON_THE_BOARD = {"noble": "area", "serve": "area", "close": "area", "sell": "market", "buy": "market"}
"""Too many to list twice, or too costly to put where a hurried click may land, if the part that has them is shown."""


def prompt(sight: Sight, parts: set[str]) -> str:
    state, verbs = sight.state, {move.verb for move in sight.moves}
    if sight.frame:
        return "you are looking back. The island shows what this event changed."
    if verbs == {"done"} and any(sight.return_to(id) for id in state.action.seen):
        return "there is nothing to do here. Open another area, or finish."
    if verbs == {"done"}:
        return f"your {state.step} step has nothing left to do. Finish it."
    if state.action.lot:
        return "choose how many." if "amount" in verbs else "click the area that the goods go to."
    if state.step == "nobles" and "fight" in verbs:
        return "fight, march another noble, or finish."
    if state.step == "food" and sight.meal_label() != "Feed all":
        return "not all will eat well. Serve by hand, or by default." if sight.outlooks else "serve the meal."
    if state.step == "trade" and "market" not in parts:
        return "click a good in the stores to send it, or finish."
    if state.step != "peasants":
        return PROMPTS[state.step]
    if "take" in verbs:
        return "click goods in the stores for the walker to carry, or go on."
    if "work" in verbs:
        return f"{counted(state.idle(state.open), 'peasant is/peasants are')} idle. Click + for a job."
    return "click − to free a peasant for another job, or finish."


def choices(sight: Sight, parts: set[str]) -> Iterator[Choice]:
    if sight.frame:
        before, after = year.neighbours(sight, sight.frame)
        yield from (
            Choice(label, "", click) for label, click in (("← Before", before), ("Next event →", after)) if click
        )
        yield Choice("Return", "", sight.look("", "Back to the game"), closing=True)
        return
    for area in (sight.state.areas[id] for id in sight.lost):
        label = f"{sight.scene.players[area.owner or 0]} has taken {area.site.name}"
        yield Choice(label, "", sight.look(f"area {area.id}", label), wide=True)
    if sight.unseen and "year" in parts:
        label = f"Step through {counted(len(sight.unseen), 'event')}"
        yield Choice(label, "", sight.look(f"event {sight.unseen[0]}", f"{label} since your last move"), wide=True)
    if sight.last_battle and "area" in parts and (sight.opened or not sight.fought):
        label = f"See the battle in {sight.state.areas[sight.last_battle.prospect.area].site.name}"
        label, at = ("Leave the battlefield", "") if sight.fought else (label, "battle")
        yield Choice(label, "", sight.look(at, label), wide=True)
    yield from _origins(sight)
    listed = [move for move in sight.moves if ON_THE_BOARD.get(move.verb) not in parts]
    for verb, group in GROUPS.items():
        for move in (move for move in listed if move.verb == verb):
            if verb != "march" or move.args[0] == sight.marching:
                yield Choice(*_brief(sight, move), sight.click(move), group=group)
        if verb == "at":
            backs = ((id, sight.return_to(id)) for id in sight.state.action.seen)
            yield from (Choice(sight.state.areas[id].site.name, "", back, group=group) for id, back in backs if back)
    for move in (move for move in listed if move.verb not in GROUPS and move != "done"):
        yield Choice(sight.describe(move), "", sight.click(move), wide=True)
    if cancel := sight.cancel():
        yield Choice("Cancel", "", cancel, closing=True)
    if sight.scene.legal("done"):
        yield Choice(
            sight.meal_label() if sight.state.step == "food" else "Finish", "", sight.click("done"), closing=True
        )


def _origins(sight: Sight) -> Iterator[Choice]:
    origins = dict.fromkeys(move.args[0] for move in sight.moves if move.verb == "march")
    for id in origins if len(origins) > 1 else ():
        area = sight.state.areas[id]
        label = "✓ " * (id == sight.marching) + area.site.name
        yield Choice(label, "", sight.noble_click(area, sight.seat), group="From")


def _brief(sight: Sight, move: Move) -> tuple[str, str]:
    """A label that makes sense after the name of its group, and a detail."""
    state = sight.state
    if move.verb in ("work", "rest"):
        return job_label(state, " ".join(move.args)), ""
    if move.verb in ("walk", "at", "to", "march"):
        return state.areas[move.args[-1]].site.name, ""
    if move.verb == "amount":
        return str(move.args[0]), sight.scene.change(move, "gold")
    return " + ".join(map(name, move.args)), ""
