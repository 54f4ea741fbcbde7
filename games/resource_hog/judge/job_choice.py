"""Which jobs an area should have: food and fuel first, a stone head if it can be afforded, and then next year."""

from collections.abc import Callable
from functools import partial

from games.resource_hog import peasants
from games.resource_hog.judge.job_draft import NEED, Roster, wood_to_spare
from games.resource_hog.judge.job_draft_variants import WeighedRoster, first_barred
from games.resource_hog.judge.rivals import next_wall
from games.resource_hog.judge.rule_changes import Terms
from games.resource_hog.judge.styles import Style
from games.resource_hog.pieces import fishing, parts
from games.resource_hog.state import Area, State

USUAL_FOOD = 2.0
"""The urgency of the farmers and herders whom the area has kept so far."""
WALL, ROAD = 4.0, 0.8
"""Their worth in points, where the bot wants them."""
HERD = 5
"""Cattle are caught until an area has this many, and they breed at their fastest."""
SALT_IN_HAND = 8
"""A salt mine is worked until it has this much in store, since it supplies the whole realm."""


NewRoster = Callable[[int, int], Roster]
"""Makes an empty one for so many hands and mouths."""


def draft(state: State, area: Area, tastes: Style, leaving: int, terms: Terms | None) -> Roster:
    """What was given out in this action stays. `leaving` peasants are still to walk away."""
    if terms is None:
        return _drafted(state, area, tastes, leaving, partial(Roster, state, area, tastes))
    limits: dict[str, int] = {}
    while True:
        roster = _drafted(state, area, tastes, leaving, partial(WeighedRoster, terms, limits, area, tastes))
        barred = first_barred(terms, roster) if terms.has_bars else {}
        if barred.items() <= limits.items():
            return roster
        limits |= barred


def _drafted(state: State, area: Area, tastes: Style, leaving: int, new: NewRoster) -> Roster:
    mouths = area.peasants - leaving
    hands = mouths - state.action.moved.count(area.id)
    roster = new(hands, mouths)
    plain = None
    if _could_raise_head(state, area, tastes) and roster.is_worth_building("head"):
        _necessities(roster, head=True)
        paid = roster.spare >= 0 and roster.goods["fuel"] >= roster.cooking
        if paid and roster.short():
            plain = _necessities(new(hands, mouths), head=False)
        if paid and (plain is None or roster.short() <= plain.short() + roster.hunger_for_a_head()):
            return _invested(roster)
        return _invested(plain or _necessities(new(hands, mouths), head=False))
    return _invested(_necessities(roster, head=False))


def _could_raise_head(state: State, area: Area, tastes: Style) -> bool:
    cost = state.numbers.costs["head"].goods
    if "head" in area.crews or area.goods["salt_fish"] < cost["salt_fish"]:
        return False
    return wood_to_spare(state, area, tastes) >= cost["fuel"]


def _necessities(roster: Roster, head: bool) -> Roster:
    state = roster.state
    area = roster.area
    mouths = roster.mouths
    for building in area.crews + ("head",) * head:
        roster.begin(building)
    for job in area.jobs[len(peasants.settled_jobs(state, area)) :]:
        roster.add(job)
    if _can_knight(roster) and roster.wants_knight():
        roster.add("knight")
    roster.lay_in_fuel()
    roster.take_premiums(NEED)
    roster.urgency = USUAL_FOOD
    if roster.left:
        while roster.offer("herd")[1] >= (2 if roster.jobs["herd"] else 1) and roster.try_to_add("herd"):
            pass
        _farm(roster, min(len(area.markers), _farmers_for(roster, mouths) - (area.goods["grain"] > mouths)))
    if not roster.feed() and roster.game < area.game - 1:
        roster.game += 1
        roster.feed()
    if roster.tastes.overfishes and roster.short():
        roster.limits |= {fishing(sea): min(state.seas[sea], roster.allowance(sea)) for sea in area.site.seas}
        roster.feed()
    return roster


