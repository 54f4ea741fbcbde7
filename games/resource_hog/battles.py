"""A battle, from choosing sides to the last noble."""

from games.core.chance import Chance
from games.core.move import Move, listed
from games.resource_hog.event_recorder import EventRecorder, Round
from games.resource_hog.pieces import ATTACK, DEFENCE, DIE, SIDES
from games.resource_hog.state import Area, Battle, State
from games.wording import Ledger, Note


def walls(state: State, area: Area) -> int:
    """The hits that its grandest building absorbs."""
    standing = [hits for building, hits in state.numbers.walls.items() if building in area.buildings]
    return standing[-1] if standing else 0


def militia(area: Area) -> int:
    return 0 if area.owner is None else area.peasants


def strength(area: Area, side: tuple[int, ...]) -> int:
    return sum([area.nobles[seat] for seat in side])


def drawn_up(state: State, id: str, asker: int, rival: int) -> Battle:
    area = state.areas[id]
    attacker, defender = (rival, asker) if area.owner == asker else (asker, rival)
    others = tuple(seat for seat in state.seats_from(asker)[1:] if seat != rival and area.nobles[seat])
    return Battle(id, (attacker,), (defender,), others, walls(state, area))


def start(state: State, ledger: Ledger, id: str, rival: int) -> None:
    state.battle = battle = drawn_up(state, id, state.seat, rival)
    ledger.add("fight.start", "{who} calls for a battle with {rival:who} in {area:name}.", rival=rival, area=id)
    sides = "{attacker:who} attacks, and {defender:who} defends"
    sides += " as the area's owner." if state.areas[id].owner in battle.defence else "."
    ledger.add("fight.sides", sides, attacker=battle.attack[0], defender=battle.defence[0])


def under_way(state: State) -> Battle:
    assert state.battle
    return state.battle


def join_moves(state: State) -> list[Move]:
    return [*(listed("join", side) for side in SIDES if not refuse_join(state, side)), listed("peace")]


def refuse_join(state: State, side: str) -> Note | None:
    id = under_way(state).area
    if side == ATTACK and state.areas[id].owner == state.seat:
        return Note("fight.sides", "{who} owns {area:name}, and so may only defend it or stay out.", area=id)
    return None


def joined(battle: Battle, side: str) -> Battle:
    """After the next undecided player has answered with a side, or with none."""
    seat = battle.undecided[:1]
    return battle._replace(
        attack=battle.attack + seat if side == ATTACK else battle.attack,
        defence=battle.defence + seat if side == DEFENCE else battle.defence,
        undecided=battle.undecided[1:],
    )


def join(state: State, ledger: Ledger, side: str = "") -> None:
    state.battle = joined(under_way(state), side)
    ledger.add("fight.sides", "{who} joins the {side}." if side else "{who} stays out of the battle.", side=side)


def targets(state: State, scorer: int) -> list[int]:
    """The scorer's enemies who still have a noble in the battle."""
    battle = under_way(state)
    enemies = battle.defence if scorer in battle.attack else battle.attack
    return [seat for seat in sorted(enemies) if state.areas[battle.area].nobles[seat]]


def kill_moves(state: State) -> list[Move]:
    return [listed("kill", seat) for seat in targets(state, state.seat)]


def refuse_kill(state: State, seat: int) -> Note | None:
    if seat in targets(state, state.seat):
        return None
    return Note("fight.dice", "{seat:who} has no noble on the side that {who} hit.", seat=seat)


def kill(state: State, ledger: Ledger, seat: int) -> None:
    battle = under_way(state)
    action = state.action
    area = state.areas[battle.area]
    area.nobles[seat] -= 1
    if seat == action.seat and area.id in action.moved:
        place = action.moved.index(area.id)
        action.moved = action.moved[:place] + action.moved[place + 1 :]
    state.battle = battle._replace(hits=battle.hits[1:])
    ledger.add("fight.dice", "A noble of {seat:who} falls, leaving {left}.", seat=seat, left=area.nobles[seat])


def go_on(state: State, chance: Chance, ledger: Ledger) -> bool:
    """Fight until a player must decide something. False once the battle is over."""
    while battle := state.battle:
        area = state.areas[battle.area]
        if battle.undecided:
            state.step = "join"
            state.seat = battle.undecided[0]
            return True
        if battle.hits:
            victims = targets(state, battle.hits[0])
            if len(victims) > 1:
                state.step = "kill"
                state.seat = battle.hits[0]
                return True
            if victims:
                kill(state, ledger, victims[0])
            else:
                state.battle = battle._replace(hits=battle.hits[1:])
        elif strength(area, battle.attack) and strength(area, battle.defence):
            _roll(state, battle, chance, ledger)
        else:
            _end(state, battle, ledger)
    return False


def _roll(state: State, battle: Battle, chance: Chance, ledger: Ledger) -> None:
    area = state.areas[battle.area]
    numbers = state.numbers
    round = battle.round + 1
    dice: dict[str, tuple[int, ...]] = {ATTACK: (), DEFENCE: ()}
    hits: dict[str, tuple[int, ...]] = {ATTACK: (), DEFENCE: ()}
    for side, seats in ((ATTACK, battle.attack), (DEFENCE, battle.defence)):
        for seat in seats:
            if rolled := tuple([chance.draw(f"{side} die", DIE) for _ in range(area.nobles[seat])]):
                scored = sum([die <= numbers.noble_hits_on for die in rolled])
                dice[side] += rolled
                hits[side] += (seat,) * scored
                told = "Round {round}: {seat:who} rolls {dice} for the {side}, and scores {hits:#hit}."
                ledger.add("fight.dice", told, round=round, seat=seat, dice=rolled, side=side, hits=scored)
    if peasant_dice := tuple([chance.draw("peasant die", DIE) for _ in range(militia(area))]):
        scored = sum([die <= numbers.peasant_hits_on for die in peasant_dice])
        hits[DEFENCE] += battle.defence[:1] * scored
        told = "Round {round}: the peasants roll {dice}, and score {hits:#hit}."
        ledger.add("fight.peasants", told, round=round, dice=peasant_dice, hits=scored)
    if absorbed := min(battle.walls, len(hits[ATTACK])):
        told = "The walls absorb {hits:#hit}, and can take {left} more."
        ledger.add("fight.walls", told, hits=absorbed, left=battle.walls - absorbed)
    if isinstance(ledger, EventRecorder):
        ledger.rounds.append(Round(battle, dice[ATTACK], dice[DEFENCE], peasant_dice, absorbed))
    landing = hits[ATTACK][absorbed:] + hits[DEFENCE]
    state.battle = battle._replace(walls=battle.walls - absorbed, round=round, hits=landing)


def _end(state: State, battle: Battle, ledger: Ledger) -> None:
    area = state.areas[battle.area]
    state.battle = None
    attackers = strength(area, battle.attack)
    defenders = strength(area, battle.defence)
    if attackers or defenders:
        won = "The {side} wins the battle for {area:name}, with {left:#noble} standing."
        ledger.add("fight.dice", won, side=ATTACK if attackers else DEFENCE, area=area.id, left=attackers + defenders)
    else:
        ledger.add("fight.dice", "Both sides have fallen in {area:name}.", area=area.id)
