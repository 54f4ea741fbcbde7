"""A variant of our own, for teaching about the commons."""

from games.core.move import Move
from games.core.variant import Variant
from games.resource_hog.state import State
from games.wording import counted


class Quota(Variant):
    """Each player may keep only so many fishers at each sea, and the number quota.fishers says how many. Fishers
    who are at work already may stay, and the lake has no quota."""

    game = "resource_hog"
    numbers = ("quota.fishers",)

    def refuse(self, state: State, move: Move) -> str | None:
        if move.verb != "work" or move.args[-1] not in state.queues:
            return None
        sea = move.args[-1]
        quota = state.numbers.quota
        fishers = sum(state.areas[id].owner == state.seat for id in state.queues[sea])
        if fishers < quota:
            return None
        name = state.numbers.seas[sea].name
        return f"The quota in {name} is {counted(quota, 'fisher')} a player, and {{who}} has {fishers}."


VARIANTS = (Quota,)
