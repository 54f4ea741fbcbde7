"""Setting up, and dealing the colony tokens."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from games.core.chance import Chance
from games.inputs.validation import Field
from games.navegador.numbers import Numbers
from games.navegador.pieces import COLUMNS, GOODS, HOME, OVERSEAS
from games.navegador.state import Player, State
from games.wording import listing

Tokens = tuple[tuple[int, ...], ...]
_by_good = itemgetter(*GOODS)
_by_region = itemgetter(*OVERSEAS)


def setup(numbers: Numbers, chance: Chance) -> State:
    state = State(
        numbers,
        round=1,
        seat=0,
        phase=1,
        final_turns=None,
        market=dict.fromkeys(GOODS, numbers.start_row),
        explored=frozenset([HOME]),
        stacks={region: (0,) * numbers.stack_size[region] for region in OVERSEAS},
        sold=dict.fromkeys(GOODS, ()),
        buildings={building: len(row.prices) for building, row in numbers.chart.items()},
        gallery=dict.fromkeys(COLUMNS, numbers.gallery[0]),
        card_holder=numbers.players - 1,
        card_marker=None,
        players=[_new_player(numbers) for _ in range(numbers.players)],
        action=None,
    )
    deal(state, chance)
    return state


def _new_player(numbers: Numbers) -> Player:
    return Player(
        cash=numbers.start_cash,
        workers=numbers.start_workers,
        rondel=None,
        ships={HOME: numbers.start_ships} if numbers.start_ships else {},
        colonies=dict.fromkeys(GOODS, 0),
        factories=dict.fromkeys(GOODS, 0),
        explorers=0,
        shipyards=numbers.start_shipyards,
        churches=numbers.start_churches,
        privileges=dict.fromkeys(COLUMNS, 0),
    )


def face_down(state: State, good: str) -> list[str]:
    return [region for region in state.numbers.regions_of[good] if region not in state.explored]


class Pile(NamedTuple):
    """The face-down tokens of a good."""

    label: str
    unseen: tuple[int, ...]
    """All that they could be, cheapest first."""
    size: int
    stacks: tuple[tuple[str, slice], ...]
    """Each region's share."""


def unseen(state: State, good: str) -> list[int]:
    """The tokens of a good that nobody has seen, cheapest first."""
    return list(_piles_of(state)[good].unseen)


def _piles_of(state: State) -> dict[str, Pile]:
    return _piles(state.numbers, state.explored, _by_good(state.sold), _by_region(state.stacks))


@lru_cache(maxsize=256)
def _piles(numbers: Numbers, explored: frozenset[str], sold: Tokens, stacks: Tokens) -> dict[str, Pile]:
    piles = {}
    stack_of = dict(zip(OVERSEAS, stacks, strict=True))
    for good, founded in zip(GOODS, sold, strict=True):
        tokens, seen = list(numbers.tokens[good]), list(founded)
        size = 0
        shares = []
        for region in numbers.regions_of[good]:
            if region in explored:
                seen += stack_of[region]
            else:
                shares.append((region, slice(size, size + len(stack_of[region]))))
                size += len(stack_of[region])
        for token in seen:
            if token in tokens:
                tokens.remove(token)
        # A typed position may hide more tokens than the box has left.
        while len(tokens) < size:
            tokens += numbers.tokens[good]
        piles[good] = Pile(f"tokens.{good}", tuple(sorted(tokens)), size, tuple(shares))
    return piles


def deal(state: State, chance: Chance) -> None:
    """Fill each face-down stack afresh from the unseen tokens, keeping its size."""
    stacks = state.stacks
    for label, tokens, size, shares in _piles_of(state).values():
        if size:
            dealt = chance.dealt(label, tokens, size)
            for region, share in shares:
                stack = dealt[share]
                stack.sort()
                stacks[region] = tuple(stack)


def swap_in(state: State, region: str, tokens: Sequence[Field]) -> None:
    """Give a face-down stack these tokens. Each changes places with one of its own, wherever it lay."""
    good = state.numbers.good[region]
    stack = state.stacks[region]
    wanted = Counter(token.whole() for token in tokens)
    possible = unseen(state, good)
    if (lacking := wanted - Counter(stack)) and wanted - Counter(possible):
        prices = listing(map(str, sorted(wanted.elements())))
        tokens[0].fail(f"{prices} can't lie there. The {good} tokens still unseen are {listing(map(str, possible))}.")
    others = [other for other in face_down(state, good) if other != region]
    for token, spare in zip(lacking.elements(), (Counter(stack) - wanted).elements(), strict=True):
        if holder := next((other for other in others if token in state.stacks[other]), None):
            there = list(state.stacks[holder])
            there[there.index(token)] = spare
            state.stacks[holder] = tuple(sorted(there))
    state.stacks[region] = tuple(sorted(wanted.elements()))
