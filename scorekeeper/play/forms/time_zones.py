"""The time zones worth offering: tzdata's list of places, without its old and technical names."""

from collections import defaultdict
from functools import cache
from importlib.resources import files

from django import forms
from django.utils.translation import gettext

from scorekeeper.formats.names import alphabetical
from scorekeeper.play.forms.fields import PickField
from scorekeeper.server import languages
from scorekeeper.words import phrase_in

UTC = "UTC"
REGIONS = {
    "Africa": phrase_in("region of time zones", "Africa"),
    "America": phrase_in("region of time zones", "America"),
    "Antarctica": phrase_in("region of time zones", "Antarctica"),
    "Arctic": phrase_in("region of time zones", "Arctic"),
    "Asia": phrase_in("region of time zones", "Asia"),
    "Atlantic": phrase_in("region of time zones", "Atlantic"),
    "Australia": phrase_in("region of time zones", "Australia"),
    "Europe": phrase_in("region of time zones", "Europe"),
    "Indian": phrase_in("region of time zones", "Indian"),
    "Pacific": phrase_in("region of time zones", "Pacific"),
}


class GroupedSelect(forms.Select):
    template_name = "play/parts/grouped_select.html"


class TimeZoneField(forms.ChoiceField):
    """A zone in use under an old name is shown as its place, and keeps that name."""

    widget = GroupedSelect
    default_error_messages = PickField.default_error_messages

    def __init__(self, in_use: str) -> None:
        places = _places(names_countries=languages.current() == languages.ENGLISH)
        shown_as = in_use if in_use in places else _old_names().get(in_use)
        regions: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        for zone, place in places.items():
            regions[zone.partition("/")[0]].append((in_use if zone == shown_as else zone, place))
        named = {str(REGIONS.get(region, region)): zones for region, zones in regions.items()}
        others = dict.fromkeys([UTC] if shown_as in places else [UTC, in_use])
        super().__init__(
            label=gettext("Time zone"),
            help_text=gettext("For the dates in the history."),
            choices=[
                *((zone, zone) for zone in others),
                *((name, named[name]) for name in sorted(named, key=alphabetical)),
            ],
        )


@cache
def _places(*, names_countries: bool) -> dict[str, str]:
    """As in "Kolkata, India", by zone. tzdata names countries only in English, so others get "IN"."""
    countries = dict(_rows("iso3166.tab", "\t"))
    places = {}
    for code, _, zone, *_ in _rows("zone.tab", "\t"):
        city = zone.rpartition("/")[2].replace("_", " ")
        places[zone] = ", ".join(dict.fromkeys((city, countries[code] if names_countries else code)))
    return dict(sorted(places.items(), key=lambda each: alphabetical(each[1])))


@cache
def _old_names() -> dict[str, str]:
    return {row[2]: row[1] for row in _rows("tzdata.zi", " ") if row[0] == "L"}


def _rows(name: str, separator: str) -> list[list[str]]:
    lines = files("tzdata.zoneinfo").joinpath(name).read_text(encoding="utf-8").splitlines()
    return [line.split(separator) for line in lines if line and not line.startswith("#")]
