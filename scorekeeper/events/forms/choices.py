"""An event's formats and tie-breaks, in plain words."""

from itertools import permutations

from scorekeeper.draws import Format, TieBreak
from scorekeeper.formats.events.plans import POINTS, WINS

FORMATS = {
    Format.swiss: ("Swiss", "Everyone plays every round, against others who are doing as well."),
    Format.round_robin: ("Round robin", "Everyone meets everyone once."),
    Format.open_play: (
        "Open play",
        "No rounds. Whoever finishes joins the queue, and most wins in the time ranks first.",
    ),
    Format.knockout: ("Knockout", "Lose and you are out."),
    Format.double_knockout: ("Double knockout", "Out after two losses."),
    Format.mixer: ("Mixer", "Lone players, with new company at every round."),
}
AFTER_A_FIRST_STAGE = {
    Format.knockout: "A knockout",
    Format.double_knockout: "A double knockout",
    Format.round_robin: "A round robin",
}
AFTER_A_MIXER = {Format.mixer: "A final"}
RANKINGS = [(WINS, "Wins"), (POINTS, "Total points")]
_TIE_BREAKS = {TieBreak.between: "head to head", TieBreak.difference: "difference", TieBreak.scored: "points"}
USUAL_FINALISTS = 4
USUAL_MINUTES = 120
SITTING, SEASON = "sitting", "season"
SPANS = {SITTING: "One sitting", SEASON: "A season"}
DAYS_BETWEEN = {7: "Week", 14: "2 weeks", 21: "3 weeks", 28: "4 weeks", 1: "Day"}
MEETINGS = [(1, "Once"), (2, "Twice, home and away")]
SERIES = [(1, "One match"), (3, "Best of 3"), (5, "Best of 5")]


def tie_break_orders(in_use: tuple[TieBreak, ...]) -> list[tuple[str, str]]:
    orders = dict.fromkeys([*permutations(TieBreak), in_use])
    return [
        (" ".join(each), ", ".join(map(_TIE_BREAKS.__getitem__, each)).capitalize() or "None")
        for each in orders
    ]
