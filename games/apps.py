from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.selectors.matches import snapshot_outdated
        from games.workers.wakeups import request_rebuild

        snapshot_outdated.connect(request_rebuild)
