from importlib import import_module

from django.apps import AppConfig


class EventsConfig(AppConfig):
    name = "scorekeeper.events"

    def ready(self) -> None:
        for listener in ("respelling", "withdrawing"):
            import_module(f"scorekeeper.events.writes.{listener}")
