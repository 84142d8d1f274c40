"""An event, as its organiser's script drives it."""

from urllib.parse import quote

from scorekeeper.events.models import Event
from tests.play.phones import CSRF_TOKEN, Phone, Played, call

TEAMS = ["Sharks", "Jets", "Owls", "Bears", "Crows", "Deer", "Elks", "Foxes"]
SWISS, KNOCKOUT = {"format": "swiss", "rounds": 3}, {"format": "knockout"}


def pairs(count):
    names = [*TEAMS, *(f"Team {number}" for number in range(len(TEAMS) + 1, count + 1))][:count]
    return [{"name": name, "players": [f"{name} north", f"{name} south"]} for name in names]


def lone(count):
    return [{"players": [f"P{number}"]} for number in range(1, count + 1)]


def plan(*stages, entrants=4, **fields):
    listed = pairs(entrants) if isinstance(entrants, int) else entrants
    return {
        "title": "Block party",
        "game": "spades",
        "entrants": listed,
        "stages": stages or [SWISS],
        **fields,
    }


def first_bids(match):
    """As a keypad sends them."""
    hand = {"key": "h1", "bids": [3, 3, 3, 3]}
    return {"id": f"tap-{match.id}", "was": {"key": "h1"}, "hand": hand, "players": match.read()["players"]}


class Hall:
    def __init__(self, *stages, token=None, **fields):
        response = call("POST", "/api/events", plan(*stages, **fields), token)
        assert response.status_code == 201, response.text
        self.id, self.token = response.json()["id"], response.json()["token"]
        self.path, self.desk = f"/e/{self.id}/", f"/e/{self.id}/desk/"

    @classmethod
    def of(cls, event):
        hall = cls.__new__(cls)
        hall.id, hall.token = event.link, event.organiser_token
        hall.path, hall.desk = f"/e/{hall.id}/", f"/e/{hall.id}/desk/"
        return hall

    @property
    def event(self):
        return Event.objects.get(link=self.id)

    def call(self, method, tail="", body=b"", **extra):
        return call(method, f"/api/events/{self.id}{tail}", body, extra.pop("token", self.token), **extra)

    def read(self):
        return self.call("GET").json()

    def draw(self):
        response = self.call("POST", "/rounds")
        assert response.status_code == 201, response.text
        return self

    def take_back(self):
        response = self.call("DELETE", f"/rounds/{len(self.read()['rounds'])}")
        assert response.status_code == 200, response.text
        return self

    def entrant_page(self, name):
        return self.organiser().get(f"{self.desk}entrants/{self.event.entrants.get(name=name).pk}/")

    def bring_back(self, name):
        return self.entrant_page(name).press("Bring them back")

    def swap(self, one, other):
        ids = dict(self.event.entrants.values_list("name", "pk"))
        return self.organiser().get(f"{self.desk}swap/").press("Swap them", one=ids[one], other=ids[other])

    def rule(self, ruling, table=1, number=0):
        path = f"{self.desk}matches/{self.match(table, number).stored.fixture.pk}/ruling/"
        return self.organiser().post(path, {"ruling": ruling, "csrfmiddlewaretoken": CSRF_TOKEN})

    def withdraw(self, name):
        return self.call("DELETE", f"/entrants/{quote(name)}")

    def drawn(self, number=0):
        """The matches of that round, or of the last."""
        return self.read()["rounds"][number - 1]["matches"]

    def sides(self, number=0):
        return [" v ".join(" & ".join(side) for side in each["sides"]) for each in self.drawn(number)]

    def match(self, table=1, number=0):
        return Played(next(each["id"] for each in self.drawn(number) if table in (each["table"], each["id"])))

    def settle(self, table, *totals, number=0, **result):
        path = f"/api/matches/{self.match(table, number).id}/result"
        return call("PUT", path, {"totals": totals} if totals else result, self.token)

    def finish_round(self):
        """The first side wins everywhere, by less at each table."""
        for each in self.drawn():
            if each["status"] == "playing":
                totals = [500, *(100 + (each["table"] or 0) - side for side in range(1, len(each["sides"])))]
                response = call("PUT", f"/api/matches/{each['id']}/result", {"totals": totals}, self.token)
                assert response.status_code == 200, response.text
        return self

    def play_out(self):
        while self.read()["status"] != "finished":
            self.draw().finish_round()
        return self

    def standing(self, name):
        return next(each for each in self.read()["standings"] if each["name"] == name)

    def organiser(self):
        return Phone().join(f"/organise/{self.token}")

    def card(self, table=1):
        return self.event.cards.get(card_table=table)

    def scan(self, table=1):
        return Phone().join(self.card(table).get_absolute_url())

    def token_of(self, name):
        return self.event.entrants.get(name=name).token

    def own_page(self, name, phone=None):
        return (phone or Phone()).get(f"/entrant/{self.token_of(name)}")

    def take_up(self, name):
        """A phone with the keypad for this entrant's next match."""
        page = self.own_page(name, phone := Phone())
        page.press("Carry on scoring" if "Carry on scoring" in page.text else "Keep score")
        return phone

    def change(self, name, **changes):
        response = self.call("PATCH", f"/entrants/{quote(name)}", changes)
        assert response.status_code == 200, response.text
        return self

    def between(self, *names):
        """The latest match that they are all in, in any round."""
        every = (each for drawn in self.read()["rounds"] for each in drawn["matches"])
        return Played(
            [each for each in every if {*names} <= {one for side in each["sides"] for one in side}][-1]["id"]
        )

    def give(self, winner, loser, *totals, token=None):
        """Their result, whichever side each is."""
        match, totals = self.between(winner, loser), totals or (500, 300)
        is_first = match.stored.fixture.sides[0] == [self.event.entrants.get(name=winner).pk]
        body = {"totals": totals if is_first else totals[::-1]}
        return call("PUT", f"/api/matches/{match.id}/result", body, token or self.token)

    def beats(self, *results):
        """Such as "Sharks>Jets"."""
        for each in results:
            response = self.give(*each.split(">"))
            assert response.status_code == 200, response.text
        return self

    def room(self):
        """The last round's unfinished matches, such as "1: Sharks v Jets", with "-" for no table."""
        playing = sorted(
            (each for each in self.drawn() if each["status"] == "playing"),
            key=lambda each: each["table"] or 999,
        )
        return [
            f"{each['table'] or '-'}: {' v '.join(' & '.join(side) for side in each['sides'])}"
            for each in playing
        ]
