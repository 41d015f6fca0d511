"""Where built images are kept, for every sandbox of this user."""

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
    """An OCI layout, in which images share layers by digest, and for each tag a file that holds a digest."""

    cache: Path

    @property
    def folder(self) -> Path:
        return self.cache / "images"

    @property
    def layout(self) -> Path:
        return self.folder / "oci"

    def blob(self, digest: str) -> Path:
        return self.layout / "blobs" / digest.replace(":", "/")

    def digest(self, name: str, tag: str) -> str | None:
        try:
            return self._tag(name, tag).read_text()
        except FileNotFoundError:
            return None

    def record(self, name: str, tag: str, digest: str) -> None:
        """Call it last: from then on the image is served."""
        self._tag(name, tag).parent.mkdir(exist_ok=True)
        write_private(self._tag(name, tag), digest)

    def _tag(self, name: str, tag: str) -> Path:
        return self.folder / "tags" / f"{name}:{tag}"
