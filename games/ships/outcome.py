"""The whole cost and consequence of a ship, before it is committed. For boards, descriptions and bots.

for plan in plans(state):
    print(plan.moves, foresee(state, plan).words(names, state.seat))
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.core.move import Move, listed
from games.core.wording import counted
from games.ships import ages, areas, berths, cards, placing
from games.ships.captions import amounts
from games.ships.pieces import LAST_AGE, NOTHING, WARSHIP, Card, Gain, Ship, Space
from games.ships.state import State


class Plan(NamedTuple):
    """A ship to be: its age and role, perhaps the space for its piece, and for an upgrade the ship that it was."""

    berth: Ship
    space: Space | None = None
    ship: Ship | None = None
    card: Card | None = None
    """The card that gives the action, if one does."""

    @property
    def moves(self) -> list[Move]:
        """Those that choose it, from the action's first step."""
        ship = [listed("ship", *self.ship)] if self.ship else []
        return [*ship, listed(self.berth.role, self.berth.age), *([self.space.move] if self.space else [])]


class Outcome(NamedTuple):
    """The action's own cube and price are not in it: see `paying.action_price`."""

    opens_age: int
    """0 if it opens none."""
    age_cost: int
    bonus: int
    losses: tuple[ages.Loss, ...]
    """By seat. Empty unless an age is opened."""
    new_era: str
    ship_lost: bool
    """An upgrade across an era with no ship to spare."""
    food: int
    opens_area: int
    area_cost: int
    area_scores: tuple[areas.Score, ...]
    """By seat, for the area that is left. Empty unless one is."""
    cubes: int
    """Merchant cubes from stock."""
    good: str
    goods: int
    """How many the pool can give, without industry."""
    gain: Gain
    """What the space shows."""
    reward: Gain
    ends_game: bool

    @property
    def navigation(self) -> int:
        return self.age_cost + self.area_cost

    def phrases(self, players: Sequence[str], seat: int) -> list[str]:
        """Such as `opens age 5: 2 navigation, +4 VP, Blue loses 3`, then one for the area and one for the piece."""
        found = []
        if self.opens_age:
            parts = [f"{self.age_cost or 'no'} navigation", f"+{self.bonus} VP"]
            parts += [f"{players[who]} loses {loss.vp}" for who, loss in enumerate(self.losses) if loss.vp]
            returned = sum(len(loss.returned) for loss in self.losses)
            parts += [f"{counted(returned, 'ship')} sent home"] * (returned > 0)
            parts += [f"the {self.new_era} era begins"] * bool(self.new_era)
            found.append(f"opens age {self.opens_age}: {', '.join(parts)}")
        if self.opens_area:
            parts = [f"{self.area_cost or 'no'} navigation"]
            parts += [f"{players[who]} scores {score.vp}" for who, score in enumerate(self.area_scores) if score.vp]
            found.append(f"opens area {self.opens_area}: {', '.join(parts)}")
        piece = [f"−{self.food} food"] * (self.food > 0) + [f"−{counted(self.cubes, 'cube')}"] * (self.cubes > 0)
        piece += [f"+{self.goods} {self.good}" if self.goods else f"no {self.good} left"] * bool(self.good)
        piece += [f"+{amount}" for amount in amounts(self.gain.plus(self.reward))]
        found += [", ".join(piece)] * bool(piece)
        found += [f"{players[seat]} has no ship to spare, so the old one just leaves"] * self.ship_lost
        return found + ["this round is the last"] * self.ends_game

    def words(self, players: Sequence[str], seat: int) -> str:
        return "; ".join(self.phrases(players, seat))


def plans(state: State, ship: Ship | None = None, card: Card | None = None) -> Iterator[Plan]:
    """Every way for the player to move to place a new ship, or to upgrade this one."""
    for berth in berths.berths(state, ship, card):
        for space in berths.spaces(state, berth):
            yield Plan(berth, space, ship, card)


def under_way(state: State) -> Plan | None:
    """The choices made so far, from the berth until the fare is paid."""
    action = state.action
    if action and action.berth and action.step in ("space", "disc", "fare"):
        return Plan(action.berth, action.space, action.ship, action.card)
    return None


def losses(state: State, age: int, ship: Ship | None) -> tuple[ages.Loss, ...]:
    """By seat, if `age` were opened by a new ship or by upgrading this one."""
    mover = state.player
    return tuple(
        ages.loss(state, player, ages.without(player.ships, ship) if ship and player is mover else player.ships, age)
        for player in state.players
    )


def foresee(state: State, plan: Plan) -> Outcome:
    """For the player to move. A plan without a space gives only what its age and role decide."""
    (age, role), space, numbers = plan.berth, plan.space, state.numbers
    opens_age, opens_area = age > state.age, space is not None and space.area > state.area
    new_era = numbers.era[age] if opens_age and numbers.era[age] != state.era else ""
    placed = placing.gets_counter(state, plan.ship, plan.berth)
    good = space.box if space and space.goods else ""
    return Outcome(
        opens_age=age if opens_age else 0,
        age_cost=ages.cost(state, age),
        bonus=numbers.ages[age].vp if opens_age else 0,
        losses=losses(state, age, plan.ship) if opens_age else (),
        new_era=new_era,
        ship_lost=not placed,
        food=berths.food_price(state, plan.card) if role == WARSHIP else 0,
        opens_area=state.area + 1 if opens_area else 0,
        area_cost=areas.cost(state, space.area) if space else 0,
        area_scores=tuple(areas.score(player, state.area) for player in state.players) if opens_area else (),
        cubes=space.cubes if space else 0,
        good=good,
        goods=min(space.goods, state.pool(good)) if space and good else 0,
        gain=space.gain if space else NOTHING,
        reward=NOTHING if new_era else cards.total(cards.lasting(state.player, "reward", role)),
        ends_game=age == LAST_AGE and placing.ends_game(state, state.track[age] + placed),
    )
