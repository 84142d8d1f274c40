import pytest

from scorekeeper.rules.spades.game import Spades
from tests.play.phones import created

PREVIEW, APPLY = "Preview the new totals", "Apply to every hand"


@pytest.fixture
def match():
    return created("4 nil 3 5 / 4 0 4 5")


@pytest.fixture
def form(match, scorer):
    return scorer.get(f"{match.path}rules/").follow("Change the rules")


def test_a_change_is_previewed_then_applied_logged_and_shown_first(match, form, phone):
    preview = form.press(PREVIEW, rule_nil="50")
    assert "Ann & Cat stays 71 Bob & Dan 150 → 100" in preview.text
    assert match.row.version == 1
    preview.press(APPLY)
    assert match.row.summary["totals"] == [71, 100]
    assert "Nil is worth: 100 → 50" in phone.get(f"{match.path}changes/").text
    assert "Different from standard Spades Nil is worth" in phone.get(f"{match.path}rules/").text


def test_an_untouched_form_changes_nothing(form):
    assert "Nothing is different yet" in form.press(PREVIEW).text


def test_what_was_not_previewed_is_not_applied(match, form):
    page = form.press(PREVIEW, rule_nil="50").press(APPLY, rule_nil="60")
    assert (match.row.version, "150 → 110" in page.text) == (1, True)


def test_a_refusal_names_the_hand_or_sits_beside_the_rule(form):
    assert "Hand 1 could not have been played so. Bob cannot bid nil" in form.press(PREVIEW, rule_nil="").text
    assert "from 1 to 100000" in form.press(PREVIEW, rule_target="0").error_beside("rule_target")


def test_an_old_page_does_not_take_back_someone_elses_change(match, form):
    form.press(PREVIEW, rule_target="300").press(APPLY)
    form.press(PREVIEW, rule_nil="50").press(APPLY)
    assert (match.match.rules.target, match.match.rules.nil) == (300, 50)


def test_a_rule_that_an_old_page_lacked_stays_as_it_is():
    match = created(rules={"partners": False, "double_nil": 400})
    form = match.scorer().get(f"{match.path}rules/change/")
    form.press(PREVIEW, rule_partners="yes").press(APPLY)
    form.press(PREVIEW, rule_target="300").press(APPLY)
    assert [match.match.rules.values[name] for name in ("partners", "double_nil", "target")] == [
        True,
        400,
        300,
    ]


def test_a_reset_is_previewed_like_any_other_change():
    match = created("4 nil 3 5 / 4 0 4 5", rules={"nil": 50, "target": 300})
    form = match.scorer().get(f"{match.path}rules/change/")
    preview = form.press("Reset to the usual Spades rules", rule_floor="lots")
    assert ("Nil is worth: 50 → 100" in preview.text, match.match.rules.nil) == (True, 50)
    preview.press(APPLY)
    assert (match.match.rules, match.row.summary["totals"]) == (Spades.of(4), [71, 150])


def test_the_rules_page_offers_a_viewer_only_what_changes_nothing(match, scorer, phone):
    def offered(who):
        return [each.text for each in who.get(f"{match.path}rules/").root.all("ul")[0].all("b")]

    assert offered(scorer) == ["How to play", "Change the rules", "Print or send", "Save these rules"]
    assert offered(phone) == ["How to play", "Print or send"]
