"""The toy game, each time with one mistake that the author of a game could make, and the complaint it must draw."""

import itertools
import random

from games import Move, Note
from games.core.rules import ScoreLine
from tests.games.auction import Auction

COMPLAINTS = {}


def draws(complaint):
    def listed(rules):
        COMPLAINTS[rules] = complaint
        return rules

    return listed


@draws("view tells the secret 'bid")
class ShowsTheBid(Auction):
    def view(self, state, seat):
        return self.dump(state)


@draws("view (changes when hidden things are dealt afresh|tells the secret)")
class HintsAtTheBid(Auction):
    def view(self, state, seat):
        return super().view(state, seat) | {"high": state["bid"] == 2}

    def sample(self, view, chance):
        return super().sample({key: value for key, value in view.items() if key != "high"}, chance)


@draws("log tells the secret 'bid")
class LogsTheBid(Auction):
    def bid(self, state, player, chance, ledger, bid):
        super().bid(state, player, chance, ledger, bid)
        ledger.add("turn.bid", "It is {bid}.", bid=bid)


@draws("resample knows more")
class ResamplesNothing(Auction):
    def resample(self, state, seat, chance):
        return self.copy(state)


@draws("view holds the state of chance")
class ShowsTheSeed(Auction):
    def setup(self, chance):
        return super().setup(chance) | {"seed": chance.seed}


@draws("the refusal of .* depends on what the deciding seat can't see")
class RefusesWithTheBid(Auction):
    def refuse(self, state, move):
        if state["step"] == "guess" and move.verb == "pay":
            return Note("turn.order", "The bid of {bid} is not due yet.", bid=state["bid"])
        return super().refuse(state, move)


@draws("the list of moves depends on what the deciding seat can't see")
class BarsTheRightGuess(Auction):
    def refuse(self, state, move):
        if move == Move("guess", state["bid"]):
            return Note("turn.guess", "Guess again.")
        return super().refuse(state, move)


@draws("the preview of 'guess .' depends on what the deciding seat can't see")
class PreviewsTheBid(Auction):
    def extremes(self, state, moves):
        return [state] if moves[0].verb == "guess" else None


@draws("the preview of 'roll' gives coins")
class PreviewsOneRoll(Auction):
    def extremes(self, state, moves):
        return [state] if moves[0].verb == "roll" else None


@draws("copy shares too much")
class CopiesShallowly(Auction):
    def copy(self, state):
        return dict(state)


@draws("changing the position changed the game")
class DumpsItsOwnLists(Auction):
    def dump(self, state):
        return dict(state)


@draws("the position is not plain JSON")
class DumpsATuple(Auction):
    def setup(self, chance):
        return super().setup(chance) | {"harbour": (1, 2)}


@draws("'bid 2' is not listed, but it plays")
class ForgetsToListAMove(Auction):
    def moves(self, state):
        return [move for move in super().moves(state) if move != "bid 2"]


@draws("'pay' is listed, but refused")
class ListsAnIllegalMove(Auction):
    def moves(self, state):
        return [Move("roll"), Move("pay")] if super().moves(state) == ["roll"] else super().moves(state)


@draws("'roll' is listed twice")
class ListsAMoveTwice(Auction):
    def moves(self, state):
        return super().moves(state) * 2


@draws("'roll' is listed, but is not in all_moves")
class LeavesOutOfAllMoves(Auction):
    def all_moves(self):
        return super().all_moves()[1:]

    def moves(self, state):
        return [move for move in Auction.all_moves(self) if not self.refuse(state, move)]


@draws("not over, but no move is listed")
class GetsStuck(Auction):
    def moves(self, state):
        return [] if state["step"] == "pay" else super().moves(state)


@draws("the text 'guess 2' is read as another move")
class Misreads(Auction):
    def parse(self, state, text):
        return super().parse(state, text.replace("guess 2", "guess 1") if type(text) is str else text)


@draws("'pay' changed what is conserved: coins is 503, not 504")
class LosesACoin(Auction):
    def pay(self, state, player, chance, ledger):
        super().pay(state, player, chance, ledger)
        state["bank"] -= 1


@draws("cites 'turn.tax', which is not in the rulebook")
class CitesNoRule(Auction):
    def pay(self, state, player, chance, ledger):
        super().pay(state, player, chance, ledger)
        ledger.add("turn.tax", "No tax is due.")


@draws("the refusal of .* is not a fully worded sentence")
class RefusesWithoutWords(Auction):
    def refuse(self, state, move):
        return super().refuse(state, move) and Note("turn.order", "The bid is {bid}.", bid=None)


@draws("KeyError: 'step'")
class LacksAFact(Auction):
    def refuse(self, state, move):
        return super().refuse(state, move) and Note("turn.order", "{who} must {step}.")


@draws("a refused move changed the game")
class ChargesForRefusals(Auction):
    def moves(self, state):
        return [move for move in self.all_moves() if not Auction.refuse(self, state, move)]

    def refuse(self, state, move):
        refusal = super().refuse(state, move)
        state["bank"] -= bool(refusal)
        return refusal


@draws("a game started from the position")
class ForgetsTheDebt(Auction):
    def load(self, data):
        return super().load(data) | {"owed": 0}

    def sample(self, view, chance):
        return super().sample(view, chance) | {"owed": view["owed"]}


@draws("'roll' has another result when made again")
class RollsItsOwnDie(Auction):
    rolls = itertools.count()

    def roll(self, state, player, chance, ledger):
        super().roll(state, player, chance, ledger)
        state["luck"] = next(self.rolls)


@draws("the score sheet does not add up")
class MisaddsTheSheet(Auction):
    def score_sheet(self, state):
        return [[ScoreLine("gems", "", 1)] for _ in state["players"]]


@draws("another process plays another game")
class DependsOnHashes(Auction):
    def moves(self, state):
        moves = super().moves(state)
        random.Random(hash(f"turn {state['turn']}")).shuffle(moves)
        return moves
