"""Hands a player's news to their channels, and to the operator's webhook."""

from collections.abc import Collection, Sequence

from django.utils import timezone

from api.notices import audience, preferences
from api.notices.mail import channel as mail
from api.notices.news import News
from api.notices.notice import EMAIL, MAX_AGE, PUSH, Notice
from api.notices.push import channel as push
from api.notices.situation import Situation
from games.engine.labels import Labels
from games.engine.text import isolated
from games.workers import webhooks

CHANNELS = {PUSH: push, EMAIL: mail}
HEADLINES = {
    "your_turn": "Your turn",
    "clock_low": "Time is running out",
    "invitation": "An invitation",
    "request": "Waiting for you",
    "activity": "Something new",
    "match_finished": "Match over",
}
MAX_NAMES = 3


def send(situation: Situation, player: str, blocked: Collection[str], news: Sequence[News]) -> set[str]:
    """Each channel gets one notice at most. Returns the topics that were sent on any of them."""
    sent, choices = _post_webhooks(situation, player, news), preferences.choices_of(player)
    for channel, since in audience.channels_of(player).items():
        if wanted := [each for each in news if choices[channel][each.kind] and each.at >= since]:
            CHANNELS[channel].send(_notice(situation, player, blocked, wanted))
            sent.update(each.topic for each in wanted)
    return sent


def _post_webhooks(situation: Situation, player: str, news: Sequence[News]) -> set[str]:
    wanted = [each for each in news if each.kind in webhooks.swept_kinds()]
    recipient = {"player": player, "seat": situation.table.seat_for(player)}
    for each in wanted:
        webhooks.enqueue(each.kind, situation.table, each.at, recipient | each.data)
    return {each.topic for each in wanted}


def _notice(situation: Situation, player: str, blocked: Collection[str], news: Sequence[News]) -> Notice:
    """The most urgent news gives the kind. After other news, the sentence about the turn is left out."""
    first, game, table = news[0], situation.game, situation.table
    sentences = [each.text for each in news if each is first or each.kind != "your_turn"]
    labels = Labels(table, situation.names)
    others = [labels.of(each) for each in table.people if each != player and each not in blocked]
    if others:
        sentences.append(f"{game.name}, with {_listed(others)}.")
    # A title is some player's words, and perhaps those of a blocked one.
    title = None if situation.names.keys() & blocked else situation.details.title
    return Notice(
        kind=first.kind,
        player=player,
        match=table.id,
        title=f"{HEADLINES[first.kind]}: {isolated(title or game.name)}",
        body=" ".join(sentences),
        expires_at=first.deadline or timezone.now() + MAX_AGE,
    )


def _listed(names: Sequence[str]) -> str:
    if len(names) > MAX_NAMES:
        names = [*names[: MAX_NAMES - 1], f"{len(names) - MAX_NAMES + 1} others"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
