"""Logs with a whole chain and a false takeback, which both verifiers must refuse.

Each function in FORGERIES returns a log and the version of its first false event.
"""

from itertools import pairwise

from msgspec.structs import replace

from tests.games.engine.forgery import edited, exported, first, rechained, without

RAINBOARD, LORDS = "rare/rainboard-2-takebacks", "rare/lords-of-color-1-takebacks"


def changed(type, **fields):
    log = exported(RAINBOARD)
    entry = first(log, type)
    return rechained(edited(log, entry, **fields)), entry.version


def another_position_restored():
    return changed("move_taken_back", data={"restored_version": 6})


def nobody_asked():
    return changed("takeback_requested", data={"waiting_for": []})


def agreed_by_someone_else():
    return changed("takeback_agreed", command={"player": "someone else"})


def agreement_dropped():
    """The first of two agreements is missing."""
    log = exported(RAINBOARD)
    version = first(log, "move_taken_back").version
    return rechained(log[: version - 3] + log[version - 2 :]), version - 1


def without_the_setting():
    log = exported(RAINBOARD)
    forged = without(log, log[0], "data.takebacks")
    forged = without(forged, forged[0], "command.args.takebacks")
    return rechained(forged), first(log, "takeback_requested").version


def asked_after(name, obstacle):
    """The last person to move asks, just after a command that has this obstacle."""
    log = exported(name)
    moves = [entry for entry in log if entry.command and entry.command["by"] == "player"]
    found = next(entry for entry in log if entry.type == obstacle and (name == LORDS or entry in moves))
    end = next(entry.version for entry in log[found.version :] if entry.command) - 1
    move, model = [entry for entry in moves if entry.version <= end][-1], first(log, "takeback_requested")
    people = [entry.seat for entry in log if entry.type == "seat_taken" and entry.data["player"]]
    request = replace(
        model,
        seat=move.seat,
        at=log[end - 1].at,
        command=model.command | {"player": move.command["player"]},
        data={"waiting_for": [seat for seat in people if seat != move.seat]},
    )
    return rechained([*log[:end], request]), end + 1


def across_a_persons_move():
    """The first to move asks after the second, who is not marked as a bot."""
    log = exported(RAINBOARD)
    model = first(log, "takeback_requested")
    commands = [entry for entry in log if entry.command]
    earlier, later = next(
        (one, other)
        for one, other in pairwise(commands)
        if one.type == other.type == "pawn_placed" and one.command["by"] == other.command["by"] == "player"
    )
    request = replace(
        model,
        seat=earlier.seat,
        at=later.at,
        command=model.command | {"player": earlier.command["player"]},
        data={"waiting_for": [seat for seat in range(3) if seat != earlier.seat]},
    )
    return rechained([*log[: later.version], request]), later.version + 1


def across_an_interference():
    return asked_after(RAINBOARD, "interference")


def across_revealed_bids():
    return asked_after(LORDS, "bids_revealed")


FORGERIES = {
    forge.__name__: forge
    for forge in (
        another_position_restored,
        nobody_asked,
        agreed_by_someone_else,
        agreement_dropped,
        without_the_setting,
        across_a_persons_move,
        across_an_interference,
        across_revealed_bids,
    )
}
