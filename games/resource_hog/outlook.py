"""How the year will turn out if nobody changes anything more. It is played to its end on a copy, with only passes."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple, TypeVar

from games.core.all_rolls import changes_positions
from games.core.chance import Chance
from games.core.rules import Rules
from games.resource_hog import cooking, feeding, food_plan, job_lists, starving, turns, work
from games.resource_hog.event_recorder import EventRecorder
from games.resource_hog.pieces import ACTIONS, FOODS, GOODS, NAMES, PRESERVED, goods_text
from games.resource_hog.state import Area, Meals, State
from games.wording import NO_LEDGER, counted, listing

T = TypeVar("T")
Tone = Literal["bad", "warn", "good"]
TONES: tuple[Tone, ...] = ("bad", "warn", "good")
PLENTY = 10**6
CLOSED = "the area is closed"
HARMLESS_DRAWS = ("token", "hunger die")
"""No figure of a forecast depends on these."""


class Line(NamedTuple):
    tone: Tone
    rule: str
    text: str


class Outlook(NamedTuple):
    made: dict[str, int]
    """What the jobs bring in events 3 to 11, before anything is used up."""
    built: tuple[str, ...]
    unbuilt: dict[str, dict[str, int]]
    """For each building that will fail, the goods that it lacks."""
    knighted: bool
    needed: int
    """Foods, for those who have not eaten yet."""
    food: int
    meals: Meals
    hungry: int
    """Peasants without a proper meal, those who leave included."""
    leaving: int
    unfed_nobles: int
    spoiled: dict[str, int]
    cattle_lost: int
    born: int
    """0 where it depends on whether a rival's hungry are sent here."""
    after: Area
    """At the year's end. If anyone on the island goes hungry, its peasants and nobles are only a guess."""
    lines: tuple[Line, ...]
    """The worst news first."""


class SeaOutlook(NamedTuple):
    now: int
    fishers: int
    left: int
    next_year: int | None
    """None in the last year."""


class _Cause(NamedTuple):
    """Why somebody goes hungry, and the id of the rule that explains it."""

    words: str
    rule: str = "food.feed"


class _Year(NamedTuple):
    """The rest of a year, played."""

    recorder: EventRecorder
    after_event: dict[int, State]
    before_meal: dict[int, State]
    """For each seat that had still to eat."""
    havens: set[str]
    """The areas to which a player could choose to send the hungry."""
    end: State


class _SeatLast(Chance):
    """One seat's tokens come up after all the others."""

    __slots__ = ("_ending",)

    def __init__(self, seat: int) -> None:
        super().__init__(0)
        self._ending = f" {seat}"

    def draw(self, label: str, options: Sequence[T]) -> T:
        others = [option for option in options if label == "token" and not str(option).endswith(self._ending)]
        return super().draw(label, others or options)


def _played(state: State, rules: Rules[State] | None, chance: Chance) -> _Year | None:
    """None if a variant rolls dice."""
    ahead = state.copy()
    ahead.action.lot = None
    recorder = EventRecorder(chance)
    recorder.is_read = False  # the notes that are wanted here are written all the same
    before_meal = {}
    havens = set[str]()
    while ahead.year == state.year and ahead.step != "over":
        move = turns.PEACE if ahead.step == "challenge" else turns.DONE
        if ahead.step == "food":
            before_meal[ahead.seat] = ahead.copy()
        elif ahead.step in ("lose", "refuge"):
            move = turns.moves(ahead)[0]
            havens.update(starving.refuges(ahead, starving.starving_area(ahead)) if ahead.step == "refuge" else ())
        (rules.apply if rules else turns.apply)(ahead, move, chance, NO_LEDGER if ahead.bag else recorder)
    if any(label not in HARMLESS_DRAWS for label, _ in chance.outcomes):
        return None
    return _Year(
        recorder, {snapshot.event: snapshot.state for snapshot in recorder.snapshots}, before_meal, havens, ahead
    )


