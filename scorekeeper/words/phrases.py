"""A phrase is in no language, so one replay or draw serves every reader. `str` words it for the present one.

As gettext has it, a sentence's code is its English.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from gettext import NullTranslations
from typing import Protocol


class Translator(Protocol):
    def gettext(self, message: str, /) -> str: ...
    def pgettext(self, context: str, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...


_translator: Translator = NullTranslations()


def word_with(translator: Translator) -> None:
    global _translator
    _translator = translator


@dataclass(frozen=True, slots=True)
class Phrase:
    code: str
    values: tuple[tuple[str, object], ...] = ()

    def __str__(self) -> str:
        return _translator.gettext(self.code) % dict(self.values)


@dataclass(frozen=True, slots=True)
class _InContext(Phrase):
    context: str = ""

    def __str__(self) -> str:
        return _translator.pgettext(self.context, self.code) % dict(self.values)


@dataclass(frozen=True, slots=True)
class _Counted(Phrase):
    plural: str = ""
    count: int = 0

    def __str__(self) -> str:
        sentence = _translator.ngettext(self.code, self.plural, abs(self.count))
        return sentence % {"count": self.count, **dict(self.values)}


@dataclass(frozen=True, slots=True)
class _Joined(Phrase):
    items: tuple["Words", ...] = ()

    def __str__(self) -> str:
        return self.code.join(map(str, self.items))


Words = Phrase | str  # A `str` is a user's own text, or has been worded already.


def phrase(code: str, /, **values: object) -> Phrase:
    return Phrase(code, tuple(values.items()))


def phrase_in(context: str, code: str, /, **values: object) -> Phrase:
    """For English that has two meanings."""
    return _InContext(code, tuple(values.items()), context)


def counted(one: str, many: str, count: int, /, **values: object) -> Phrase:
    """The number is `%(count)s`."""
    return _Counted(one, tuple(values.items()), many, count)


def joined(items: Iterable[Words], between: str = ", ") -> Phrase:
    """Names or whole sentences, with only punctuation between them."""
    return _Joined(between, items=tuple(items))
