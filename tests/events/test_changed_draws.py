"""What follows a correction, a swap or a round taken back, and the phones that had not heard."""

import pytest

from tests.events.halls import KNOCKOUT, SWISS, Hall
from tests.play.phones import Phone, call

BIDS = {"bids": [3, 3, 3, 3]}
HAND = {"bids": [5, 1, 4, 2], "tricks": [5, 1, 4, 3]}


class Offline:
    """A phone that scanned table 1's card, and then lost the signal."""

    def __init__(self, hall, phone=None):
        self.phone, self.match = phone or hall.scan(), hall.match()
        self.players, self.handle = self.match.read()["players"], self.match.stored.handle

    def send(self, write_id="one", key="h1"):
        entry = {"was": {"key": key}, "hand": {"key": key, **HAND}, "players": self.players}
        return self.phone.tap(self.match, id=write_id, **entry)

    def scorer_details(self):
        return self.phone.client.get(f"/scoring/{self.handle}", HTTP_ACCEPT="application/json")


def desk(hall):
    return hall.organiser().get(hall.desk)


def hands_at(hall, table=1):
    return [hand["bids"] for hand in hall.match(table).read()["hands"]]


@pytest.fixture
def semi_finals():
    hall = Hall(SWISS | {"rounds": 1}, KNOCKOUT | {"entrants": 4}, entrants=8).draw().finish_round().draw()
    assert hall.sides() == ["Sharks v Bears", "Jets v Owls"]
    return hall


def test_a_second_stage_with_no_entry_is_seeded_again(semi_finals):
    semi_finals.settle(2, 0, 500, number=1)
    assert (semi_finals.sides(), "no longer match" in desk(semi_finals).text) == (
        ["Deer v Bears", "Sharks v Owls"],
        False,
    )


def test_a_qualifier_who_has_gone_home_gives_way_when_it_is(semi_finals):
    semi_finals.withdraw("Bears")
    semi_finals.settle(2, 0, 500, number=1)
    assert semi_finals.sides() == ["Deer v Foxes", "Sharks v Owls"]


def test_a_correction_that_moves_no_seed_leaves_the_organisers_swap(semi_finals):
    semi_finals.swap("Bears", "Owls")
    semi_finals.settle(1, 510, 100, number=1)
    assert (semi_finals.sides(), "no longer match" in desk(semi_finals).text) == (
        ["Sharks v Owls", "Jets v Bears"],
        False,
    )


def test_once_it_has_begun_the_desk_says_that_its_seeds_no_longer_match(semi_finals):
    semi_finals.match().put(1, BIDS, token=semi_finals.token)
    assert semi_finals.settle(2, 0, 500, number=1).status_code == 200
    assert semi_finals.sides() == ["Sharks v Bears", "Jets v Owls"]
    assert "no longer match the first stage’s standings. Deer would now go through" in desk(semi_finals).text
    semi_finals.rule("clear")
    assert semi_finals.sides() == ["Deer v Bears", "Sharks v Owls"]


@pytest.mark.parametrize("way", ["the API", "Undo"])
def test_it_is_seeded_again_when_its_last_entry_goes(semi_finals, way):
    phone = Offline(semi_finals)
    entered = phone.send() if way == "Undo" else semi_finals.settle(1, 500, 0)
    assert entered.status_code == 200
    semi_finals.settle(2, 0, 500, number=1)
    assert semi_finals.sides() == ["Sharks v Bears", "Jets v Owls"]
    if way == "Undo":
        answer = phone.phone.tap(phone.match, id="two", undo="one")
    else:
        answer = call("DELETE", f"/api/matches/{phone.match.id}/result", token=semi_finals.token)
    assert (answer.status_code, semi_finals.sides()) == (200, ["Deer v Bears", "Sharks v Owls"])


def test_a_league_is_published_again_when_its_last_entry_goes():
    hall = Hall(SWISS | {"rounds": 1}, {"format": "league", "entrants": 2}).draw().finish_round().draw()
    match = hall.beats("Sharks>Jets").between("Sharks", "Jets")
    hall.settle(2, 0, 500, number=1)
    answer = call("DELETE", f"/api/matches/{match.id}/result", token=hall.token)
    assert (answer.status_code, set(hall.sides()[0].split(" v "))) == (200, {"Sharks", "Bears"})


def test_correcting_a_double_knockouts_final_leaves_no_empty_round():
    hall = Hall({"format": "double_knockout"}, entrants=2).draw().finish_round().draw()
    hall.settle(1, 100, 500)
    hall.draw().settle(1, 500, 100, number=2)
    assert (len(hall.read()["rounds"]), hall.read()["winner"]) == (2, "Sharks")


def test_a_stale_take_back_leaves_the_new_draw():
    hall = Hall().draw()
    stale = desk(hall)
    drawn = hall.take_back().draw().drawn()
    assert ("was not taken back" in stale.press("Take this round back").text, hall.drawn()) == (True, drawn)


