"""What the answers to a player's shots say about the other fleet. It is given the answers, and never the fleet.

Fleets are counted by explaining one hit at a time: some ship lies on the first hit, another on the first that is then
left, and so on. The count is quick because it lets ships cross on squares that nobody has tried. Dealing does not.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from random import Random
from typing import NamedTuple

from games.sea_battle.navy import Berth, Navy
from games.sea_battle.state import MISS, Fleet, Shots


class Puzzle(NamedTuple):
    """Hits still to be explained, and the ships that are left to do it."""

    hits: int
    ships: tuple[str, ...]


class Clues:
    def __init__(self, navy: Navy, shots: Shots) -> None:
        self.navy, self.shots = navy, shots
        hits = misses = 0
        sinkings = {}
        for square, answer in shots.items():
            if answer == MISS:
                misses |= navy.bit[square]
            else:
                hits |= navy.bit[square]
                sinkings[answer] = square, hits

        def agrees(ship: str, berth: Berth) -> bool:
            if ship not in sinkings:
                return bool(berth.mask & ~hits)
            last_shot, hits_by_then = sinkings[ship]
            return last_shot in berth.squares and not berth.mask & ~hits_by_then

        self._berths: dict[str, dict[int, list[Berth]]] = {ship: defaultdict(list) for ship in navy.lengths}
        """Where each ship may lie, by the hits that this would explain."""
        for ship, grouped in self._berths.items():
            for berth in navy.berths[ship].values():
                if not berth.mask & misses and (not navy.announce_sunk or agrees(ship, berth)):
                    grouped[berth.mask & hits].append(berth)
        self._whole = Puzzle(hits, tuple(navy.lengths))
        self._counts: dict[Puzzle, int] = {}

    def _steps(self, puzzle: Puzzle) -> Iterator[tuple[list[Berth], str, Puzzle]]:
        """The berths that the next ship may take, the ship, and the puzzle that remains."""
        hits, ships = puzzle
        if hits.bit_count() > sum(self.navy.lengths[ship] for ship in ships):
            return
        first_hit = hits & -hits
        for ship in ships if hits else ships[:1]:
            others = tuple(other for other in ships if other != ship)
            for explained, berths in self._berths[ship].items():
                if explained & first_hit == first_hit and not explained & ~hits:
                    yield berths, ship, Puzzle(hits & ~explained, others)

    def _count(self, puzzle: Puzzle) -> int:
        if not puzzle.ships:
            return 0 if puzzle.hits else 1
        if puzzle not in self._counts:
            self._counts[puzzle] = sum(len(berths) * self._count(rest) for berths, _, rest in self._steps(puzzle))
        return self._counts[puzzle]

    @property
    def fleets(self) -> int:
        """About how many fleets agree with the shots."""
        return self._count(self._whole)

    @cached_property
    def heat(self) -> dict[str, float]:
        """For each untried square, the share of those fleets that have a ship on it."""
        reached = Counter({self._whole: 1})
        weights: Counter[tuple[str, int]] = Counter()
        while reached:
            puzzles, reached = reached, Counter()
            for puzzle, ways_here in puzzles.items():
                for berths, ship, rest in self._steps(puzzle):
                    if ways_on := self._count(rest):
                        reached[rest] += ways_here * len(berths)
                        weights[ship, puzzle.hits & ~rest.hits] += ways_here * ways_on
        counts = dict.fromkeys(self.navy.bit, 0)
        for (ship, explained), weight in weights.items():
            for berth in self._berths[ship][explained]:
                for square in berth.squares:
                    counts[square] += weight
        fleets = self.fleets
        return {square: min(count / fleets, 1.0) for square, count in counts.items() if square not in self.shots}

    def deal(self, rng: Random) -> Fleet | None:
        """A random fleet that agrees with the shots. It tries every way before it says that there is none."""
        return self._deal(self._whole, 0, rng, set())

    def _deal(self, puzzle: Puzzle, taken: int, rng: Random, hopeless: set[tuple[int, Puzzle]]) -> Fleet | None:
        if not puzzle.ships:
            return {}
        if (taken, puzzle) in hopeless:
            return None
        steps = [(berths, ship, rest) for berths, ship, rest in self._steps(puzzle) if self._count(rest)]
        options = [(ship, berth, rest) for berths, ship, rest in steps for berth in berths if not berth.mask & taken]
        weights = [self._count(rest) for _, _, rest in options]
        while options:
            chosen = rng.choices(range(len(options)), weights)[0]
            (ship, berth, rest), _ = options.pop(chosen), weights.pop(chosen)
            if (others := self._deal(rest, taken | berth.mask, rng, hopeless)) is not None:
                return {ship: berth, **others}
        hopeless.add((taken, puzzle))
        return None


def clues(navy: Navy, shots: Shots) -> Clues:
    """Shared, since a sample, a bot, a hint and a chart all ask about the same shots."""
    return _shared(navy, tuple(shots.items()))


@lru_cache(maxsize=32)
def _shared(navy: Navy, shots: tuple[tuple[str, str], ...]) -> Clues:
    return Clues(navy, dict(shots))