def _agreed(
    state: State, rules: Rules[State] | None, read: Callable[[_Year], dict[str, T]], figures: Callable[[T], object]
) -> dict[str, T]:
    """With a variant the order of the tokens may matter. Each seat is tried last, and what differs is left out."""
    if state.step not in (*ACTIONS, "food"):
        return {}
    seats = {token.seat for token in state.bag} if rules and changes_positions(rules) else set()
    years = [_played(state, rules, _SeatLast(seat)) for seat in sorted(seats) or [0]]
    first, *others = (read(year) if year else {} for year in years)
    return {id: it for id, it in first.items() if all(id in o and figures(o[id]) == figures(it) for o in others)}


def sea_outlooks(state: State, rules: Rules[State] | None = None) -> dict[str, SeaOutlook]:
    """`game.rules` adds the game's variants."""

    def read(year: _Year) -> dict[str, SeaOutlook]:
        following = {} if year.end.step == "over" else year.end.seas
        return {
            sea: SeaOutlook(state.seas[sea], len(state.queues[sea]), left, following.get(sea))
            for sea, left in year.after_event[19].seas.items()
        }

    return _agreed(state, rules, read, tuple)


def outlooks(state: State, rules: Rules[State] | None = None) -> dict[str, Outlook]:
    """For each area that has an owner, during the actions and the food steps. `game.rules` adds the game's variants."""
    owned = [id for id, area in state.areas.items() if area.owner is not None]
    return _agreed(
        state,
        rules,
        lambda year: {
            id: _outlook(state, year, id) for id in owned if year.after_event[14].areas[id].owner is not None
        },
        lambda outlook: (outlook.made, outlook.food, outlook.lines, outlook.after.goods),
    )


def _made(year: _Year, id: str) -> dict[str, int]:
    made = dict.fromkeys(GOODS, 0)
    for last, snapshot in pairwise(year.recorder.snapshots):
        had = last.state.areas[id].goods
        has = snapshot.state.areas[id].goods
        if snapshot.event in work.EVENTS and had != has:
            for good in GOODS:
                made[good] += max(0, has[good] - had[good])
    return {good: count for good, count in made.items() if count}


def _outlook(state: State, year: _Year, id: str) -> Outlook:
    fed = year.after_event[14]
    area = fed.areas[id]
    assert area.owner is not None
    table = year.before_meal.get(area.owner, state)
    stores = table.areas[id]
    meals = cooking.meals(area)
    food = sum(stores.goods[each] for each in FOODS)
    needed = 2 * cooking.unfed_peasants(stores) + cooking.unfed_nobles(table, stores)
    notes = [note for note in year.recorder.notes if note.rule.startswith("work.") and note.facts["area"] == id]
    is_open_to_more = id in year.havens and area.peasants < state.numbers.max_markers
    born = year.after_event[18].areas[id].peasants - year.after_event[17].areas[id].peasants
    outlook = Outlook(
        made=_made(year, id),
        built=tuple(note.facts["building"] for note in notes if note.rule == "work.build"),
        unbuilt={note.facts["building"]: note.facts["short"] for note in notes if "short" in note.facts},
        knighted=any(note.rule == "work.knight" for note in notes),
        needed=needed,
        food=food,
        meals=meals,
        hungry=area.peasants - meals.proper,
        leaving=cooking.unfed_peasants(area),
        unfed_nobles=cooking.unfed_nobles(fed, area),
        spoiled={each: area.goods[each] for each in PRESERVED if area.goods[each]},
        cattle_lost=sum(note.facts.get("strays", 0) for note in notes),
        born=0 if is_open_to_more else born,
        after=year.end.areas[id],
        lines=(),
    )
    cause = _Cause("")
    if feeding.is_closed(stores):
        cause = _Cause(CLOSED)
    elif meals.starving:
        cause = _cause(table, stores, food, needed)
    lines = [*_at_table(outlook, *cause), *_at_work(year.after_event.get(11), state.areas[id], outlook)]
    return outlook._replace(lines=tuple(sorted(lines, key=lambda line: TONES.index(line.tone))))


