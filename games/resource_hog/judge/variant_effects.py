"""What the variants add to a move, or to having one more of something, in points. A tax is negative.

It is measured by running them on a model of the position, and depends on nothing but that model.
"""

from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from math import isclose

from games.core.move import Made, Move, listed
from games.core.rules import Rules
from games.core.variant import VariantError, overrides
from games.core.variant_effects import Dice, Effects
from games.resource_hog import job_lists
from games.resource_hog.judge.trial_position import JOBS, PURSE, STORES, THINGS, More, change, ready_for
from games.resource_hog.judge.valuation import HogValuation, MoveValuation, YearValuation
from games.resource_hog.peasants import BUILD, job_move
from games.resource_hog.pieces import (
    BUILDINGS,
    EXTENDS,
    MINERALS,
    WARES,
    worker,
)
from games.resource_hog.state import Action, Area, Lot, State
from games.resource_hog.trade import VERBS
from games.resource_hog.turns import DONE
from games.wording import NO_LEDGER

FOR_A_YEAR = {*JOBS, *WARES, "gold", "post"} - {"cattle", "arms"}
"""The others are kept until the game ends."""
MADE = {
    "farm": "grain",
    "herd": "cheese",
    "clear": "fuel",
    "hunt": "salt_meat",
    "catch": "cattle",
    "smith": "arms",
    "knight": "noble",
}
"""What lasts of a job's work."""
MANY = 8
AHEAD = 3
"""How many steps away a prize is seen."""
LOT_SIZES = (1, 2, 4, 8, 20)
"""Those that are measured."""


