from random import Random

from playwright.sync_api import expect

from tests.browser.bad_network import FATES, BadNetwork
from tests.browser.phones import said
from tests.servers import PLAYERS

SEED = 6
HANDS = 8
# In one step, as someone who sees the question and taps: the board cannot change in between.
TAP_IF_ASKED = """([question, hint, number]) => {
  const shows = (id, words) => document.getElementById(id).textContent.startsWith(words);
  const key = document.querySelectorAll("#numbers button")[number];
  if (shows("question", question) && shows("hint", hint)) key.click();
}"""


def test_two_phones_on_a_bad_network_end_with_exactly_the_hands_entered(own_server, new_phone):
    random, entered = Random(SEED), []
    match = own_server.new_match(game="nines", first_dealer=3, rules={"target": None, "nil": None})
    with BadNetwork(own_server, SEED) as network:
        phones = [new_phone(at=network).join(match.scorer_path) for _ in range(2)]
        for number in range(1, HANDS + 1):
            scorer, other = phones[number // 2 % 2], phones[1 - number // 2 % 2]
            order = [(number - 1 + step) % 4 for step in range(4)]
            winners = random.choices(range(4), k=9)
            bids, tricks = [random.randint(0, 4) for _ in PLAYERS], [winners.count(seat) for seat in range(4)]
            entered.append((bids, tricks))
            expect(scorer.hint).to_have_text(f"Hand {number} · 9 cards each", timeout=60_000)
            for seat in order:
                expect(scorer.question).to_have_text(f"{PLAYERS[seat]} bids")
                if random.random() < 0.2:
                    scorer.keys(9)  # A slip of the thumb.
                    scorer.undo()
                scorer.keys(bids[seat])
            if number == 3:
                own_server.kill()
            elif number != 4 and random.random() < 0.6:
                random.choice(phones).page.reload()
            for seat in order:
                expect(scorer.question).to_have_text(f"{PLAYERS[seat]} took")
                scorer.keys(tricks[seat])
            # Both people hear the last count.
            other.page.evaluate(TAP_IF_ASKED, [f"{PLAYERS[seat]} took", f"Hand {number} ", tricks[seat]])
            if number == 3:
                own_server.start()
        for phone in phones:
            expect(phone.status).to_have_text("Saved", timeout=60_000)
        for repeat in network.late_repeats:
            repeat.join()

        assert said(match) == entered
        for phone in phones:
            phone.shows(*match.read()["score"]["totals"])
        assert {fate for fate, times in network.fates.items() if times} == set(FATES)
