"""The ASGI application that `tabletop serve` runs."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

from api.gateway import Gateway  # noqa: E402  (it imports models, which need the set-up above)

application = Gateway()
