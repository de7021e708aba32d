from django.apps import AppConfig


class TabletopConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        import config.celery  # noqa: F401  (the import makes it the app that sends tasks)
