"""Events 3 to 11, in which the peasants do their jobs. Nobody decides anything, and no die is rolled."""

from collections.abc import Callable

from games.resource_hog import job_lists
from games.resource_hog.event_recorder import end_event
from games.resource_hog.pieces import LAKE, MINERALS, fishing, goods_text, worker
from games.resource_hog.state import Area, State
from games.wording import Ledger

FISH_LAKE = fishing(LAKE)


def clear(state: State, area: Area, ledger: Ledger) -> None:
    if felled := min(area.jobs.count("clear"), area.woodland):
        each = state.numbers.fuel_per_woodland
        area.woodland -= felled
        area.fields += felled
        area.goods["fuel"] += felled * each
        told = "{area:name} fells {n} woodland for {n} × {each} = {fuel} fuel and {n:#new field}, leaving {left}."
        ledger.add("work.clear", told, area=area.id, n=felled, each=each, fuel=felled * each, left=area.woodland)


def lacking(state: State, area: Area, building: str) -> dict[str, int]:
    wanted = state.numbers.costs[building].goods
    return {good: count - area.goods[good] for good, count in wanted.items() if count > area.goods[good]}


def build(state: State, area: Area, ledger: Ledger) -> None:
    for building in area.crews:
        if short := lacking(state, area, building):
            told = "{area:name} is short of {goods}, so its {building:name} is not built."
            ledger.add("work.site", told, area=area.id, building=building, goods=goods_text(short), short=short)
            continue
        cost = state.numbers.costs[building].goods
        for good, count in cost.items():
            area.goods[good] -= count
        if building == "head":
            assert area.owner is not None
            area.heads += (area.owner,)
        else:
            area.buildings |= {building}
        told = "{area:name} completes a {building:name} for {owner:who}, using {goods}."
        ledger.add("work.build", told, area=area.id, building=building, owner=area.owner, goods=goods_text(cost))


def mine(state: State, area: Area, ledger: Ledger) -> None:
    if not (dug := min(area.jobs.count("mine"), area.deposit)):
        return
    if "mine" not in area.buildings:
        ledger.add("peasants.jobs", "{area:name} has no mine yet, so its miners dig nothing.", area=area.id)
        return
    good = MINERALS[area.site.mineral]
    each = state.numbers.mined[area.site.mineral]
    area.deposit -= dug
    area.goods[good] += dug * each
    told = "{area:name} mines {n} × {each} = {total} {good}, leaving {left} in the deposit."
    ledger.add("work.mine", told, area=area.id, n=dug, each=each, total=dug * each, good=good, left=area.deposit)


