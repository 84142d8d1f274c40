from tests.play.fixtures import *  # noqa: F403
