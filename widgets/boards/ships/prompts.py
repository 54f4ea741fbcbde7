from games.ships.captions import CUBE
from games.ships.pieces import MERCHANT, ROLES
from widgets.boards.ships.scene import ShipsScene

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


def prompt(scene: ShipsScene) -> str:
    action = scene.state.action
    if action and action.step == "space" and action.berth:
        return f"click a lit {'trade box' if action.berth.role == MERCHANT else 'city'} on the map."
    if action and action.step == "berth" and {move.verb for move in scene.base.moves} >= set(ROLES):
        return "merchant or warship? Click a lit berth on the age track."
    if action and action.sold:
        return "click more goods to sell, or finish the sale."
    if action:
        return PROMPTS[action.step]
    if not scene.cubes:
        playable = any(move.verb == "play" for move in scene.base.moves)
        if playable:
            return "play a card that you hold, or end your turn."
        if scene.base.new_moves:
            return "make an extra move, or end your turn."
        return "that is all you can do. End your turn."
    if scene.cube != "cube" and "cube" not in scene.cubes:
        return f"act with {CUBE[scene.cube]}, or keep it and end your turn."
    return f"choose an action to take with {CUBE[scene.cube]}."
