"""Where built images are kept, for every sandbox of this user."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path

from platform_sandbox.system import write_private

REGISTRY = "images.sandbox.internal"
BUSYBOX = f"{REGISTRY}/busybox:1"
"""Holds every pod's namespaces open, and is handy for a test pod."""

STEP = "==> "
"""Begins each line of the registry's log that tells how far a build is."""


@dataclass(frozen=True)
class ImageStore:
    """Manifests and layers by digest, so that images share them, and for each tag a file that holds a digest."""

    cache: Path

    @property
    def folder(self) -> Path:
        return self.cache / "images"

    def blob(self, digest: str) -> Path:
        return self.folder / "blobs" / digest

    def digest(self, name: str, tag: str) -> str | None:
        try:
            return self._tag(name, tag).read_text()
        except FileNotFoundError:
            return None

    def add(self, name: str, tag: str, exported: Path) -> str:
        """Takes in an image that was pushed to `dir:`. The tag comes last, so that no half of an image is served."""
        manifest = exported / "manifest.json"
        digest = f"sha256:{hashlib.sha256(manifest.read_bytes()).hexdigest()}"
        blobs = {f"sha256:{file.name}": file for file in exported.glob("?" * 64)} | {digest: manifest}
        for folder in ("blobs", "tags"):
            (self.folder / folder).mkdir(exist_ok=True)
        for each, file in blobs.items():
            if not self.blob(each).exists():
                with file.open("rb") as opened:
                    os.fsync(opened.fileno())
                file.rename(self.blob(each))
        write_private(self._tag(name, tag), digest)
        return digest

    def _tag(self, name: str, tag: str) -> Path:
        return self.folder / "tags" / f"{name}:{tag}"
