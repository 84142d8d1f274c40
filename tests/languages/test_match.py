"""A match's forms, a group's pages, exports and errors, in Spanish."""

import pytest

from scorekeeper.rules.hand import JOINED_LATE
from scorekeeper.tables.models import Grant
from tests.play.fixtures import fresh_start  # noqa: F401
from tests.play.phones import Phone, Played, content_of, created

SPANISH = {"HTTP_ACCEPT_LANGUAGE": "es"}
HAND = "4 3 3 3 / 4 3 3 3"


@pytest.fixture
def match():
    return created()


@pytest.fixture
def scorer(match):
    return match.scorer(**SPANISH)


def test_an_error_follows_its_reader_but_not_for_a_program():
    phone = Phone(**SPANISH)
    assert "Aquí no hay nada No hay ninguna página en esta dirección." in phone.get("/nowhere").text
    assert phone.client.get("/api/nowhere").json()["error"].startswith("There is no page")


def test_a_device_is_stored_under_no_language(match):
    match.scorer(HTTP_USER_AGENT="Mozilla/5.0 (iPhone) Safari/604.1", **SPANISH)
    owner = Phone(**SPANISH).join(f"/own/{match.table.owner_token}")
    assert set(Grant.objects.values_list("label", flat=True)) == {"", "iPhone · Safari"}
    assert "Dispositivo desconocido, propietario" in owner.get(f"{match.table_path}links/").text


def test_two_viewers_of_one_match_each_get_their_own_language(match):
    pages = [Phone(**language).get(match.path).text for language in (SPANISH, {}, SPANISH)]
    assert ["Compartir" in page for page in pages] == [True, False, True]


def test_the_hand_form_says_books_in_english_alone():
    played = created(rules={"trick_word": "books"})
    assert "Books docked from" in played.scorer().get(f"{played.path}hands/1/").text
    assert "Bazas quitadas a" in played.scorer(**SPANISH).get(f"{played.path}hands/1/").text


def test_a_label_with_an_accent_survives_the_message_cookie(match, scorer):
    stale = scorer.get(f"{match.path}settings/")
    scorer.get(f"{match.path}settings/").press("Guardar nombres y fecha", title="Final")
    assert "«Título» cambió después de abrirse esa página." in stale.press("Guardar nombres y fecha").text


def test_a_typed_day_is_read_day_first(match, scorer):
    path = f"{match.table_path}result/?game=nines"
    _, typed = scorer.get(path).filled("Registrar", name_0_0="Ana", name_1_0="Luis", winner="0")
    assert "Indica una fecha entre 1902" in scorer.post(path, typed | {"day": "1800-01-01"}).text
    played = Played.on(scorer.post(path, typed | {"day": "06/03/2024"}))
    assert "miércoles 6 de marzo de 2024" in scorer.get(f"{played.path}print/").text.lower()


def test_only_the_text_export_follows_its_reader():
    played = created(HAND)

    def exported(suffix, **language):
        return content_of(Phone(**language).client.get(f"{played.path}export.{suffix}"))

    assert "Mano 1" in exported("txt", **SPANISH).decode()
    assert exported("csv", **SPANISH) == exported("csv")


def test_a_latecomers_note_is_shown_in_spanish_and_stored_as_it_was():
    played = created(game="nines")
    scorer = played.scorer(**SPANISH)
    scorer.get(f"{played.path}latecomer/").press("Añadir", name="Eva", points="12")
    page = scorer.get(f"{played.path}hands/1/")
    assert page.values["note_0"] not in ("", JOINED_LATE)
    page.press("Guardar la mano", points_0="15")
    assert [(each.points, each.note) for each in played.match.hands[0].adjustments] == [(15, JOINED_LATE)]
