"""The Spanish of headings and dates, as the English that the rest reads. The reader's language has no say."""

import re
from collections.abc import Sequence

from scorekeeper.formats.names import unaccented


def _by_spanish(**spellings: str) -> dict[str, str]:
    return {spanish: english for english, each in spellings.items() for spanish in each.split()}


_SURE = _by_spanish(
    date="fecha fechas",
    when="cuando",
    title="titulo",
    event="evento",
    match="partida partido",
    tournament="torneo",
    team="equipo equipos bando",
    pair="pareja parejas dupla",
    partner="companero companera companeros companeras",
    player="jugador jugadora jugadores jugadoras participante participantes",
    name="nombre nombres",
    points="puntos ptos tantos",
    score="puntuacion puntuaciones puntaje marcador tanteo",
    total="totales",
    winner="ganador ganadora ganadores ganadoras vencedor vencedora vencedores",
    won="gano gana ganaron ganan ganamos",
    loser="perdedor perdedora perdedores perdedoras",
    lost="perdio pierde perdieron pierden",
    result="resultado resultados",
    us="nosotros nosotras nuestro nuestra nuestros nuestras",
    them="ellos ellas",
    visitor="visitante visitantes",
    opponent="rivales oponente oponentes contrario contrarios contrincante contrincantes",
    game="juego variante modalidad",
    games="juegos partidas partidos",
    number="numero nro",
    week="semana jornada",
    season="temporada",
    session="sesion",
    night="noche",
    hands="manos",
    deal="reparto",
    notes="notas comentario comentarios observacion observaciones",
    where="donde lugar sede",
    duration="duracion",
    minutes="minutos",
    dealer="repartidor reparte",
    bags="bolsas",
    bid="apuesta pide pidio pedidas",
    bids="apuestas",
    tricks="bazas",
    took="hizo hace hechas",
    cards="cartas",
    difference="diferencia",
    average="promedio promedios",
    rating="nivel",
    rank="puesto posicion",
    wins="victorias ganadas",
    losses="derrotas perdidas",
    draws="empates",
    rounds="rondas",
)
# Somebody may be called so, or it is English too.
_UNSURE = _by_spanish(
    day="dia",
    month="mes",
    year="ano",
    time="hora",
    round="ronda",
    table="mesa",
    hand="mano",
    note="nota",
    sum="suma",
    average="media",
    target="meta",
    home="local locales",
    opponent="rival",
)
# These mean nothing by themselves. Those with no English are dropped.
_BESIDE = _by_spanish(
    player="j", one="uno", two="dos", three="tres", four="cuatro", their="su sus", grand="general"
)
_BESIDE |= dict.fromkeys(("de", "del", "el", "la", "los", "las", "quien"), "")
_BESIDE |= {word: word for word in ("pts", "total", "final")}
_ENGLISH = _SURE | _UNSURE | _BESIDE
_SAID_BACKWARDS = (("points", "total"), ("number", "hand"), ("number", "round"))
_MONTHS = _by_spanish(
    jan="enero ene",
    feb="febrero febr",
    mar="marzo mzo",
    apr="abril abr",
    may="mayo",
    jun="junio",
    jul="julio",
    aug="agosto ago agto",
    sep="septiembre setiembre set",
    oct="octubre",
    nov="noviembre",
    dec="diciembre dic",
)
_MONTH = re.compile(rf"(?<![a-z])({'|'.join([*_MONTHS, *_MONTHS.values(), 'sept'])})(?![a-z])(?:\.(?!\d))?")
_WEEKDAY = re.compile(r"\b(lun(es)?|martes|mie(r|rcoles)?|jue(ves)?|vie(rnes)?|sab(ado)?|dom(ingo)?)\b\.?")
# "mar" is Tuesday where the month comes after it.
_TUESDAY = re.compile(rf"^\W*mar\b\.?(?=.*{_MONTH.pattern}|\W*\d+[-./]\d+[-./]\d)")
_FIRST = re.compile(r"\b(1\.?(o|°|ro|ero)|primero)(?![a-z])")
_CLOCK = re.compile(r"\ba las?\b|(?<=:\d\d) ?(hs|hrs?|horas)\b\.?")
_HALF_OF_THE_DAY = re.compile(r"\b([ap])\. m\.")


def _is_sure(words: Sequence[str]) -> bool:
    return any(unaccented(word) in _SURE for word in words)


def may_be_a_name(words: Sequence[str]) -> bool:
    return not (_is_sure(words) or any(map(str.isdigit, words)))


def heading_in_english(words: Sequence[str], *, is_no_name: bool) -> tuple[str, ...]:
    """Unless it `is_no_name`, a heading such as Ronda stays as it is."""
    plain = list(map(unaccented, words))
    is_all_spanish = all(each in _ENGLISH or each.isdigit() or len(each) == 1 for each in plain)
    is_numbered = any(map(str.isdigit, plain))
    is_meant = is_numbered or (is_no_name and not _UNSURE.keys().isdisjoint(plain))
    if not (_is_sure(words) or (is_all_spanish and is_meant)):
        return tuple(words)
    english = tuple(filter(None, map(_ENGLISH.get, plain, words)))
    return english[::-1] if english in _SAID_BACKWARDS else english


def date_in_english(cell: str) -> str:
    """One that has no Spanish in it stays as it is."""
    text = plain = unaccented(cell)
    text = _HALF_OF_THE_DAY.sub(r"\1m", _CLOCK.sub("", _WEEKDAY.sub("", _TUESDAY.sub("", text))))
    if month := _MONTH.search(text):
        text = re.sub(r"\b(del?|el)\b", "", _FIRST.sub("1", text))
        if month[1] in _MONTHS or f"{month[1]}.-" in text or f"{month[1]}./" in text:
            text = _MONTH.sub(lambda found: _MONTHS.get(found[1], found[1]), text)
    return cell if text == plain else " ".join(text.split()).lstrip(", ")
