"""Rainboard: a dice race for two to six on a chessboard."""

from games.catalog.rainboard.game import Rainboard, Rainboard2

GAMES = (Rainboard(), Rainboard2())
