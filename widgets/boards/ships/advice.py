"""The words beside the board: what to do now, and each choice with its cost and gain."""

from games import Move
from games.core.preview import in_words
from games.ships import retrieving
from games.ships.captions import CUBE
from games.ships.outcome import UNITS, Outcome
from games.ships.pieces import ACTIONS, GOODS, MERCHANT, ROLES, Gain
from games.ships.state import Action
from games.wording import counted
from widgets.boards.board import Choice
from widgets.boards.ships.counters import items
from widgets.boards.ships.sight import NAMES, Sight

PROMPTS = {
    "price": "pay with gold, or with wine in its place?",
    "upgrade": "click the ship to upgrade, on the age track.",
    "berth": "click a lit berth on the age track.",
    "disc": "take the disc from your warehouse or from your bank.",
    "fare": "pay with navigation, or with metal in its place?",
    "industry": "use an industry counter for one more?",
    "discard": "your warehouse is too full. Click a good to put back.",
    "round": "some gold is left over. Round it up or down?",
    "remove": "click the ship to remove, on the age track.",
    "card": "choose a card to take.",
    "goods": "choose a good from the pool.",
    "sell": "click the goods to sell, in your warehouse.",
    "retrieve": "retrieve from the action boxes, or from one area?",
    "recall": "click the cubes to take back, on the map.",
}
STEP_HELP = {
    "upgrade": "It moves up one age, as a merchant or a warship, and places a new piece.",
    "industry": "The counter then waits in the action boxes until you retrieve it.",
    "discard": "Each open space holds one good. You may put back a new good or an old one.",
    "round": "Your bank is full, and what is left over is too little for a VP.",
    "remove": "It returns to your supply. Its cube or disc stays on the map.",
    "card": "Point at a card to read it. Its price is the coin in its corner.",
    "retrieve": "The action boxes give back all that is in them. For an area, click its banner.",
    "recall": "Cubes that leave the current area won't score there.",
}
SHORT = {"navigation": "nav", "vp": "VP", "free": "free"}
SHORT_UNITS = UNITS | {key: f"{word}/{word}" for key, word in (SHORT | {"industry": "industry"}).items()}
SHORT_UNITS |= {"warehouse": "space", "bank": "space"}
PAYING = {"cube": "ready", "free": "free", "oil": "oil"}


def prompt(sight: Sight) -> str:
    action = sight.state.action
    if action and action.step == "space" and action.berth:
        return f"click a lit {'trade box' if action.berth.role == MERCHANT else 'city'} on the map."
    if action and action.step == "berth" and {move.verb for move in sight.scene.moves} >= set(ROLES):
        return "merchant or warship? Click a lit berth on the age track."
    if action and action.sold:
        return "click more goods to sell, or finish the sale."
    if action:
        return PROMPTS[action.step]
    if not sight.cubes:
        playable = any(move.verb == "play" for move in sight.scene.moves)
        if playable:
            return "play a card that you hold, or end your turn."
        return (
            "make an extra move, or end your turn."
            if sight.scene.new_moves
            else "that is all you can do. End your turn."
        )
    if sight.cube != "cube" and "cube" not in sight.cubes:
        return f"act with {CUBE[sight.cube]}, or keep it and end your turn."
    return f"choose an action to take with {CUBE[sight.cube]}."


def choices(sight: Sight) -> list[Choice]:
    if action := sight.state.action:
        cancel = sight.cancel()
        return step_choices(sight, action) + ([Choice("Cancel", "", cancel, closing=True)] if cancel else [])
    found = [
        Choice("✓ " * (cube == sight.cube) + PAYING[cube], "", sight.pick(cube), group="Pay with")
        for cube in sight.cubes
        if len(sight.cubes) > 1
    ]
    found += [_action(sight, name) for name in ACTIONS if sight.scene.legal(sight.begin(name))]
    plays = [move for move in sight.scene.moves if move.verb == "play"]
    found += [
        Choice(sight.scene.describe(move), _detail(sight.foresee(move)), sight.click(move), wide=True) for move in plays
    ]
    return [*found, Choice("End the turn", "", sight.click("end"), closing=True)]


def _action(sight: Sight, name: str) -> Choice:
    move = sight.begin(name)
    return Choice(NAMES[name], _detail(sight.foresee(move), "free", "oil"), sight.click(move))


def step_choices(sight: Sight, action: Action) -> list[Choice]:
    return [_step_choice(sight, action, move) for move in sight.scene.moves]


def _step_choice(sight: Sight, action: Action, move: Move) -> Choice:
    click, scene, numbers, foreseen = sight.click(move), sight.scene, sight.numbers, sight.foresee(move)
    match [move.verb, *move.args]:
        case ["merchant" | "warship", age]:
            told = f", {foreseen.age_phrase(scene.players)}" if foreseen.opens_age else f" in age {age}"
            return Choice(move.verb.capitalize() + told, _detail(foreseen, "cubes"), click, wide=True)
        case ["trade" | "city", location, _]:
            space = numbers.space_of[move]
            paid = [key for key, change in sight.foresee().changes.items() if change.high < 0]
            gains = _detail(foreseen, *paid, *["cubes"] * bool(space.box)) or "nothing"
            detail = f"−{foreseen.navigation} nav" if foreseen.navigation else ""
            label = f"spice: {gains}" if space.box == "spice" else gains
            return Choice(label, detail, click, group=numbers.locations[location].name)
        case ["take", id]:
            return Choice(numbers.cards[id].name, _detail(foreseen), click, wide=True)
        case ["sell", good] if good != "all":
            return Choice(f"Sell 1 {good}", f"sale: {_detail(foreseen, *GOODS) or 'nothing'}", click, wide=True)
        case ["sell", _] | ["done"] if action.step == "sell":
            return Choice("Sell all" if move.args else "Finish the sale", _detail(foreseen, *GOODS), click, wide=True)
        case ["good" | "discard", _]:
            return Choice(scene.describe(move), "", click)
        case ["from", "area", area]:
            there = counted(len(retrieving.cubes_in(sight.state.player, int(area))), "cube")
            return Choice(f"From area {area}, {numbers.areas[int(area)].name}", f"{there} there", click, wide=True)
        case ["disc", store]:
            return Choice(f"Disc from the {store}", _detail(foreseen, "food"), click, wide=True)
        case ["round", way]:
            return Choice(f"Round {way}", _detail(foreseen), click, wide=True)
        case ["pay", _, "metal"]:
            return Choice(
                scene.describe(move), f"earns {foreseen.metal_vp} VP" * (foreseen.metal > 0), click, wide=True
            )
    return Choice(scene.describe(move), _detail(foreseen), click, wide=True)


def _detail(foreseen: Outcome, *unsaid: str) -> str:
    """What a move comes to, in few words. Its tip has the things that are `unsaid` here."""
    changes = {key: change for key, change in foreseen.changes.items() if key not in unsaid}
    parts = ["about " * foreseen.estimated + in_words(changes, SHORT_UNITS)] if changes else []
    return ", ".join(parts + [f"put back {foreseen.put_back}"] * (foreseen.put_back > 0))


def brief(gain: Gain) -> str:
    """What is printed on a card, such as `2 gold, 1 VP`."""
    words = SHORT | {"cubes": "cube" if gain.cubes == 1 else "cubes"}
    return ", ".join(f"{number} {words.get(kind, kind)}" for kind, number in items(gain))
