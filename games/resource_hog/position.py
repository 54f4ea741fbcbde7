"""A state as JSON and back. docs/games/resource_hog.md lists the keys."""

from collections import Counter
from collections.abc import Iterable, Mapping

from games.inputs.validation import Field, Json
from games.resource_hog import job_lists, position_step
from games.resource_hog.numbers import Numbers, with_foundations
from games.resource_hog.peasants import bar_to_building
from games.resource_hog.pieces import BUILDINGS, GOODS, STEPS, Site, fishing
from games.resource_hog.state import Action, Area, Meals, Player, State

MOST = 10**6
MOST_PEOPLE = 10_000
MOST_HEADS = 1000
KEYS = ("year", "step", "to_move", "played", "open", "players", "seas", "queues", "market", "areas", "action", "battle")
COUNTS = ("peasants", "woodland", "fields", "game", "lake", "deposit", "growth", "arriving")
AREA_KEYS = ("owner", *COUNTS, "jobs", "order", "crews", "markers", "goods", "buildings", "heads", "meals")


def dump(state: State) -> Json:
    return {
        "year": state.year,
        "step": state.step,
        "to_move": None if state.step == "over" else state.seat,
        "players": [
            {
                "gold": player.gold,
                "toll": player.toll,
                "nobles": {id: area.nobles[seat] for id, area in state.areas.items() if area.nobles[seat]},
            }
            for seat, player in enumerate(state.players)
        ],
        "seas": state.seas.copy(),
        "queues": {sea: list(queue) for sea, queue in state.queues.items()},
        "market": state.market.copy(),
        "areas": {id: _dump_area(area) for id, area in state.areas.items()},
        **position_step.dump(state),
    }


def _dump_area(area: Area) -> Json:
    return {
        "owner": area.owner,
        **{key: getattr(area, key) for key in COUNTS},
        "jobs": {job: area.jobs.count(job) for job in area.site.jobs},
        "order": list(area.jobs),
        "crews": list(area.crews),
        "markers": list(area.markers),
        "goods": area.goods.copy(),
        "buildings": [building for building in BUILDINGS if building in area.buildings],
        "heads": list(area.heads),
        "meals": area.meals and area.meals._asdict(),
    }


def load(numbers: Numbers, data: Json) -> State:
    fields = Field(data, "position").table(KEYS)
    listed = fields["areas"].table(numbers.sites, kind="area")
    areas = {id: _load_area(numbers, numbers.sites[id], area) for id, area in listed.items()}
    seats = fields["players"].items(numbers.players, numbers.players)
    step = fields["step"].one_of(STEPS, "step")
    if step != "over" and fields["to_move"].value is None:
        fields["to_move"].fail("it can be null only if the step is 'over'.")
    seat = 0 if step == "over" else fields["to_move"].whole(0, numbers.players - 1)
    queues = fields["queues"].table(numbers.seas, kind="sea")
    market = fields["market"].table(numbers.slots, kind="good")
    state = State(
        numbers,
        [_load_player(player, number, areas) for number, player in enumerate(seats)],
        areas,
        seas=fields["seas"].counts(numbers.seas, 0, numbers.sea_max, "sea"),
        queues={sea: _load_queue(queue, sea, numbers, areas) for sea, queue in queues.items()},
        market={good: filled.whole(0, len(numbers.slots[good])) for good, filled in market.items()},
        action=Action(seat, numbers.homes[seat]),
        year=fields["year"].whole(1, numbers.years),
        step=step,
        seat=seat,
    )
    for id, area in areas.items():
        _check_area(state, area, listed[id])
    position_step.load(state, fields)
    return state


def _load_player(data: Field, seat: int, areas: Mapping[str, Area]) -> Player:
    fields = data.table(["gold", "toll", "nobles"])
    for id, count in fields["nobles"].table(optional=areas, kind="area").items():
        areas[id].nobles[seat] = count.whole(0, MOST_PEOPLE)
    return Player(fields["gold"].whole(0), fields["toll"].flag())


def _fitted(order: Iterable[str], counts: Mapping[str, int]) -> tuple[str, ...]:
    """The order, less its last entries of any kind that has too many, and with those that it lacks at the end."""
    left = Counter(counts)
    kept = []
    for entry in order:
        if left[entry] > 0:
            left[entry] -= 1
            kept.append(entry)
    return (*kept, *left.elements())


