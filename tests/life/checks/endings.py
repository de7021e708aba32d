"""Those who stay can finish, and every ending says truly who won and why."""

from tests.life.model import RAINBOARD, WORLD, expect, is_playing, people

WITHOUT_WINNER = ("abandoned", "ended_by_host", "expired")


def check(run, match):
    now = match.now
    if match.status == "active":
        awaited = [now["seats"][number] for number in now["waiting_for"]]
        expect(awaited and all(map(is_playing, awaited)), "endings", f"The match is stuck at {awaited}.")
        if match.game == RAINBOARD:
            left = [now["state"]["pawns"][seat["seat"]] for seat in now["seats"] if seat["resigned"]]
            expect(not any(left), "endings", "A leaver's pawns are on the board.")
    if match.status == "finished":
        _check_reason(match, **now["outcome"])
        _check_text(match, **now["outcome"])
        told = {(str(view["outcome"]), view["outcome_text"]) for view in match.views.values() if view}
        expect(len(told) == 1, "endings", f"The players are told {told}.")


def _check_reason(match, winners, reason):
    staying = [seat["seat"] for seat in match.now["seats"] if not seat["resigned"]]
    expect((reason == "ended_by_host") == match.ended_by_host, "endings", f"It ended as {reason}.")
    if reason == "resignation":
        expect(winners == staying, "endings", f"{winners} won by resignation, and {staying} stayed.")
    if reason == "abandoned":
        expect(not people(match.now), "endings", "It was abandoned with people at the table.")
    if reason == "expired":
        expect(match.now["state"] is None, "endings", "A match expired during play.")
    if reason in WITHOUT_WINNER or match.game == WORLD:
        expect(not winners, "endings", f"{winners} won a match that ended as {reason}.")
    if match.game == RAINBOARD:
        expect(set(winners) <= set(staying), "endings", "A leaver won.")


def _check_text(match, winners, reason):
    text = match.now["outcome_text"]
    for seat in (match.now["seats"][number] for number in winners):
        expect(seat["label"] in text, "endings", f"{text!r} does not name {seat['label']}.")
        expect("bot" in text.lower() or not seat["resigned"], "endings", f"{text!r} hides that a bot won.")
    if not winners and reason not in WITHOUT_WINNER and match.game != WORLD:
        expect("draw" in text.lower(), "endings", f"{text!r} has no winner and is no draw.")
