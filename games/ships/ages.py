"""The age track: what a new age costs and earns, what it does to old ships, and the change of era."""

from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from games.core.chance import Chance
from games.ships.pieces import LAST_AGE, Ship
from games.ships.state import Player, State
from games.wording import Ledger, counted

KIND = attrgetter("kind")


class Cost(NamedTuple):
    """The navigation for a new age or area, with its parts."""

    printed: int
    surcharge: int
    discount: int

    @property
    def total(self) -> int:
        return max(0, self.printed + self.surcharge - self.discount)

    def text(self, forms: str) -> str:
        """Its sum, such as `5 + 3 − 2 ships = 6`. `forms` names what gives the discount."""
        terms = str(self.printed) + (f" + {self.surcharge}" if self.surcharge else "")
        if self.discount:
            terms += f" − {counted(self.discount, forms)}"
        if not self.surcharge and not self.discount:
            return terms
        return f"{terms} = {self.total}" if self.discount <= self.printed + self.surcharge else f"{terms}, so 0"


class Loss(NamedTuple):
    """What a new age does to one player's old ships."""

    costs: tuple[int, ...]
    """The VP that each old ship would cost."""
    returned: tuple[Ship, ...]
    shielded: bool

    @property
    def vp(self) -> int:
        return 0 if self.shielded else sum(self.costs)


def leading(state: State) -> int:
    return state.age or 1


def next_age(state: State) -> int | None:
    """The age that no ship has entered yet. At the very start that is age 1."""
    return state.age + 1 if state.age < LAST_AGE else None


def cost_parts(state: State, age: int) -> Cost:
    printed = state.numbers.ages[age].navigation
    return Cost(printed, state.numbers.age_costs[age] - printed, state.track[age - 1])


def cost(state: State, age: int) -> int:
    """What a ship entering this age pays: nothing, unless it is the first."""
    if age <= state.age:
        return 0
    total = state.numbers.age_costs[age] - state.track[age - 1]
    return total if total > 0 else 0


def spare_ships(state: State, player: Player, era: str) -> int:
    eras = state.numbers.era
    spare = state.numbers.ships
    for ship in player.ships:
        if eras[ship.age] == era:
            spare -= 1
    return spare


def launch(state: State, player: Player, ship: Ship) -> None:
    player.ships = tuple(sorted((*player.ships, ship)))
    state.track[ship.age] += 1


def withdraw(state: State, player: Player, ship: Ship) -> None:
    player.ships = without(player.ships, ship)
    state.track[ship.age] -= 1


def without(ships: tuple[Ship, ...], ship: Ship) -> tuple[Ship, ...]:
    place = ships.index(ship)
    return ships[:place] + ships[place + 1 :]


def is_shielded(player: Player) -> bool:
    return "shield" in map(KIND, player.cards)


def loss(state: State, player: Player, ships: Iterable[Ship], age: int) -> Loss:
    """What opening `age` does to these ships of a player."""
    table = state.numbers.obsolete
    last = len(table) - 1
    costs = []
    returned = []
    for ship in ships:
        behind = min(age - ship.age, last)
        if table[behind]:
            costs.append(table[behind])
        if behind == last:
            returned.append(ship)
    return Loss(tuple(costs), tuple(returned), bool(costs) and is_shielded(player))


def note_cost(state: State, ledger: Ledger, age: int, upgrading: bool) -> None:
    parts = cost_parts(state, age)
    if parts.surcharge:
        more = "With {players} players a new age costs {more} more navigation."
        ledger.add("age.surcharge", more, players=len(state.players), more=parts.surcharge)
    if upgrading:
        ledger.add("upgrade.advance", "The ship that moves up counts among those of age {before}.", before=age - 1)
    if parts.printed or parts.surcharge:
        ledger.add("age.cost", "Opening age {age} costs {sum} navigation.", age=age, sum=parts.text("ship"))


def open_age(state: State, chance: Chance, ledger: Ledger, age: int) -> None:
    """The first ship has just entered. Losses come before the change of era, so a shield still counts."""
    old_era = state.era
    bonus = state.numbers.ages[age].vp
    state.age = age
    state.player.vp["ages"] += bonus
    ledger.add("age.bonus", "{who} is first into age {age} and earns {bonus} VP.", age=age, bonus=bonus)
    for seat, player in enumerate(state.players):
        lost = loss(state, player, player.ships, age)
        player.vp["old ships"] -= lost.vp
        for ship in lost.returned:
            withdraw(state, player, ship)
        if ledger.is_read:
            _note_loss(ledger, seat, lost)
    if state.era != old_era:
        deal(state, chance)
        _change_hands(state)
        new = "The {era} era begins. All {old} cards leave the game, and {count:#new card} go on display."
        ledger.add("age.era", new, era=state.era, old=old_era, count=len(state.display))


def _change_hands(state: State) -> None:
    """The old era's cards leave. Those that waited for the new era come into play, and so are not on display."""
    for player in state.players:
        player.cards = tuple([card for card in player.later if card.deck == state.era])
        if player.cards:
            player.later = tuple([card for card in player.later if card.deck != state.era])
            state.display = tuple([card for card in state.display if card.as_held() not in player.cards])


def _note_loss(ledger: Ledger, seat: int, lost: Loss) -> None:
    if lost.shielded:
        ledger.add("card.lasting", "A card shields {seat:who} from losing {vp} VP.", seat=seat, vp=sum(lost.costs))
    elif lost.costs:
        terms = " + ".join(map(str, lost.costs)) + " = " if len(lost.costs) > 1 else ""
        old = "{seat:who} has {ships:#old ship} and loses {terms}{vp} VP."
        ledger.add("age.obsolete", old, seat=seat, ships=len(lost.costs), terms=terms, vp=lost.vp)
    if lost.returned:
        back = "{seat:who} takes back {ships:#ship} from age {age}."
        ledger.add("age.obsolete", back, seat=seat, ships=len(lost.returned), age=lost.returned[-1].age)


def deal(state: State, chance: Chance) -> None:
    """A deck is only drawn from when its era begins, so no position holds a hidden card."""
    numbers = state.numbers
    deck = list(numbers.decks[state.era])
    dealt: list[str] = []
    while deck and len(dealt) < numbers.display:
        dealt.append(chance.draw(f"{state.era} deck", deck))
        deck.remove(dealt[-1])
    state.display = tuple(numbers.cards[id] for id in sorted(dealt))
