"""A form for each act: what it asks for, how it is explained, and what it calls."""

from typing import Any, ClassVar

from django import forms
from pydantic import ValidationError

from api.accounts import invitations as club
from api.accounts.schemas import PlayerName
from api.http.schemas import MAX_VERSION
from api.staff.acts import bans, invitations, reports, seats, words
from api.staff.acts.record import Actor
from games.engine.faults import faults_in

MAX_REASON_LENGTH = 500


class HiddenId(forms.UUIDField):
    widget = forms.HiddenInput

    def clean(self, value: Any) -> str | None:
        found = super().clean(value)
        return str(found) if found else None


class Act(forms.Form):
    button: ClassVar[str]
    explanation: ClassVar[str]

    reason = forms.CharField(
        max_length=MAX_REASON_LENGTH,
        help_text="The player can download it. Don't quote their words, or say who reported them.",
    )

    def __init__(self, data: Any = None, initial: Any = None) -> None:
        # A page holds many forms, so their fields can't have ids.
        super().__init__(data, auto_id=False, initial=initial)
        self.fields["reason"] = self.fields.pop("reason")


class Change(Act):
    """An act that ends in a message on the page that it was sent from."""

    close_report = HiddenId(required=False)

    def perform(self, actor: Actor, fields: dict[str, Any]) -> str:
        """Returns the message. It holds no player's text, since a cookie carries it."""
        raise NotImplementedError


class DeleteMessage(Change):
    button = "Delete the message"
    explanation = "It disappears from the table's talk. This can't be undone."

    message = HiddenId()

    def perform(self, actor: Actor, fields: dict[str, Any]) -> str:
        words.delete_message(actor, fields["message"])
        return "The message has been deleted."


class Redact(Change):
    button = "Redact the text"
    explanation = (
        "Its words are erased, in the original and in all forks. The card stays. This can't be undone."
    )

    match = HiddenId()
    version = forms.IntegerField(min_value=1, max_value=MAX_VERSION, widget=forms.HiddenInput)

    def perform(self, actor: Actor, fields: dict[str, Any]) -> str:
        words.redact(actor, fields["match"], fields["version"])
        return "The text has been redacted."


class Rename(Change):
    button = "Rename the player"
    explanation = "The new name replaces the old one in every match. The player can change it again."

    player = HiddenId()
    name = forms.CharField(label="New name")

    def clean_name(self) -> str | None:
        try:
            return PlayerName(name=self.cleaned_data["name"]).name
        except ValidationError as error:
            raise forms.ValidationError(faults_in(error)[0].message) from None

    def perform(self, actor: Actor, fields: dict[str, Any]) -> str:
        words.rename(actor, fields["player"], fields["name"])
        return "The player has been renamed."


class MarkBot(Change):
    button = "Mark as a bot"
    explanation = "Everyone sees that a program plays for this account. This can't be undone."

    player = HiddenId()

    def perform(self, actor: Actor, fields: dict[str, Any]) -> str:
        words.mark_as_bot(actor, fields["player"])
        return "The player has been marked as a bot."


class ClearTitle(Change):
    button = "Clear the title and description"
    explanation = "Their copies in forks, and in the match that was forked, go too. This can't be undone."

    match = HiddenId()

    def perform(self, actor: Actor, fields: dict[str, Any]) -> str:
        words.clear_title(actor, fields["match"])
        return "The title and description have been cleared."


class Unpublish(Change):
    button = "Unpublish the match"
    explanation = "It becomes private again. Its players can publish it anew if they all agree."

    match = HiddenId()

    def perform(self, actor: Actor, fields: dict[str, Any]) -> str:
        words.unpublish(actor, fields["match"])
        return "The match is private again."


class RemoveSeat(Change):
    button = "Remove from the match"
    explanation = (
        "The player is out, and the invite code changes. The log says that staff did it. If they are the "
        "host, someone else takes over. A match with too few players left ends."
    )

    match = HiddenId()
    player = HiddenId()

    def perform(self, actor: Actor, fields: dict[str, Any]) -> str:
        seats.remove(actor, fields["match"], fields["player"])
        return "The player has been removed, and the match has a new invite code."


class Ban(Change):
    button = "Ban the player"
    explanation = (
        "All their devices and ways of signing in stop working, and the invite codes that they knew change. "
        "An invitation that they used or issued is revoked. What they wrote stays. "
        "You can lift the ban, but that gives no seat back."
    )

    player = HiddenId()
    remove_seats = forms.BooleanField(
        label="Remove them from their unfinished matches, so that nobody waits for them",
        required=False,
        initial=True,
    )

    def perform(self, actor: Actor, fields: dict[str, Any]) -> str:
        left = bans.ban(actor, fields["player"], fields["remove_seats"])
        if not left:
            return "The player has been banned."
        why = " You can't remove your own rival, or a seat in a game that is not installed."
        still = f"The player has been banned. Unfinished matches that they are still in: {left}."
        return still + why if fields["remove_seats"] else still


class Unban(Change):
    button = "Lift the ban"
    explanation = "Their devices and ways of signing in work again."

    player = HiddenId()

    def perform(self, actor: Actor, fields: dict[str, Any]) -> str:
        bans.unban(actor, fields["player"])
        return "The ban has been lifted."


class CloseReport(Change):
    button = "Close the report"
    explanation = "Nothing else changes. The kept copy and the reporter's comment are deleted."

    report = HiddenId()
    reason = forms.CharField(
        max_length=MAX_REASON_LENGTH, help_text="Only staff see it. Don't quote the copy."
    )

    def perform(self, actor: Actor, fields: dict[str, Any]) -> str:
        reports.close(actor, fields["report"])
        return "The report has been closed."


class RevokeInvitation(Change):
    button = "Revoke the invitation"
    explanation = "Its code stops working. Those who have signed up with it stay."

    invitation = HiddenId()

    def perform(self, actor: Actor, fields: dict[str, Any]) -> str:
        invitations.revoke(actor, fields["invitation"])
        return "The invitation has been revoked."


class IssueInvitation(Act):
    button = "Issue an invitation"
    explanation = "You get a link to pass on. It is shown only once."

    act = HiddenId()
    uses = forms.IntegerField(label="People who can use it", min_value=1, max_value=club.MAX_USES, initial=1)
    days = forms.IntegerField(label="Days that it lasts", min_value=1, max_value=club.MAX_DAYS, initial=7)
    reason = forms.CharField(max_length=club.MAX_NOTE_LENGTH, help_text="Say whom it is for.")


CHANGES: dict[str, type[Change]] = {
    "delete-message": DeleteMessage,
    "redact": Redact,
    "rename": Rename,
    "mark-bot": MarkBot,
    "clear-title": ClearTitle,
    "unpublish": Unpublish,
    "remove-seat": RemoveSeat,
    "ban": Ban,
    "unban": Unban,
    "close-report": CloseReport,
    "revoke-invitation": RevokeInvitation,
}
