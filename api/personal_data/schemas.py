from typing import Annotated, Any

from pydantic import Field
from typing_extensions import TypedDict

from api.http.schemas import Time

Records = list[dict[str, Any]]


class PersonalData(TypedDict):
    """Each list has one object for each stored record. Lists and their fields may be added."""

    made_at: Time
    player: dict[str, Any]
    tokens: Records
    sign_in_methods: Records
    device_codes: Records
    unconfirmed_addresses: Records
    push_subscriptions: Records
    notice_choices: Records
    mutes: Records
    bookmarks: Annotated[Records, Field(description="When I last watched each match, and was told of it.")]
    waiting_notices: Records
    matches: Annotated[Records, Field(description="My moves are in each match's `export`.")]
    results: Annotated[Records, Field(description="How I ended each match, and how it changed my rating.")]
    standings: Annotated[Records, Field(description="My totals and my rating in each game.")]
    texts: Annotated[Records, Field(description="The words of my cards, except those that were redacted.")]
    titles: Records
    messages: Records
    shares: Records
    queue_entries: Records
    invitations: Annotated[Records, Field(description="Invitations by id, to me and from me.")]
    blocks: Records
    reports: Annotated[Records, Field(description="Those that I filed.")]
    staff_acts: Annotated[Records, Field(description="Those that were done to me or to my words.")]
