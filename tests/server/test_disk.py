from pathlib import Path
from types import SimpleNamespace

import pytest
from django.core.exceptions import ImproperlyConfigured

from scorekeeper.server import disk

RANDOM = "0123456789abcdef" * 4
OVERLAY = "600 500 0:52 / / rw,relatime master:1 - overlay overlay rw,lowerdir=/a,upperdir=/b"


def mount(source, place, kind="ext4"):
    return f"610 600 8:1 {source} {place} rw,relatime - {kind} /dev/sda1 rw"


@pytest.fixture
def mounted(tmp_path, monkeypatch):
    def install(*lines):
        (tmp_path / "mountinfo").write_text("\n".join(lines))
        monkeypatch.setattr(disk, "MOUNTS", str(tmp_path / "mountinfo"))

    return install


THROWAWAY = {
    "Docker's own": [OVERLAY],
    "a volume elsewhere": [OVERLAY, mount("/", "/my\\040data/scores2"), mount("/", "/my")],
    "an unnamed volume": [OVERLAY, mount(f"/var/lib/docker/volumes/{RANDOM}/_data", "/my\\040data")],
    "Docker's own on btrfs": [mount(f"/var/lib/docker/btrfs/subvolumes/{RANDOM}", "/", "btrfs")],
}
LASTING = {
    "a computer's own": [mount("/", "/")],
    "a named volume": [OVERLAY, mount("/var/lib/docker/volumes/scorekeeper_data/_data", "/my\\040data")],
    "the host's folder": [OVERLAY, mount("/srv/scores", "/my\\040data/scores")],
    "a platform's disk": [OVERLAY, mount("/", "/my\\040data")],
    "no word of any": [],
}


@pytest.mark.parametrize("name", [*THROWAWAY, *LASTING])
def test_which_disks_go_with_their_container(mounted, name):
    mounted(*(THROWAWAY | LASTING)[name])
    assert disk.is_throwaway(Path("/my data/scores")) == (name in THROWAWAY)


def test_only_sqlite_with_an_https_address_is_refused_there(mounted, settings, monkeypatch):
    mounted(OVERLAY)
    monkeypatch.setattr(disk, "connection", SimpleNamespace(vendor="sqlite"))
    disk.refuse_a_throwaway_one()
    settings.HTTPS_ONLY = True
    with pytest.raises(ImproperlyConfigured, match="Mount a named volume"):
        disk.refuse_a_throwaway_one()
    disk.connection.vendor = "postgresql"
    disk.refuse_a_throwaway_one()


@pytest.mark.parametrize(("total_mb", "free_mb", "spare_mb"), [(500_000, 150, -50), (1000, 150, 50)])
def test_200_mb_or_a_tenth_is_kept_for_play(monkeypatch, total_mb, free_mb, spare_mb):
    monkeypatch.setattr(disk.shutil, "disk_usage", lambda path: (total_mb * 10**6, 0, free_mb * 10**6))
    assert disk.spare_bytes() == spare_mb * 10**6
