"""Short ways to set a scene. Ana is to move, with 2 readied cubes, 7 in stock and 2 free ones; Rui follows."""

import games


def scene(*moves, ana=None, rui=None, seats=2, house_rules=None, **position):
    position.setdefault("players", [ana or {}, rui or {}])
    game = games.new("ships", players=seats, seed=1, position=position, house_rules=house_rules)
    game.play(*moves)
    return game


def ana(game):
    return game.position()["players"][0]


def rui(game):
    return game.position()["players"][1]


def vp(player):
    """On the score track, without the area in play and the last gold."""
    return sum(player["vp"].values())


def goods(player):
    return {good: count for good, count in player["goods"].items() if count}


def step(game):
    action = game.position()["action"]
    return action and action["step"]


def refusal(game, move):
    """The rule and the reason, once it is clear that the move is not on offer."""
    assert move not in game.moves()
    refused = game.why_not(move)
    return refused.rule, refused.reason


def ledger(game):
    """The rule and the words of each entry for the last move."""
    return [(entry.rule, entry.text) for entry in game.history()[-1].entries]


def offered(game, *verbs):
    return sorted(move for move in game.moves() if move.verb in verbs)
