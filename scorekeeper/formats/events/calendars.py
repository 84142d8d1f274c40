"""A league's matches as a feed that calendars can subscribe to."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from typing import NamedTuple

REFRESH = timedelta(hours=6)


class Appointment(NamedTuple):
    key: str  # Stays the same when it is moved, so that a calendar moves it too.
    day: date
    title: str
    details: str
    url: str


def calendar_bytes(name: str, appointments: Iterable[Appointment], now: datetime) -> bytes:
    import icalendar  # Here, since it takes a tenth of a second and most processes never need it.

    calendar = icalendar.Calendar.new(
        name=name, prodid="-//Scorekeeper//League//EN", refresh_interval=REFRESH
    )
    del calendar["UID"]  # The library's is random.
    for each in appointments:
        calendar.add_component(
            icalendar.Event.new(
                uid=f"{each.key}@scorekeeper",
                stamp=now,
                start=each.day,
                end=each.day + timedelta(days=1),
                summary=each.title,
                description=each.details,
                url=each.url,
                transparency=icalendar.TRANSP.TRANSPARENT,
            )
        )
    return bytes(calendar.to_ical())
