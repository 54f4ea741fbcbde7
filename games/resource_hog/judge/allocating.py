"""Which jobs an area should have: food and fuel first, a stone head if it can be afforded, and then next year."""

from games.resource_hog import peasants
from games.resource_hog.judge.rivals import next_wall, short_of_nobles
from games.resource_hog.judge.roster import Roster, wood_to_spare
from games.resource_hog.judge.styles import Style
from games.resource_hog.pieces import fishing, parts
from games.resource_hog.state import Area, State

HERD = 5
"""Cattle are caught until an area has this many, and they breed at their fastest."""
SALT_IN_HAND = 8
"""A salt mine is worked until it has this much in store, since it supplies the whole realm."""


def draft(state: State, area: Area, tastes: Style, leaving: int = 0) -> Roster:
    """What was given out in this action stays. `leaving` peasants are still to walk away."""
    plain = None
    if _could_raise_head(state, area, tastes):
        roster = _necessities(state, area, tastes, leaving, head=True)
        paid = roster.spare >= 0 and roster.goods["fuel"] >= roster.cooking
        if paid and roster.short():
            plain = _necessities(state, area, tastes, leaving, head=False)
        # Hunger costs a year's births, which matter less as the end nears.
        if paid and (plain is None or roster.short() <= plain.short() + (roster.left < 2) * roster.mouths):
            return _invested(roster)
    return _invested(plain or _necessities(state, area, tastes, leaving, head=False))


def _could_raise_head(state: State, area: Area, tastes: Style) -> bool:
    cost = state.numbers.costs["head"].goods
    if "head" in area.crews or area.goods["salt_fish"] < cost["salt_fish"]:
        return False
    return wood_to_spare(state, area, tastes) >= cost["fuel"]


def _necessities(state: State, area: Area, tastes: Style, leaving: int, head: bool) -> Roster:
    mouths = area.peasants - leaving
    roster = Roster(state, area, tastes, mouths - state.action.moved.count(area.id), mouths)
    for building in area.crews + ("head",) * head:
        roster.begin(building)
    for job in area.jobs[len(peasants.settled_jobs(state, area)) :]:
        roster.add(job)
    if _wants_knight(roster):
        roster.add("knight")
    roster.lay_in_fuel()
    if roster.left:
        while roster.offer("herd")[1] >= (2 if roster.jobs["herd"] else 1) and roster.try_to_add("herd"):
            pass
        _farm(roster, min(len(area.markers), _farmers_for(roster, mouths) - (area.goods["grain"] > mouths)))
    if not roster.feed() and roster.game < area.game - 1:
        roster.game += 1
        roster.feed()
    if tastes.overfishes and roster.short():
        roster.limits |= {fishing(sea): min(state.seas[sea], roster.allowance(sea)) for sea in area.site.seas}
        roster.feed()
    return roster


def _wants_knight(roster: Roster) -> bool:
    state, area = roster.state, roster.area
    armed = area.goods["arms"] >= roster.numbers.arms_per_noble and "manor" in area.buildings
    return armed and roster.spare > 0 and not roster.jobs["knight"] and short_of_nobles(state, roster.tastes)


def _farmers_for(roster: Roster, mouths: int) -> int:
    return parts(mouths + roster.nobles, max(1, roster.numbers.field_max_fallow))


def _farm(roster: Roster, farmers: int) -> None:
    while roster.jobs["farm"] < farmers and roster.try_to_add("farm"):
        pass


def _invested(roster: Roster) -> Roster:
    """Spare hands, on what pays best first."""
    for investment in INVESTMENTS if roster.left else ():
        if roster.spare <= 0:
            break
        investment(roster)
    return roster


