"""What moves are worth under variants. Each action is played to its end on copies, with the variants' bars and effects.

An action can be finished in too many ways to try them all at each decision. So a move is tried when it could be the
best, going by what the variants added to it last time, and otherwise only every few rounds.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from games.core.move import Made, Move, listed
from games.core.rules import Rules
from games.core.variant import VariantError
from games.core.variant_effects import Dice
from games.ships import ages, berths, income, steps, turns
from games.ships.judge.move_values import MoveValues
from games.ships.judge.player_values import PlayerValues
from games.ships.judge.ship_values import HOPELESS
from games.ships.judge.stage_values import Premiums
from games.ships.judge.variant_positions import PositionValues
from games.ships.pieces import GOODS, ROLES
from games.ships.state import Action, State
from games.wording import NO_LEDGER

FORKS = ("upgrade", "berth", "space", "card", "remove", "retrieve")
"""The steps at which an imagined action may go several ways. At the others it goes the usual one."""
WIDE_FORKS = ("space", "card")
"""Here a loss that was found in an earlier action is taken to hold still, until the choice is really to be made."""
RETRY_ROUNDS = 3
WIDE_RETRY_ROUNDS = 5
MOST_PREMIUM = 20.0
"""A warship counts as no better or worse than this, even where one of the roles is barred."""
TIE = 1e-9
"""A good is sold if keeping it is no better."""


class Trial(NamedTuple):
    """What the variants added to a move when it was last tried."""

    added: float
    round: int
    lines: object
    """Tells the trials for this action from earlier ones."""


Trials = dict[tuple[str, str, Move], Trial]
"""By the action, its step and the move."""


class Sale(NamedTuple):
    """What selling one more good gains, and where it leads."""

    gain: float
    state: State
    standing: float


@dataclass(slots=True)
class Node:
    """A position, with the moves that were tried from it."""

    state: State
    added: dict[Move, float] = field(default_factory=dict)
    children: list["Node"] = field(default_factory=list)


class VariantSearch:
    """For the decisions of one action. `position_values` is None if the variants only bar moves."""

    def __init__(
        self,
        rules: Rules[State],
        state: State,
        worth_in: Callable[[State], PlayerValues],
        position_values: PositionValues | None,
        trials: Trials,
    ) -> None:
        self._rules = rules
        self._plain = rules.plain
        self._worth_in = worth_in
        self._position_values = position_values
        self._trials = trials
        self._now = Node(state)
        self._baseline = position_values.of(state) if position_values else 0.0
        self._name = object()

    def go_on_to(self, state: State) -> bool:
        """Whether the position is one that these lines have reached. If so, the next decision is made there."""
        nodes = [self._now]
        while nodes:
            node = nodes.pop()
            if node.state.action == state.action and node.state == state:
                self._now = node
                return True
            nodes += node.children
        return False

    def values(self, moves: Sequence[Move]) -> list[float]:
        """For the moves of the decision. Those that can't be the best have only an estimate."""
        state = self._now.state
        move_values = MoveValues(self._worth_in(state))
        if state.action and state.action.step == "sell":
            standing = self._standing(state)
            return [self._selling(state, standing, move_values, move).gain if move.args else 0.0 for move in moves]
        found = self._weigh(self._now, moves, move_values.of(moves), move_values.habits.randomness)
        return [found[move] for move in moves]

    def _weigh(self, node: Node, moves: Sequence[Move], usual: list[float], margin: float = 0.0) -> dict[Move, float]:
        """The usual value of each move, with what the variants add to the best way of going on from it."""
        action = node.state.action
        round = node.state.round
        name, step = (action.name, action.step) if action else ("", "")
        trusts_losses = step in WIDE_FORKS and node is not self._now
        wait = WIDE_RETRY_ROUNDS if step in WIDE_FORKS else RETRY_ROUNDS
        favourite = moves[usual.index(max(usual))]
        ranked = []
        for move, value in zip(moves, usual, strict=True):
            trial = self._trials.get((name, step, move))
            holds = trial and (trial.added > 0 or trusts_losses or trial.lines is self._name)
            is_due = self._position_values is not None and (trial is None or abs(round - trial.round) >= wait)
            ranked.append((value + trial.added if trial and holds else value, value, move, is_due))
        best = -inf
        found = {}
        for estimate, value, move, is_due in sorted(ranked, reverse=True):
            if value > HOPELESS / 2 and (estimate + margin > best or is_due or move is favourite):
                added = self._follow(node, move)
                if self._position_values:
                    self._trials[name, step, move] = Trial(added, round, self._name)
                estimate = value + added
                best = max(best, estimate)
            found[move] = estimate
        return found

    def _follow(self, node: Node, move: Move) -> float:
        """What the variants add to a move and to the rest of its action. A line that they bar is hopeless."""
        state = node.state
        if move is turns.END:
            return 0.0
        if move not in node.added:
            if node is not self._now and self._is_barred(state, move):
                return HOPELESS
            after, at_once = self._made(state, move)
            node.children.append(child := Node(after))
            node.added[move] = at_once + self._finish(child, state.action.step if state.action else "")
        return node.added[move]

    def _finish(self, node: Node, last_step: str) -> float:
        """The same for an action under way, less what is lost by finishing it in another way than the usual one."""
        state = node.state
        if state.action is None:
            return self._standing(state)
        if state.action.step == "sell":
            return self._sale(state)
        moves = self._plain.moves(state)
        if len(moves) <= 1:
            return self._follow(node, moves[0]) if moves else HOPELESS
        usual = MoveValues(self._worth_in(state)).of(moves)
        if state.action.step in FORKS and state.action.step != last_step:
            return max(self._weigh(node, moves, usual).values()) - max(usual)
        for value, move in sorted(zip(usual, moves, strict=True), reverse=True):
            if (added := self._follow(node, move)) > HOPELESS / 2:
                return added + value - max(usual)
        return HOPELESS

    def _is_barred(self, state: State, move: Move) -> bool:
        """True even where the rules would allow the move because no other is left. A bot doesn't plan for that."""
        try:
            return self._rules.is_barred(state, move)
        except VariantError:  # the position is made up; if the variant is at fault, real play will say so
            return False

    def _standing(self, state: State) -> float:
        return self._position_values.of(state) - self._baseline if self._position_values else 0.0

    def _made(self, state: State, move: Move) -> tuple[State, float]:
        """The state after a move, and what the variants did to the players' things at once."""
        after = state.copy()
        turn = self._plain.turn(state)
        dice = Dice(turn)
        if self._position_values is None:
            self._rules.apply(after, move, dice, NO_LEDGER)  # a limit counts the moves that are made
            return after, 0.0
        self._plain.apply(after, move, dice, NO_LEDGER)
        if not self._position_values.follows_moves:
            return after, 0.0
        effects = self._position_values.effects
        before = after.copy()
        dice.sides = 1
        effects.run_hooks(after, Made(state.seat, move, self._plain.full_moves(state, move), turn), dice)
        if dice.sides > 1:
            return after, effects.lead_after(state, move) - effects.lead_after(after)
        if after.players == before.players and after.ready == before.ready:
            return after, 0.0
        return after, effects.lead(effects.valuation.points(after)) - effects.lead(effects.valuation.points(before))

    # A sale

    def _selling(self, state: State, standing: float, move_values: MoveValues, move: Move) -> Sale:
        if move == income.SELL_ALL:
            return Sale(HOPELESS, state, standing)
        after, at_once = self._made(state, move)
        new_standing = self._standing(after)
        return Sale(move_values.selling(move.args[0]) + at_once + new_standing - standing + TIE, after, new_standing)

    def _sale(self, state: State) -> float:
        """Goods are sold one by one, for as long as that gains anything."""
        assert state.action
        move_values = MoveValues(self._worth_in(state))
        standing = self._standing(state)
        total = standing - move_values.sale(state.action.card)
        while True:
            moves = [move for move in self._plain.moves(state) if move.args and not self._is_barred(state, move)]
            sales = [self._selling(state, standing, move_values, move) for move in moves]
            best = max(sales, key=lambda sale: sale.gain, default=None)
            if best is None or best.gain <= 0:
                return total - standing + self._follow(Node(state), steps.DONE)
            total += best.gain
            state = best.state
            standing = best.standing
            move_values = MoveValues(self._worth_in(state))

    # What goods are for

    def premiums(self) -> Premiums:
        """They are rounded, so that positions still share their `StageValues`."""
        sales = tuple(round(self._added_to_sale(good), 1) for good in GOODS)
        return Premiums(sales, round(self._added_to_warship()))

    def _added_to_sale(self, good: str) -> float:
        state = self._begun(Action("sell", "cube", "sell"))
        state.player.goods[good] += 1
        if self._is_barred(state, income.SELL[good]):
            return HOPELESS
        after, at_once = self._made(state, income.SELL[good])
        return at_once + self._standing(after)

    def _added_to_warship(self) -> float:
        """Beyond what they add to a merchant ship."""
        state = self._begun(Action("place", "cube", "berth"))
        player = state.player
        age = ages.leading(state)
        player.goods["food"] += state.numbers.warship_food
        player.warehouse = max(player.warehouse, player.stored)
        player.cubes = max(player.cubes, 1)
        if not all(berths.can_enter(state, age, role, None) for role in ROLES):
            return 0.0
        merchant, warship = (self._follow(Node(state), listed(role, age)) for role in ROLES)
        return max(-MOST_PREMIUM, min(warship - merchant, MOST_PREMIUM))

    def _begun(self, action: Action) -> State:
        state = self._now.state.copy()
        state.action = action
        return state
