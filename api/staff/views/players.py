"""The list of players, and a player's page."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse

from api.models import Player, Report, SignInMethod, Token
from api.ratings.profiles import profile_of
from api.staff import pages, search
from api.staff.views import acts, matches
from games.models import Member

NEWEST = 10
METHOD_NAMES = {"email": "Mail", "passkey": "Passkey", "oidc": "Account elsewhere (OpenID Connect)"}


def player_list(request: HttpRequest) -> HttpResponse:
    term = search.term_of(request)
    role = pages.filter_of(
        request, "role", {"": "Everyone", "staff": "Staff", "bot": "Bots", "banned": "Banned"}
    )
    players = search.players(term) if term else Player.objects.all()
    if role.value:
        players = players.filter(**{f"is_{role.value}": True})
    page = pages.page_of(request, players.order_by("-created_at", "id"))
    return pages.render(request, "players", "Players", term=term, filters=[role], page=page)


def player_page(request: HttpRequest, id: str) -> HttpResponse:
    if (player := Player.objects.filter(id=id).first()) is None:
        return pages.not_found(request, "There is no such player. They may have erased their account.")
    methods = (
        SignInMethod.objects.filter(player=id).order_by("created_at").values_list("method", "last_used_on")
    )
    played = matches.newest_first().filter(id__in=Member.objects.filter(player=id).values("match"))
    reports = Report.objects.filter(Q(author=id) | Q(reporter=id)).select_related("author", "reporter")
    record = acts.newest_first().filter(player=id)
    return pages.render(
        request,
        "player",
        "A player",
        player=player,
        ban=record.filter(act="ban").first() if player.is_banned else None,
        devices=Token.objects.filter(player=id).order_by("created_at").values("label", "last_used_on"),
        methods=[(METHOD_NAMES.get(method, method), used_on) for method, used_on in methods],
        profile=profile_of(player),
        matches=matches.rows_of(played[:NEWEST]),
        reports=reports.order_by("-created_at", "id")[:NEWEST],
        acts=record[:NEWEST],
    )
