"""Everything under /api/v1: the `routes` of every module of views."""

from importlib import import_module
from pkgutil import iter_modules

from api import views

# Routes are tried in order, and most requests are moves.
names = sorted((module.name for module in iter_modules(views.__path__)), key=lambda name: name != "moves")

urlpatterns = [route for name in names for route in import_module(f"api.views.{name}").routes]
