from importlib import import_module

from django.apps import AppConfig


class EventsConfig(AppConfig):
    name = "scorekeeper.events"

    def ready(self) -> None:
        for listener in ("respelling", "withdrawing", "referee"):
            import_module(f"scorekeeper.events.writes.{listener}")
        import_module("scorekeeper.web.views.events.in_play")
