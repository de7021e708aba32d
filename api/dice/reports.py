"""The dice of one match by seat, and of one player across matches."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from api.dice import verdicts
from api.dice.schemas import DiceLeftOut, MatchDice, PlayerDice, SeatDice
from api.matches.presenter import MatchPresenter
from games.selectors.matches import LoadedMatch
from games.selectors.rolls import rolls_of_match, rolls_of_player
from games.selectors.search import Page

MAX_MATCHES = 1000
# The total length of the logs that are searched for one player.
MAX_EVENTS = 100_000

NO_PROOF = (
    "Counting can't prove that dice are fair or rigged. Once a match has ended, its audit and "
    "`tabletop verify` check every roll and draw against the seed that was sealed before play."
)


def of_match(presenter: MatchPresenter) -> MatchDice:
    game, table = presenter.loaded
    report = MatchDice(
        match=table.id,
        version=table.version,
        counted=game.dice_events is not None,
        text=f"{game.name} does not report its dice, so they can't be counted.",
        seats=[],
        notes=[NO_PROOF],
    )
    if game.dice_events:
        report["seats"] = seats = _seats(presenter)
        report["text"] = verdicts.overall([tally for seat in seats for tally in seat["dice"]])
        report["notes"] = [*_match_notes(presenter.loaded, seats), NO_PROOF]
    elif report["counted"]:
        report["text"] = f"{game.name} rolls no dice. Shuffles and other random draws are not counted."
    return report


def _seats(presenter: MatchPresenter) -> list[SeatDice]:
    rolls, seats = list(rolls_of_match(presenter.loaded, presenter.player)), presenter.summary()["seats"]
    counts = [verdicts.counts_of(roll for roll in rolls if roll.seat == seat["seat"]) for seat in seats]
    return [
        SeatDice(seat=seat["seat"], label=seat["label"], player=seated.player, dice=dice)
        for seat, seated, dice in zip(seats, presenter.table.seats, verdicts.judge(counts), strict=True)
    ]


def _match_notes(match: LoadedMatch, seats: Sequence[SeatDice]) -> Iterator[str]:
    game, table = match
    if table.seeded:
        yield "The host chose the seed of this match, and so could have known or chosen its dice."
    if table.forked_from:
        yield "This is a fork. The rolls before it branched belong to the earlier match."
    if any(seat.takebacks_asked for seat in table.seats):
        yield "Rolls that a takeback undid are counted too, because they were rolled."
    if table.status == "active":
        yield "The match is not over. Only the rolls that you may see so far are counted."
    if game.bot_replaces_leaver and not game.cooperative and any(seat.resigned for seat in table.seats):
        yield "The rolls of a seat include those of a bot that took it over."
    if any(die["verdict"] == "too_few" for seat in seats if seat["player"] for die in seat["dice"]):
        yield "One match often has too few rolls. A player's rolls across matches give a larger sample."
    if (judged := sum(any(die["p_value"] is not None for die in seat["dice"]) for seat in seats)) > 1:
        yield f"With {judged} seats, one often looks lucky or unlucky. The verdicts allow for that."


def of_player(player: str, name: str, found: Page, reader: str | None) -> PlayerDice:
    """`found` has the newest of the player's matches that the reader may read."""
    played = [match for match in found.matches if _has_played(match, player)]
    with_dice = [match for match in played if match.game.dice_events]
    unseeded = [match for match in with_dice if not match.table.seeded]
    read = _within_limit(unseeded)
    rolls = list(rolls_of_player(read, player, reader))
    [dice] = verdicts.judge([verdicts.counts_of(roll for roll, is_theirs in rolls if is_theirs)])
    report = PlayerDice(
        player=player,
        name=name if found.matches or player == reader else None,
        matches=len(read),
        limit_reached=found.next is not None or len(read) < len(unseeded),
        left_out=DiceLeftOut(
            seeded_matches=len(with_dice) - len(unseeded),
            unreported_matches=sum(match.game.dice_events is None for match in played),
            diceless_matches=sum(game.dice_events is not None and not game.dice_events for game, _ in played),
            rolls_after_leaving=sum(not is_theirs for _, is_theirs in rolls),
        ),
        dice=dice,
        text=verdicts.overall(dice),
        notes=[],
    )
    report["notes"] = [*_player_notes(report), NO_PROOF]
    return report


def _has_played(match: LoadedMatch, player: str) -> bool:
    """A match that ended in its lobby has no state."""
    return match.table.state is not None and match.table.seat_of(player) is not None


def _within_limit(matches: Sequence[LoadedMatch]) -> list[LoadedMatch]:
    """Whole matches, and at least one."""
    totals = accumulate(table.version for _, table in matches)
    return list(matches[: max(1, sum(total <= MAX_EVENTS for total in totals))])


def _player_notes(report: PlayerDice) -> Iterator[str]:
    left_out = report["left_out"]
    if report["limit_reached"]:
        yield (
            f"Older matches were not read, because the limit is {MAX_MATCHES:,} matches or "
            f"{MAX_EVENTS:,} events. Choose a game or an earlier end date to reach them."
        )
    for count, one, many, reason in (
        (left_out["seeded_matches"], "match", "matches", "with a seed that the host chose"),
        (left_out["unreported_matches"], "match", "matches", "whose game does not report its dice"),
        (left_out["diceless_matches"], "match", "matches", "whose game rolls no dice"),
        (left_out["rolls_after_leaving"], "roll", "rolls", "made after the player had left the seat"),
    ):
        if count:
            yield f"Left out: {count:,} {one if count == 1 else many} {reason}."
    yield (
        "Only matches that you may read are counted. If they, or the dates, were picked for their luck, "
        "fair dice will look unusual more often."
    )
