"""Personal data. None of it is in the log, so all of it can be erased."""

from api.models import challenges, devices, keys, mail, notices, push, queue  # noqa: F401
from api.models.accounts import Player, Token
from api.models.chat import Message
from api.models.details import MatchDetails
from api.models.guests import Guest
from api.models.moderation import Block, Report
from api.models.shares import Share
from api.models.sign_in_methods import SignInMethod
from api.models.staff import StaffAct

__all__ = [
    "Block",
    "Guest",
    "MatchDetails",
    "Message",
    "Player",
    "Report",
    "Share",
    "SignInMethod",
    "StaffAct",
    "Token",
]
