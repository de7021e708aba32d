from functools import partial

from tests.life.model import LORDS, WORLD, Match, attempt, expect, owner, people
from tests.life.steps.joining import joined


def rematch(run, match):
    for player in run.players:
        yield attempt(
            "rematch", match, player, "rematch", "rematch", partial(_rematched, run, match, player.id)
        )


def _rematched(run, source, player, answer):
    expect(player not in source.removed, "removal", "A removed player had a rematch.")
    if known := next((match for match in run.story if match.id == answer["id"]), None):
        if player in known.watchers or (player == known.host and player not in people(known.now)):
            expect(player not in people(answer), "invitations", "A watcher was given a seat.")
        else:
            joined(known, player, answer)
        return
    match = _opened(run, source, player, answer)
    played = {owner(seat) for seat in source.now["seats"] if not seat["held"]} & _eligible(run, source)
    expect((player in people(answer)) == (player in played), "invitations", "The opener's role has changed.")
    match.held = played - {player}
    if len(played) > answer["max_seats"]:
        # More people have come and gone than there are seats. Those who stayed come first.
        match.held &= {owner(seat) for seat in answer["seats"]}
        expect(len(answer["seats"]) == answer["max_seats"], "invitations", "A seat is held for nobody.")


def fork(run, match):
    """From a position that the players have seen. One from the final position may be refused as over."""
    position = run.random.choice(list(match.history.values())) if match.history else None
    for player in run.players:
        if position:
            accepted = partial(_forked, run, match, position, player.id)
            yield attempt("fork", match, player, "fork", "forks", accepted, {"version": position["version"]})
        if match.status == "finished":
            final = attempt(
                "fork", match, player, "fork", "forks", partial(_forked, run, match, match.now, player.id)
            )
            final.is_offered &= match.now["outcome"]["reason"] == "ended_by_host"
            yield final


def _forked(run, source, position, player, answer):
    expect(player not in source.removed, "removal", "A removed player forked the match.")
    match, eligible = _opened(run, source, player, answer), _eligible(run, source)
    match.position = position
    for seat in position["seats"]:
        if seat["kind"] == "bot":
            match.sides[seat["seat"]] = seat["level"]
        elif owner(seat) in eligible or source.game == WORLD:
            match.sides[seat["seat"]] = owner(seat)
        # In Lords of Color a bot has kept a leaver's side in play, so the leaver can have it back.
        if owner(seat) in eligible - {player} and (not seat["resigned"] or source.game == LORDS):
            match.held.add(owner(seat))


def _eligible(run, source):
    return {player.id for player in run.players} - set(source.removed)


def _opened(run, source, player, answer):
    match = Match(answer, player, source, removed=dict.fromkeys(source.removed))
    seated = {owner(seat) for seat in source.now["seats"]}
    match.watchers = ({source.host, *source.watchers} - seated - {player}) & _eligible(run, source)
    run.add(match)
    return match
