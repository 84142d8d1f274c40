"""Moving everything from one phone to another."""

from datetime import timedelta

import pytest
from django.utils import timezone

from scorekeeper.tables.models import Grant, PhoneMove
from tests.events.halls import Hall
from tests.play.phones import Phone, created


def offered(old):
    return old.get("/move/").press("Show a code").path


def asked(old, new):
    path = offered(old)
    new.get(path).press("Move everything here")
    return path


def move(old, new):
    old.get(asked(old, new)).press("Approve")


def can_score(phone, match):
    return phone.get(f"{match.path}seats/").status == 200


def is_owner(phone, match):
    return phone.get(f"{match.table_path}delete/").status == 200


def test_rights_names_and_what_was_watched_all_move(match, phone):
    old, scored, watched = match.owner(), created(), created()
    old.join(f"/join/{scored.table.scorer_token}")
    old.get(f"{watched.path}me/").press("Cat")
    move(old, phone)
    assert watched.path in phone.get("/").response.text
    assert phone.get(watched.path).root.all(id="own-line")[0].attrs["data-name"] == "Cat"
    assert [is_owner(phone, match), can_score(phone, scored), is_owner(phone, scored)] == [True, True, False]
    assert [can_score(old, match), can_score(old, scored), can_score(phone, watched)] == [False] * 3


def test_a_phone_that_remembers_nothing_still_moves_its_rights(match, phone):
    old = Phone()
    old.join(f"/join/{match.table.scorer_token}")
    move(old, phone)
    assert can_score(phone, match)


def test_the_new_phone_can_undo_what_the_old_one_entered(match, scorer, phone):
    scorer.get(match.path).press("Save the hand", bids_1=3)
    move(scorer, phone)
    phone.get(match.path).press("Undo Bob's 3")
    assert match.read()["hands"] == []


def test_the_code_gives_nothing_until_the_old_phone_approves(match, scorer, phone):
    path = asked(scorer, phone)
    phone.send(path, {"approve": ""})
    assert (can_score(phone, match), can_score(scorer, match)) == (False, True)


def test_both_phones_show_one_number_and_an_onlooker_is_told_that_the_code_is_taken(scorer, phone):
    path = asked(scorer, phone)
    numbers = {each.get(path).root.all(**{"class": "short-code"})[0].text for each in (scorer, phone)}
    assert len(numbers) == 1
    assert "Another phone has already used that code" in Phone().get(path).text


def test_an_onlooker_who_asked_first_can_be_turned_down(match, scorer, phone):
    path = asked(scorer, phone)
    scorer.get(path).press("No, that is not mine")
    assert (phone.get(path).status, can_score(phone, match), can_score(scorer, match)) == (404, False, True)


def test_opening_the_code_asks_for_nothing(scorer, phone):
    path = offered(scorer)
    phone.get(path)
    assert "Scan this" in scorer.get(path).text


def test_the_code_can_be_typed_as_it_is_shown_or_in_lower_case(scorer, phone):
    shown = scorer.get(offered(scorer)).root.all(**{"class": "short-code"})[0].text
    assert "Now approve it" in phone.get("/move/").press("Move here", code=shown.lower()).text


def test_a_code_runs_out(match, scorer, phone):
    approval = scorer.get(asked(scorer, phone))
    PhoneMove.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert "run out" in approval.press("Approve").text
    assert (can_score(phone, match), can_score(scorer, match)) == (False, True)


def test_a_double_tap_moves_once(match, scorer, phone):
    assert offered(scorer) == offered(scorer)
    approval = scorer.get(asked(scorer, phone))
    assert [approval.press("Approve").path for _ in range(2)] == ["/", "/"]
    assert (can_score(phone, match), Grant.objects.count()) == (True, 1)


@pytest.mark.parametrize("owner_moves", [True, False])
def test_a_phone_that_had_a_right_keeps_the_greater(match, owner_moves):
    owner, scorer = match.owner(), match.scorer()
    old, new = (owner, scorer) if owner_moves else (scorer, owner)
    move(old, new)
    assert (is_owner(new, match), Grant.objects.count()) == (True, 1)


def test_moving_does_not_undo_a_withdrawal(match, scorer, phone):
    Grant.objects.update(is_withdrawn=True)
    move(scorer, phone)
    assert not can_score(phone, match)


def test_an_organiser_and_a_card_move_too():
    hall = Hall().draw()
    organiser, card, new_organiser, new_card = hall.organiser(), hall.scan(), Phone(), Phone()
    move(organiser, new_organiser)
    move(card, new_card)
    assert [each.get(hall.desk).status for each in (organiser, new_organiser)] == [403, 200]
    assert [can_score(each, hall.match()) for each in (card, new_card)] == [False, True]
