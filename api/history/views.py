"""What can be done with a match's past: withhold a text, or play it again."""

from django.http import HttpResponse

from api.accounts import services as accounts
from api.http import throttling
from api.http.endpoint import Endpoint, route
from api.matches.views.lobby import JOIN_REFUSALS, Step, join_within_rates
from api.matches.writes import answer_with_match
from api.shapes.bodies import AtVersion
from api.shapes.queries import Expecting
from games.services import rematches
from games.services.redactions import redact
from games.services.writing import WriteOptions, WriteResult


class Redactions(Endpoint):
    @Step("redact", body=AtVersion, refusals=("not_host",))
    def post(self, id: str, body: AtVersion, query: Expecting) -> HttpResponse:
        """As its author, the host or staff, withhold an event's free text from every read, forks included."""

        def attempt(terms: WriteOptions) -> WriteResult:
            return redact(self.scene(id).table.id, body.version, self.me.player, self.me.is_staff, terms)

        return answer_with_match(self, query, attempt)


class Rematch(Endpoint):
    @Step("rematch", status=201, refusals=("not_seated", "not_finished", *JOIN_REFUSALS))
    def post(self, id: str, query: Expecting) -> HttpResponse:
        """Open a lobby like this finished match's, or join the one that another player has opened."""

        def attempt(terms: WriteOptions) -> WriteResult:
            match = self.scene(id).table.id
            return join_within_rates(self, lambda: rematches.rematch(match, self.me.player, terms))

        return answer_with_match(self, query, attempt)


class Forks(Endpoint):
    @Step("fork", body=AtVersion, status=201, refusals=("not_seated", "not_finished", "too_many_matches"))
    def post(self, id: str, body: AtVersion, query: Expecting) -> HttpResponse:
        """Open a lobby that starts from a position of this finished match, with fresh dice."""

        def attempt(terms: WriteOptions) -> WriteResult:
            player = self.me.player
            throttling.FORKS.check(player)
            throttling.FORKS_BY_ADDRESS.check(self.address)
            branch = rematches.branch(self.scene(id).loaded, body.version, player, terms)
            with accounts.lock_player(player):
                written = rematches.fork(branch, player, terms)
                throttling.spend_all((throttling.FORKS, player), (throttling.FORKS_BY_ADDRESS, self.address))
                return written

        return answer_with_match(self, query, attempt)


routes = [
    route("matches/<id:id>/redactions", Redactions),
    route("matches/<id:id>/rematch", Rematch),
    route("matches/<id:id>/forks", Forks),
]
