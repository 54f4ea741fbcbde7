"""Short ways to set a scene. Ana lives on Gull Cape and is to move. With two players, Rui lives on Seal Cape."""

import games
from games.core.chance import Chance
from games.resource_hog.pieces import GOODS
from games.wording import Ledger, Speaker


def scene(step, *moves, seats=2, seed=1, house_rules=None, variants=None, ana=None, rui=None, **changes):
    """A change that is named after an area goes to that area."""
    ids = games.edition("resource_hog")["areas"]
    areas = {id: changes.pop(id) for id in ids if id in changes}
    position = {"step": step, "to_move": 0, "areas": areas, "players": [ana or {}, rui or {}]} | changes
    game = games.new("resource_hog", seats, seed, position=position, house_rules=house_rules, variants=variants)
    game.play(*moves)
    return game


def only(**goods):
    return dict.fromkeys(GOODS, 0) | goods


def worked(**changes):
    """After events 3 to 11. Unless the changes say otherwise, Gull Cape has no goods and Rui's people are idle."""
    gull = {"goods": only()} | changes.pop("gull", {})
    return scene("peasants", "done", played="all", gull=gull, **{"seal": {"jobs": {}}} | changes)


def table(*moves, peasants, nobles=0, ana=None, gull=None, **goods):
    """Ana's food step, the year's last. It is year 2, so Rui has eaten already."""
    home = {"peasants": peasants, "jobs": {}, "goods": only(**goods)} | (gull or {})
    return scene("food", *moves, year=2, gull=home, ana=ana or {"nobles": {"gull": nobles}})


def area(game, id="gull"):
    return game.position()["areas"][id]


def goods(game, id="gull"):
    return {good: count for good, count in area(game, id)["goods"].items() if count}


def player(game, seat=0):
    return game.position()["players"][seat]


def refusal(game, move):
    """The rule and the reason, once it is clear that the move is not on offer."""
    assert move not in game.moves()
    refused = game.why_not(move)
    return refused.rule, refused.reason


def said(game, rule):
    """What the last move's ledger has under a rule."""
    return [entry.text for entry in game.history()[-1].entries if entry.rule == rule]


def offered(game, *verbs):
    return [move for move in game.moves() if move.verb in verbs]


class Dice(Chance):
    """Rolls the given dice in turn."""

    def __init__(self, dice):
        super().__init__(0)
        self.left = list(dice)

    def draw(self, label, options):
        return self.left.pop(0) if label.endswith(" die") else super().draw(label, options)


def rolled(game, move, *dice):
    """A new game from after the move, made with exactly these dice, and the ledger's words."""
    state, chance, ledger = game.state.copy(), Dice(dice), Ledger()
    (legal,) = [each for each in game.moves() if each == move]
    game.rules.apply(state, legal, chance, ledger)
    assert not chance.left
    words = [Speaker(game.players, game.rules.names).say(note, game.to_move) for note in ledger.notes]
    return games.new("resource_hog", game.players, 1, position=game.rules.dump(state), edition=game.edition), words
