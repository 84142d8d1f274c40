"""The server reference's examples, so that what is tested is what is printed."""

import re

from tests.servers import ROOT

PAGE = (ROOT / "docs/reference/server.md").read_text()


def example(language):
    (block,) = re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)
    return block


def settings_of_the_unit():
    """Without its data folder, which is not a test's to use."""
    settings = dict(re.findall(r"^(\w+)=(.*)$", example("properties"), re.MULTILINE))
    del settings["SCOREKEEPER_DATA_DIR"]
    return settings
