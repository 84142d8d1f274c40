"""An event's formats and tie-breaks, in plain words."""

from itertools import permutations

from django.utils.translation import gettext_lazy, ngettext, pgettext, pgettext_lazy

from scorekeeper.draws import Format, TieBreak
from scorekeeper.formats.events.plans import POINTS, WINS

FORMATS = {
    Format.swiss: (
        gettext_lazy("Swiss"),
        gettext_lazy("Everyone plays every round, against others who are doing as well."),
    ),
    Format.round_robin: (gettext_lazy("Round robin"), gettext_lazy("Everyone meets everyone once.")),
    Format.open_play: (
        gettext_lazy("Open play"),
        gettext_lazy("No rounds. Whoever finishes joins the queue, and most wins in the time ranks first."),
    ),
    Format.knockout: (gettext_lazy("Knockout"), gettext_lazy("Lose and you are out.")),
    Format.double_knockout: (gettext_lazy("Double knockout"), gettext_lazy("Out after two losses.")),
    Format.mixer: (gettext_lazy("Mixer"), gettext_lazy("Lone players, with new company at every round.")),
}
AFTER_A_FIRST_STAGE = {
    Format.knockout: gettext_lazy("A knockout"),
    Format.double_knockout: gettext_lazy("A double knockout"),
    Format.round_robin: gettext_lazy("A round robin"),
}
AFTER_A_MIXER = {Format.mixer: gettext_lazy("A final")}
RANKINGS = [(WINS, pgettext_lazy("rank by", "Wins")), (POINTS, gettext_lazy("Total points"))]
_FIRST_TIE_BREAKS = {
    TieBreak.between: pgettext_lazy("first tie-break of a list", "Head to head"),
    TieBreak.difference: pgettext_lazy("first tie-break of a list", "Difference"),
    TieBreak.scored: pgettext_lazy("first tie-break of a list", "Points"),
}
_LATER_TIE_BREAKS = {
    TieBreak.between: pgettext_lazy("later tie-break of a list", "head to head"),
    TieBreak.difference: pgettext_lazy("later tie-break of a list", "difference"),
    TieBreak.scored: pgettext_lazy("later tie-break of a list", "points"),
}
USUAL_FINALISTS = 4
USUAL_MINUTES = 120
SITTING, SEASON = "sitting", "season"
SPANS = {SITTING: gettext_lazy("One sitting"), SEASON: pgettext_lazy("how long an event lasts", "A season")}
DAYS_BETWEEN = (7, 14, 21, 28, 1)
MEETINGS = [(1, pgettext_lazy("everyone meets", "Once")), (2, gettext_lazy("Twice, home and away"))]
SERIES = [(1, gettext_lazy("One match")), (3, gettext_lazy("Best of 3")), (5, gettext_lazy("Best of 5"))]


def tie_break_orders(in_use: tuple[TieBreak, ...]) -> list[tuple[str, str]]:
    orders = dict.fromkeys([*permutations(TieBreak), in_use])
    return [(" ".join(each), _order_in_words(each)) for each in orders]


def _order_in_words(order: tuple[TieBreak, ...]) -> str:
    if not order:
        return pgettext("tie-breaks", "None")
    return ", ".join(
        map(str, [_FIRST_TIE_BREAKS[order[0]], *(_LATER_TIE_BREAKS[each] for each in order[1:])])
    )


def interval(days: int) -> str:
    if days == 1:
        return pgettext("then every", "Day")
    if days == 7:
        return pgettext("then every", "Week")
    if days in DAYS_BETWEEN:
        return ngettext("%(count)s week", "%(count)s weeks", days // 7) % {"count": days // 7}
    return ngettext("%(count)s day", "%(count)s days", days) % {"count": days}
