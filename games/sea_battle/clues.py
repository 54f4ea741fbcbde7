"""What the answers to a player's shots say about the other fleet. It is given the answers, and never the fleet.

Fleets are counted by explaining one hit at a time: some ship lies on the first hit, another on the first that is then
left, and so on. The count is quick because it lets ships cross on squares that nobody has tried. Dealing does not.
Ships of one length are counted together, or ten ships would make a thousand groups to count.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from random import Random
from typing import NamedTuple

from games.sea_battle.numbers import Berth, Numbers
from games.sea_battle.state import MISS, Fleet, Shots


class Puzzle(NamedTuple):
    """Hits still to be explained, and the ships that are left to do it."""

    hits: int
    ships: tuple[str, ...]


class Group:
    """Some of the ships, where it doesn't matter which of a kind they are."""

    def __init__(self, squares: int, choices: list[tuple[str, int, "Group"]]) -> None:
        self.squares = squares
        self.counts: dict[int, int] = {}
        """The ways in which they can lie, by the hits that they must explain."""
        self._choices = choices
        self._any_one = [(kind, 1, others) for kind, _, others in choices[:1]]

    def next_ships(self, hits: int) -> list[tuple[str, int, "Group"]]:
        """Each kind that may be placed next, how many are of that kind, and the group without one of them.

        Any ship may lie on the first hit. Once no hit is left, the order of placing makes no difference.
        """
        return self._choices if hits else self._any_one


