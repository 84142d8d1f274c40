from django.apps import AppConfig
from django.utils import translation

from scorekeeper import words
from scorekeeper.server import catalogues


class ScorekeeperConfig(AppConfig):
    name = "scorekeeper"

    def ready(self) -> None:
        catalogues.compile_if_changed()
        words.word_with(translation)