class VariantEffects:
    def __init__(self, rules: Rules[State], model: State, suspects: set[str]) -> None:
        """`suspects` gathers the things that the variants were seen to care about. It only saves time."""
        self.rules = rules
        self.model = model
        self.seat = model.seat
        self.follows_moves = any(overrides(variant, "after_move") for variant in rules.variants)
        self._suspects = suspects
        self._others = tuple([thing for thing in THINGS if thing not in suspects])
        self._leads: dict[tuple[tuple[More, ...], bool], tuple[float, int]] = {}
        self._touched: dict[tuple[str, ...], bool] = {}
        self._rates: dict[str, float | None] = {}
        self._rewards: dict[str, list[str]] = {}
        self._followed: dict[tuple[str, Move], bool] = {}
        self._moves: dict[tuple[str, Move, int], float] = {}
        self._scratch: State | None = None

    def rewards(self, area: Area) -> list[str]:
        """The jobs and buildings of an area, as a `JobDraft` names them, to which the variants may add something."""
        if area.id not in self._rewards:
            self._rewards[area.id] = [
                *(job for job in area.site.jobs if self._may_reward_job(area, job)),
                *(BUILD[building] for building in BUILDINGS if self._may_reward_building(area, building)),
            ]
        return self._rewards[area.id]

    def _may_reward_job(self, area: Area, job: str) -> bool:
        made = MINERALS.get(area.site.mineral, "fuel") if job == "mine" else MADE.get(job, "salt_fish")
        return (
            self._may_gain(worker(job))
            or self._may_gain(made)
            or (job == "clear" and self._may_gain("felled"))
            or any(self._is_followed(area.id, job_move(verb, job)) for verb in ("work", "rest"))
            or (made in WARES and self.of_lot("sell", made, LOT_SIZES[2]) > 0)
        )

    def _may_reward_building(self, area: Area, building: str) -> bool:
        built_on_it = [other for other, foundation in EXTENDS.items() if foundation == building]
        is_rewarded = self._may_gain(building) or self._is_followed(area.id, BUILD[building])
        return is_rewarded or any(self._may_reward_building(area, other) for other in built_on_it)

    def _may_gain(self, thing: str) -> bool:
        return (rate := self.rate(thing)) is None or rate > 0

    # Having

    def rate(self, thing: str) -> float | None:
        """What each one adds. None if that depends on where it is, or on how many there are."""
        if thing not in self._rates:
            is_touched = self._is_touched(thing, self._others if thing in self._others else (thing,))
            self._rates[thing] = self._even_rate(thing) if is_touched else 0.0
            if is_touched:
                self._suspects.add(thing)
        return self._rates[thing]

    def of_having(self, more: More, others: tuple[More, ...] = ()) -> float:
        """What the last one of `more` adds, beside the others of its kind. A prize that is near counts in part."""
        if (rate := self.rate(more.thing)) is not None:
            return rate
        fewer = (*others, more._replace(number=more.number - 1))
        own = self._gain(more.thing, fewer, (*others, more))
        if more.thing in (*BUILDINGS, "area") and more.thing != "head":
            return own
        further = self._gain(more.thing, fewer, (*others, more._replace(number=more.number + AHEAD - 1))) / AHEAD
        return max(own, further) if further > 0 else own

    def of_goods(self, good: str, held: int, amount: int) -> float:
        """For each of so many more. To be spared a payment in kind for lack of the good is no reason to lack it."""
        if (rate := self.rate(good)) is not None:
            return rate
        home = self.model.numbers.homes[self.seat]
        plenty = STORES[good] * len(self.model.realm(self.seat))

        def slope(start: int, step: int) -> float:
            return self._gain(good, (More(good, home, start),), (More(good, home, start + step),)) / step

        further = slope(held, AHEAD * amount)
        best = max(slope(held, amount), min(0, slope(plenty, amount)))
        return max(best, further) if further > 0 else best

    def _gain(self, thing: str, before: tuple[More, ...], after: tuple[More, ...]) -> float:
        is_brief = thing in FOR_A_YEAR
        old, old_score = self._lead(before, is_brief)
        new, new_score = self._lead(after, is_brief)
        scored = new_score - old_score
        # Points for the game's end don't count yet for a job that is given out anew, or for goods that will be used.
        is_early = is_brief and self.model.years_left > 0 and (thing in JOBS or scored < 0)
        return round(new - old - scored * is_early, 6)

    def _lead(self, changes: tuple[More, ...], is_brief: bool = True) -> tuple[float, int]:
        """All that the variants will bring in a year or in the game, and what they score as things stand."""
        key = tuple([more for more in changes if more.number or more.thing in WARES]), is_brief
        if key not in self._leads:
            state = self.model.copy()
            for more in key[0]:
                change(state, more)
            effects = self._for_a_year if is_brief else self._for_the_game
            self._leads[key] = effects.lead_after(state), self.rules.extra_points(state)[self.seat]
        return self._leads[key]

    @cached_property
    def _for_a_year(self) -> Effects[State]:
        return Effects(self.rules, YearValuation(self.rules, self.model), self.model)

    @cached_property
    def _for_the_game(self) -> Effects[State]:
        return Effects(self.rules, HogValuation(self.rules, self.model), self.model)

    def _is_touched(self, thing: str, group: tuple[str, ...]) -> bool:
        """Whether the variants care about a thing. Most don't, so a whole group is tried at once, and then its half."""
        if group not in self._touched:
            self._touched[group] = abs(self._effect_of_much(group)) > 1e-6
        if not self._touched[group] or len(group) == 1:
            return self._touched[group]
        first, second = group[: len(group) // 2], group[len(group) // 2 :]
        return self._is_touched(thing, first if thing in first else second)

    def _effect_of_much(self, things: Sequence[str]) -> float:
        return self._lead(tuple([more for thing in things for more in self._much(thing)]))[0] - self._lead(())[0]

    def _much(self, thing: str) -> list[More]:
        """A large change in it, in every place where it can be."""
        model = self.model
        many = 3 + THINGS.index(thing) % len(JOBS)
        realm = model.realm(self.seat)
        home = model.home(self.seat)
        if thing in JOBS:
            return [More(thing, area.id, many, job) for area in realm for job in area.site.jobs if worker(job) == thing]
        if thing in WARES:
            return [More(thing, home.id, 0)]
        if thing in ("gold", "noble"):
            return [More(thing, home.id, -PURSE // 2 if thing == "gold" else many)]
        if thing == "emptied":
            return [More(thing, home.id, 1)]
        if thing == "post":
            return [More(thing, id, 1) for id in model.areas if id != home.id]
        if thing == "area":
            return [More(thing, id, 1) for id, area in model.areas.items() if _can_be_taken(model, area)]
        if thing in BUILDINGS and thing != "head":
            return [More(thing, area.id, 1) for area in realm if thing not in area.buildings]
        return [More(thing, area.id, many) for area in realm]

    def _even_rate(self, thing: str) -> float | None:
        if not (much := self._much(thing)):
            return None
        total = sum(more.number for more in much)
        one = much[0]._replace(number=1)
        step = 1
        if thing in WARES:
            total = -STORES[thing] * len(self.model.realm(self.seat))
            one = one._replace(number=1 - total)
        elif thing == "gold":
            step = 1000
            one = one._replace(number=step)
        each = (self._lead((one,))[0] - self._lead(())[0]) / step
        is_even = thing == "gold" or isclose(each * total, self._effect_of_much([thing]), rel_tol=1e-4)
        return self._gain(thing, (), (one,)) / step if is_even else None

    @cached_property
    def in_kind(self) -> dict[str, int]:
        """The goods that the variants bring to the home in a year, or take from it."""
        if not any(overrides(it, hook) for it in self.rules.variants for hook in ("after_move", "after_turn")):
            return {}
        effects = self._for_a_year
        state = self.model.copy()
        dice = Dice(0)
        for _ in range(len(state.numbers.tokens) + len(state.players)):
            made = Made(state.seat, DONE, (DONE,), self.rules.turn(state))
            effects.valuation.idle_move(state, dice)
            effects.run_hooks(state, made, dice)
        goods = state.home(self.seat).goods
        return {good: goods[good] - STORES[good] for good in WARES if goods[good] != STORES[good]}

    # Doing

    def of_move(self, area: str, move: Move, workers: int = 0) -> float:
        """In an open area. It leaves out what comes of having whatever the move brings.

        `workers` is the number who have the job already, for a move that fills or ends one.
        """
        if not self._is_followed(area, move):
            return 0.0
        if (key := (area, move, workers)) not in self._moves:
            self._moves[key] = self._measured(ready_for(self.model, area, move, workers), move)
        return self._moves[key]

    def of_legal(self, state: State, move: Move) -> float:
        """The same for a move of the real position, with a full purse."""
        if not self.follows_moves:
            return 0.0
        rich = state.copy()
        rich.players[self.seat].gold = PURSE
        return self._measured(rich, move)

    def of_lot(self, verb: str, good: str, amount: int) -> float:
        """For all the moves of a lot that leaves the home, or is bought for it."""
        home = self.model.numbers.homes[self.seat]
        first = listed(verb, good)
        if not (self._is_followed(home, first) or self._is_followed(home, listed(verb, good, LOT_SIZES[-1]))):
            return 0.0
        place = bisect_left(LOT_SIZES, amount)
        low = LOT_SIZES[place - (LOT_SIZES[place] > amount)]
        high = LOT_SIZES[place]
        least = self._of_amount(verb, good, low)
        most = self._of_amount(verb, good, high)
        return self.of_move(home, first) + least + (most - least) * (amount - low) / max(1, high - low)

    def _of_amount(self, verb: str, good: str, amount: int) -> float:
        homes = self.model.numbers.homes
        if (key := (homes[self.seat], listed(verb, good, amount), 0)) not in self._moves:
            state = ready_for(self.model, key[0], first := listed(verb, good), 0)
            with suppress(VariantError):
                self.rules.apply(state, first, Dice(0), NO_LEDGER)
            state.action.lot = Lot(verb, good, homes[self.seat - (verb == "send")])
            self._moves[key] = self._measured(state, listed("amount", amount))
        return self._moves[key]

    def _is_followed(self, area: str, move: Move) -> bool:
        """Whether the variants do anything after a move. To be quick, it only tells them that the move was made."""
        if not self.follows_moves:
            return False
        if (key := (area, move)) not in self._followed:
            state = self._scratch or self._at_work.copy()
            usual = self._at_work
            dice = Dice(0)
            is_lot = move.verb in VERBS
            if is_lot and len(move.args) > 1:
                made = Made(self.seat, listed("amount", move.args[1]), (move,), 0)
            else:
                made = Made(self.seat, move, () if is_lot else (move,), 0)
            traded = move.args[:1] if is_lot else ()
            state.action = Action(self.seat, area, bought=traded, sold=traded)
            with suppress(VariantError):
                self.rules.after_move(state, made._replace(turn=self.rules.turn(usual)), dice)
            state.action = usual.action
            self._followed[key] = dice.sides > 1 or state != usual
            self._scratch = None if self._followed[key] else state
        return self._followed[key]

    @cached_property
    def _at_work(self) -> State:
        """The model with many workers in every job, so that a duty on all but the first few is seen."""
        state = self.model.copy()
        home = state.home(self.seat)
        for job in home.site.jobs * MANY:
            job_lists.hire(state, home, job)
        # A cap would cut the model's large stores after any move at all.
        with suppress(VariantError):
            self.rules.after_move(state, Made(self.seat, DONE, (DONE,), self.rules.turn(state)), Dice(0))
        return state

    @cached_property
    def _for_a_move(self) -> Effects[State]:
        return Effects(self.rules, MoveValuation(self.rules, self.model), self.model)

    def _measured(self, before: State, move: Move) -> float:
        after = before.copy()
        self.rules.plain.apply(after, move, Dice(0), NO_LEDGER)
        return round(self._for_a_move.lead_after(before, move) - self._for_a_move.lead_after(after), 6)


def _can_be_taken(state: State, area: Area) -> bool:
    return area.owner != state.seat and area.id not in state.numbers.homes
