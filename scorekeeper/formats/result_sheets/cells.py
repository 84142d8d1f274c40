"""Totals and names, as people type them and as spreadsheets format them."""

import re
import unicodedata

from scorekeeper.formats.decoding import FormatError
from scorekeeper.formats.names import LONGEST_NAME, is_visible
from scorekeeper.formats.values import shown
from scorekeeper.rules.games import GAMES
from scorekeeper.rules.named_games import NAMED_GAMES
from scorekeeper.words import counted, phrase

_NOTHING = frozenset({"", "-", "--", "–", "—", "−", ".", "?", "n/a"})
_ERROR = re.compile(r"#[^\W\d][\w/¡¿]*[!?]|#[¡¿]\w.*|#N/?[ADV]|Err:\d+", re.IGNORECASE)
_NO_TOTAL = _NOTHING | {"x", "na", "nan", "null", "none", "dnp", "out", "absent"}
_NO_TOTAL |= {"ausente", "descansa", "no juega", "no jugó", "no jugo", "n/d"}
_MINUS = str.maketrans(dict.fromkeys("−–—\u2010", "-"))
# A total is whole, so three digits after a mark are thousands. But 1.000 may as well be one.
_DIGITS = r"\d{1,9}|[1-9]\d{0,2}(?:[, '’]\d{3})+|[1-9]\.(?!000)\d{3}"
_NUMBER = re.compile(rf"'?(?P<before>[-+(]?) ?(?P<digits>{_DIGITS})(?:[.,]00?)?(?P<after>[-)]?)")
_SCIENTIFIC = re.compile(r"([-+]?\d)(?:[.,](\d+))?E\+?0?(\d)", re.IGNORECASE)
_SIGNS = {("", ""): 1, ("+", ""): 1, ("-", ""): -1, ("", "-"): -1, ("(", ")"): -1}
_SCORE = re.compile(r"(-?\d[\d,]*) ?(?:[-:/]|to|a|vs?\.?) ?(-?\d[\d,]*)")
_PARTNERS = re.compile(r"[&/+\n]|,? and ", re.IGNORECASE)
_Y = re.compile(r" y | e (?=h?[ií])", re.IGNORECASE)  # Spanish for "and", which some surnames have in them.
GAME_WORDS = {game: game for game in GAMES} | {"picas": "spades", "nueves": "nines"}
_OWN_GAMES = {key.replace("-", " "): key for key in NAMED_GAMES if key not in GAMES}


def is_nothing(cell: str) -> bool:
    return cell.lower() in _NOTHING


def is_no_total(cell: str) -> bool:
    return cell.lower() in _NO_TOTAL


def is_error(cell: str) -> bool:
    """What a spreadsheet shows of a formula that has failed."""
    return bool(_ERROR.fullmatch(cell))


def game_in(cell: str) -> str:
    """A key of `NAMED_GAMES`, as in "Nines", "Spades, 2024" or "Oh Hell!". Empty unless it names just one."""
    words = re.findall(r"[^\W\d_]+", cell.lower())
    named = {GAME_WORDS[word] for word in words if word in GAME_WORDS}
    return named.pop() if len(named) == 1 else _OWN_GAMES.get(" ".join(words).removeprefix("la "), "")


def game_of(worksheet: str) -> str:
    """One that is called Board is as likely to be a scoreboard."""
    return game if (game := game_in(worksheet)) != "board" else ""


def as_number(cell: str) -> int | None:
    found = _NUMBER.fullmatch(_written_out(_plain(cell)))
    if not found or not (sign := _SIGNS.get((found["before"], found["after"]))):
        return None
    return sign * int(re.sub(r"\D", "", found["digits"]))


def total_in(cell: str) -> int | None:
    if is_no_total(cell):
        return None
    if (number := as_number(cell)) is None:
        raise FormatError(
            phrase("%(cell)s is not a total. Write a whole number, like 1010 or −40.", cell=shown(cell))
        )
    return number


def as_score(cell: str) -> tuple[int, int] | None:
    """Both totals, as in "512-340"."""
    found = _SCORE.fullmatch(_plain(cell))
    first, second = map(as_number, found.groups()) if found else (None, None)
    return None if first is None or second is None else (first, second)


def names_in(cell: str, *, is_whole_side: bool = True, y_is_and: bool = True) -> tuple[str, ...]:
    """A comma parts names only where nothing else does, since it may come after a surname. Then "y" does."""
    if is_nothing(cell):
        return ()
    parts = _PARTNERS.split(cell)
    if len(parts) == 1 and is_whole_side:
        parts = re.split("[,;]", cell)
    if y_is_and and is_parted_by_y(cell):
        parts = _Y.split(cell)
    return tuple(name for part in parts if (name := part.strip()))


def is_parted_by_y(cell: str) -> bool:
    return bool(_Y.search(cell)) and not (_PARTNERS.search(cell) or "," in cell or ";" in cell)


def check_name(name: str) -> None:
    if len(name) > LONGEST_NAME:
        raise FormatError(
            counted(
                "A name can have at most %(count)s character; %(name)s has more.",
                "A name can have at most %(count)s characters; %(name)s has more.",
                LONGEST_NAME,
                name=shown(name),
            )
        )
    if not is_visible(name):
        raise FormatError(phrase("One of its names has nothing in it that can be seen."))


def _written_out(cell: str) -> str:
    """1.012E+03 is 1012. But 1.01E+03 has lost a digit, and is left to be refused."""
    if not (found := _SCIENTIFIC.fullmatch(cell)):
        return cell
    first, digits, power = found[1], found[2] or "", int(found[3])
    return first + digits[:power] if len(digits) >= power and not digits[power:].strip("0") else cell


def _plain(cell: str) -> str:
    return cell if cell.isascii() else unicodedata.normalize("NFKC", cell).translate(_MINUS)
