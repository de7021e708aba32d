"""`tabletop` with the pace of its streams set by PING_SECONDS and CENSUS_SECONDS."""

import os

import django

from config.cli import main

# With no census, a stream can only have been woken by a notice.
NEVER = "100000"

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    from api.streams import hub, outlet

    outlet.PING_SECONDS = float(os.environ.get("PING_SECONDS", outlet.PING_SECONDS))
    hub.CENSUS_SECONDS = float(os.environ.get("CENSUS_SECONDS", hub.CENSUS_SECONDS))
    main()
