from importlib import import_module

from django.apps import AppConfig


class EventsConfig(AppConfig):
    name = "scorekeeper.events"

    def ready(self) -> None:
        """These are all the places where a lower layer calls on events."""
        for module in ("referee", "writes.log_sentences", "writes.table_changes", "views.in_play"):
            import_module(f"{self.name}.{module}")
