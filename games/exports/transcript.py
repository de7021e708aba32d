"""A match as plain text, one line for each event."""

from collections.abc import Collection, Mapping, Sequence

from events.chain import Entry
from games.engine.game import AnyGame
from games.engine.narration import Narrator
from games.engine.table import AnyTable
from games.exports.plain_text import printable


def transcript(
    game: AnyGame,
    now: AnyTable,
    seen: Sequence[Entry],
    players: Mapping[str, str],
    bots: Collection[str] = (),
) -> str:
    """`seen` is the whole log, with `as_seen` applied to each event. `bots` are players' ids."""
    narrator = Narrator(game, now, players)
    marks = [" (bot)" if seat.player in bots else "" for seat in now.seats]
    width = len(str(now.version))
    lines = [
        game.name,
        game.credit,
        "",
        f"Match   {now.id}",
        f"Status  {now.status}",
        *(f"Seat {seat:<2} {name}{marks[seat]}" for seat, name in enumerate(narrator.seat_names)),
        f"Head    {now.head}",
        "",
        *(f"{each.version:>{width}}  {each.at[:19]}Z  {narrator.tell(each)}" for each in seen),
    ]
    return "".join(f"{printable(line)}\n" for line in lines)