def test_a_stale_result_form_does_not_settle_other_peoples_match():
    hall = Hall().draw()
    stale = desk(hall).follow("Sharks")
    hall.swap("Sharks", "Bears")
    assert "no longer in the draw" in stale.press("Save the result", total_0=500, total_1=10).text
    assert hall.drawn()[0]["status"] == "playing"


@pytest.mark.parametrize("is_sent_before_the_draw", [True, False])
@pytest.mark.parametrize("device", [Hall.scan, Hall.organiser])
def test_a_waiting_entry_goes_to_the_same_match_when_it_is_drawn_again(device, is_sent_before_the_draw):
    phone = Offline(hall := Hall().draw(), device(hall))
    hall.take_back()
    if is_sent_before_the_draw:
        assert phone.send().json()["held"]
    hall.draw()
    assert [phone.send().status_code, phone.send().status_code, phone.send("two", "h2").status_code] == [
        200
    ] * 3
    assert (hands_at(hall), "tap" in desk(hall).root.all("main")[0].text.split("Round 1 of")[0]) == (
        [HAND["bids"]] * 2,
        False,
    )
    assert (
        "2 taps from this phone went into the same match"
        in phone.scorer_details().json()["redrawn"]["entries"]
    )


def test_each_number_stays_with_its_player_if_they_are_drawn_in_other_seats():
    phone = Offline(hall := Hall().draw())
    hall.swap("Sharks", "Bears")
    hall.swap("Sharks", "Owls")
    hall.swap("Owls", "Bears")
    phone.send()
    assert (hall.sides()[0], hands_at(hall)) == ("Owls v Sharks", [[1, 5, 2, 4]])


@pytest.mark.parametrize("device", [Hall.scan, Hall.organiser])
def test_otherwise_it_goes_to_the_organiser_and_never_to_whoever_has_the_table_now(device):
    phone = Offline(hall := Hall().draw(), device(hall))
    hall.swap("Sharks", "Bears")
    assert (phone.send().json()["held"], hands_at(hall, 1), hands_at(hall, 2)) == (True, [], [])
    page = desk(hall).follow("Round 1, table 1")
    assert ("Sharks v Owls is no longer in the draw" in page.text, "Sharks 90, Owls 31" in page.text) == (
        True,
        True,
    )
    assert "no longer in the draw" not in page.press("Decline").text
    hall.swap("Sharks", "Bears")
    assert hands_at(hall) == []


@pytest.mark.parametrize("device", [Hall.scan, Hall.organiser])
def test_a_name_that_was_corrected_meanwhile_does_not_strand_it(device):
    phone = Offline(hall := Hall().draw(), device(hall))
    hall.entrant_page("Sharks").press("Save the names", player_0="Ann")
    hall.swap("Sharks", "Bears")
    assert phone.send().json()["held"]
    assert "Sharks 90, Owls 31" in desk(hall).follow("Round 1, table 1").text
    hall.entrant_page("Owls").press("Save the names", player_0="Eve", player_1="Fay")
    hall.swap("Owls", "Jets")
    assert (hall.sides()[1], hands_at(hall, 2)) == ("Owls v Sharks", [[1, 5, 2, 4]])


def test_one_that_cannot_be_read_holds_up_no_draw():
    phone = Offline(hall := Hall().draw())
    hall.take_back()
    phone.phone.tap(phone.match, id="junk", was={}, hand={"bids": "zz"}, players=phone.players[::-1])
    assert "must be a list" in desk(hall.draw()).follow("Round 1, table 1").text


def test_one_that_clashes_with_the_match_drawn_again_waits_there():
    phone = Offline(hall := Hall().draw())
    hall.take_back().draw().match().put(1, BIDS, token=hall.token)
    assert (phone.send().status_code, hands_at(hall)) == (200, [BIDS["bids"]])
    assert "entered this differently" in desk(hall).follow("Round 1, table 1").text


def test_the_old_page_says_to_scan_again_and_only_its_own_phones_can_hand_anything_in():
    hall = Hall().draw()
    stranger, replaced = Offline(hall, Phone()), Offline(hall)
    hall.take_back()
    hall.organiser().send(f"{hall.desk}links/replace/", {"card": 1})
    assert [each.send().status_code for each in (stranger, replaced)] == [404, 404]
    assert [each.scorer_details().status_code for each in (stranger, replaced)] == [403, 403]
    assert "scan the card again" in stranger.phone.get(stranger.match.path).text


def test_a_phone_that_has_not_scanned_again_cannot_score_for_the_new_entrants():
    phone = Offline(hall := Hall().draw())
    hall.swap("Sharks", "Bears")
    phone.players = hall.match().read()["players"]
    assert (phone.send().status_code, "redrawn" in phone.scorer_details().json()) == (403, True)
    phone.phone.join(hall.card().get_absolute_url())
    assert (phone.send().status_code, "redrawn" in phone.scorer_details().json()) == (200, False)