class Clues:
    def __init__(self, numbers: Numbers, shots: Shots) -> None:
        self.navy = numbers
        self.shots = shots
        hits = 0
        misses = 0
        sinkings = {}
        for square, answer in shots.items():
            if answer == MISS:
                misses |= numbers.bit[square]
            else:
                hits |= numbers.bit[square]
                sinkings[answer] = square, hits

        def agrees(ship: str, berth: Berth) -> bool:
            if ship not in sinkings:
                return bool(berth.mask & ~hits)
            last_shot, hits_by_then = sinkings[ship]
            return last_shot in berth.squares and not berth.mask & ~hits_by_then

        first: dict[str | int, str] = {}
        self._kind = {
            ship: first.setdefault(ship if ship in sinkings else length, ship)
            for ship, length in numbers.lengths.items()
        }
        """For each ship, the first that may lie in the same places. Such ships are counted together."""
        self._berths: dict[str, dict[int, list[Berth]]] = {kind: defaultdict(list) for kind in first.values()}
        """Where each kind of ship may lie, by the hits that this would explain."""
        for kind, grouped in self._berths.items():
            for berth in numbers.berths[kind].values():
                if not berth.mask & misses and (not numbers.announce_sunk or agrees(kind, berth)):
                    grouped[berth.mask & hits].append(berth)
        self._whole = Puzzle(hits, tuple(numbers.lengths))
        self._groups: dict[tuple[str, ...], Group] = {}
        self._explanations: dict[int, dict[str, list[tuple[int, int]]]] = {}

    def _group(self, ships: Iterable[str]) -> Group:
        kinds = tuple(sorted(self._kind[ship] for ship in ships))
        if kinds not in self._groups:
            choices = [(kind, kinds.count(kind), self._group(_without(kinds, kind))) for kind in dict.fromkeys(kinds)]
            self._groups[kinds] = Group(sum(self.navy.lengths[kind] for kind in kinds), choices)
        return self._groups[kinds]

    def _explaining(self, hits: int) -> dict[str, list[tuple[int, int]]]:
        """For each kind of ship, how it can lie on the first hit: the hits then left, and the number of berths."""
        if hits not in self._explanations:
            first_hit = hits & -hits
            self._explanations[hits] = {
                kind: [
                    (hits & ~explained, len(berths))
                    for explained, berths in grouped.items()
                    if explained & first_hit == first_hit and not explained & ~hits
                ]
                for kind, grouped in self._berths.items()
            }
        return self._explanations[hits]

    def _count(self, hits: int, group: Group) -> int:
        """The ways in which these ships can lie on these hits, and on no others."""
        if not group.squares or hits.bit_count() > group.squares:
            return 0 if hits else 1
        if hits not in group.counts:
            total = 0
            explaining = self._explaining(hits)
            for kind, ships, others in group.next_ships(hits):
                known = others.counts
                for left, berths in explaining[kind]:
                    total += ships * berths * (known[left] if left in known else self._count(left, others))
            group.counts[hits] = total
        return group.counts[hits]

    @property
    def fleets(self) -> int:
        """About how many fleets agree with the shots."""
        return self._count(self._whole.hits, self._group(self._whole.ships))

    @cached_property
    def heat(self) -> dict[str, float]:
        """For each untried square, the share of those fleets that have a ship on it."""
        counts = dict.fromkeys(self.navy.bit, 0)
        for kind, weights in self._weights().items():
            for explained, weight in weights.items():
                for berth in self._berths[kind][explained]:
                    for square in berth.squares:
                        counts[square] += weight
        fleets = self.fleets
        return {square: min(count / fleets, 1.0) for square, count in counts.items() if square not in self.shots}

    def _weights(self) -> dict[str, dict[int, int]]:
        """How many fleets have a ship on a berth, by the kind of ship and the hits that the berth explains."""
        weights: dict[str, dict[int, int]] = {kind: defaultdict(int) for kind in self._berths}
        reached: dict[Group, dict[int, int]] = {self._group(self._whole.ships): {self._whole.hits: 1}}
        while reached:
            groups = reached
            reached = defaultdict(lambda: defaultdict(int))
            for group, puzzles in groups.items():
                for hits, ways_here in puzzles.items():
                    explaining = self._explaining(hits)
                    for kind, ships, others in group.next_ships(hits):
                        for left, berths in explaining[kind]:
                            if ways_on := others.counts.get(left) or self._count(left, others):
                                reached[others][left] += ways_here * ships * berths
                                weights[kind][hits & ~left] += ways_here * ships * ways_on
        return weights

    def deal(self, rng: Random) -> Fleet | None:
        """A random fleet that agrees with the shots. It tries every way before it says that there is none."""
        return self._deal(self._whole, 0, rng, set())

    def _deal(self, puzzle: Puzzle, taken: int, rng: Random, hopeless: set[tuple[int, Puzzle]]) -> Fleet | None:
        if not puzzle.ships:
            return {}
        if (taken, puzzle) in hopeless:
            return None
        options = []
        weights = []
        for berths, ship, rest in self._steps(puzzle):
            if ways_on := self._count(rest.hits, self._group(rest.ships)):
                free = [(ship, berth, rest) for berth in berths if not berth.mask & taken]
                options += free
                weights += [ways_on] * len(free)
        while options:
            chosen = rng.choices(range(len(options)), weights)[0]
            ship, berth, rest = options.pop(chosen)
            del weights[chosen]
            if (others := self._deal(rest, taken | berth.mask, rng, hopeless)) is not None:
                return {ship: berth, **others}
        hopeless.add((taken, puzzle))
        return None

    def _steps(self, puzzle: Puzzle) -> Iterator[tuple[list[Berth], str, Puzzle]]:
        """The berths that the next ship may take, the ship, and the puzzle that remains."""
        hits, ships = puzzle
        for ship in ships if hits else ships[:1]:
            kind = self._kind[ship]
            others = _without(ships, ship)
            for left, _ in self._explaining(hits)[kind]:
                yield self._berths[kind][hits & ~left], ship, Puzzle(left, others)


def _without(ships: tuple[str, ...], ship: str) -> tuple[str, ...]:
    place = ships.index(ship)
    return ships[:place] + ships[place + 1 :]


def clues(numbers: Numbers, shots: Shots) -> Clues:
    """Shared, since a sample, a bot, a hint and a chart all ask about the same shots."""
    return _shared(numbers, tuple(shots.items()))


@lru_cache(maxsize=32)
def _shared(numbers: Numbers, shots: tuple[tuple[str, str], ...]) -> Clues:
    return Clues(numbers, dict(shots))
