"""The WAL archive: a folder of the bucket, with each file compressed by itself.

Every member archives, since a primary can be lost with segments that it has not uploaded. Replicas keep theirs until
they are in the bucket, so no failover leaves a hole.
"""

import hashlib
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from platform_agent.backups.bucket import Bucket, BucketError
from platform_agent.configini import values

from . import wal
from .wal import Segment

_MISSING = 44
"""The hook `unarchive` knows this exit code."""
_HEAD_START_SECONDS = 5
"""The primary's, so that a replica mostly finds the segment there, and uploads nothing."""
_PAUSES = (1, 5, 15)
"""Between tries to read, since a restore that fails starts again from nothing."""


class Archive:
    def __init__(self, bucket: Bucket, folder: str) -> None:
        self._bucket, self._folder = bucket, folder

    def put(self, file: Path) -> None:
        """It drops what no recovery reads: `.partial` and `.backup` files, and segments that a failover cut short."""
        segment = Segment.named(file.name)
        if wal.is_superseded(segment, file.parent) if segment else file.suffix != ".history":
            return
        with tempfile.TemporaryDirectory() as scratch:
            packed, other = Path(scratch, "packed"), Path(scratch, "other")
            _zstd("--single-thread", "--check", file, "-o", packed)
            try:
                self._bucket.put(packed, self._path(file.name))
            except BucketError as error:
                if "immutable" not in str(error) or not self.get(file.name, other):
                    raise
                # Another release of zstd packs the same content into other bytes.
                if (digest := _digest(file)) != _digest(other):
                    # Two members were promoted to one timeline. To fail for ever would fill the volumes.
                    aside = self._path(f"{file.name}.other-{digest[:16]}")
                    self._bucket.put(packed, aside)
                    print(f"the archive has another {file.name}; this one is {aside}. Take a backup", file=sys.stderr)

    def get(self, name: str, file: Path) -> bool:
        with tempfile.TemporaryDirectory() as scratch:
            if found := self._bucket.get(self._path(name), packed := Path(scratch, "packed")):
                _zstd("--decompress", "--no-sparse", packed, "-o", file)
            return found

    def segments(self) -> set[Segment]:
        listed = self._bucket.run("lsf", "--files-only", self._bucket.remote(self._folder)) or b""
        return {segment for name in listed.decode().split() if (segment := Segment.named(name.removesuffix(".zst")))}

    def _path(self, name: str) -> str:
        return f"{self._folder}/{'lasting/' if '.history' in name else ''}{name}.zst"


def _zstd(*arguments: str | Path) -> None:
    zstd = subprocess.run(["zstd", "--quiet", "--force", *arguments], stderr=subprocess.PIPE, text=True)
    if zstd.returncode:
        raise OSError(" ".join(zstd.stderr.split()) or f"zstd ended with exit code {zstd.returncode}")


def _digest(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def _put(file: Path) -> None:
    if (file.parent.parent / "standby.signal").exists():
        time.sleep(min(max(file.stat().st_mtime + _HEAD_START_SECONDS - time.time(), 0), _HEAD_START_SECONDS))
    if folder := values.load()["backup.log"]:
        Archive(Bucket(), folder).put(file)


def _get(name: str, file: Path) -> bool:
    archive = Archive(Bucket(), values.load()["restore.log"])
    for pause in _PAUSES:
        try:
            return archive.get(name, file)
        except BucketError:
            time.sleep(pause)
    return archive.get(name, file)


def main(verb: str, path: str, name: str = "") -> None:
    try:
        if verb == "put":
            _put(Path(path))
        elif not _get(name, Path(path)):
            sys.exit(_MISSING)
    except (BucketError, OSError) as error:
        sys.exit(f"moorage: cannot {'archive' if verb == 'put' else 'fetch'} {name or Path(path).name}: {error}")


if __name__ == "__main__":
    main(*sys.argv[1:])
