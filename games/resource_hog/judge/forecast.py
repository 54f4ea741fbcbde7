"""The features of a position from which the final score is forecast. forecast.toml holds their weights."""

from games.resource_hog import feeding, work
from games.resource_hog.pieces import ACTION_OF, Token
from games.resource_hog.state import State
from games.wording import NO_LEDGER


def share_left(state: State) -> float:
    if state.step == "over":
        return 0.0
    of_this_year = (len(state.bag) + 1) / (len(state.numbers.tokens) + 1) if state.step in ACTION_OF else 0
    return (state.years_left + of_this_year) / state.numbers.years


def after_the_meal(state: State) -> State:
    """A copy in which this year's work is done, and everyone has eaten by the default plan."""
    ahead = state.copy()
    if state.step in ACTION_OF:
        work.run(ahead, NO_LEDGER)
    if state.step in (*ACTION_OF, "food"):
        for seat in range(len(state.players)):
            feeding.finish(ahead, seat, NO_LEDGER)
    return ahead


def features(state: State) -> list[dict[str, float]]:
    ahead = after_the_meal(state)
    return [_features(state, ahead, seat) for seat in range(len(state.players))]


def _features(state: State, ahead: State, seat: int) -> dict[str, float]:
    numbers = state.numbers
    realm = ahead.realm(seat)
    settled = [area for area in realm if area.peasants]
    head = numbers.costs["head"].goods
    points = numbers.points["head"]
    to_allocate = Token("peasants", seat) in state.bag or (state.step, state.seat) == ("peasants", seat)
    timber = max(1, head["fuel"])
    feast = max(1, head["salt_fish"])

    def stored(good: str) -> int:
        return sum([area.goods[good] for area in realm])

    hungry = sum([area.peasants - area.meals.proper for area in settled if area.meals and area.meals.starving])
    return {
        "to_allocate": float(to_allocate),
        "to_march": float(Token("nobles", seat) in state.bag),
        "heads_under_way": (ahead.heads(seat) - state.heads(seat)) * points,
        "hungry": hungry * (not to_allocate),
        "peasants": ahead.peasants(seat),
        "breeders": sum([min(area.peasants, numbers.max_markers) for area in settled]),
        "areas": len(realm),
        "nobles": ahead.nobles(seat) + stored("arms"),
        "gold": state.players[seat].gold / numbers.gold_per_point,
        "feasts": min(stored("salt_fish") / feast, 3) * points,
        "salt": min(stored("salt") * numbers.foods_per_salt / feast, 3),
        "fuel": sum([min(area.goods["fuel"] / timber, 2) for area in settled]),
        "woodland": sum([area.woodland for area in settled]) * numbers.fuel_per_woodland / timber,
        "grain": sum([min(area.goods["grain"], area.peasants) + sum(area.markers) for area in settled]) / 10,
        "cattle": stored("cattle") / max(1, numbers.cattle_per_herder),
        "mines": sum(["mine" in area.buildings and area.deposit > 0 for area in realm]),
        "fish": sum([ahead.seas[sea] for sea in state.home(seat).site.seas]) / numbers.sea_max,
    }
