"""The command of a backup's pod: streams what `/script/engine/backup` prints into the bucket.

The operator takes the backup for complete only if this ends with 0, and reads its notes from the termination log.
"""

import json
import os
import select
import subprocess
import sys
from pathlib import Path
from typing import IO, cast

from platform_agent.backups.bucket import DATA, Bucket, BucketError
from platform_agent.configini import values

CONTINUED = Path("/tmp/log-continues")
"""An engine's hook creates this once it has seen that the archived log goes on from the backup's end."""
SILENCE_SECONDS = 900
"""After so long without a byte, the member or its node is taken for lost."""

_HOOK = "/script/engine/backup"
_NOTES = Path("/dev/termination-log")
_PARTS = 10_000
"""The most that S3 takes for one object."""


class Broken(Exception):
    pass


def part_mib(volume_bytes: int) -> int:
    """The size is not known beforehand, so the parts are large enough for a whole volume."""
    return max(8, volume_bytes // _PARTS // 2**20 + 1)


def ship(bucket: Bucket, path: str, volume_bytes: int, hook: str = _HOOK) -> None:
    options = [f"--s3-chunk-size={part_mib(volume_bytes)}M", "--s3-upload-concurrency=2", "--low-level-retries=10"]
    upload = bucket.start("rcat", *options, bucket.remote(path), stdin=subprocess.PIPE)
    squeeze = subprocess.Popen(["zstd", "--quiet", "--check"], stdin=subprocess.PIPE, stdout=upload.stdin)
    cast("IO[bytes]", upload.stdin).close()
    engine = subprocess.Popen([hook], stdout=subprocess.PIPE)
    try:
        size = _pump(cast("IO[bytes]", engine.stdout), cast("IO[bytes]", squeeze.stdin))
        if engine.wait() or not size:
            raise Broken(f"the engine's tool ended with exit code {engine.returncode}, after {size} bytes")
        cast("IO[bytes]", squeeze.stdin).close()
        if squeeze.wait() or upload.wait():
            raise Broken("the upload failed")
    except BrokenPipeError:
        upload.wait()
        raise Broken("the upload failed") from None
    finally:
        # The upload first: at the end of its input it would store half a backup as if that were all.
        for process in (upload, squeeze, engine):
            process.kill()


def _pump(source: IO[bytes], target: IO[bytes]) -> int:
    size = 0
    while select.select([source], [], [], SILENCE_SECONDS)[0]:
        if not (chunk := os.read(source.fileno(), 2**20)):
            return size
        size += target.write(chunk)
    raise Broken(f"the member sent nothing for {SILENCE_SECONDS // 60} minutes")


def main() -> None:
    given = values.load()
    try:
        ship(Bucket(), f"{given['backup.folder']}/{DATA}", int(given["backup.volumeBytes"]))
    except (Broken, BucketError) as error:
        sys.exit(str(error))
    _NOTES.write_text(json.dumps({"pointInTime": CONTINUED.exists()}))


if __name__ == "__main__":
    main()
