"""Words as values: a sentence's code with what goes into it, worded only when somebody reads it."""

from scorekeeper.words.phrases import Phrase, Words, counted, joined, phrase, phrase_in, word_with
from scorekeeper.words.pieces import dated, either, figure, grouped, listed, ordinal, signed, some_of

__all__ = [
    "Phrase",
    "Words",
    "counted",
    "dated",
    "either",
    "figure",
    "grouped",
    "joined",
    "listed",
    "ordinal",
    "phrase",
    "phrase_in",
    "signed",
    "some_of",
    "word_with",
]