def _cause(state: State, area: Area, food: int, needed: int) -> _Cause:
    """Why anyone would go hungry, found by planning the meal again with all the fuel that it could want."""
    warm = area.copy()
    warm.goods["fuel"] = PLENTY
    diners = food_plan.menu(state, warm)[1]
    causes = []
    rule = "food.feed"
    if diners != food_plan.menu(state, area)[1]:
        rule = "food.fuel"
        causes.append("too little fuel" if area.goods["fuel"] else "no fuel")
    if food < needed:
        causes.append(f"{needed - food} food short" if food else "no food")
    elif diners.proper < cooking.unfed_peasants(area):
        causes.append("too little of a second type of food")
    return _Cause(listing(causes) if causes else "too little was served", rule)


def _at_table(outlook: Outlook, cause: str, rule: str) -> list[Line]:
    lines = []
    if outlook.hungry:
        lines.append(Line("bad", rule, f"{counted(outlook.hungry, 'peasant')} will go hungry: {cause}"))
    if outlook.leaving:
        lines.append(Line("bad", "starve.leave", f"{outlook.leaving} of the hungry will get nothing, and leave"))
    if outlook.unfed_nobles:
        lines.append(Line("bad", "starve.noble", f"{counted(outlook.unfed_nobles, 'noble')} will starve: {cause}"))
    if outlook.spoiled:
        why = cause if cause == CLOSED else "no salt left"
        lines.append(Line("warn", "food.spoil", f"{listing(goods_text(outlook.spoiled))} will spoil: {why}"))
    if outlook.meals.proper and not outlook.meals.starving:
        born = f", and {counted(outlook.born, 'peasant')} will be born" if outlook.born else ""
        lines.append(Line("good", "grow.people", f"Everyone will eat{born}"))
    return lines


def _at_work(worked: State | None, now: Area, outlook: Outlook) -> list[Line]:
    """`worked` is the position after the year's work, or None if that is done already."""
    if worked is None:
        return []
    area = worked.areas[now.id]
    lines = [Line("good", "work.build", f"A {NAMES.get(it, it)} will be built") for it in outlook.built]
    for building, short in outlook.unbuilt.items():
        lacks = f"The {NAMES.get(building, building)} won't be built: {listing(goods_text(short))} short"
        lines.append(Line("bad", "work.site", lacks))
    if outlook.cattle_lost:
        lines.append(Line("bad", "work.dairy", f"{outlook.cattle_lost} cattle will be lost: too few herders"))
    if outlook.knighted:
        lines.append(Line("good", "work.knight", "The squire will become a noble"))
    idlers = {
        "The squire will wait: no arms": "knight" in area.jobs,
        "The miners will dig nothing: no mine": "mine" in area.jobs and "mine" not in area.buildings,
        "A smith will forge nothing: too little metal or fuel": now.jobs.count("smith") > outlook.made.get("arms", 0),
    }
    lines += [Line("warn", "peasants.jobs", text) for text, holds in idlers.items() if holds]
    for job in dict.fromkeys(now.jobs):
        if job_lists.stock(worked, area, job) == 0:
            lines.append(_last_of(worked, job))
    return list(dict.fromkeys(lines))


def _last_of(state: State, job: str) -> Line:
    if job == "clear":
        return Line("warn", "work.clear", "The last woodland will be felled")
    if job == "mine":
        return Line("warn", "work.mine", "The deposit will run out")
    if job in ("hunt", "catch"):
        return Line("bad", "grow.wild", "The game will be hunted out for good")
    sea = state.numbers.seas.get(job.split()[1])
    return Line("bad", "grow.wild", f"{sea.name if sea else 'The lake'} will be fished out for good")
