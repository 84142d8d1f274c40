import hashlib
import json

from tests.servers import ROOT


def test_the_bundles_were_made_from_todays_modules():
    sources = json.loads((ROOT / "static/bundles/sources.json").read_text())
    today = {
        path: hashlib.sha256((ROOT / path).read_text("utf-8").encode()).hexdigest()[:12] for path in sources
    }
    assert "static/js/keypad/view.js" in sources
    assert today == sources, "Run `npm install && npm run bundle`, and commit static/bundles/."
