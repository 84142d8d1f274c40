"""The words of a Spanish heading, as the English ones that `headings` knows."""

import re
import unicodedata

PAIR_OR_PARTNER = "pareja"  # It means both, so the other columns must tell.
SECOND_SURNAME = re.compile(r"(segundo|2\.?º) apellido|apellido (2$|materno)", re.IGNORECASE)
SEVERAL_PLAYERS = re.compile(r"\b(jugador[ae]|integrante|participante|miembro)s\b", re.IGNORECASE)
OF_A_TITLE = (
    r"lista|torneo|liga|inscripci[oó]n|inscripciones|(inscrit|apuntad)[ao]s|participantes|jugador[ae]s"
    r"|equipos|parejas|picas|nueves|noche|lunes|martes|mi[eé]rcoles|jueves|viernes|s[aá]bado"
    r"|(d?el|este) domingo|domingo \d+"  # Alone, Domingo is a player.
)


def _by_word(meanings: dict[str, str]) -> dict[str, str]:
    return {word: english for english, words in meanings.items() for word in words.split()}


_TELLING = _by_word(
    {
        "name": "nombre",
        "surname": "apellido",
        "player": "jugador jugadora jugadores companero companera integrante miembro participante asistente",
        "captain": "capitan capitana",
        "team": "equipo dupla",
        PAIR_OR_PARTNER: PAIR_OR_PARTNER,
        "number": "numero num",
        "contact": "telefono tfno movil celular correo contacto direccion",
        "note": "nota observaciones comentario pagado pago cuota temporal",
    }
)
_OTHERS = _by_word(
    {
        "the": "el la los las",
        "one": "uno",
        "two": "dos",
        "of": "de del y tu su lista completo primer primero primera "
        "segundo segunda paterno materno electronico marca",
    }
)


def in_english(cell: str) -> list[str]:
    """Empty unless it has a word that heads a Spanish list."""
    plain = re.sub(r"\bn\.? ?[º°]", "numero ", re.sub(r"/as?\b|\(as?\)|(?<=\d)\.?[ºª]", "", cell.lower()))
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", plain))
    found = re.findall(r"[^\W\d_]+", unaccented)
    words = [word.removesuffix("s") if word.removesuffix("s") in _TELLING else word for word in found]
    if _TELLING.keys().isdisjoint(words):
        return []
    meant = [_TELLING.get(word) or _OTHERS.get(word, word) for word in words]
    return [word for word in meant if word != "surname" or "name" not in meant]  # "Nombre y apellidos".
