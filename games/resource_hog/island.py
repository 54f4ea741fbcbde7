"""Reading the map for one number of players, and checking that a game can be played on it."""

import re
from collections.abc import Collection, Mapping

from games.core.edition import Edition
from games.errors import GameError
from games.inputs.validation import Field
from games.resource_hog.pieces import BUILDINGS, GOODS, LAKE, MINERALS, WARES, WORKERS, Sea, Site, fishing
from games.wording import fold

MOST = 1000
MOST_AREAS = 40
OUR_TERRAINS = ("cape", "forest", "mountain")
"""Every edition inherits them, so another island may leave them unused."""
TAKEN = frozenset({*GOODS, *WORKERS, *BUILDINGS, LAKE, "to"})
"""Words that moves use for something else."""


class Island:
    def __init__(self, edition: Edition, players: int) -> None:
        areas = {
            id: _entry(id, area, ["name", "terrain", "hex"], ["borders"])
            for id, area in _table(edition, "areas").items()
        }
        if len(areas) > MOST_AREAS:
            edition.field("areas").fail(f"an island has at most {MOST_AREAS} areas, not {len(areas)}.")
        setup = edition.field(f"setup.{players}").table(["homes"], optional=["deposits", "seas"])
        self.homes = _areas(setup["homes"], areas, players, players)
        terrains = _table(edition, "terrain")
        kinds = {id: area["terrain"].one_of(terrains, "terrain") for id, area in areas.items()}
        if unused := [kind for kind in terrains if kind not in (*kinds.values(), *OUR_TERRAINS)]:
            terrains[unused[0]].fail("no area has this terrain. Is it misspelt?")
        used = [id for id in areas if kinds[id] != "cape" or id in self.homes]
        seas = setup["seas"].entries() if "seas" in setup else {}
        self.seas = {id: _sea(id, sea, used) for id, sea in seas.items()}
        deposits = setup["deposits"].table(optional=used, kind="area") if "deposits" in setup else {}
        named = {id: _areas(area["borders"], areas) if "borders" in area else () for id, area in areas.items()}
        self.sites: dict[str, Site] = {}
        for id in used:
            if id in named[id]:
                areas[id]["borders"].fail("an area can't border itself.")
            borders = tuple(other for other in used if other in named[id] or id in named[other])
            mineral = deposits[id].one_of(MINERALS, "mineral") if id in deposits else ""
            self.sites[id] = self._site(id, areas[id], kinds[id], terrains[kinds[id]], borders, mineral)
        self.distance = {id: self._distances(id) for id in used}
        """In borders, from each area to each."""
        self._check(edition.field("areas"))

    def _site(
        self, id: str, area: Mapping[str, Field], kind: str, terrain: Field, borders: tuple[str, ...], mineral: str
    ) -> Site:
        given = terrain.table(optional=["woodland", "fields", "game", "lake", "goods"])
        goods = given.pop("goods").table(optional=WARES, kind="good") if "goods" in given else {}
        woodland, fields, game, lake = (
            given[key].whole(0, MOST) if key in given else 0 for key in ("woodland", "fields", "game", "lake")
        )
        seas = tuple(sea.id for sea in self.seas.values() if id in sea.coast)
        jobs = (*WORKERS, *map(fishing, (*seas, LAKE) if lake else seas))
        stores = {good: count.whole(0, MOST) for good, count in goods.items()}
        name = _name(area["name"])
        place = _hex(area["hex"])
        return Site(id, name, kind, place, borders, seas, woodland, fields, game, lake, mineral, stores, jobs)

    def _distances(self, start: str) -> dict[str, int]:
        found = {start: 0}
        queue = [start]
        for id in queue:
            for other in self.sites[id].borders:
                if other not in found:
                    found[other] = found[id] + 1
                    queue.append(other)
        return found

    def _check(self, areas: Field) -> None:
        if cut_off := [id for id in self.sites if id not in self.distance[self.homes[0]]]:
            areas.fail(f"no borders lead from {self.homes[0]!r} to {cut_off[0]!r}.")
        if both := [id for id in self.seas if id in self.sites]:
            areas.fail(f"{both[0]!r} is the id of an area and of a sea.")
        drawn = [(site.id, site.hex) for site in self.sites.values()]
        drawn += [(sea.id, place) for sea in self.seas.values() for place in sea.hexes]
        first: dict[tuple[int, int], str] = {}
        for id, place in drawn:
            if first.setdefault(place, id) != id:
                areas.fail(f"{first[place]!r} and {id!r} are both on the hex {list(place)}.")
        for places in (self.sites, self.seas):
            meant = {id: id for id in places}
            for id, named in places.items():
                if meant.setdefault(fold(named.name), id) != id:
                    areas.fail(f"{named.name!r} could mean {meant[fold(named.name)]!r} or {id!r}.")


def read_island(edition: Edition, players: int) -> Island:
    """All of its set-ups are checked, so that a mistake in one is found at once."""
    islands = {int(seats): Island(edition, int(seats)) for seats in _set_ups(edition)}
    if players not in islands:
        raise GameError(
            f"This island has no set-up for {players} players. Its edition needs [setup.{players}].", f"setup.{players}"
        )
    return islands[players]


def _set_ups(edition: Edition) -> Collection[str]:
    return edition.field("setup").table(optional="234", kind="number of players") if "setup" in edition else ()


def _table(edition: Edition, key: str) -> dict[str, Field]:
    if key not in edition:
        raise GameError(f"The edition's table [{key}] is empty.", key)
    return edition.field(key).entries()


def _entry(id: str, data: Field, keys: list[str], optional: list[str]) -> dict[str, Field]:
    if not re.fullmatch("[a-z][a-z0-9_]{0,29}", id):
        data.fail("an id is one word of letters a to z, digits and _, and starts with a letter.")
    if id in TAKEN:
        data.fail(f"moves use the word {id!r} already. Choose another id.")
    return data.table(keys, optional)


def _areas(data: Field, known: Collection[str], fewest: int = 0, most: int = MOST_AREAS) -> tuple[str, ...]:
    ids = tuple(item.one_of(known, "area") for item in data.items(fewest, most))
    if len(set(ids)) < len(ids):
        data.fail(f"{max(ids, key=ids.count)!r} is listed twice.")
    return ids


def _sea(id: str, data: Field, areas: Collection[str]) -> Sea:
    sea = _entry(id, data, ["name", "coast", "hexes"], [])
    return Sea(id, _name(sea["name"]), _areas(sea["coast"], areas, 1), tuple(map(_hex, sea["hexes"].items(1, 60))))


def _name(data: Field) -> str:
    if not fold(data.text(40)):
        data.expected("a name")
    return data.text()


def _hex(data: Field) -> tuple[int, int]:
    q, r = (each.whole(-20, 20) for each in data.items(2, 2))
    return q, r
