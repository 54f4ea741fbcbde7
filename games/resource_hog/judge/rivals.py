"""Telling friend from foe by the board alone, since a bot remembers nothing."""

from collections.abc import Iterable

from games.resource_hog import battles, odds
from games.resource_hog.judge.roster import years_left
from games.resource_hog.judge.styles import Style
from games.resource_hog.state import Area, State

ARMING = 3
"""The years before the last in which a bot arms. Earlier, the peasant and the gold do more in peace."""
WORTH_A_WALL = 0.1
"""The fall in an attacker's chance."""
BOLD = 0.55
"""The chance to win at which a bot starts a battle."""


def head_start(state: State, area: Area, seat: int, rivals: Iterable[int]) -> int:
    """How many borders nearer to an area a player's home is than any of the rivals'."""
    distance, homes = state.numbers.distance[area.id], state.numbers.homes
    return min([distance[homes[rival]] for rival in rivals]) - distance[homes[seat]]


def is_hostile(state: State, seat: int) -> bool:
    """Whether a player has armed, or holds or stands on land that a peaceful one would leave to others."""
    if state.nobles(seat) > state.numbers.start_nobles:
        return True
    others = state.seats_from(seat)[1:]
    for area in state.areas.values():
        if area.owner == seat:
            if head_start(state, area, seat, others) < 0 or area.heads.count(seat) < len(area.heads):
                return True
        elif area.nobles[seat] and area.owner is not None:
            return True
    return False


def foes(state: State) -> list[int]:
    """Of the player to move."""
    rivals = state.seats_from(state.seat)[1:] if state.numbers.conquest else []
    return [seat for seat in rivals if is_hostile(state, seat)]


def storming(state: State, area: Area, attackers: int, defenders: int, walls: int) -> float:
    """The chance that an attack succeeds. Large forces are cut down to a size that is quick to work out."""
    numbers = state.numbers
    hits = {"noble_hits_on": numbers.noble_hits_on, "peasant_hits_on": numbers.peasant_hits_on}
    chances = odds.battle_odds(min(attackers, 8), min(defenders, 8), walls, min(battles.militia(area), 30), **hits)
    return float(chances.attacker)


def next_wall(state: State, area: Area) -> str:
    """The building that would do much against a foe who could storm a guarded area. Empty if there is none."""
    guards = area.nobles[state.seat]
    building = next((each for each in state.numbers.walls if each not in area.buildings), "")
    if not (guards and building) or area.id in state.numbers.homes:
        return ""
    army = max([state.nobles(seat) for seat in foes(state)], default=0)
    now, then = (
        storming(state, area, army, guards, walls)
        for walls in (battles.walls(state, area), state.numbers.walls[building])
    )
    return building if now >= BOLD and now - then >= WORTH_A_WALL else ""


def short_of_nobles(state: State, tastes: Style) -> bool:
    """A new noble may not get to march until the following year."""
    numbers = state.numbers
    if not (0 < years_left(state) <= ARMING and numbers.conquest and tastes.knights):
        return False
    strongest = max([state.nobles(seat) for seat in range(numbers.players)])
    return state.nobles(state.seat) < max(numbers.start_nobles + tastes.knights - 1, strongest)
