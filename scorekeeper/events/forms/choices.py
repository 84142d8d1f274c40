"""An event's formats and tie-breaks, in plain words."""

from itertools import permutations

from scorekeeper.draws import Format, TieBreak
from scorekeeper.formats.events.plans import POINTS, WINS

FORMATS = {
    Format.swiss: ("Swiss", "Everyone plays every round, against others who are doing as well."),
    Format.round_robin: ("Round robin", "Everyone meets everyone once."),
    Format.knockout: ("Knockout", "Lose and you are out."),
    Format.double_knockout: ("Double knockout", "Out after two losses."),
    Format.mixer: ("Mixer", "Lone players, with new company at every round."),
}
AFTER_A_LEAGUE = {
    Format.knockout: "A knockout",
    Format.double_knockout: "A double knockout",
    Format.round_robin: "A round robin",
}
AFTER_A_MIXER = {Format.mixer: "A final"}
RANKINGS = [(WINS, "Wins"), (POINTS, "Total points")]
_TIE_BREAKS = {TieBreak.between: "head to head", TieBreak.difference: "difference", TieBreak.scored: "points"}
USUAL_FINALISTS = 4


def tie_break_orders(in_use: tuple[TieBreak, ...]) -> list[tuple[str, str]]:
    orders = dict.fromkeys([*permutations(TieBreak), in_use])
    return [
        (" ".join(each), ", ".join(map(_TIE_BREAKS.__getitem__, each)).capitalize() or "None")
        for each in orders
    ]
