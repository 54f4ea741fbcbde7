"""The `Rules` class of Ships. It passes each question on to the file for that section of the rules."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from games.core.chance import Chance
from games.core.edition import Edition
from games.core.move import Move
from games.core.rules import Rules, ScoreLine
from games.inputs.validation import Field, Json
from games.ships import ages, areas, holdings, move_kinds, notation, position, position_action, scoring, setup, turns
from games.ships.numbers import Numbers
from games.ships.pieces import AGES, ERAS, FIRST_AREA, GOODS, LAST_AREA, NOUNS
from games.ships.state import State
from games.wording import Ledger, Note


class Ships(Rules[State]):
    seats = range(2, 5)
    period = "round"
    money = "gold"
    replaced_whole = frozenset({"action"})
    units = MappingProxyType(
        {key: forms for key, forms in NOUNS.items() if key != "vp"}
        | {"cubes": "cube in stock/cubes in stock", "ready": "readied cube", "ships": "ship"}
        | {good: f"{good}/{good}" for good in GOODS}
        | {"warehouse": "warehouse space", "bank": "bank space", "cards": "card"}
        | {"warships": "warship", "merchant_ships": "merchant ship", "goods": "good"}
        | {"cities": "city/cities", "trades": "cube on the map/cubes on the map"}
    )
    fact_labels = MappingProxyType(
        {
            "vp": "VP",
            "vp.areas": "VP from areas",
            "vp.cards": "VP from cards",
            "vp.old_ships": "VP from old ships",
            "cubes": "Cubes in stock",
            "free": "Free cubes",
            "spent_cubes": "Used cubes",
            "bank": "Open bank spaces",
            "ships": "Ships on the track",
        }
    )
    chart_titles = MappingProxyType(
        {
            "age": "Navigation to open the next age",
            "area": "Navigation to open the next area",
            "gold": "Gold in the bank",
            "goods": "Goods held, valued in gold",
        }
    )

    def __init__(self, edition: Edition, players: int) -> None:
        super().__init__(edition, players)
        self.numbers = numbers = Numbers(edition, players)
        locations = {id: place.name for id, place in numbers.locations.items()}
        discounts = {"own": "your own", "all": "everybody's"}
        self.names = discounts | locations | {id: card.name for id, card in numbers.cards.items()}
        self._reader = notation.Reader(numbers)

    def setup(self, chance: Chance) -> State:
        return setup.setup(self.numbers, chance)

    def to_move(self, state: State) -> int | None:
        return None if state.over else state.seat

    def turn(self, state: State) -> int:
        return (state.round - 1) * self.players + state.seat + 1

    def periods(self, turn: int) -> float:
        return turn / self.players

    def all_moves(self) -> Sequence[Move]:
        given = notation.plays_of_gifts(self.numbers) if self.variants else ()
        return (*notation.all_moves(self.numbers), *given)

    def moves(self, state: State) -> Sequence[Move]:
        return turns.moves(state)

    def refuse(self, state: State, move: Move) -> Note | None:
        return turns.refuse(state, move)

    def apply(self, state: State, move: Move, chance: Chance, ledger: Ledger) -> None:
        turns.apply(state, move, chance, ledger)

    def parse(self, state: State, text: str) -> list[Move]:
        return [self._reader.read(text)]

    def describe(self, state: State, move: Move) -> str:
        return notation.describe(state, move)

    def scores(self, state: State) -> list[dict[str, int]]:
        return [scoring.score(state, player) for player in state.players]

    def score_sheet(self, state: State) -> list[list[ScoreLine]]:
        return [scoring.sheet(state, player) for player in state.players]

    def winners(self, state: State) -> list[int]:
        return scoring.winners(state)

    def ending(self, state: State) -> str:
        return "ships" if state.last_round else "rounds"

    def copy(self, state: State) -> State:
        return state.copy()

    def dump(self, state: State) -> Json:
        return position.dump(state)

    def load(self, data: Json) -> State:
        state = position.load(self.numbers, data)
        if state.action:
            position_action.check(state, state.action, Field(data["action"], "position.action"))
        return state

    def resample(self, state: State, seat: int | None, chance: Chance) -> State:
        """No position holds anything hidden: a deck is drawn from only when its era begins."""
        return state.copy()

    def extremes(self, state: State, moves: Sequence[Move]) -> Sequence[State]:
        """Chance only deals new cards, which changes nobody's holdings and no line of the ledger."""
        return [state]

    def holdings(self, state: State, seat: int) -> dict[str, int]:
        return holdings.holdings(state, seat)

    def counts(self, state: State, seat: int) -> dict[str, int]:
        return holdings.counts(state, seat)

    def give(self, state: State, seat: int, thing: str, amount: int) -> None:
        holdings.give(state, seat, thing, amount)

    def gifts(self) -> Mapping[str, str]:
        return {key: card.name for key, card in holdings.gifts(self.numbers).items()}

    def move_kinds(self) -> Mapping[str, str]:
        return move_kinds.KINDS

    def amount(self, move: Move) -> int | None:
        return move_kinds.amount(move)

    def full_moves(self, state: State, move: Move) -> Sequence[Move]:
        return move_kinds.full_moves(state, move)

    def series(self, state: State) -> Mapping[str, Mapping[str, int] | Sequence[int]]:
        """A cost is 0 once there is nothing more to open."""
        players = state.players
        age = ages.next_age(state)
        cost = ages.cost_parts(state, age) if age else ages.Cost(0, 0, 0)
        return {
            "age": {"without discount": cost.printed + cost.surcharge, "to pay": cost.total},
            "area": [areas.cost_parts(state, player).total if state.area < LAST_AREA else 0 for player in players],
            "gold": [player.gold for player in players],
            "goods": [scoring.goods_worth(state, player) for player in players],
        }

    def milestones(self, state: State) -> Sequence[str]:
        scored = range(FIRST_AREA, state.area + state.over)
        return [*(f"age {age}" for age in range(2, state.age + 1)), *(f"area {area} scored" for area in scored)]

    def conserved(self, state: State) -> Json:
        """The pool is whatever the players don't hold, so it can only go wrong by falling below 0."""
        numbers = self.numbers
        players = state.players
        pieces = [space for player in players for space in player.trades + player.cities]
        return {
            "discs": [player.warehouse + player.bank - len(player.cities) for player in players],
            "track": state.track[1:] == [sum(ship.age == age for p in players for ship in p.ships) for age in AGES],
            "map": all(state.filled[s.position] == pieces.count(s) <= s.room for s in numbers.spaces),
            "pool": min(state.pool_industry(), *map(state.pool, GOODS), *map(state.pool_cubes, range(self.players)))
            >= 0,
            "within limits": state.ready >= 0
            and all(
                min(player.navigation, player.industry, player.cubes, player.free, *player.goods.values()) >= 0
                and 0 <= player.gold <= player.bank <= numbers.size["bank"]
                and player.warehouse <= numbers.size["warehouse"]
                and (player.stored <= player.warehouse or (state.action is not None and player is state.player))
                and min(ages.spare_ships(state, player, era) for era in ERAS) >= 0
                for player in players
            ),
        }
