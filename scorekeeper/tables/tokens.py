"""Unguessable names. Lower-case letters and digits survive chat apps, and can be typed on a television."""

import base64
import hashlib
import secrets

PATTERN = "[a-z0-9]{1,64}"
CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # No words, and nothing that looks like a digit.


def new_link() -> str:
    """100 bits."""
    return new_token()[:20]


def new_token() -> str:
    """160 bits."""
    return base64.b32encode(secrets.token_bytes(20)).decode().lower()


def new_code(length: int) -> str:
    """Short enough to read off one screen and type on another, so it must open nothing by itself."""
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(length))


def digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode(errors="backslashreplace")).hexdigest()


def handle(table_id: int, match_key: str) -> str:
    """Phones hold unsent entries under this, so it can never change."""
    return digest(str(table_id), match_key)[:16]
