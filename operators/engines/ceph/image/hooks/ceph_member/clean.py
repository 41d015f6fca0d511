"""The Job that wipes a purged OSD's device. It is no secure erasure: a device that cannot discard keeps old blocks."""

import contextlib
import fcntl
import os
import struct
import sys
from pathlib import Path

from . import device

_BLKDISCARD = 0x1277
_LABEL_COPIES = [size * 2**30 for size in (1000, 100, 10, 1)]
"""Where later releases of Ceph repeat the label."""


def wipe(path: Path) -> None:
    """The label goes last, so that another try still knows the device for ours. O_EXCL fails while the OSD runs."""
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_EXCL | os.O_SYNC), "wb", buffering=0) as file:
        size = file.seek(0, os.SEEK_END)
        with contextlib.suppress(OSError):
            fcntl.ioctl(file, _BLKDISCARD, struct.pack("QQ", device.HEAD_BYTES, size - device.HEAD_BYTES))
        for offset in (each for each in (*_LABEL_COPIES, 0) if each + device.HEAD_BYTES <= size):
            os.pwrite(file.fileno(), bytes(device.HEAD_BYTES), offset)


if __name__ == "__main__":
    if (found := device.find(*device.assigned())) is None:
        device.report("no OSD of this cluster was found on it, so it was left as it is")
        sys.exit(0)
    try:
        wipe(found)
    except OSError as error:
        device.report(f"it cannot be wiped: {error.strerror}")
        sys.exit(1)
    device.report("it was wiped")
