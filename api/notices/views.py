from api.accounts.services import lock_player
from api.http.endpoint import Endpoint
from api.http.operation import Operation
from api.matches.endpoint import MatchEndpoint
from api.models import notices as models
from api.notices import preferences
from api.notices.notice import EMAIL, PUSH
from api.notices.schemas import MuteState, NoticeChanges, NoticeChoices
from games.engine.shapes import Refusal


class Preferences(Endpoint):
    tag = "notices"

    @Operation("get_notice_choices")
    def get(self) -> NoticeChoices:
        """Get the kinds of notice that I want on each channel. At first, all are on."""
        return self._choices()

    @Operation("choose_notices")
    def patch(self, body: NoticeChanges) -> NoticeChoices:
        """Turn kinds of notice on or off, for each channel."""
        with lock_player(self.me.player):
            preferences.choose(self.me.player, {PUSH: body.push, EMAIL: body.email})
        return self._choices()

    def _choices(self) -> NoticeChoices:
        choices = preferences.choices_of(self.me.player)
        return NoticeChoices(push=choices[PUSH], email=choices[EMAIL])


class Mute(MatchEndpoint):
    tag = "notices"

    @Operation("get_mute")
    def get(self, id: str) -> MuteState:
        """Get whether I have muted this match."""
        self.presenter()
        return MuteState(muted=models.Mute.objects.filter(player=self.me.player, match=id).exists())

    @Operation("mute_match", refusals=("not_seated",))
    def post(self, id: str) -> MuteState:
        """Get no more notices of this match. Doing it twice is harmless."""
        if not self.presenter().takes_part:
            raise Refusal("not_seated", "Only those who take part in a match get notices of it.")
        with lock_player(self.me.player):
            models.Mute.objects.get_or_create(player_id=self.me.player, match=id)
        return MuteState(muted=True)

    @Operation("unmute_match", status=204)
    def delete(self, id: str) -> None:
        """Get notices of this match again. Doing it twice is harmless."""
        self.presenter()
        models.Mute.objects.filter(player=self.me.player, match=id).delete()
