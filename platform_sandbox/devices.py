"""A node's own /dev. It has none of the machine's disks, and three blank ones that are loop devices on sparse files."""

import errno
import fcntl
import os
import stat
import struct
from pathlib import Path

from platform_sandbox.system import run

DISKS = ("sdb", "sdc", "sdd")
DISK_BYTES = 10 * 2**30

_SHARED = ("null", "zero", "full", "random", "urandom", "tty", "kmsg")
_LINKS = {"fd": "/proc/self/fd", "ptmx": "pts/ptmx"} | {
    name: f"/proc/self/fd/{number}" for number, name in enumerate(("stdin", "stdout", "stderr"))
}
_LOOP_CTL_GET_FREE, _LOOP_CONFIGURE, _LO_FLAGS_AUTOCLEAR = 0x4C82, 0x4C0A, 4
_LOOP_CONFIG = struct.Struct("=I56xI240x")
"""Of `struct loop_config`, the file's descriptor and `info.lo_flags`."""


def disk_file(node_folder: Path, name: str) -> Path:
    return node_folder / "disks" / name


def replace_dev(node_folder: Path) -> None:
    """For a process that has a mount namespace of its own. The disks are attached for as long as it lives."""
    nodes = {name: Path("/dev", name).stat() for name in _SHARED if Path("/dev", name).exists()}
    nodes |= {name: os.fstat(_attach(disk_file(node_folder, name))) for name in DISKS}
    run("mount", "-t", "tmpfs", "-o", "mode=755", "tmpfs", "/dev")
    for name, original in nodes.items():
        os.mknod(f"/dev/{name}", stat.S_IFMT(original.st_mode), original.st_rdev)
        Path("/dev", name).chmod(stat.S_IMODE(original.st_mode))
    for name, target in _LINKS.items():
        Path("/dev", name).symlink_to(target)
    for name, kind, options in (("pts", "devpts", "newinstance,ptmxmode=666"), ("shm", "tmpfs", "mode=1777")):
        Path("/dev", name).mkdir()
        run("mount", "-t", kind, "-o", options, kind, f"/dev/{name}")


def _attach(path: Path) -> int:
    """Returns the open loop device. The kernel detaches it at the last close, however the sandbox ends."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    os.truncate(path, DISK_BYTES)
    with path.open("r+b") as file, Path("/dev/loop-control").open("rb") as control:
        while True:
            device = os.open(f"/dev/loop{fcntl.ioctl(control, _LOOP_CTL_GET_FREE)}", os.O_RDWR)
            try:
                fcntl.ioctl(device, _LOOP_CONFIGURE, _LOOP_CONFIG.pack(file.fileno(), _LO_FLAGS_AUTOCLEAR))
            except OSError as error:
                os.close(device)
                if error.errno != errno.EBUSY:  # Another node was quicker.
                    raise
            else:
                return device