def smith(state: State, area: Area, ledger: Ledger) -> None:
    if not (smiths := area.jobs.count("smith")):
        return
    recipe = state.numbers.smith
    if made := min(smiths, *(area.goods[good] // count for good, count in recipe.items())):
        for good, count in recipe.items():
            area.goods[good] -= made * count
        area.goods["arms"] += made
        used = goods_text({good: made * count for good, count in recipe.items()})
        ledger.add("work.smith", "{area:name} forges {n} arms from {used}.", area=area.id, n=made, used=used)
    if made < smiths:
        told = "{area:name} leaves {n:#smith} without the {goods} to forge with."
        ledger.add("peasants.jobs", told, area=area.id, n=smiths - made, goods=goods_text(recipe))


def fish(state: State, area: Area, ledger: Ledger) -> None:
    """The lake. The seas are shared, so `fish_seas` deals with all their coasts at once."""
    if fishers := area.jobs.count(FISH_LAKE):
        taken = min(fishers, area.lake)
        area.lake -= taken
        _land(area, ledger, LAKE, fishers, taken, state.numbers.fish, area.lake)


def fish_seas(state: State, ledger: Ledger) -> None:
    numbers = state.numbers
    for sea, queue in state.queues.items():
        served = queue[: state.seas[sea]]
        for id in dict.fromkeys(queue):
            area = state.areas[id]
            taken = served.count(id)
            state.seas[sea] -= taken
            each = numbers.fish_from_harbour if "harbour" in area.buildings else numbers.fish
            _land(area, ledger, sea, queue.count(id), taken, each, state.seas[sea])


def _land(area: Area, ledger: Ledger, water: str, fishers: int, taken: int, each: int, left: int) -> None:
    area.goods["fish"] += taken * each
    if taken:
        told = "{area:name} lands {n} × {each} = {total} fish from {water:name}, whose stock falls to {left}."
        ledger.add("work.fish", told, area=area.id, n=taken, each=each, total=taken * each, water=water, left=left)
    if taken < fishers:
        told = "{area:name} has {n:#fisher} too far back in the queue to catch anything in {water:name}."
        ledger.add("work.fish", told, area=area.id, n=fishers - taken, water=water)


def hunt(state: State, area: Area, ledger: Ledger) -> None:
    if not (party := [job for job in area.jobs if job in ("hunt", "catch")]):
        return
    numbers = state.numbers
    lucky = party[: area.game]
    each = numbers.hunt_rich if area.game >= numbers.rich_game else numbers.hunt
    for job, good, gain in (("hunt", "meat", each), ("catch", "cattle", numbers.cattle_per_catch)):
        if taken := lucky.count(job):
            area.game -= taken
            area.goods[good] += taken * gain
            told = "{area:name} takes {n} game for {n} × {each} = {total} {good}, leaving {left}."
            ledger.add(
                "work.hunt", told, area=area.id, n=taken, each=gain, total=taken * gain, good=good, left=area.game
            )
    area.caught = lucky.count("catch") * numbers.cattle_per_catch
    if late := len(party) - len(lucky):
        ledger.add("work.hunt", "{area:name} has no game left for {n:#more hunter}.", area=area.id, n=late)


def field_limit(state: State, fields: int, fallow: int) -> int:
    numbers = state.numbers
    return numbers.field_max_fallow if fallow * numbers.fallow_one_in >= fields else numbers.field_max


def sow(state: State, area: Area, ledger: Ledger) -> None:
    if farmers := area.jobs.count("farm"):
        fallow = job_lists.free_fields(area)
        gain = state.numbers.sow
        limit = field_limit(state, area.fields, fallow)
        worked = (area.markers + (0,) * farmers)[:farmers]
        sown = tuple([min(markers + gain, limit) for markers in worked])
        area.markers = sown + area.markers[farmers:]
        if ledger.is_read:
            told = "{area:name} has {fallow} of {fields:#field} fallow, so a field holds up to {limit} markers."
            ledger.add("work.fields", told, area=area.id, fallow=fallow, fields=area.fields, limit=limit)
            told = "Sowing takes its farmers' fields from {worked} to {sown}."
            told = "Its farmers' fields can hold no more, so sowing adds nothing." if sown == worked else told
            ledger.add("work.sow", told, area=area.id, worked=worked, sown=sown)


def harvest(state: State, area: Area, ledger: Ledger) -> None:
    if not area.markers:
        return
    farmers = area.jobs.count("farm")
    worked = area.markers[:farmers]
    lost = sum(area.markers[farmers:])
    area.markers = tuple(filter(None, worked))
    area.goods["grain"] += sum(worked)
    if worked and ledger.is_read:
        total = " + ".join(map(str, worked)) + (f" = {sum(worked)}" if len(worked) > 1 else "")
        ledger.add("work.harvest", "{area:name} harvests {total} grain.", area=area.id, total=total)
    if lost:
        ledger.add(
            "work.harvest", "The fields that nobody farms in {area:name} lose {n:#marker}.", area=area.id, n=lost
        )


def dairy(state: State, area: Area, ledger: Ledger) -> None:
    herd = area.goods["cattle"] - area.caught
    area.caught = 0
    if not herd:
        return
    tended = min(herd, area.jobs.count("herd") * state.numbers.cattle_per_herder)
    area.goods["cattle"] -= herd - tended
    milk = tended * state.numbers.dairy_per_cattle
    area.goods["dairy"] += milk
    if tended:
        ledger.add("work.dairy", "{area:name} milks {n} cattle for {milk} dairy.", area=area.id, n=tended, milk=milk)
    if tended < herd:
        told = "{area:name} loses {strays} cattle that no herder tends."
        ledger.add("work.dairy", told, area=area.id, strays=herd - tended)


def knight(state: State, area: Area, ledger: Ledger) -> None:
    if "knight" in area.jobs:
        assert area.owner is not None
        arms = state.numbers.arms_per_noble
        if area.goods["arms"] < arms:
            told = "The squire in {area:name} needs {arms} arms to be knighted, and waits."
            ledger.add("peasants.jobs", told, area=area.id, arms=arms)
        else:
            area.goods["arms"] -= arms
            job_lists.release(state, area, area.jobs.index("knight"))
            area.peasants -= 1
            area.nobles[area.owner] += 1
            told = "The squire in {area:name} takes {arms} arms, and becomes a noble of {owner:who}."
            ledger.add("work.knight", told, area=area.id, arms=arms, owner=area.owner)
    _lay_off(state, area, ledger)


def _lay_off(state: State, area: Area, ledger: Ledger) -> None:
    area.crews = ()
    for job in dict.fromkeys(area.jobs):
        if job_lists.stock(state, area, job) == 0:
            told = "With nothing left to take, {area:name} lays off {n:#" + worker(job) + "}."
            ledger.add("peasants.jobs", told, area=area.id, n=area.jobs.count(job))
            while job in area.jobs:
                job_lists.release(state, area, area.jobs.index(job))


def _fish_and_hunt(state: State, area: Area, ledger: Ledger) -> None:
    fish(state, area, ledger)
    hunt(state, area, ledger)


FISHING = 7
EVENTS: dict[int, Callable[[State, Area, Ledger], None]] = {
    3: clear,
    4: build,
    5: mine,
    6: smith,
    FISHING: _fish_and_hunt,
    8: sow,
    9: harvest,
    10: dairy,
    11: knight,
}


def run_event(state: State, number: int, owned: list[Area], ledger: Ledger) -> None:
    if number == FISHING:
        fish_seas(state, ledger)
    event = EVENTS[number]
    for area in owned:
        event(state, area, ledger)


def run(state: State, ledger: Ledger) -> None:
    in_use = [area for area in state.areas.values() if area.peasants or area.markers or area.goods["cattle"]]
    owned = [area for area in in_use if area.owner is not None]
    for number in EVENTS:
        run_event(state, number, owned, ledger)
        end_event(state, ledger, number)
