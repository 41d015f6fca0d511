"""Prints a tar of a running member's newest whole snapshot, and of the transaction logs that follow it.

A snapshot is written while the tree changes, and a follower may apply a transaction before it has logged it. So the
goal, the ensemble's last transaction, is asked for only after the snapshot is chosen, and the logs are read up to
there. What lies beyond may never be committed. Files are held open from the start, so a purge takes nothing away.
"""

import gzip
import os
import re
import socket
import struct
import sys
import tarfile
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from platform_agent.configini import values

DATABASE = Path("/data/state/version-2")
PATIENCE_SECONDS = 60
CATCH_UP_SECONDS = 10

_LOG_HEADER = 16
_RECORD = struct.Struct(">qi")
"""A transaction's checksum and length. It is followed by that many bytes, and a "B"."""
_ZXID = struct.Struct(">12xq")
_SEAL = struct.Struct(">q5s")
"""The checksum of all that is before it, and the path "/"."""


class Failed(Exception):
    pass


class NotYet(Failed):
    """An election or a synchronization is in the way, or the member is behind."""


@dataclass(frozen=True)
class Part:
    name: str
    file: IO[bytes]
    size: int


def choose(folder: Path, last_zxid: Callable[[], int], files: ExitStack) -> tuple[list[Part], int]:
    """The snapshot and then the logs, and the time at which that snapshot was last written."""
    epoch = _epoch(folder)
    start, snapshot, written = _newest_snapshot(folder, files)
    goal, deadline = last_zxid(), time.monotonic() + CATCH_UP_SECONDS
    logs, reached = _logs(folder, start, goal, files)
    while reached < goal and goal % 2**32:  # An epoch begins with a zxid that is no transaction's.
        if time.monotonic() > deadline:
            raise NotYet("its log is behind the ensemble")
        time.sleep(0.5)
        logs, reached = _logs(folder, start, goal, files)
    # A member takes on an epoch only when all that came before is on its disk.
    if not epoch == goal >> 32 == _epoch(folder):
        raise NotYet("it is not in step with the leader")
    return [snapshot, *logs], written


def _epoch(folder: Path) -> int:
    return int((folder / "currentEpoch").read_text())


def _listed(folder: Path, kind: str) -> list[tuple[int, Path]]:
    found = ((re.fullmatch(rf"{kind}\.([0-9a-f]+)(\.gz|\.snappy)?", path.name), path) for path in folder.iterdir())
    return sorted((int(name[1], 16), path) for name, path in found if name)


def _newest_snapshot(folder: Path, files: ExitStack) -> tuple[int, Part, int]:
    for zxid, path in reversed(_listed(folder, "snapshot")):
        if path.suffix == ".snappy":
            raise Failed("a snapshot in snappy cannot be checked; set snapshot.compression.method to gz")
        file = files.enter_context(path.open("rb"))
        stat = os.fstat(file.fileno())
        if _sealed(gzip.GzipFile(fileobj=file) if path.suffix == ".gz" else file) and file.tell() == stat.st_size:
            return zxid, Part(path.name, file, stat.st_size), stat.st_mtime_ns
    raise NotYet("it has no whole snapshot")


def _sealed(content: IO[bytes] | gzip.GzipFile) -> bool:
    checksum, held = zlib.adler32(b""), b""
    try:
        while chunk := content.read(2**20):
            held += chunk
            checksum, held = zlib.adler32(held[: -_SEAL.size], checksum), held[-_SEAL.size :]
    except (EOFError, gzip.BadGzipFile, zlib.error):
        return False
    return held == _SEAL.pack(checksum, b"\0\0\0\1/")


def _logs(folder: Path, start: int, goal: int, files: ExitStack) -> tuple[list[Part], int]:
    """Each without its padding, and the last transaction in them. A log is named after its first."""
    listed = _listed(folder, "log")
    first = max((zxid for zxid, _ in listed if zxid <= start), default=0)
    opened = [(path.name, files.enter_context(path.open("rb"))) for zxid, path in listed if first <= zxid <= goal]
    parts, reached = [], start
    for name, file in opened:
        size = 0
        for zxid, end in _transactions(file):
            if zxid > goal:
                break
            if zxid > reached:
                if zxid != reached + 1 and zxid % 2**32 != 1:
                    raise NotYet(f"its log lacks the transactions between {reached:#x} and {zxid:#x}")
                reached, size = zxid, end
        if size:
            parts.append(Part(name, file, size))
    return parts, reached


def _transactions(log: IO[bytes]) -> Iterator[tuple[int, int]]:
    """The zxid and the end of each, up to the zeros of the padding or a record that is half written."""
    size, position = os.fstat(log.fileno()).st_size, log.seek(_LOG_HEADER)
    while len(head := log.read(_RECORD.size)) == _RECORD.size:
        checksum, length = _RECORD.unpack(head)
        position += _RECORD.size + length + 1
        if length < _ZXID.size or position > size:
            return
        if zlib.adler32(body := log.read(length)) != checksum or log.read(1) != b"B":
            return
        yield _ZXID.unpack_from(body)[0], position


def write(parts: Sequence[Part], written: int, target: IO[bytes]) -> None:
    with tarfile.open(fileobj=target, mode="w|") as archive:
        for part in parts:
            entry = tarfile.TarInfo(part.name)
            entry.size = part.size
            part.file.seek(0)
            archive.addfile(entry, part.file)
    # An election with no transaction since the last one writes the same snapshot again, in place.
    if os.fstat(parts[0].file.fileno()).st_mtime_ns != written:
        raise Failed("it wrote its snapshot anew while that was being read")
    target.flush()


def _status(host: str) -> dict[str, str]:
    try:
        with socket.create_connection((host, 2181), timeout=5) as server, server.makefile("rb") as answer:
            server.sendall(b"srvr")
            return dict(re.findall(r"^(Mode|Zxid): (\w+)$", answer.read().decode(errors="replace"), re.MULTILINE))
    except OSError:
        return {}


def _last_zxid(member: str, hosts: Sequence[str]) -> int:
    """A follower may answer its client before the leader has applied the transaction, so all are asked."""
    with ThreadPoolExecutor(len(hosts)) as threads:
        serving = {host: said for host, said in zip(hosts, threads.map(_status, hosts), strict=True) if "Mode" in said}
    if member not in serving or all(said["Mode"] != "leader" for said in serving.values()):
        raise NotYet("it is in no quorum, or the leader does not answer")
    return max(int(said["Zxid"], 16) for said in serving.values())


def main() -> None:
    given = values.load()
    member, hosts = given["member.host"], given["pool.server.hosts"].split(",")
    deadline = time.monotonic() + PATIENCE_SECONDS
    try:
        while True:
            with ExitStack() as files:
                try:
                    parts, written = choose(DATABASE, lambda: _last_zxid(member, hosts), files)
                except (NotYet, FileNotFoundError):  # A purge may come between listing a file and opening it.
                    if time.monotonic() > deadline:
                        raise
                    time.sleep(1)
                else:
                    return write(parts, written, sys.stdout.buffer)
    except (Failed, OSError) as error:
        sys.exit(f"cannot back up {member.partition('.')[0]}: {error}")


if __name__ == "__main__":
    main()
