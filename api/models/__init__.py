"""Personal data. None of it is in the log, so all of it can be erased."""

from api.models.accounts import Player, Token
from api.models.chat import Message
from api.models.details import MatchDetails

__all__ = ["MatchDetails", "Message", "Player", "Token"]
