"""The set-up screen of a new event, which also takes its entrants."""

from collections.abc import Mapping

from django import forms

from scorekeeper.draws import MAX_ENTRANTS
from scorekeeper.formats.events.files import EventFile
from scorekeeper.formats.events.pasted_lists.reading import PastedList
from scorekeeper.formats.reader import time_zones
from scorekeeper.web.forms.events.entrants import TakesAList
from scorekeeper.web.forms.events.plan import PlanForm, game_of
from scorekeeper.web.forms.events.typed_plan import TypedPlan


class NewEventForm(PlanForm, TakesAList):
    file: EventFile

    def __init__(self, posted: Mapping[str, str], *, is_final: bool) -> None:
        typed = TypedPlan(posted, game_of(posted), 0)
        pasted = PastedList(posted.get("entrants", ""), posted, in_pairs=typed.in_pairs(typed.kind))
        super().__init__(posted, min(pasted.size, MAX_ENTRANTS), is_final=is_final)
        self.are_pairs = pasted.names_pairs
        self.add_list("Entrants, one to a line", pasted)
        self.fields["sign_up"] = forms.BooleanField(label="Let people sign up by a QR code", required=False)
        self.time_zone = time_zones().get(posted.get("time_zone", "").lower(), "")

    def check(self) -> None:
        entrants = self.settled_list()
        is_signing_up = self.cleaned_data["sign_up"] or not entrants
        self.plan.check(len(entrants), expecting_more=is_signing_up)
        self.file = EventFile(self.plan, tuple(entrants), is_signing_up)
