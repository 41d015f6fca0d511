"""What is on a block device. Nothing here writes."""

import errno
import os
import stat
import subprocess
from pathlib import Path

HEAD_BYTES = 2**20
LEAST_BYTES = 5 * 2**30
_LABEL = b"bluestore block device\n"


def assigned() -> tuple[Path, str]:
    """This pod's device, and the UUID of the OSD that belongs on it."""
    return Path(os.environ["MOORAGE_DEVICE"]), os.environ["MOORAGE_DEVICE_ID"]


def report(outcome: str) -> None:
    """The operator reads it from the pod's status."""
    print(outcome)
    Path("/dev/termination-log").write_text(outcome)


def find(named: Path, osd_uuid: str) -> Path | None:
    """The device that holds this OSD. After a reboot, that may have another name."""
    return next((each for each in (named, *sorted(Path("/host/dev").iterdir())) if osd_on(each) == osd_uuid), None)


def osd_on(device: Path) -> str | None:
    try:
        if not device.is_block_device():
            return None
        _uncache(device, 4 * HEAD_BYTES)
        with device.open("rb") as file:
            head = file.read(len(_LABEL) + 36)
    except OSError:
        return None
    return head.removeprefix(_LABEL).decode(errors="replace") if head.startswith(_LABEL) else None


def objection(device: Path) -> str | None:
    """Why the device may not be formatted. Only one that is certainly blank may."""
    try:
        if not stat.S_ISBLK(device.stat().st_mode):
            return "it is not a block device"
        _uncache(device)
        if other := osd_on(device):
            return f"it holds another Ceph OSD ({other})"
        if found := _signature(device):
            return found
        # The kernel refuses this while the device is mounted, or is a part of a volume group or an array.
        with os.fdopen(os.open(device, os.O_RDONLY | os.O_EXCL), "rb") as file:
            head, size = file.read(HEAD_BYTES), file.seek(0, os.SEEK_END)
    except FileNotFoundError:
        return "there is no such device"
    except OSError as error:
        return "it is in use" if error.errno == errno.EBUSY else f"it cannot be read: {error.strerror}"
    if any(head):
        return "it holds data of an unknown kind; if nobody needs that, fill its first MiB with zeros"
    return f"it has {size // 2**20} MiB, and an OSD needs {LEAST_BYTES // 2**30} GiB" if size < LEAST_BYTES else None


def _uncache(device: Path, length: int = 0) -> None:
    """The kernel may remember blocks as blank that another machine has written since. 0 means the whole device."""
    with device.open("rb") as file:
        os.posix_fadvise(file.fileno(), 0, length, os.POSIX_FADV_DONTNEED)


def _signature(device: Path) -> str | None:
    """Unlike blkid, wipefs also finds a GPT of which only the copy at the device's end is left."""
    listing = ["wipefs", "--no-act", "--noheadings", "--output=USAGE,TYPE", "--parsable", str(device)]
    listed = subprocess.run(listing, capture_output=True, text=True, timeout=60)
    if listed.returncode:
        return f"it cannot be read: {listed.stderr.strip().rpartition(': ')[2]}"
    for usage, _, kind in (line.partition(",") for line in listed.stdout.splitlines()):
        what = {"filesystem": "a file system", "partition-table": "a partition table"}.get(usage, "a signature")
        return f"it has {what} ({kind})"
    return None
