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
        return Played(next(each["id"] for each in self.drawn(number) if each["table"] == table))

    def settle(self, table, *totals, number=0, **result):
        path = f"/api/matches/{self.match(table, number).id}/result"
        return call("PUT", path, {"totals": totals} if totals else result, self.token)

    def finish_round(self):
        """The first side wins everywhere, by less at each table."""
        for each in self.drawn():
            if each["status"] == "playing":
                totals = [500, *(100 + each["table"] - side for side in range(1, len(each["sides"])))]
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
