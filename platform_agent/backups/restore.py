"""Gives a founding member the backup that its cluster is restored from."""

import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import IO, cast

from platform_agent.backups.bucket import DATA, Bucket, BucketError


def wanted(given: Mapping[str, str]) -> bool:
    """Only until the cluster is bootstrapped. From then on an empty volume is filled by its peers, or not at all."""
    return bool(given.get("restore.folder")) and given["cluster.bootstrapped"] != "true"


@contextmanager
def stream(given: Mapping[str, str]) -> Iterator[IO[bytes]]:
    """The bytes that the engine's hook `backup` printed. Trust them only once the block has ended.

    If they were not whole, it ends the member with the cause. So unpack beside the data, and rename after the block.
    """
    path = f"{given['restore.folder']}/{DATA}"
    print(f"moorage: restoring {path}", file=sys.stderr, flush=True)
    try:
        bucket = Bucket()
    except BucketError as error:
        sys.exit(f"moorage: cannot restore: {error}")
    download = bucket.start("cat", "--low-level-retries=10", bucket.remote(path), stdout=subprocess.PIPE)
    # zstd checks the sum of the whole, and fails on input that is empty or ends early.
    expand = subprocess.Popen(["zstd", "--quiet", "--decompress"], stdin=download.stdout, stdout=subprocess.PIPE)
    cast("IO[bytes]", download.stdout).close()
    content = cast("IO[bytes]", expand.stdout)
    broken = f"moorage: cannot restore: {path} is missing, damaged or out of reach"
    try:
        yield content
        while content.read(2**20):  # A reader may stop before an archive's padding.
            pass
    except Exception:
        if not content.read(1) and (expand.wait() or download.wait()):
            sys.exit(broken)
        raise
    else:
        if expand.wait() or download.wait():
            sys.exit(broken)
    finally:
        download.kill()
        expand.kill()
