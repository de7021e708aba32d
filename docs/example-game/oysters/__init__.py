"""Oysters, a 16-card bluffing game."""

from .game import Oysters

GAMES = [Oysters()]
