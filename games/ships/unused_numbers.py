"""Which house rules of Ships can have no effect, and why."""

from typing import Any

from games.core.unused_numbers import Misread, Usage
from games.ships.numbers import Numbers
from games.ships.pieces import LAST_AREA
from games.ships.rules import Ships


class ShipsUsage(Usage):
    rules: Ships
    set_up_only = ("setup.vp", "setup.gold", "setup.stock", "setup.free", "setup.food", "store.*_open")

    def why_unused(self, key: str, usual: Any) -> str | None:
        rules = self.rules
        numbers = rules.numbers
        players = rules.players
        match key.split("."):
            case ["surcharge", kind, size] if size != str(players):
                return f"It is for {size} players, and this game has {players}. Change surcharge.{kind}.{players}."
            case ["setup", "food"] if numbers.start_food == usual[:players] and _is_changed(rules.edition[key], usual):
                return f"This game has {players} seats, and they get the usual food. Change one of the first {players}."
            case ["turn", "free", era] if era not in numbers.era:
                return _no_age_of(era)
            case ["actions", action, "cube"] if not numbers.ready_cubes:
                return f"With turn.cubes at 0, no merchant cube pays for an action. Change actions.{action}.free."
            case ["yields", "box", box] | ["yields", "spice" as box, _] if not _has_box(numbers, box):
                return f"No location before area {LAST_AREA} has a {box} box. Add one to a location's boxes."
            case ["locations", id, "boxes"] if id == numbers.last_location and _shown_last(numbers) == set(usual):
                return f"Area {LAST_AREA} offers these goods already, and its boxes never fill up. Add or drop a good."
            case ["cards", id, *term]:
                return _about_card(numbers, id, usual if term == ["deck"] else None)
        return None

    def misread(self, key: str, usual: Any) -> Misread | None:
        value = self.rules.edition[key]
        most = self.rules.seats[-1]
        if key == "setup.food" and len(value) > most:
            return Misread(f"it has {len(value)} entries, and a table has {most} seats at most.", value[:most])
        return None


def _is_changed(value: list[int], usual: list[int]) -> bool:
    """A list that only stops earlier restates the usual one."""
    return value != usual[: len(value)]


def _about_card(numbers: Numbers, id: str, usual_deck: str | None) -> str | None:
    if usual_deck in numbers.era:
        return None
    if id not in numbers.cards:
        return f"The card is out of the game. Set cards.{id}.deck to an era, or leave this key out."
    return None if numbers.cards[id].deck in numbers.era else _no_age_of(numbers.cards[id].deck)


def _no_age_of(era: str) -> str:
    return f"No age belongs to the {era} era. Give an age that era, or leave this key out."


def _has_box(numbers: Numbers, box: str) -> bool:
    return any(space.box == box and space.area != LAST_AREA for space in numbers.spaces)


def _shown_last(numbers: Numbers) -> set[str]:
    return {space.box for space in numbers.locations[numbers.last_location].boxes}
