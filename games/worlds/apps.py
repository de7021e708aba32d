from django.apps import AppConfig


class WorldsConfig(AppConfig):
    name = "games.worlds"

    def ready(self) -> None:
        from games.catalog.rainbow_world.game import RainbowWorld
        from games.projections import registry
        from games.worlds.stacks import StacksReadModel

        registry.register(RainbowWorld, StacksReadModel())
