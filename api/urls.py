from api.accounts import views as a
from api.catalog import views as b
from api.chat import views as c
from api.exports import views as d
from api.history import views as e
from api.matches.views import lobby, matches, moves
from api.streams import views as f
from api.worlds import views as g

urlpatterns = [route for module in (moves, d, b, e, lobby, matches, a, g, f, c) for route in module.routes]
