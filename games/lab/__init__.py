"""A game's record as pandas tables."""

from games.lab.tables import ledger, prices, scores

__all__ = ["ledger", "prices", "scores"]
