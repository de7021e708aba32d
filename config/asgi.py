"""The ASGI application, for `tabletop serve` and for `uvicorn config.asgi:application`."""

import os

import django

from config.diagnostics.failures import one_line_failures

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
with one_line_failures():
    django.setup(set_prefix=False)

from config.runtime.application import Application

application = Application()
