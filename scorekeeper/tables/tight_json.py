"""How a match is written into its columns. Migrations name this class."""

import json
from typing import Any


class TightJson(json.JSONEncoder):
    """Django's own would store an emoji as twelve characters."""

    def __init__(self, **options: Any) -> None:
        options.update(ensure_ascii=False, separators=(",", ":"))
        super().__init__(**options)
