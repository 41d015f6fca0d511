"""Readies an OSD: as root only until its device is found, then as the user that the daemon runs as."""

import fcntl
import json
import os
import shutil
import stat
import subprocess
import sys
import sysconfig
from collections.abc import Mapping
from pathlib import Path

from . import access, device

USER = 1000
BLOCK = Path("/dev/osd")
"""In the container's own /dev. It is the only device that the daemon may open."""
FOLDER = Path("/tmp/ceph/osd")


def claim_device() -> int:
    """Returns a lock, which keeps a second name of the same device from being formatted at the same moment."""
    named, osd_uuid = device.assigned()
    try:
        lock = os.open(path := device.find(named, osd_uuid) or named, os.O_RDONLY)
    except OSError as error:
        sys.exit(f"its device cannot be opened: {error.strerror}")
    fcntl.flock(lock, fcntl.LOCK_EX)
    _require_ours_or_blank(path, osd_uuid)
    BLOCK.unlink(missing_ok=True)
    os.mknod(BLOCK, stat.S_IFBLK | 0o600, os.fstat(lock).st_rdev)
    os.chown(BLOCK, USER, USER)
    os.setgroups([])
    os.setgid(USER)
    os.setuid(USER)
    return lock


def prepare(known: Mapping[str, str], lock: int) -> list[str]:
    """Returns the daemon's arguments."""
    _, osd_uuid = device.assigned()
    if not _formatted(osd_uuid):
        _format(known, osd_uuid)
    os.close(lock)
    _empty_folder()
    subprocess.run(
        ["ceph-bluestore-tool", "prime-osd-dir", "--no-mon-config", f"--dev={BLOCK}", f"--path={FOLDER}"], check=True
    )
    return [
        f"--id={(FOLDER / 'whoami').read_text().strip()}",
        f"--osd-data={FOLDER}",
        f"--keyring={FOLDER}/keyring",
        f"--osd-class-dir=/usr/lib/{sysconfig.get_config_var('MULTIARCH')}/rados-classes",  # Debian's lacks the /usr/.
        f"--crush-location=root=default host={os.environ['MOORAGE_NODE']}",
    ]


def _require_ours_or_blank(path: Path, osd_uuid: str) -> None:
    if device.osd_on(path) != osd_uuid and (objection := device.objection(path)):
        sys.exit(f"its device is left as it is, since {objection}")


def _formatted(osd_uuid: str) -> bool:
    """A label that cannot be read ends the container: it is no reason to format."""
    if device.osd_on(BLOCK) != osd_uuid:
        return False
    shown = subprocess.run(
        ["ceph-bluestore-tool", "show-label", "--no-mon-config", f"--dev={BLOCK}"], check=True, stdout=subprocess.PIPE
    )
    return bool(json.loads(shown.stdout)[str(BLOCK)].get("ready"))


def _format(known: Mapping[str, str], osd_uuid: str) -> None:
    """Only for an OSD that was never up, and so never had data. It may be repeated after a crash."""
    key, cluster = access.key(known, f"osd {osd_uuid}"), access.connect(seconds=300)
    for osd in json.loads(access.ask(cluster, "osd dump"))["osds"]:
        if osd["uuid"] == osd_uuid and osd["up_from"]:
            sys.exit(f"osd.{osd['osd']} is no longer on its device; take that off the list, and then add it again")
    created = json.loads(access.ask(cluster, "osd new", json.dumps({"cephx_secret": key}).encode(), uuid=osd_uuid))
    cluster.shutdown()
    _require_ours_or_blank(BLOCK, osd_uuid)  # The monitors may have taken minutes.
    with os.fdopen(os.open(BLOCK, os.O_WRONLY | os.O_EXCL | os.O_SYNC), "wb") as file:
        file.write(bytes(device.HEAD_BYTES))
    _empty_folder()
    identity = [f"--id={created['osdid']}", f"--osd-uuid={osd_uuid}", f"--osd-data={FOLDER}", "--keyfile=-"]
    subprocess.run(["ceph-osd", "--mkfs", "--no-mon-config", *identity], input=key, text=True, check=True)


def _empty_folder() -> None:
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir()
    (FOLDER / "block").symlink_to(BLOCK)
