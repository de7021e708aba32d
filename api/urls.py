"""Every route under /api/v1/."""

from django.urls import path

from api.accounts import views as accounts
from api.catalog import views as catalog
from api.chat import views as chat
from api.exports import views as exports
from api.history import views as history
from api.matches.views import lobby, matches, moves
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
    # Chat
    path("matches/<id:id>/messages", chat.MessageList.as_view()),
    path("matches/<id:id>/messages/<id:message>", chat.MessageDetail.as_view()),
    # History
    path("matches/<id:id>/redactions", history.Redactions.as_view()),
    path("matches/<id:id>/rematch", history.Rematch.as_view()),
    path("matches/<id:id>/forks", history.Forks.as_view()),
    path("matches/<id:id>/export", exports.JsonExport.as_view()),
    path("matches/<id:id>/export.txt", exports.Transcript.as_view()),
    path("matches/<id:id>/audit", exports.MatchAudit.as_view()),
    # Worlds
    path("matches/<id:id>/export.md", worlds.Book.as_view()),
    path("matches/<id:id>/export.html", worlds.HtmlBook.as_view()),
    path("matches/<id:id>/stacks", worlds.StackList.as_view()),
    path("matches/<id:id>/stacks/<int:number>", worlds.StackDetail.as_view()),
    # Players
    path("players", accounts.PlayerList.as_view()),
    path("players/me", accounts.Me.as_view()),
    path("players/me/tokens", accounts.TokenList.as_view()),
    path("players/me/tokens/<id:token>", accounts.TokenDetail.as_view()),
    path("players/me/stream-tickets", accounts.StreamTickets.as_view()),
    path("players/me/stream", streams.PlayerStreamView.as_view()),
    # Games
    path("games", catalog.GameList.as_view()),
    path("games/<str:game>", catalog.GameDetailView.as_view()),
]
