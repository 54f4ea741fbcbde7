"""Widgets for Navegador alone: its set-up list, a score pad, and the market on its own."""

from widgets.navegador.market_lab import MarketLab
from widgets.navegador.score_pad import ScorePad
from widgets.navegador.setup_list import SetupList

__all__ = ["MarketLab", "ScorePad", "SetupList"]
