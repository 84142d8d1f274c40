"""A spreadsheet's names in its preview: who is new, and which of them are one person."""

from collections.abc import Iterable, Mapping, Sequence

from django.forms.boundfield import BoundField
from django.utils.translation import gettext as _

from scorekeeper.formats.names import alphabetical, folded, isolated
from scorekeeper.formats.result_sheets import spellings
from scorekeeper.play.forms.fields import Form, PickField
from scorekeeper.rules.match import Match
from scorekeeper.tables import tokens
from scorekeeper.words import Phrase, Words, counted, joined, phrase, some_of

MOST_NAMED = 60
MOST_LISTED = 500


class SheetNames(Form):
    """It is never bound: each list is drawn with what was in force."""

    def __init__(
        self,
        posted: Mapping[str, str],
        matches: Sequence[Match],
        at_table: Sequence[str],
        earlier: Mapping[str, str],
    ) -> None:
        """`earlier` has the folded name that each of some folded names was last taken for."""
        super().__init__()
        self._posted = posted
        self._people = spellings.people_in(matches, at_table)
        self._everyone = {folded(name): name for name in at_table} | {
            key: person.name for key, person in self._people.items()
        }
        self.joined = self._offer_joins(earlier, self._offer_any_two())
        self.final = spellings.names_after(self._people, self.joined)

    def _offer_any_two(self) -> dict[str, str]:
        """Once both are chosen, they get a list of their own and these two are free again."""
        one, other = (folded(self._posted.get(name, "")) for name in ("one_name", "other_name"))
        is_joined = one in self._people and other in self._everyone and one != other
        in_sheet = (person.name for person in self._people.values())
        for name, label, names in (
            ("one_name", _("This name"), in_sheet),
            ("other_name", _("Is the same as"), self._everyone.values()),
        ):
            listed_names = sorted(list(names)[:MOST_LISTED], key=alphabetical)
            self.fields[name] = PickField(
                label, [("", _("Choose…")), *((each, each) for each in listed_names)]
            )
            self.initial[name] = "" if is_joined else self._posted.get(name, "")
        if (
            is_joined
            and not self._people[one].is_new
            and other in self._people
            and self._people[other].is_new
        ):
            one, other = other, one  # The table's matches would keep the other name.
        return {one: other} if is_joined else {}

    def _offer_joins(self, earlier: Mapping[str, str], just_joined: Mapping[str, str]) -> dict[str, str]:
        joins = {}
        for key, person in self._people.items():
            name = f"join_{tokens.digest(key)[:12]}"
            former = self._everyone.get(earlier.get(key, ""), "")
            chosen = self._everyone.get(just_joined.get(key) or folded(self._posted.get(name, former)), "")
            if others := dict.fromkeys(
                each for each in (chosen, former, *person.near) if each and each != person.name
            ):
                apart = _("A new player") if person.is_new else _("Someone else")
                options = [
                    ("", apart),
                    *((each, _("The same as %(name)s") % {"name": isolated(each)}) for each in others),
                ]
                self.fields[name] = PickField(
                    isolated(person.name),
                    options,
                    counted("In %(count)s row", "In %(count)s rows", person.rows),
                )
                self.initial[name] = joins[key] = chosen
        return joins

    @property
    def joins(self) -> list[BoundField]:
        return self.numbered("join")

    @property
    def any_two(self) -> list[BoundField]:
        return [self["one_name"], self["other_name"]]

    @property
    def people(self) -> dict[str, object]:
        names = set(self.final.values())
        kept = [each for each in self._people.values() if each.name in names]
        respelled = [each for each in kept if each.spellings != (each.name,)]
        return {
            "new": _named(each.name for each in kept if each.is_new),
            "known": _named(each.name for each in kept if not each.is_new),
            "respelled": list(map(_read_as, respelled[:MOST_NAMED])),
        }


def _read_as(person: spellings.Person) -> Phrase:
    others = [phrase("“%(name)s”", name=isolated(name)) for name in person.spellings if name != person.name]
    return counted(
        "%(spellings)s is read as %(name)s.",
        "%(spellings)s are read as %(name)s.",
        len(others),
        spellings=joined(others),
        name=isolated(person.name),
    )


def _named(names: Iterable[str]) -> Words:
    return some_of(list(map(isolated, names)), MOST_NAMED)
