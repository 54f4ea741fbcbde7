"""Which house rules of Sea Battle can have no effect, and why."""

from typing import Any

from games.core.unused_numbers import Usage
from games.errors import unknown
from games.sea_battle.rules import SeaBattle


class SeaBattleUsage(Usage):
    rules: SeaBattle

    def why_unused(self, key: str, usual: Any) -> str | None:
        rules = self.rules
        table, _, ship = key.rpartition(".")
        if table == "setup.fleet" and usual is None and ship not in rules.navy.lengths:
            ships = [other for other in rules.edition[table] if other != ship]
            return f"A length of 0 takes a ship out of the fleet. {unknown('ship', ship, ships)}"
        return None
