from tests.play.fixtures import *  # noqa: F403
from tests.tables.conftest import ann, bob  # noqa: F401
