"""A scene of Ships, with the state behind its view, and what a click on each move will say."""

from games.core.wording import counted, listing
from games.ships import cards, outcome, paying, position
from games.ships.captions import CUBE, DOING, card_text, gain_text
from games.ships.numbers import Numbers
from games.ships.outcome import Outcome, Plan
from games.ships.pieces import CUBES, Ship
from widgets.boards.scene import Scene
from widgets.markup import Attributes

NAMES = {"place": "Place", "upgrade": "Upgrade", "remove": "Remove", "card": "Card"}
NAMES |= {"gold": "Gold", "navigation": "Navigation", "sell": "Sell", "retrieve": "Retrieve"}
PURPOSE = {
    "place": "A new ship trades for goods, or takes a city. You choose which next, and can still cancel.",
    "upgrade": "A ship moves up one age, and trades or takes a city again.",
    "remove": "Take an old ship off the track before it costs you VP.",
    "card": "Take one of the cards on display. Some have a price of their own.",
    "gold": "Gold pays for upgrades, cards and the dearer actions of free cubes.",
    "navigation": "Navigation opens new ages and new areas.",
    "sell": "Turn goods into gold. What your bank can't hold becomes VP.",
    "retrieve": "Bring merchant cubes back to stock, from the action boxes or from one area.",
}


class Sight:
    def __init__(self, scene: Scene, numbers: Numbers, seat: int) -> None:
        self.scene, self.numbers = scene, numbers
        self.state = state = position.load(numbers, scene.view)
        self.seat = seat
        """Whose display lies on the board."""
        self.step = state.action.step if state.action else ""
        self.cubes = [cube for cube in CUBES if any(move.args == ("with", cube) for move in scene.moves)]
        """The kinds of cube that could pay for some action now."""
        self.cube = scene.picked if scene.picked in self.cubes else next(iter(self.cubes), "cube")
        """The kind that a click on an action pays with."""
        self._spaces = {str(move): space for move, space in numbers.space_of.items()}
        self._clicks: dict[str, Attributes] = {}

    def begin(self, action: str) -> str:
        return f"{action} with {self.cube}"

    def click(self, move: str) -> Attributes:
        if not self.scene.interactive:
            return {}
        if move not in self._clicks:
            self._clicks[move] = self.scene.click(move, self._tip(move) if self.scene.legal(move) else "")
        return self._clicks[move]

    def part_of(self, action: str, move: str, about: str) -> Attributes:
        """A click on something that an action uses. Between actions, it says which one to begin."""
        if not self.scene.interactive or self.scene.legal(move):
            return self.click(move)
        if self.step or not self.scene.live:
            return {"data_why": move, "data_tip": about} if self.scene.live else self.say(about)
        if not self.scene.legal(self.begin(action)):
            return {"data_why": self.begin(action), "data_tip": about}
        return self.say(about, f" First click “{NAMES[action]}”, to {DOING[action]}.")

    def say(self, about: str, more: str = "") -> Attributes:
        """The attributes of something that only explains itself."""
        return {"data_say": about.replace("\n", ": ") + more, "data_tip": about} if self.scene.interactive else {}

    def pick(self, cube: str) -> Attributes:
        return self.scene.pick(cube, f"Pay for the next action with {CUBE[cube]}")

    def cancel(self) -> Attributes | None:
        """Back to before the action under way, if it was begun in this game's record."""
        action = self.state.action
        if not self.scene.live or action is None or action.name == "income":
            return None
        return self.scene.cancel(lambda move: move.verb == "play" or move.args[:1] == ("with",))

    def foresee(self, berth: Ship, move: str = "") -> Outcome:
        """Of the ship under way in this berth, and with its piece on the space that a move names."""
        action = self.state.action
        assert action
        space = self._spaces.get(move)
        return outcome.foresee(self.state, Plan(berth, space, action.ship, action.card))

    def phrases(self, foreseen: Outcome) -> list[str]:
        return [phrase[0].upper() + phrase[1:] for phrase in foreseen.phrases(self.scene.players, self.state.seat)]

    def _tip(self, move: str) -> str:
        state, title = self.state, self.scene.describe(move)
        match move.split():
            case [name, "with", cube]:
                price = paying.action_price(state, name, cube)
                return f"{title}{f' and {price} gold' if price else ''}\n{PURPOSE[name]}"
            case ["merchant" | "warship" as role, age]:
                piece = "Next, a cube from stock goes to a trade box." if role == "merchant" else "Next, take a city."
                return "\n".join([title, *self.phrases(self.foresee(Ship(int(age), role))), piece])
            case ["trade" | "city", *_]:
                assert state.action and state.action.berth
                foreseen = self.foresee(state.action.berth, move)
                both = foreseen.age_cost and foreseen.area_cost
                total = [f"In all: {foreseen.navigation} navigation"] if both else []
                return "\n".join([title, *self.phrases(foreseen), *total])
            case ["take" | "play" as verb, id]:
                card = self.numbers.cards[id]
                cost = f" for {self.card_price(id)} gold" if verb == "take" and self.card_price(id) else ""
                worth = f"\nNow: {gain_text(cards.gain_of(state.player, card))}." if card.kind == "count" else ""
                return f"{title}{cost}\n{card_text(card)}{worth}"
            case ["end"]:
                kept = [counted(state.ready, "merchant cube")] * (state.ready > 0)
                kept += [counted(state.player.free, "free cube")] * (state.player.free > 0)
                return title + (f"\nYou keep {listing(kept)} for later." if kept else "")
        return ""

    def card_price(self, id: str) -> int:
        """With the action's own, which is paid at the same time."""
        action = self.state.action
        own = paying.action_price(self.state, "card", action.cube) if action and action.name == "card" else 0
        return self.numbers.cards[id].price + own
