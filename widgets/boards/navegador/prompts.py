from games.navegador import workers_and_ships
from games.navegador.pieces import REGION_NAMES
from games.navegador.state import State
from games.wording import counted
from widgets.boards.navegador.map_clicks import MapClicks
from widgets.boards.scene import Scene

NOTHING_TO_DO = {
    "sailing": "no ship can move any more.",
    "workers": "there is no worker that you can recruit now.",
    "ships": "there is no ship that you can launch now.",
    "market": "there is nothing more to trade.",
    "colony": "there is no colony that you can found now.",
    "privilege": "there is no privilege that you can take.",
    "buildings": "there is nothing that you can build now.",
}


def prompt(scene: Scene, state: State) -> str:
    action = state.action
    if action is None:
        if state.player.rondel is None:
            return "click any field of the rondel, the wheel, to take its action."
        return "move on the rondel" + (", or first use the Navegador card." if scene.legal("navegador") else ".")
    if action.toll:
        return f"pay the toll. Click {counted(action.toll, 'ship')} to give up."
    if scene.moves == ["done"]:
        return f"{NOTHING_TO_DO[action.name]} Click “{scene.describe('done')}”."
    if action.name in ("workers", "ships"):
        offer = (
            workers_and_ships.workers_offer(state) if action.name == "workers" else workers_and_ships.ships_offer(state)
        )
        more = f", more at {offer.extra_price}" if offer.most > offer.cheap else ""
        return f"how many {action.name}? Up to {offer.cheap} at {offer.terms.price}{more} each."
    if action.name == "sailing":
        return _sailing_prompt(MapClicks(scene, state))
    return {
        "market": "sell from your colonies, or process with your factories.",
        "colony": "click a lit region to found a colony there.",
        "privilege": "give up a worker for one privilege.",
        "buildings": "click a lit building to buy it.",
    }[action.name]


def _sailing_prompt(clicks: MapClicks) -> str:
    if clicks.target:
        return f"choose the ships that explore {REGION_NAMES[clicks.target]}."
    if clicks.origin:
        return f"click a lit region for your ship in {REGION_NAMES[clicks.origin]}."
    if not clicks.sails:
        return "click a lit region to explore it."
    return "click a ship to sail" + (", or a lit region to explore." if clicks.explorations else ".")
