"""What holds under any rules."""

import re
from dataclasses import replace

from hypothesis import assume, given
from hypothesis import strategies as st

from scorekeeper.rules.hand import BLIND_NIL, NIL, PARTNER, Hand, is_nil, total
from scorekeeper.rules.match import Match, Start
from scorekeeper.rules.replay import replay
from scorekeeper.rules.spades.game import Spades
from scorekeeper.rules.stakes import stakes
from tests.rules.sheets import NAMES, worded
from tests.strategies import hands, matches, rules, seeded, splits


def worth(words, rules):
    """What a line of a hand's arithmetic comes to, going by its words and the rules alone."""
    numbers = [int(each) for each in re.findall(r"\d+", words)]
    if isinstance(rules, Spades):
        return worth_in_spades(words, numbers, rules)
    if words.endswith("dealt"):
        return rules.nil_per_card * numbers[0]
    if not words.startswith("Bid"):
        fixed = {"Bonus for an exact bid": rules.made_bonus, "Penalty for a miss": -rules.miss_penalty}
        return {"Sat out": 0, **fixed}[words]
    if words.endswith(("over", "under")):
        took, off = numbers[-2:]
        power = {"minus_difference": 1, "minus_squared": 2}.get(rules.miss)
        return -rules.miss_each * off**power if power else took * (rules.miss == "tricks")
    bid = numbers[0]
    return rules.nil if "nil" in words else bid * (bid if rules.made_each == "squared" else rules.made_each)


def worth_in_spades(words, numbers, rules):
    said = {word: int(number) for word, number in re.findall(r"(took|docked|given) (\d+)", words)}
    counted = max(0, said.get("took", 0) - said.get("docked", 0)) + said.get("given", 0)
    if words.startswith("Bid"):
        bid, times = numbers[0], 2 if "blind" in words else 1
        value = 200 if rules.ten_for_200 and bid >= 10 else 10 * bid
        rows = (row for row in rules.written()["prices"] if row["from"] <= bid <= row["to"])
        price = next((row for row in rows if ("blind" in row) == ("blind" in words)), {})
        if ": set" not in words:
            return value * times if price.get("made", "wins") == "wins" else price["made"]
        lost = value * (times if rules.blind_loss == "double" else 1)
        short = bid if words.endswith("twice the bid") else bid - counted
        return price.get("set", -{"minus_bid": lost, "zero": 0, "minus_short": 10 * short}[rules.set])
    if words.endswith("from the nil"):
        return 0
    if "nil" in words:
        stake = rules.double_nil if "Double" in words else rules.blind_nil if "blind" in words else rules.nil
        return stake if words.endswith("made") else -stake
    if words.endswith("sandbag"):
        return -rules.bag_penalty
    if words.startswith("Boston"):
        return 0 if rules.boston == "wins" else rules.boston
    return (
        0
        if words == "Reneged"
        else 10 * counted
        if words.startswith("No bids")
        else numbers[0] * rules.overtrick
    )


@seeded(200)
@given(matches())
def test_a_hands_explained_parts_sum_to_the_change_in_total(match):
    sheet = replay(match)
    totals = list(match.start.totals or [0] * len(match.rules.sides))
    for row in sheet.shown_rows:
        for side, score in enumerate(row.scores):
            said = [part for part in score.parts if not str(part.words).startswith("Adjustment")]
            assert [part.points for part in said] == [worth(str(part.words), match.rules) for part in said]
            totals[side] += sum(part.points for part in said) + row.deal.hand.adjustment_for(side)
        assert list(row.after.totals) == totals
    assert list(sheet.standing.totals) == totals


@seeded()
@given(matches(rules([Spades], bag_limit=3, bag_carry=True)))
def test_every_overtrick_is_in_the_counter_or_in_a_sandbag(match):
    sheet = replay(match)
    for side, bags in enumerate(sheet.standing.bags):
        gathered = sheet.opening.bags[side] + sum(row.scores[side].overtricks for row in sheet.counted)
        assert (sheet.standing.sandbags[side], bags) == divmod(gathered, 3)


def turned(items):
    return (*items[-1:], *items[:-1])


def onward(place, places):
    return None if place is None else (place + 1) % places


