"""Telling friend from foe by the board alone, since a bot remembers nothing."""

from functools import lru_cache

from games.resource_hog import battles, odds
from games.resource_hog.judge.styles import Style
from games.resource_hog.numbers import Numbers
from games.resource_hog.state import Area, State

ARMING = 3
"""The years before the last in which a bot arms. Earlier, the peasant and the gold do more in peace."""
WORTH_A_WALL = 0.1
"""The fall in an attacker's chance."""
BOLD = 0.55
"""The chance to win at which a bot starts a battle."""


@lru_cache(maxsize=16)
def nearer_a_rival(numbers: Numbers, seat: int) -> frozenset[str]:
    """The areas that lie nearer to another player's home than to this one's."""
    own = numbers.homes[seat]
    return frozenset(
        id for id, distance in numbers.distance.items() if any(distance[home] < distance[own] for home in numbers.homes)
    )


def is_hostile(state: State, seat: int, fears_arms: bool) -> bool:
    """Whether a player has armed, or holds or stands on land that a peaceful one would leave to others."""
    if fears_arms and state.nobles(seat) > state.numbers.start_nobles:
        return True
    far = nearer_a_rival(state.numbers, seat)
    for area in state.areas.values():
        if area.owner == seat:
            if area.id in far or (area.heads and area.heads.count(seat) < len(area.heads)):
                return True
        elif area.nobles[seat] and area.owner is not None:
            return True
    return False


def foes(state: State, fears_arms: bool = True) -> list[int]:
    """Of the player to move. Arming is no sign of war where the rules in force reward nobles."""
    rivals = state.seats_from(state.seat)[1:] if state.numbers.conquest else []
    return [seat for seat in rivals if is_hostile(state, seat, fears_arms)]


def storming(state: State, area: Area, attackers: int, defenders: int, walls: int) -> float:
    """The chance that an attack succeeds. Large forces are cut down to a size that is quick to work out."""
    numbers = state.numbers
    forces = min(attackers, 8), min(defenders, 8), walls, min(battles.militia(area), 30)
    return _chance(*forces, numbers.noble_hits_on, numbers.peasant_hits_on)


@lru_cache(maxsize=4096)
def _chance(attackers: int, defenders: int, walls: int, peasants: int, noble: int, peasant: int) -> float:
    chances = odds.battle_odds(attackers, defenders, walls, peasants, noble_hits_on=noble, peasant_hits_on=peasant)
    return float(chances.attacker)


def next_wall(state: State, area: Area) -> str:
    """The building that would do much against a foe who could storm a guarded area. Empty if there is none."""
    guards = area.nobles[state.seat]
    if not guards or area.id in state.numbers.homes:
        return ""
    building = next((each for each in state.numbers.walls if each not in area.buildings), "")
    army = max([state.nobles(seat) for seat in foes(state)], default=0)
    if not (building and army):
        return ""
    now, then = (
        storming(state, area, army, guards, walls)
        for walls in (battles.walls(state, area), state.numbers.walls[building])
    )
    return building if now >= BOLD and now - then >= WORTH_A_WALL else ""


def short_of_nobles(state: State, tastes: Style) -> bool:
    """A new noble may not get to march until the following year."""
    numbers = state.numbers
    if not (0 < state.years_left <= ARMING and numbers.conquest and tastes.knights):
        return False
    strongest = max([state.nobles(seat) for seat in range(numbers.players)])
    return state.nobles(state.seat) < max(numbers.start_nobles + tastes.knights - 1, strongest)
