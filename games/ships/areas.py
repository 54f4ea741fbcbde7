"""The map: which areas are open, what a new one costs, and how one is scored."""

from typing import NamedTuple

from games.ships.ages import Cost
from games.ships.pieces import LAST_AREA, Space
from games.ships.state import Player, State
from games.wording import Ledger, counted


class Score(NamedTuple):
    """One player's points for one area."""

    area: int
    cubes: int
    discs: int
    together: int
    """For each disc, the owner's cubes in the same location, all added up."""

    @property
    def vp(self) -> int:
        return (self.cubes + self.discs) * self.area + self.together

    def __str__(self) -> str:
        terms = []
        if self.cubes:
            terms.append(f"{counted(self.cubes, 'cube')} × {self.area}")
        if self.discs:
            terms.append(f"{counted(self.discs, 'disc')} × {self.area}")
        if self.together:
            terms.append(f"{self.together} for cubes beside discs")
        return " + ".join(terms) or "no pieces"


def owners(state: State, space: Space) -> list[int]:
    """The seat of each piece on a space. The cubes of area 7 are all on `numbers.world`."""
    return [seat for seat, player in enumerate(state.players) for at in (*player.trades, *player.cities) if at is space]


def holds_a_piece(state: State) -> bool:
    """Whether any player has a piece in the current area."""
    area = state.area
    for player in state.players:
        for space in player.trades + player.cities:
            if space.area == area:
                return True
    return False


def can_advance(state: State) -> bool:
    return state.area < LAST_AREA and holds_a_piece(state)


def cost_parts(state: State, player: Player) -> Cost:
    """For the next area."""
    numbers = state.numbers
    return Cost(numbers.areas[state.area + 1].navigation, numbers.area_surcharge, _discount(state, player))


def _discount(state: State, player: Player) -> int:
    area = state.area
    discs = 0
    for owner in state.players if state.numbers.all_discs_count else (player,):
        for city in owner.cities:
            if city.area == area:
                discs += 1
    return discs


def cost(state: State, area: int) -> int:
    """What a piece of the player to move pays to go there: nothing, unless it is the first."""
    if area <= state.area:
        return 0
    numbers = state.numbers
    total = numbers.areas[area].navigation + numbers.area_surcharge - _discount(state, state.player)
    return total if total > 0 else 0


def note_cost(state: State, ledger: Ledger) -> None:
    parts = cost_parts(state, state.player)
    area = state.area + 1
    if parts.surcharge:
        more = "With {players} players a new area costs {more} more navigation."
        ledger.add("age.surcharge", more, players=len(state.players), more=parts.surcharge)
    ledger.add("area.cost", "Opening area {area} costs {sum} navigation.", area=area, sum=parts.text("disc"))


def score(player: Player, area: int) -> Score:
    cubes = [space.location for space in player.trades if space.area == area]
    discs = [space.location for space in player.cities if space.area == area]
    return Score(area, len(cubes), len(discs), sum([cubes.count(location) for location in discs]))


def score_left(state: State, ledger: Ledger, area: int) -> None:
    for seat, player in enumerate(state.players):
        points = score(player, area)
        player.vp["areas"] += points.vp
        note_score(ledger, "area.score", seat, points)


def note_score(ledger: Ledger, rule: str, seat: int, points: Score) -> None:
    if ledger.is_read:
        scored = (
            "{seat:who} scores area {area}: {sum} = {vp} VP."
            if points.vp
            else "{seat:who} has no piece in area {area}."
        )
        ledger.add(rule, scored, seat=seat, area=points.area, sum=str(points), vp=points.vp)
