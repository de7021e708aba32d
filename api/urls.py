"""Every route under /api/v1/."""

from django.urls import path

from api.accounts import me
from api.accounts import views as accounts
from api.catalog import views as catalog
from api.chat import views as chat
from api.dice import views as dice
from api.exports import search_views
from api.exports import views as exports
from api.guests import views as guests
from api.history import views as history
from api.keys import views as keys
from api.matches.views import lobby, matches, moves, takebacks
from api.moderation import views as moderation
from api.notices import views as notices
from api.notices.push import views as push
from api.personal_data import views as personal_data
from api.queue import views as queue
from api.ratings import views as ratings
from api.server import views as server
from api.shares import views as shares
from api.sign_in import views as sign_in
from api.sign_in.device_codes import views as device_codes
from api.sign_in.email import views as email
from api.sign_in.oidc import views as oidc
from api.sign_in.passkeys import views as passkeys
from api.streams import views as streams
from api.worlds import views as worlds

urlpatterns = [
    # Django tries the routes in order, so the most frequent come first.
    path("matches/<id:id>/moves", moves.Moves.as_view()),
    path("matches/<id:id>/legal-moves", moves.LegalMoveList.as_view()),
    path("matches/<id:id>", matches.MatchDetail.as_view()),
    path("matches/<id:id>/events", matches.EventList.as_view()),
    path("matches/<id:id>/stream", streams.MatchStreamView.as_view()),
    path("matches", matches.MatchList.as_view()),
    path("matches/<id:id>/takeback", takebacks.Takeback.as_view()),
    # The lobby
    path("invites/<str:code>", lobby.Invite.as_view()),
    path("matches/join", lobby.JoinWithCode.as_view()),
    path("matches/<id:id>/join", lobby.Join.as_view()),
    path("matches/<id:id>/bots", lobby.Bots.as_view()),
    path("matches/<id:id>/seats/<int:seat>", lobby.Seat.as_view()),
    path("matches/<id:id>/start", lobby.Start.as_view()),
    path("matches/<id:id>/resign", lobby.Resign.as_view()),
    path("matches/<id:id>/hand-over", lobby.HandOver.as_view()),
    path("matches/<id:id>/claim", lobby.Claim.as_view()),
    path("matches/<id:id>/invitations", guests.InvitationList.as_view()),
    path("matches/<id:id>/invitations/<id:player>", guests.InvitationDetail.as_view()),
    path("queue", queue.Queue.as_view()),
    # Chat
    path("matches/<id:id>/messages", chat.MessageList.as_view()),
    path("matches/<id:id>/messages/<id:message>", chat.MessageDetail.as_view()),
    # Shares
    path("matches/<id:id>/shares", shares.ShareList.as_view()),
    path("matches/<id:id>/shares/<id:share>", shares.ShareDetail.as_view()),
    # History
    path("matches/<id:id>/redactions", history.Redactions.as_view()),
    path("matches/<id:id>/rematch", history.Rematch.as_view()),
    path("matches/<id:id>/forks", history.Forks.as_view()),
    path("matches/<id:id>/export", exports.JsonExport.as_view()),
    path("matches/<id:id>/export.txt", exports.Transcript.as_view()),
    path("matches/<id:id>/export.csv", exports.EventTable.as_view()),
    path("matches/export.ndjson", search_views.NdjsonExport.as_view()),
    path("matches/export.csv", search_views.CsvExport.as_view()),
    path("matches/<id:id>/audit", exports.MatchAudit.as_view()),
    # Dice
    path("matches/<id:id>/dice", dice.MatchDiceView.as_view()),
    path("players/<id:id>/dice", dice.PlayerDiceView.as_view()),
    # Results and ratings
    path("matches/<id:id>/results", ratings.ResultList.as_view()),
    path("players/<id:id>", ratings.ProfileView.as_view()),
    path("players/<id:id>/rating-changes", ratings.RatingChangeList.as_view()),
    path("games/<str:game>/leaderboard", ratings.Leaderboard.as_view()),
    # Worlds
    path("matches/<id:id>/export.md", worlds.Book.as_view()),
    path("matches/<id:id>/export.html", worlds.HtmlBook.as_view()),
    path("matches/<id:id>/stacks", worlds.StackList.as_view()),
    path("matches/<id:id>/stacks/<int:number>", worlds.StackDetail.as_view()),
    # Players
    path("players", accounts.PlayerList.as_view()),
    path("players/me", me.Me.as_view()),
    path("players/me/data", personal_data.Download.as_view()),
    path("players/me/tokens", accounts.TokenList.as_view()),
    path("players/me/tokens/<id:token>", accounts.TokenDetail.as_view()),
    path("players/me/stream-tickets", accounts.StreamTickets.as_view()),
    path("players/me/stream", streams.PlayerStreamView.as_view()),
    # Signing in
    path("players/me/sign-in-methods", sign_in.MethodList.as_view()),
    path("players/me/sign-in-methods/<id:method>", sign_in.MethodDetail.as_view()),
    path("players/me/device-codes", device_codes.DeviceCodes.as_view()),
    path("sign-in/device-code", device_codes.SignIn.as_view()),
    path("players/me/sign-in-methods/passkey/options", passkeys.LinkOptions.as_view()),
    path("players/me/sign-in-methods/passkey", passkeys.Link.as_view()),
    path("sign-in/passkey/options", passkeys.SignInOptions.as_view()),
    path("sign-in/passkey", passkeys.SignIn.as_view()),
    path("players/me/sign-in-methods/email/code", email.LinkCode.as_view()),
    path("players/me/sign-in-methods/email", email.Link.as_view()),
    path("sign-in/email/code", email.SignInCode.as_view()),
    path("sign-in/email", email.SignIn.as_view()),
    path("players/me/sign-in-methods/oidc/nonce", oidc.LinkNonce.as_view()),
    path("players/me/sign-in-methods/oidc", oidc.Link.as_view()),
    path("sign-in/oidc/issuers", oidc.BrowserIssuers.as_view()),
    path("sign-in/oidc/nonce", oidc.Nonce.as_view()),
    path("sign-in/oidc", oidc.SignIn.as_view()),
    # Notices
    path("players/me/notices", notices.Preferences.as_view()),
    path("matches/<id:id>/mute", notices.Mute.as_view()),
    path("players/me/push-subscriptions", push.SubscriptionList.as_view()),
    path("players/me/push-subscriptions/<id:subscription>", push.SubscriptionDetail.as_view()),
    # Moderation
    path("reports", moderation.ReportList.as_view()),
    path("players/me/blocks", moderation.BlockList.as_view()),
    path("players/me/blocks/<id:player>", moderation.BlockDetail.as_view()),
    # The server
    path("server", server.ServerView.as_view()),
    path("keys", keys.KeyList.as_view()),
    # Games
    path("games", catalog.GameList.as_view()),
    path("games/<str:game>", catalog.GameDetailView.as_view()),
]
