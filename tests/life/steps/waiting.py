from functools import partial

from tests.life.model import Happening, attempt, expect, people
from tests.life.steps.hosting import host_changed

DAY = 24 * 3600


def claim(run, match):
    for player in run.players:
        yield attempt("claim", match, player, "claim", "claim", partial(_claimed, match, player.id))


def _claimed(match, player, answer):
    if match.status == "lobby":
        host_changed(match, player, answer)
        return
    absent = answer["seats"][match.now["waiting_for"][0]]
    expect(absent["resigned"] and player in people(answer), "offers", "The claim did not resign the absent.")
    _follow_host(match, answer)


def wait(run, match):
    if match.now["deadline"]:
        yield Happening("time out", partial(_time_out, run, match))
    if match.now["claimable_at"] and not any(match.offers(player, "claim") for player in run.players):
        yield Happening("wait", partial(pass_time, run, 3 * DAY))
    if match.status == "lobby" and match.source:
        yield Happening("expire", partial(_expire, run, match))


def pass_time(run, seconds):
    run.site.wait(seconds)
    for match in run.story:
        run.site.work(match.path)
        run.read(match)
        _follow_host(match, match.now)


def _time_out(run, match):
    """Up to seven clocks run out in a row, which is enough for a seat to be resigned."""
    before = match.now["version"]
    for _ in range(run.random.choice([1, 7])):
        pass_time(run, match.now["turn_seconds"])
    expect(match.now["version"] > before, "endings", "The clock ran out, and nothing happened.")


def _expire(run, match):
    pass_time(run, 30 * DAY)
    expect(match.status == "finished", "endings", "A lobby is open after 30 idle days.")


def _follow_host(match, answer):
    """A host whose seat was resigned for them is replaced by a player."""
    if answer["host"] != match.host and match.host not in people(answer):
        match.host = answer["host"]
