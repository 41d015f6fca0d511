"""The project's backup location, as a pod has it mounted. Paths are relative to that location."""

import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from platform_agent.configini import values

MOUNT = values.INPUTS / "backups"
DATA = "data.zst"
"""In a backup's folder."""

_NOT_FOUND = (3, 4)
_NO_BUCKET = "the bucket does not exist"


class BucketError(Exception):
    """The bucket gave no usable answer. That never means that something is not there."""


class Bucket:
    def __init__(self, mount: Path = MOUNT) -> None:
        given = {key: value.strip() for key, value in values.read_volume(mount).items()}
        if not all(given.get(key) for key in ("bucket", "accessKey", "secretKey")):
            raise BucketError("the project has no backup location; an admin gives it one")
        self._root = "/".join(filter(None, [f":s3:{given['bucket']}", given.get("prefix", "").strip("/")]))
        options = {
            "CONFIG": "/dev/null",
            "S3_PROVIDER": "Other" if given.get("endpoint") else "AWS",
            "S3_ENDPOINT": given.get("endpoint", ""),
            "S3_REGION": given.get("region") or "us-east-1",
            "S3_ACCESS_KEY_ID": given["accessKey"],
            "S3_SECRET_ACCESS_KEY": given["secretKey"],
            "S3_NO_CHECK_BUCKET": "true",  # The keys may be good for one folder only.
            "CONTIMEOUT": "10s",
            "TIMEOUT": "60s",
            "RETRIES": "1",
            "LOW_LEVEL_RETRIES": "3",
            "LOG_LEVEL": "ERROR",
        }
        self._environment = os.environ | {f"RCLONE_{key}": value for key, value in options.items()}

    def remote(self, path: str) -> str:
        return f"{self._root}/{path}"

    def start(self, *arguments: str | Path, **options: Any) -> "subprocess.Popen[bytes]":
        """Starts rclone. It takes paths in the bucket as `remote` gives them."""
        return subprocess.Popen(["rclone", *arguments], env=self._environment, **options)

    def run(self, *arguments: str | Path) -> bytes | None:
        """Runs rclone to its end, and returns what it printed. None if it did not find what it was to read."""
        with self.start(*arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as rclone:
            printed, said = rclone.communicate()
        if rclone.returncode and rclone.returncode not in _NOT_FOUND:
            raise BucketError(" ".join(said.decode(errors="replace").split())[-400:])
        return None if rclone.returncode else printed

    def put(self, file: Path, path: str) -> None:
        """Putting the same bytes again is harmless. Other bytes under a path that is taken are an error."""
        folder, _, name = path.rpartition("/")
        with tempfile.TemporaryDirectory() as scratch:
            # rclone honours --immutable only when it copies a folder.
            Path(scratch, name).symlink_to(file.resolve(strict=True))
            options = ["--immutable", "--checksum", "--no-traverse", "--copy-links"]
            if self.run("copy", *options, scratch, self.remote(folder)) is None:
                raise BucketError(_NO_BUCKET)

    def get(self, path: str, file: Path) -> bool:
        """False if the bucket answers, and has nothing under that path."""
        file.unlink(missing_ok=True)
        self.run("copyto", self.remote(path), file)
        if file.exists():
            return True
        # rclone takes an object that it failed to ask about for an empty folder, and reports success.
        folder, _, name = path.rpartition("/")
        if (listed := self.run("lsf", "--files-only", self.remote(folder))) is None:
            raise BucketError(_NO_BUCKET)
        if name in listed.decode(errors="replace").splitlines():
            raise BucketError(f"{path} is in the bucket, and could not be read")
        return False
