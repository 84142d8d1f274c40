"""An address that a release served is still served."""

import pytest
from django.urls import is_valid_path

from tests.servers import ROOT

OFFERED = ROOT / "tests/fixtures/offered"


@pytest.mark.parametrize("file", sorted(OFFERED.glob("addresses-*.txt")), ids=lambda file: file.stem)
def test_its_addresses_are_served(file):
    assert [path for path in file.read_text().split() if not is_valid_path(path)] == []
