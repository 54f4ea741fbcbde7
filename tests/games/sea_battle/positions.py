"""Positions for the tests."""

import games

ANAS = {"battleship": "B2 across", "destroyer": "E8 down", "submarine": "H2 across", "patrol": "E3 down"}
RUIS = {"battleship": "D4 across", "destroyer": "G2 down", "submarine": "A9 down", "patrol": "I6 across"}
RUIS_SQUARES = ["D4", "D5", "D6", "D7", "G2", "H2", "I2", "A9", "B9", "C9", "I6", "I7"]


def placed(fleet):
    return ", ".join(f"place {ship} {where}" for ship, where in fleet.items())


def battle(*shots, house_rules=None):
    """Ana is to fire, and has fired these."""
    position = {"players": [{"fleet": ANAS, "shots": list(shots)}, {"fleet": RUIS}]}
    return games.new("sea_battle", seed=1, position=position, house_rules=house_rules)
