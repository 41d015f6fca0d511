"""Bundles: a cluster's files as one tarball. Opening one is the agent's code, so that pods and platform agree."""

import gzip
import hashlib
import io
import tarfile
from collections.abc import Mapping

from platform_agent.configini.bundle import (
    MAX_BUNDLE_BYTES,
    MAX_FILE_BYTES,
    MAX_FILES,
    MAX_TOTAL_BYTES,
    check_layout,
    check_path,
    unpack,
)
from platform_agent.configini.errors import ConfigError, TooLarge

__all__ = [
    "MAX_BUNDLE_BYTES",
    "MAX_FILES",
    "MAX_FILE_BYTES",
    "MAX_TOTAL_BYTES",
    "ConfigError",
    "TooLarge",
    "check_layout",
    "check_path",
    "digest",
    "pack",
    "unpack",
]


def digest(data: bytes) -> str:
    return f"sha256:{hashlib.sha256(data).hexdigest()}"


def pack(files: Mapping[str, bytes]) -> bytes:
    """The same files give the same bytes: no time, owner or order of the caller's is recorded."""
    check_layout({path: len(content) for path, content in files.items()})
    bundle = io.BytesIO()
    with (
        gzip.GzipFile(fileobj=bundle, mode="wb", compresslevel=6, mtime=0) as compressed,
        tarfile.open(fileobj=compressed, mode="w", format=tarfile.PAX_FORMAT, encoding="utf-8") as tar,
    ):
        for path in sorted(files):
            entry = tarfile.TarInfo(path)
            entry.size = len(files[path])
            tar.addfile(entry, io.BytesIO(files[path]))
            if bundle.tell() > MAX_BUNDLE_BYTES:
                break
    if bundle.tell() > MAX_BUNDLE_BYTES:
        largest = max(files, key=lambda path: len(files[path]))
        raise TooLarge(
            f"compressed, a cluster's files have at most {MAX_BUNDLE_BYTES // 2**20} MiB together, and these have more;"
            f" the largest is {largest}, with {len(files[largest])} bytes"
        )
    return bundle.getvalue()