def _can_knight(roster: Roster) -> bool:
    armed = roster.area.goods["arms"] >= roster.numbers.arms_per_noble and "manor" in roster.area.buildings
    return armed and roster.spare > 0 and not roster.jobs["knight"]


def _farmers_for(roster: Roster, mouths: int) -> int:
    return parts(mouths + roster.nobles, max(1, roster.numbers.field_max_fallow))


def _farm(roster: Roster, farmers: int) -> None:
    while roster.jobs["farm"] < farmers and roster.try_to_add("farm"):
        pass


def _invested(roster: Roster) -> Roster:
    """Spare hands, on what pays best first."""
    for investment, urgency in INVESTMENTS.items() if roster.left else ():
        roster.take_premiums(urgency)
        if roster.spare <= 0:
            break
        roster.urgency = urgency * roster.zeal if investment in FOR_HEADS else urgency
        if roster.urgency:
            investment(roster)
    roster.take_premiums(0)
    return roster


def _dig(roster: Roster, good: str, wanted: int) -> None:
    if roster.left > 1 and roster.goods[good] < wanted:
        roster.try_to_build("mine")
    while roster.goods[good] < wanted and roster.try_to_add("mine"):
        pass


def _salt_for_a_head(roster: Roster) -> None:
    if roster.area.site.mineral == "salt" and roster.tastes.mines:
        _dig(roster, "salt", parts(roster.numbers.costs["head"].goods["salt_fish"], roster.numbers.foods_per_salt))


def _salt_for_the_realm(roster: Roster) -> None:
    if roster.area.site.mineral == "salt" and roster.tastes.mines and roster.left > 1:
        _dig(roster, "salt", round(SALT_IN_HAND * min(2, max(1, roster.zeal))))


def _fish_for(roster: Roster, heads: int) -> None:
    feast = roster.numbers.costs["head"].goods["salt_fish"]
    saltable = roster.goods["salt_fish"] + roster.goods["salt"] * roster.numbers.foods_per_salt
    roster.set_aside = min(heads * feast, saltable)
    roster.feed()
    roster.set_aside = 0


def _fish_for_a_head(roster: Roster) -> None:
    _fish_for(roster, 1)


def _fish_for_the_realm(roster: Roster) -> None:
    _fish_for(roster, min(roster.left + 1, 4 if roster.tastes.overfishes or roster.zeal > 1 else 2))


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
        roster.try_to_build("mine")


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
        roster.try_to_build(building, WALL)


def _wood_for_a_head(roster: Roster) -> None:
    timber = roster.numbers.costs["head"].goods["fuel"]
    if wood_to_spare(roster.state, roster.area, roster.tastes) >= timber:
        roster.lay_in_fuel(timber if roster.tastes.woods else 3 * timber)


def _road(roster: Roster) -> None:
    if roster.tastes.roads and roster.left > 3:
        roster.try_to_build("road", ROAD)


def _grain_to_spare(roster: Roster) -> None:
    if roster.goods["grain"] < (2 + roster.tastes.trade) * roster.mouths:
        _farm(roster, _farmers_for(roster, roster.mouths) + 2)


INVESTMENTS = {
    _walls: 2.0,
    _salt_for_a_head: 3.0,
    _metal: 1.0,
    _fish_for_a_head: 2.2,
    _fields_for_next_year: 1.0,
    _cattle: 1.0,
    _arms: 0.7,
    _salt_for_the_realm: 1.0,
    _fish_for_the_realm: 1.5,
    _coal: 0.5,
    _wood_for_a_head: 0.4,
    _road: 0.3,
    _grain_to_spare: 0.3,
}
"""Each with its urgency: what the goods that it brings are worth, against their usual worth."""
FOR_HEADS = {_salt_for_a_head, _fish_for_a_head, _salt_for_the_realm, _fish_for_the_realm, _wood_for_a_head}
