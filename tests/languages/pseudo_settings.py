"""The product's settings, with one more .po file."""

import os
from pathlib import Path

from scorekeeper.server import catalogues
from scorekeeper.settings import *  # noqa: F403
from scorekeeper.settings import CATALOGUES

CATALOGUES = CATALOGUES | catalogues.found_in(Path(os.environ["MORE_CATALOGUES"]))
LANGUAGES = catalogues.languages_of(CATALOGUES)
