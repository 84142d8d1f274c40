"""A Spanish phone at the keypad, with a server and without."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.phones import A_HAND, HOST
from tests.browser.test_fit import OVERFLOW
from tests.browser.test_no_signal import ANN_FIRST, history_of
from tests.servers import eventually

NARROWEST = {"width": 320, "height": 568}
SPILLS = """() => [...document.querySelectorAll("#pad button, #pad button *, #ending *, .menu nav *")]
  .filter((each) => each.checkVisibility() && each.clientWidth && each.scrollWidth > each.clientWidth + 1)
  .map((each) => each.textContent)"""


@pytest.fixture
def spanish(new_phone):
    def make(match=None, size=NARROWEST, **options):
        phone = new_phone(size, locale="es-ES", **options)
        phone.keypad = phone.page.locator(".keys")
        if match:
            phone.open(match.scorer_path).page.get_by_role("button").click()
            expect(phone.status).to_have_text("Guardado")
        return phone

    return make


def switch(phone, language):
    phone.menu("Voice and language")
    phone.page.locator(".menu a[href^='/language/']").click()
    phone.page.locator(f"button[value={language}]").click()
    expect(phone.page.locator("html")).to_have_attribute("lang", language)
    phone.keypad = phone.page.locator(".keys")


def test_a_hand_is_asked_for_and_announced(server, spanish):
    phone = spanish(server.new_match(first_dealer=3, rules={"trick_word": "books"}))
    page = phone.ready().page
    expect(phone.question).to_have_text("Ann pide")
    page.keyboard.type("n332")
    expect(page.locator("#announcer")).to_have_text("Apuestas: Ann nil, Bob 3, Cat 3, Dan 2.")
    expect(phone.hint).to_have_text("Mano 1 · quedan 13 bazas")
    phone.keys(0)
    expect(phone.question).to_have_text("Bob & Dan hicieron")
    phone.keys(4, 8)
    expect(phone.question).to_have_text("Falta una: ¿de quién?")
    phone.keys(9)
    expect(page.locator("#announcer")).to_contain_text("nil cumplido, 136 puntos, total 136.")
    expect(page.locator("#announcer")).to_contain_text("menos 50 puntos")
    page.keyboard.press("Backspace")
    expect(phone.hint).to_contain_text("Deshiciste")


def test_an_evening_with_no_server(own_server, spanish):
    match = own_server.new_match(first_dealer=3, rules={"target": 70})
    phone = spanish(match, at=own_server, host="127.0.0.1").with_prices().with_offline_copy()
    page = phone.page
    own_server.kill()
    phone.keys(*ANN_FIRST)
    page.reload()
    expect(page.locator(".result h2")).to_have_text("Ann & Cat ganan por 21")
    expect(page.locator(".sheet")).to_contain_text("pidió 7, hizo 8")
    phone.press("Revancha")
    expect(page.locator("#title")).to_have_text("Picas a 70")
    phone.keys(*ANN_FIRST)
    phone.reckons(50, 71)

    phone.open("/").page.get_by_label("Juego").select_option("Picas a 500")
    phone.press("Empezar la partida")
    expect(phone.question).to_have_text("Bob pide")
    phone.keys(*ANN_FIRST)
    own_server.start()
    expect(phone.status).to_have_text("Guardado")
    eventually(lambda: len(history_of(own_server, match.table_path)) == 3)


@pytest.mark.parametrize("host", [HOST, "127.0.0.1"], ids=["plain http", "as on https"])
def test_a_switch_loses_no_entry_and_another_tab_follows_once(own_server, new_phone, host):
    match = own_server.new_match(first_dealer=3)
    phone = new_phone(at=own_server, host=host).join(match.scorer_path).with_prices()
    other = new_phone(at=own_server, host=host, beside=phone).open(match.path).saved()
    phone.page.context.route("**/entries", lambda route: route.abort())
    phone.keys(*ANN_FIRST[:5])
    switch(phone, "es")
    expect(phone.status).to_have_text("5 en espera")
    loads = []
    for tab in (phone, other):
        tab.page.on("load", lambda page: loads.append(page))
    phone.keys(5)
    phone.page.context.unroute("**/entries")
    expect(phone.status).to_have_text("Guardado")
    expect(other.status).to_have_text("Guardado")
    other.reckons(71, 50)
    phone.keys(4)
    for tab in (other, phone):
        expect(tab.question).to_have_text("Cat pide")
        expect(tab.status).to_have_text("Guardado")
    assert loads == [other.page]
    if host != HOST:
        only_spanish = "caches.keys().then((names) => names.length === 1 && /\\.es\\./.test(names[0]))"
        eventually(lambda: phone.page.evaluate(only_spanish))
        phone.with_offline_copy()
        own_server.kill()
        phone.page.reload()
        expect(phone.question).to_have_text("Cat pide")


@pytest.mark.parametrize(
    "match",
    [{"hands": [A_HAND], "start": {"totals": [0, 200]}}, {"game": "nines"}, {"rules": {"target": 70}}],
    ids=["spades", "nines", "finished"],
)
def test_it_fits_the_narrowest_phone(server, spanish, audit, match):
    phone = spanish(server.new_match(first_dealer=3, **match))
    for key in (3, 3, 2, 2, 5, 4 if "game" in match else 8):
        phone.keys(key)
        assert (phone.page.evaluate(OVERFLOW)[0], phone.page.evaluate(SPILLS)) == (0, [])
    phone.page.context.set_offline(True)
    expect(phone.status).to_have_text(re.compile("sin red|espera"))
    phone.ready().page.locator(".menu > summary").click()
    for task in phone.page.locator(".menu nav summary:visible").all():
        task.click()
        assert phone.page.evaluate(SPILLS) == []
    assert phone.page.locator(".bar").bounding_box()["height"] < 60
    assert audit(phone, "keypad") == []


def test_a_phone_joins_names_as_the_server_does(server, spanish):
    page = spanish(server.new_match()).page
    page.wait_for_function("() => Boolean(window.django)")
    who_left = "async (names) => (await import('/static/js/offline/reasons.js')).walkedOut(names)"
    assert "Ana e Inés" in page.evaluate(who_left, ["Ana", "Inés"])
    assert "Ana y Hienas" in page.evaluate(who_left, ["Ana", "Hienas"])
