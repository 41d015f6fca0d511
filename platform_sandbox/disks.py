"""Volumes as sparse files with an xfs in each: a full one gives a real ENOSPC, and can grow while in use."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from platform_sandbox.system import run

SMALLEST = 300 * 2**20
"""mkfs.xfs makes nothing smaller."""


@dataclass(frozen=True)
class Disks:
    """Every method may be repeated after a crash."""

    folder: Path

    @property
    def largest(self) -> int:
        return shutil.disk_usage(self.folder).total

    def names(self) -> set[str]:
        return {image.stem for image in self.folder.glob("*.xfs")}

    def path(self, name: str) -> Path:
        """A folder inside the file system, so that a pod fails to start rather than write to a bare mount point."""
        return self.folder / name / "data"

    def create(self, name: str, size: int) -> None:
        if not self._image(name).exists():
            draft = self.folder / f"{name}.draft"
            draft.touch()
            os.truncate(draft, max(size, SMALLEST))
            run("mkfs.xfs", "-q", "-f", draft)
            draft.rename(self._image(name))
        self.mount(name)
        self.path(name).mkdir(exist_ok=True)

    def mount(self, name: str) -> None:
        if not (point := self.folder / name).is_mount():
            point.mkdir(exist_ok=True)
            # A loop device that `mount` attaches is released with the last mount, however the sandbox ends.
            run("mount", "-t", "xfs", "-o", "loop,discard", self._image(name), point)

    def grow(self, name: str, size: int) -> None:
        self.mount(name)
        image, point = self._image(name), self.folder / name
        os.truncate(image, max(size, image.stat().st_size))
        run("losetup", "--set-capacity", run("findmnt", "--noheadings", "--output=SOURCE", point).strip())
        run("xfs_growfs", point, timeout=300)

    def delete(self, name: str) -> None:
        if (point := self.folder / name).is_mount():
            run("umount", "--lazy", point)
        if point.exists():
            point.rmdir()
        self._image(name).unlink(missing_ok=True)

    def _image(self, name: str) -> Path:
        return self.folder / f"{name}.xfs"
