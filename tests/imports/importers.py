"""Bringing a spreadsheet through its preview."""

from scorekeeper.tables.models import StoredMatch
from tests.formats.sheets import HEADER
from tests.play.phones import upload

WEEK_1 = "2024-03-08,Ann & Cat,Bob & Dan,512,340"
WEEK_2 = "2024-03-15,Ann & Bob,Cat & Eve,-210,263"
ANNS = [f"2024-03-0{day},{name},Bob,5,{day}" for day, name in enumerate(["ann", "Ann ", "ann", "Anne"], 1)]


def sheet(*rows, header=HEADER):
    return "\n".join([header, *rows]).encode()


class Importer:
    """A browser keeps the chosen file from one preview to the next."""

    def __init__(self, phone, content, path="/", **typed):
        self.content, self.page = content, phone.get(f"{path}import/")
        self.press("Preview", **typed)

    def press(self, button, **typed):
        self.page = self.page.press(button, file=upload(self.content, "results.csv"), **typed)
        return self

    def choose(self, **typed):
        return self.press("Preview", **typed)

    def join(self, name, to):
        (label,) = (each for each in self.page.root.all("label") if each.text == name)
        return self.choose(**{label.attrs["for"].removeprefix("id_"): to})

    def keeping(self, *keeps):
        """An answer for each match that differs, in turn."""
        names = dict.fromkeys(each.attrs["name"] for each in self.page.root.all("input", type="radio"))
        return self.press("Import", **dict(zip(names, keeps, strict=False)))

    def undo(self):
        self.page = self.page.follow("Undo this import").press("Undo")
        return self

    @property
    def text(self):
        return self.page.text

    @property
    def skip(self):
        return self.page.root.all(name="skip")[0].attrs["value"]


def results():
    return [
        (each.record["players"], each.summary["totals"])
        for each in StoredMatch.objects.filter(summary__is_result=True, is_deleted=False).order_by("pk")
    ]
