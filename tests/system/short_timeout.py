"""`tabletop` with the HTTP protocol's request timeout set by REQUEST_SECONDS. The gateway's is unchanged."""

import os

import django

from config.cli import main

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    from api.http.gateway import limits

    limits.REQUEST_SECONDS = float(os.environ["REQUEST_SECONDS"])
    main()