def _build(roster: Roster, building: str) -> None:
    """If its crew and the woodcutters that it takes are there."""
    cost, numbers = roster.numbers.costs[building], roster.numbers
    if f"build {building}" in roster.order or peasants.building_barred(roster.area, building):
        return
    spare_fuel = roster.goods["fuel"] - roster.cooking
    cutters = parts(max(0, cost.goods["fuel"] - spare_fuel), max(1, numbers.fuel_per_woodland))
    stocked = all(roster.goods[good] >= count for good, count in cost.goods.items() if good != "fuel")
    if stocked and cost.crew + cutters <= roster.spare and roster.jobs["clear"] + cutters <= roster.area.woodland:
        roster.begin(building)
        roster.lay_in_fuel()


def _dig(roster: Roster, good: str, wanted: int) -> None:
    if roster.left > 1 and roster.goods[good] < wanted:
        _build(roster, "mine")
    while roster.goods[good] < wanted and roster.try_to_add("mine"):
        pass


def _salt_for_a_head(roster: Roster) -> None:
    if roster.area.site.mineral == "salt" and roster.tastes.mines:
        _dig(roster, "salt", parts(roster.numbers.costs["head"].goods["salt_fish"], roster.numbers.foods_per_salt))


def _salt_for_the_realm(roster: Roster) -> None:
    if roster.area.site.mineral == "salt" and roster.tastes.mines and roster.left > 1:
        _dig(roster, "salt", SALT_IN_HAND)


def _fish_for(roster: Roster, heads: int) -> None:
    feast = roster.numbers.costs["head"].goods["salt_fish"]
    saltable = roster.goods["salt_fish"] + roster.goods["salt"] * roster.numbers.foods_per_salt
    roster.set_aside = min(heads * feast, saltable)
    roster.feed()
    roster.set_aside = 0


def _fish_for_a_head(roster: Roster) -> None:
    _fish_for(roster, 1)


def _fish_for_the_realm(roster: Roster) -> None:
    _fish_for(roster, min(roster.left + 1, 4 if roster.tastes.overfishes else 2))


def _fields_for_next_year(roster: Roster) -> None:
    _farm(roster, _farmers_for(roster, roster.mouths + (roster.left > 1)))


def _cattle(roster: Roster) -> None:
    while roster.try_to_add("herd"):
        pass
    if roster.left > 1 and roster.goods["cattle"] < roster.tastes.cattle * HERD:
        roster.try_to_add("catch")


def _coal(roster: Roster) -> None:
    felled = roster.area.woodland - roster.jobs["clear"]
    if roster.area.site.mineral == "coal" and roster.tastes.mines and felled < 3 * roster.left and felled < 8:
        _build(roster, "mine")


def _metal(roster: Roster) -> None:
    if roster.area.site.mineral == "metal" and roster.tastes.metal:
        _dig(roster, "metal", 2 * roster.numbers.smith["metal"])


def _arms(roster: Roster) -> None:
    recipe = roster.numbers.smith
    while roster.tastes.smiths and roster.goods["metal"] >= recipe["metal"] and roster.jobs["smith"] < 2:
        if not roster.lay_in_fuel(recipe["fuel"]) or not roster.try_to_add("smith"):
            return


def _walls(roster: Roster) -> None:
    if roster.tastes.walls and (building := next_wall(roster.state, roster.area)):
        _build(roster, building)


def _wood_for_a_head(roster: Roster) -> None:
    timber = roster.numbers.costs["head"].goods["fuel"]
    if wood_to_spare(roster.state, roster.area, roster.tastes) >= timber:
        roster.lay_in_fuel(timber if roster.tastes.woods else 3 * timber)


def _road(roster: Roster) -> None:
    if roster.tastes.roads and roster.left > 3:
        _build(roster, "road")


def _grain_to_spare(roster: Roster) -> None:
    if roster.goods["grain"] < (2 + roster.tastes.trade) * roster.mouths:
        _farm(roster, _farmers_for(roster, roster.mouths) + 2)


INVESTMENTS = (
    _walls,
    _salt_for_a_head,
    _metal,
    _fish_for_a_head,
    _fields_for_next_year,
    _cattle,
    _arms,
    _salt_for_the_realm,
    _fish_for_the_realm,
    _coal,
    _wood_for_a_head,
    _road,
    _grain_to_spare,
)
