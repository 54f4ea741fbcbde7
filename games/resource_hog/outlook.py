"""How the year will turn out if nobody changes anything more: the real events, run on a copy and without dice."""

from typing import NamedTuple

from games.core.wording import NO_LEDGER, Ledger, Note, counted, listing
from games.resource_hog import feeding, growth, kitchen, labour, plan, work
from games.resource_hog.pieces import ACTION_OF, FOODS, GOODS, NAMES, PRESERVED, goods_text
from games.resource_hog.state import Area, Meals, State

TONES = ("bad", "warn", "good")
PLENTY = 10**6
CLOSED = "the area is closed"


class Line(NamedTuple):
    tone: str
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
    after: Area
    """At the year's end, without the effects of event 15."""
    lines: tuple[Line, ...]
    """The worst news first."""


class SeaOutlook(NamedTuple):
    now: int
    fishers: int
    left: int
    next_year: int


def sea_outlooks(state: State) -> dict[str, SeaOutlook]:
    fished = state.copy()
    if state.step in ACTION_OF:
        work.fish_seas(fished, NO_LEDGER)
    most = state.numbers.sea_max
    return {
        sea: SeaOutlook(state.seas[sea], len(state.queues[sea]), left, growth.regrown(state, left, most))
        for sea, left in fished.seas.items()
    }


def worked(state: State, ledger: Ledger = NO_LEDGER) -> tuple[State, dict[str, dict[str, int]]]:
    """A copy after events 3 to 11, and what each area made in them."""
    ahead = state.copy()
    made = {id: dict.fromkeys(GOODS, 0) for id in ahead.areas}
    owned = [area for area in ahead.areas.values() if area.owner is not None]
    for number in work.EVENTS:
        before = [area.goods.copy() for area in owned]
        work.run_event(ahead, number, owned, ledger)
        for area, had in zip(owned, before, strict=True):
            if area.goods != had:
                for good, count in area.goods.items():
                    made[area.id][good] += max(0, count - had[good])
    return ahead, made


def outlooks(state: State) -> dict[str, Outlook]:
    """For each area that has an owner, during the actions and the food steps. Nothing at other times."""
    if state.step not in (*ACTION_OF, "food"):
        return {}
    ledger = Ledger()
    ahead, made = worked(state, ledger) if state.step != "food" else (state.copy(), {})
    return {
        id: _outlook(ahead, state.areas[id], made.get(id, {}), [n for n in ledger.notes if n.facts["area"] == id])
        for id, area in ahead.areas.items()
        if area.owner is not None
    }


def _outlook(ahead: State, now: Area, made: dict[str, int], notes: list[Note]) -> Outlook:
    area = ahead.areas[now.id]
    food = sum(area.goods[each] for each in FOODS)
    needed = 2 * kitchen.unfed_peasants(area) + kitchen.unfed_nobles(ahead, area)
    cause = CLOSED if feeding.is_closed(area) else _cause(ahead, area, food, needed)
    if not feeding.is_closed(area):
        plan.finish(ahead, area, NO_LEDGER)
        kitchen.close(ahead, area)
    meals, peasants = kitchen.meals(area), area.peasants
    leaving, unfed_nobles = kitchen.unfed_peasants(area), kitchen.unfed_nobles(ahead, area)
    spoiled = {each: area.goods[each] for each in PRESERVED if area.goods[each]}
    for event in growth.EVENTS.values():
        event(ahead, area, NO_LEDGER)
    outlook = Outlook(
        {good: count for good, count in made.items() if count},
        tuple(note.facts["building"] for note in notes if note.rule == "work.build"),
        {note.facts["building"]: note.facts["short"] for note in notes if "short" in note.facts},
        any(note.rule == "work.knight" for note in notes),
        needed,
        food,
        meals,
        peasants - meals.proper,
        leaving,
        unfed_nobles,
        spoiled,
        sum(note.facts.get("strays", 0) for note in notes),
        area.peasants - peasants,
        area,
        (),
    )
    lines = [*_at_table(outlook, cause), *_at_work(ahead, now, outlook)]
    return outlook._replace(lines=tuple(sorted(lines, key=lambda line: TONES.index(line.tone))))


def _cause(state: State, area: Area, food: int, needed: int) -> str:
    """Why anyone would go hungry, found by planning the meal again with all the fuel that it could want."""
    warm = area.copy()
    warm.goods["fuel"] = PLENTY
    diners = plan.menu(state, warm)[1]
    causes = []
    if diners != plan.menu(state, area)[1]:
        causes.append("too little fuel" if area.goods["fuel"] else "no fuel")
    if food < needed:
        causes.append(f"{needed - food} food short" if food else "no food")
    elif diners.proper < kitchen.unfed_peasants(area):
        causes.append("too little of a second type of food")
    return listing(causes) if causes else "too little was served"


def _at_table(outlook: Outlook, cause: str) -> list[Line]:
    lines, rule = [], "food.fuel" if "fuel" in cause else "food.feed"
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


def _at_work(ahead: State, now: Area, outlook: Outlook) -> list[Line]:
    area, lines = (
        outlook.after,
        [Line("good", "work.build", f"A {NAMES.get(it, it)} will be built") for it in outlook.built],
    )
    for building, short in outlook.unbuilt.items():
        lacks = f"The {NAMES.get(building, building)} won't be built: {listing(goods_text(short))} short"
        lines.append(Line("bad", "work.site", lacks))
    if outlook.cattle_lost:
        lines.append(Line("bad", "work.dairy", f"{outlook.cattle_lost} cattle will be lost: too few herders"))
    if outlook.knighted:
        lines.append(Line("good", "work.knight", "The squire will become a noble"))
    if ahead.step == "food":
        return lines
    idlers = {
        "The squire will wait: no arms": "knight" in area.jobs,
        "The miners will dig nothing: no mine": "mine" in area.jobs and "mine" not in area.buildings,
        "A smith will forge nothing: too little metal or fuel": now.jobs.count("smith") > outlook.made.get("arms", 0),
    }
    lines += [Line("warn", "peasants.jobs", text) for text, holds in idlers.items() if holds]
    for job in dict.fromkeys(now.jobs):
        if labour.stock(ahead, area, job) == 0:
            lines.append(_last_of(ahead, job))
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