def turned_table(match):
    """Everyone moves one seat clockwise."""
    seats, sides = match.rules.players, len(match.rules.sides)
    hands = [
        replace(
            hand,
            bids=turned(hand.bids),
            tricks=turned(hand.tricks),
            dealer=onward(hand.dealer, seats),
            renege=onward(hand.renege, sides),
            docked=turned(hand.docked),
            out=tuple(onward(seat, seats) for seat in hand.out),
            adjustments=tuple(replace(each, side=onward(each.side, sides)) for each in hand.adjustments),
        )
        for hand in match.hands
    ]
    start = match.start.with_sides(turned)
    match = replace(match, conceded_by=onward(match.conceded_by, sides))
    return replace(match, hands=tuple(hands), start=start, first_dealer=onward(match.first_dealer, seats))


@seeded()
@given(matches())
def test_turning_the_table_only_turns_the_result(match):
    before, after = replay(match), replay(turned_table(match))
    for old, new in zip(before.rows, after.rows, strict=True):
        assert new.after == tuple(map(turned, old.after))
        assert new.deal.dealer == onward(old.deal.dealer, match.rules.players)
        assert len(new.warnings) == len(old.warnings)
    assert after.outcome.status == before.outcome.status
    assert after.outcome.places == turned(before.outcome.places)
    assert after.outcome.winner == onward(before.outcome.winner, len(match.rules.sides))


@seeded()
@given(rules([Spades], (4, 6), partners=True), st.data())
def test_a_pairs_joint_count_scores_as_any_split_of_it(rules, data):
    hand = data.draw(hands(rules))
    pairs = [pair for pair in rules.sides if not any(is_nil(hand.bids[seat]) for seat in pair)]
    assume(pairs and None not in hand.tricks)
    first, second = data.draw(st.sampled_from(pairs))
    took = total([hand.tricks[first], hand.tricks[second]])

    def scores(*counts):
        tricks = list(hand.tricks)
        tricks[first], tricks[second] = counts
        return (
            replay(Match(rules, NAMES[: rules.players], (replace(hand, tricks=tuple(tricks)),)))
            .rows[0]
            .scores
        )

    assert scores(took, PARTNER) == scores(PARTNER, took) == scores(*data.draw(splits(took, 2)))


def made_exactly(match, side, words, cards):
    """The hand in which the side makes the bid that `words` name, and the next side takes the rest."""
    bids, tricks = [1] * match.rules.players, [0] * match.rules.players
    seats, said = match.rules.sides[side], re.split(", | and ", words)
    for seat, bid in zip(seats, [*said, PARTNER], strict=False):
        bids[seat] = int(bid) if bid.isdigit() else bid.replace(" ", "_")
        tricks[seat] = total([bids[seat]])
    tricks[(side + 1) % len(match.rules.sides)] = cards - sum(tricks)
    return replace(match.hands[0], bids=tuple(bids), tricks=tuple(tricks))


@seeded(200)
@given(rules(target=300), st.data())
def test_a_stake_comes_true_when_it_is_played_out(rules, data):
    side = data.draw(st.integers(0, len(rules.sides) - 1))
    short = data.draw(st.integers(1, 160 if isinstance(rules, Spades) else 18))
    totals = tuple(300 - short if each == side else 0 for each in range(len(rules.sides)))
    cards, openings = rules.cards_in(2), [None, 1, rules.plain_bid(0)]
    if isinstance(rules, Spades):
        openings += [BLIND_NIL] * rules.has_blind_nil + [f"blind_{cards}"] * bool(rules.blind_min)
    bids = list(Hand.blank(rules.players).bids)
    bids[side] = opening = data.draw(st.sampled_from(openings))
    hand = replace(Hand.blank(rules.players), bids=tuple(bids))
    match = Match(rules, NAMES[: rules.players], (hand,), start=Start(totals, hands=1))

    claim = re.compile(f"{match.names_of_sides[side]} reach(?:es)? 300 with a made (.+)")
    claims = [found[1] for line in worded(stakes(replay(match))) if (found := claim.fullmatch(line))]
    assume(claims)
    played = made_exactly(match, side, claims[0], cards)
    assert replay(match.spliced(0, 1, played)).standing.totals[side] >= 300
    if opening in (NIL, BLIND_NIL, f"blind_{cards}"):
        assert opening in played.bids
