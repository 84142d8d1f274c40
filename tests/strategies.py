"""Hypothesis strategies for any table's rules, and for hands and matches that those rules allow."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta, timezone

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from scorekeeper.formats.names import clean, folded
from scorekeeper.rules.checks import SET_LIMITS
from scorekeeper.rules.games import GAMES
from scorekeeper.rules.hand import BLIND_NIL, NIL, PARTNER, TRUMPS, Adjustment, Hand, is_nil
from scorekeeper.rules.match import ABANDONED, CALLED, CONCEDED, Match, Start
from scorekeeper.rules.options import ListOption, TextOption
from scorekeeper.rules.spades.game import Spades
from scorekeeper.rules.spades.prices import WINS, Price, PricesOption
from tests.rules.sheets import NAMES


def seeded(examples=100):
    """The same examples on every run and machine."""
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def rarely(strategy, otherwise=None):
    return st.integers(0, 4).flatmap(lambda roll: strategy if roll == 4 else st.just(otherwise))


prices = st.builds(
    lambda lowest, span, *rest: Price(lowest, lowest + span, *rest),
    st.integers(0, 10),
    st.integers(0, 8),
    st.booleans(),
    st.sampled_from([None, 150, 200, WINS]),
    st.sampled_from([None, -100, 0, 25]),
)


def option_values(option):
    if isinstance(option, TextOption):
        return st.sampled_from(["", "No talking, <b>please</b>; 50/50"])
    if isinstance(option, ListOption):
        return st.lists(
            prices if isinstance(option, PricesOption) else single_values(option), max_size=3
        ).map(tuple)
    return single_values(option)


def single_values(option):
    choices = [st.sampled_from(list(option.choices))] if option.choices else []
    if option.span:
        # Small numbers, so that short matches meet targets, floors and limits.
        low, high = option.span
        choices.append(st.integers(max(low, -200), min(high, 12 if low == 1 else 200)))
    return st.one_of(choices)


@st.composite
def rules(draw, games=None, players=None, **fixed):
    game = draw(st.sampled_from(games or list(GAMES.values())))
    players = draw(st.sampled_from(players or (4, *game.seats)))
    names = draw(st.lists(st.sampled_from(list(game.options())), unique=True))
    chosen = {name: draw(option_values(game.options()[name])) for name in names}
    if preset := draw(rarely(st.sampled_from([each for each in game.presets if players in each.seats]))):
        chosen = {**preset.rules(players), **chosen}
    if players not in (4, 6):
        chosen.pop("partners", None)
    return game.of(players, chosen | fixed)


@st.composite
def splits(draw, tricks, ways):
    cuts = sorted(draw(st.integers(0, tricks)) for _ in range(ways - 1))
    return [high - low for low, high in zip([0, *cuts], [*cuts, tricks], strict=True)]


@st.composite
def hands(draw, rules, number=1):
    """A complete hand, to be played as this number."""
    seats, sides = st.integers(0, rules.players - 1), st.integers(0, len(rules.sides) - 1)
    adjustment = st.builds(Adjustment, sides, st.integers(-50, 50), st.sampled_from(["", "misdeal"]))
    hand = replace(
        Hand.blank(rules.players),
        dealer=draw(rarely(seats)),
        cards=draw(rarely(st.integers(1, 17))),
        adjustments=draw(rarely(st.tuples(adjustment), ())),
        last=draw(rarely(rarely(st.just(True), False), False)),
    )
    if "out" in rules.hand_fields:
        out = draw(rarely(st.sets(seats, max_size=rules.players - 2), ()))
        hand = replace(hand, out=tuple(sorted(out)), trump=draw(rarely(st.sampled_from(list(TRUMPS)))))
    cards, bids, tricks = hand.cards or rules.cards_in(number), list(hand.bids), list(hand.tricks)
    for seat, took in zip(hand.seats_in, draw(splits(cards, len(hand.seats_in))), strict=True):
        # Near the tricks taken, as real bids are; otherwise nearly everyone would be set.
        bid = min(max(took + draw(st.integers(-3, 2)), 0), cards)
        bids[seat], tricks[seat] = rules.plain_bid(bid), took
    if isinstance(rules, Spades):
        for side in rules.sides:
            _vary_side(draw, rules, cards, side, bids, tricks)
        docked = draw(rarely(st.tuples(*[st.integers(0, 4)] * len(rules.sides)).filter(any), ()))
        hand = replace(hand, renege=draw(rarely(sides)), docked=docked)
        may_stop = rules.has_bidding(number) and rules.renege_tricks is None
        if hand.renege is not None and may_stop and draw(st.booleans()):
            tricks = hand.tricks
        elif hand.renege is not None:
            hand = replace(hand, plays_on=draw(st.booleans()))
    return replace(hand, bids=tuple(bids), tricks=tuple(tricks))


def _vary_side(draw, rules, cards, side, bids, tricks):
    """Blind bids, and numbers given for the pair."""
    first, last = side[0], side[-1]
    way = draw(st.sampled_from(["plain", "blind", "one bid", "one count"]))
    if way == "blind" and bids[first] == NIL and rules.has_blind_nil:
        bids[first] = BLIND_NIL
    elif way == "blind" and rules.blind_min:
        bids[last] = PARTNER
        bids[first] = f"blind_{draw(st.integers(1, cards))}"
    elif first != last and not (is_nil(bids[first]) or is_nil(bids[last])):
        if way == "one bid":
            bids[first], bids[last] = PARTNER, min(bids[first] + bids[last], cards)
        elif way == "one count":
            tricks[first], tricks[last] = tricks[first] + tricks[last], PARTNER


@st.composite
def starts(draw, rules):
    def by_side(low, high):
        return draw(st.tuples(*[st.integers(low, high)] * len(rules.sides)))

    bags = by_side(0, rules.bags_per_sandbag - 1) if rules.bags_per_sandbag else ()
    sets = {
        field: by_side(0, most - 1) for field, rule in SET_LIMITS.items() if (most := rules.values.get(rule))
    }
    return Start(by_side(-150, rules.target or 400), bags, draw(st.integers(0, 3)), **sets)


@st.composite
def matches(draw, rules=rules(), most_hands=4):  # noqa: B008
    """A valid match. It may have ended, have hands after its end, or have an open hand."""
    rules = draw(rules)
    start = draw(st.just(Start()) | starts(rules))
    played = [
        draw(hands(rules, start.hands + 1 + index)) for index in range(draw(st.integers(1, most_hands)))
    ]
    if draw(rarely(st.just(True))):
        played[-1] = replace(played[-1], tricks=(None,) * rules.players)
    ended = draw(rarely(st.sampled_from([CALLED, ABANDONED, CONCEDED])))
    return Match(
        rules,
        NAMES[: rules.players],
        tuple(played),
        first_dealer=draw(st.integers(0, rules.players - 1)),
        start=start,
        ended=ended,
        conceded_by=draw(st.integers(0, len(rules.sides) - 1)) if ended == CONCEDED else None,
    )


names = st.text(min_size=1, max_size=10).map(clean).filter(bool)
moments = st.datetimes(
    datetime(1990, 1, 1),  # noqa: DTZ001
    datetime(2090, 1, 1),  # noqa: DTZ001
    timezones=st.sampled_from([UTC, timezone(timedelta(hours=5, minutes=30)), timezone(timedelta(hours=-8))]),
)


@st.composite
def named_matches(draw):
    """With everything that does not touch the score: names in any script, a title, dates and keys."""
    match = draw(matches())
    players, sides = match.rules.players, len(match.rules.sides)
    return replace(
        match,
        players=tuple(draw(st.lists(names, min_size=players, max_size=players, unique_by=folded))),
        hands=tuple(replace(hand, key=f"hand-{index}") for index, hand in enumerate(match.hands)),
        side_names=draw(rarely(st.tuples(*[names | st.just("")] * sides), ())),
        title=draw(rarely(names, "")),
        key=draw(st.none() | names),
        started_at=draw(st.none() | moments),
        finished_at=draw(st.none() | moments),
    )
