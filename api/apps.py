from importlib import import_module

from django.apps import AppConfig

from api.http import converters


class ApiConfig(AppConfig):
    name = "api"

    def ready(self) -> None:
        converters.register()
        # Each registers its channel with the outbox.
        for module in ("api.sign_in.email.channel", "api.notices.mail.channel", "api.notices.push.channel"):
            import_module(module)
        # Each connects a receiver, which workers and commands need too.
        for module in ("api.details.services", "api.guests.ending", "api.shares.services"):
            import_module(module)
