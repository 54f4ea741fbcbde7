"""Setting up."""

from games.core.chance import Chance
from games.resource_hog import job_lists, year
from games.resource_hog.numbers import Numbers
from games.resource_hog.pieces import GOODS, Site, fishing
from games.resource_hog.state import Action, Area, Player, State
from games.wording import NO_LEDGER


def setup(numbers: Numbers, chance: Chance) -> State:
    """Up to the first decision, so the first token is already drawn."""
    state = State(
        numbers,
        [Player(numbers.start_gold) for _ in numbers.homes],
        {id: _wilderness(numbers, site) for id, site in numbers.sites.items()},
        seas=dict.fromkeys(numbers.seas, numbers.sea_start),
        queues=dict.fromkeys(numbers.seas, ()),
        market=numbers.start_market.copy(),
        action=Action(0, numbers.homes[0]),
    )
    for seat in range(numbers.players):
        _settle(state, seat)
    for sea in numbers.seas.values():
        for id in sea.coast:
            for _ in range(numbers.start_fishers if id in numbers.homes else 0):
                job_lists.hire(state, state.areas[id], fishing(sea.id))
    year.begin(state, chance, NO_LEDGER)
    return state


def _wilderness(numbers: Numbers, site: Site) -> Area:
    goods = dict.fromkeys(GOODS, 0) | dict(site.goods)
    deposit = numbers.deposits.get(site.mineral, 0)
    return Area(site.id, site, goods, [0] * numbers.players, site.woodland, site.fields, site.game, site.lake, deposit)


def _settle(state: State, seat: int) -> None:
    numbers = state.numbers
    home = state.home(seat)
    home.owner = seat
    home.peasants = numbers.start_peasants
    home.buildings = numbers.start_buildings
    home.nobles[seat] = numbers.start_nobles
    home.jobs = tuple(job for job, count in numbers.start_jobs.items() for _ in range(count))
    home.markers = (numbers.start_markers,) * home.jobs.count("farm") if numbers.start_markers else ()
    for good, count in numbers.start_goods.items():
        home.goods[good] += count
