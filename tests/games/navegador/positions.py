"""Short ways to set a scene. Ana is to move, and Rui and Inês follow."""

import games

ATLANTIC = ["portugal", "guine", "bahia", "rio", "angola"]
TO_MACAU = [*ATLANTIC, "cabo", "mocambique", "ormuz", "goa", "malaca", "timor", "macau"]
SOLD_OUT = {"sugar": 0, "gold": 0, "spice": 0, "shipyard": 0, "church": 0}


def scene(*moves, ana=None, seats=3, house_rules=None, **position):
    position.setdefault("players", [ana or {}])
    game = games.new("navegador", players=seats, seed=1, position=position, house_rules=house_rules)
    game.play(*moves)
    return game


def ana(game):
    return game.position()["players"][0]


def refusal(game, move):
    """The rule and the reason, once it is clear that the move is not on offer."""
    assert move not in game.moves()
    refused = game.why_not(move)
    return refused.rule, refused.reason


def ledger(game):
    """The rule and the words of each entry for the last move."""
    return [(entry.rule, entry.text) for entry in game.history()[-1].entries]


def offered(game, verb):
    return sorted(move for move in game.moves() if move.verb == verb)
