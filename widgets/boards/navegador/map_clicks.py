"""What a click on the map does. Sailing takes two clicks: one on a ship, and one on where it goes."""

from typing import Literal, NamedTuple

from games import Move
from games.navegador import sailing
from games.navegador.pieces import HOME, REGION_NAMES
from games.navegador.state import State
from games.wording import counted
from widgets.boards.scene import Scene
from widgets.markup import Attributes

Tone = Literal["", "cost", "gain"]


class RegionClick(NamedTuple):
    """What a click on one region does, and how the region shows it."""

    attributes: Attributes
    label: str = ""
    """What to show on a region that is lit."""
    tone: Tone = ""


class MapClicks:
    """The clicks of one scene. `origin` is the region of the chosen ship, and `target` the region chosen to explore."""

    def __init__(self, scene: Scene, state: State) -> None:
        self.scene = scene
        self.state = state
        action = state.action
        self.step = "start"
        if action:
            self.step = "toll" if action.toll else action.name
        self.sails = [move for move in scene.moves if move.verb == "sail"]
        self.explorations = [move for move in scene.moves if move.verb == "explore"]
        self.origins = list(dict.fromkeys(move.args[0] for move in self.sails))
        """The regions with a ship that could sail."""
        kind, _, region = scene.picked.partition(" ")
        self.target = region if kind == "explore" else None
        only_origin = self.origins[0] if len(self.origins) == 1 else None
        self.origin = region if kind == "ship" else only_origin

    def pick_ship(self, region: str) -> Attributes:
        return self.scene.pick(f"ship {region}", f"Choose a ship in {REGION_NAMES[region]}.")

    def fleets(self, region: str) -> list[Move]:
        """The ways to explore a region, with the chosen ship if it can take part."""
        fleets = [move for move in self.explorations if move.args[0] == region]
        return [move for move in fleets if self.origin in move.args[1:]] or fleets

    def region(self, region: str) -> RegionClick:
        scene = self.scene
        if self.step == "toll":
            return self._move(f"scrap {region}", "give up a ship", "cost")
        if self.step == "colony" or (self.step != "sailing" and region not in self.state.player.ships):
            move = f"found {region}" if self.step == "colony" or region in self.state.explored else f"explore {region}"
            return self._move(move, f"found {scene.change(move, 'cash')}" if scene.legal(move) else "", "cost")
        if region not in self.state.explored:
            return self._unexplored(region)
        if self.origin and scene.legal(f"sail {self.origin} {region}"):
            return self._move(f"sail {self.origin} {region}", "sail here", "")
        if region in self.origins and len(self.origins) > 1:
            return RegionClick(self.pick_ship(region))
        if region == self.origin:
            return RegionClick({"data_say": "This ship is ready to sail. Click a lit region to send it there."})
        if not self.origin and any(move.args[1] == region for move in self.sails):
            return RegionClick({"data_say": "First click the ship that should sail."})
        return RegionClick(scene.click(f"sail {self.origin or self._nearest(region)[0]} {region}"))

    def _unexplored(self, region: str) -> RegionClick:
        fleets = self.fleets(region)
        if not fleets:
            ships = self._nearest(region)
            needed = self.state.numbers.fleet[region].needed
            return RegionClick(self.scene.click(Move("explore", region, *ships[:needed])))
        label = "explore " + self.scene.change(fleets[0], "cash").replace(" to +", "–")
        if len(fleets) == 1:
            return self._move(fleets[0], label, "gain")
        tip = f"Explore {REGION_NAMES[region]}: there are {counted(len(fleets), 'way')} to choose the ships."
        return RegionClick(self.scene.pick(f"explore {region}", tip), label, "gain")

    def _nearest(self, region: str) -> list[str]:
        """The regions of the player's ships, the best placed first. They make a move whose refusal says why not."""
        state = self.state
        action = self.state.action
        ships = []
        for origin, count in state.player.ships.items():
            borders = sailing.distances(state.numbers, state.explored, origin).get(region, 99)
            idle = sailing.idle_ships(state, action, origin) if action else count
            ships += [(ship >= idle, borders, origin) for ship in range(count)]
        return [origin for _, _, origin in sorted(ships)] or [HOME]

    def _move(self, move: str, label: str, tone: Tone) -> RegionClick:
        return RegionClick(self.scene.click(move), label if self.scene.legal(move) else "", tone)
