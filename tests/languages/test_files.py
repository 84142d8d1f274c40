"""Files are refused and previewed in the reader's language, and nothing of it is kept."""

import io

import openpyxl
import pytest
from django.utils import translation

from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.reader import read_file
from scorekeeper.imports.models import Import
from scorekeeper.tables.models import StoredMatch, Table
from tests.formats.sheets import read, workbook
from tests.play.phones import Phone, content_of, created, upload

pytestmark = pytest.mark.django_db
SHEET = """Fecha;Juego;Pareja 1;Pareja 2;Puntos 1;Puntos 2;Notas
3 de enero de 2024;Picas;Ana y Luis;Eva y Juan;512;340;reñida
4-ene-24;Board;Ana y Eva;Luis y Juan;210;563;
5-ene-24;Picas;Ana y Eva;Luis y Juan;mil;563;
""".encode()


def in_spanish(words):
    with translation.override("es"):
        return str(words)


def previewed(language, content=SHEET, path="/"):
    phone = Phone(HTTP_ACCEPT_LANGUAGE=language)
    button = {"es": "Vista previa", "en": "Preview"}[language]
    return phone.get(f"{path}import/").press(button, file=upload(content, "liga.csv"))


def imported(language):
    page = previewed(language)
    skip = page.root.all(name="skip")[0].attrs["value"]
    return page.press("Import", file=upload(SHEET, "liga.csv"), skip=skip)


@pytest.mark.parametrize(
    ("file", "spanish"),
    [
        (b'{"matches": [] "a": 1}', "Línea 1, columna 16: esto no es JSON válido (falta una coma)."),
        (
            b'{"game": "spades", "players": ["A", "B"], "hands": [{"bid": []}]}',
            'Partida 1: Mano 1: "bid" no se reconoce como clave; lo más parecido es "bids".',
        ),
    ],
)
def test_one_refusal_is_worded_for_each_reader(file, spanish):
    with pytest.raises(FormatError) as refused:
        read_file(file)
    assert in_spanish(refused.value) == spanish != str(refused.value)


def test_a_row_of_one_worksheet_among_several():
    rows = [["Ana", "Luis"], [5, 3], [4, 3]]
    (unusable,) = read(workbook({"2023": rows, "2024": [rows[0], [7, 1], [1, None]]})).unusable
    assert in_spanish(unusable) == 'Fila 3 de "2024": Solo hay un total, el de Ana.'


def test_the_preview_is_in_spanish_and_its_values_are_not():
    spanish, english = previewed("es"), previewed("en")
    for words in ("2 partidas nuevas", "1 fila no se puede usar", 'La columna G, "Notas", se queda fuera.'):
        assert words in spanish.text
    assert "4 ene 2024 · Board" in spanish.text
    assert not {"Row", "Side", "Import", "match", "Choose…"} & set(spanish.text.split())
    own = ("write_id", "csrfmiddlewaretoken")
    assert spanish.values | dict.fromkeys(own) == english.values | dict.fromkeys(own)


def test_an_import_stores_the_same_in_either_language():
    assert "Se importaron 2 partidas. Deshacer la importación" in imported("es").text
    assert "Imported 2 matches." in imported("en").text
    first, second = Import.objects.values("header", "answers", "rows")
    assert first == second
    records = [
        list(StoredMatch.objects.filter(table=each).order_by("key").values("record"))
        for each in Table.objects.all()
    ]
    assert records[0] == records[1]


def test_exported_cells_are_the_same_whoever_downloads_them():
    match = created("4 3 3 2 / 4 3 3 3", ended="called")

    def cells(language):
        client = Phone(HTTP_ACCEPT_LANGUAGE=language).client
        csv, book = (content_of(client.get(f"{match.path}export.{each}")) for each in ("csv", "xlsx"))
        return csv, [list(each.values) for each in openpyxl.load_workbook(io.BytesIO(book))]

    assert cells("es") == cells("en")