def _load_queue(data: Field, sea: str, numbers: Numbers, areas: Mapping[str, Area]) -> tuple[str, ...]:
    coast = numbers.seas[sea].coast
    given = [item.one_of(coast, "area on this coast") for item in data.items()]
    return _fitted(given, {id: areas[id].jobs.count(fishing(sea)) for id in coast})


def _load_area(numbers: Numbers, site: Site, data: Field) -> Area:
    fields = data.table(AREA_KEYS)
    last = numbers.players - 1
    owner = None if fields["owner"].value is None else fields["owner"].whole(0, last)
    jobs = fields["jobs"].table(optional=site.jobs, kind="job here")
    order = [job.one_of(site.jobs, "job here") for job in fields["order"].items()]
    crews = _buildings(fields["crews"], BUILDINGS)
    return Area(
        site.id,
        site,
        goods=fields["goods"].counts(GOODS, 0, MOST, "good"),
        nobles=[0] * numbers.players,
        woodland=fields["woodland"].whole(0, MOST),
        fields=fields["fields"].whole(0, MOST),
        game=fields["game"].whole(0, site.game),
        lake=fields["lake"].whole(0, site.lake),
        deposit=fields["deposit"].whole(0, MOST if site.mineral else 0),
        owner=owner,
        peasants=fields["peasants"].whole(0, MOST_PEOPLE),
        jobs=_fitted(order, {job: count.whole(0, MOST_PEOPLE) for job, count in jobs.items()}),
        crews=tuple(building for building in BUILDINGS if building in crews),
        markers=tuple(sorted(filter(None, (each.whole(0, MOST) for each in fields["markers"].items())), reverse=True)),
        buildings=with_foundations(_buildings(fields["buildings"], [each for each in BUILDINGS if each != "head"])),
        heads=_heads(fields["heads"], owner, last),
        growth=fields["growth"].whole(0, numbers.markers_per_peasant - 1),
        meals=None if fields["meals"].value is None else _load_meals(fields["meals"]),
        arriving=fields["arriving"].whole(0, MOST_PEOPLE),
    )


def _buildings(data: Field, allowed: Iterable[str]) -> set[str]:
    named = [item.one_of(list(allowed), "building") for item in data.items()]
    if len(set(named)) < len(named):
        data.fail(f"{max(named, key=named.count)!r} is listed twice.")
    return set(named)


def _heads(data: Field, owner: int | None, last: int) -> tuple[int, ...]:
    if isinstance(data.value, list | tuple):
        return tuple(seat.whole(0, last) for seat in data.items(most=MOST_HEADS))
    count = data.whole(0, MOST_HEADS)
    if owner is None:
        return data.fail("the area has no owner, so list the seat that raised each head.") if count else ()
    return (owner,) * count


def _load_meals(data: Field) -> Meals:
    given = data.table(optional=Meals._fields)
    values: Json = {
        key: field.flag() if isinstance(Meals._field_defaults[key], bool) else field.whole(0, MOST)
        for key, field in given.items()
    }
    return Meals(**values)


def _check_area(state: State, area: Area, data: Field) -> None:
    homes = state.numbers.homes
    if area.id in homes and area.owner != homes.index(area.id):
        data.fail(f"it is the home of seat {homes.index(area.id)}, and can have no other owner.")
    if area.owner is None and (area.jobs or area.crews or area.meals):
        data.fail("nobody works or eats in an area without an owner. Give it an 'owner'.")
    if (idle := state.idle(area)) < 0:
        data.fail(f"its jobs and crews take {area.peasants - idle} peasants, and it has {area.peasants}.")
    if (wanted := max(area.fields - job_lists.free_fields(area), len(area.markers))) > area.fields:
        data.fail(f"its farmers, herders and markers need {wanted} fields, and it has {area.fields}.")
    if area.jobs.count("knight") > ("manor" in area.buildings):
        data.fail("the job 'knight' needs a manor, and takes only one peasant.")
    if "harbour" in area.buildings and not area.site.seas:
        data.fail("a harbour needs a sea.")
    before = area.copy()
    before.crews = ()
    for building in area.crews:
        if bar_to_building(before, building):
            data.fail(f"no {building} can be begun here: it stands already, or lacks its deposit, sea or foundation.")
