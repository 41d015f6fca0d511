"""What an image is made of, and the tag that follows from that. Building is `operators.images.build`."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import platform_agent

_HERE = Path(__file__).parent


@dataclass(frozen=True)
class Recipe:
    """A folder with a Containerfile, which is given these build arguments.

    `BASE`: the image of `base`, or plain Debian where there is none. `VERSION`. One for each of `tools`, under its
    name in capitals: an image for a build stage, of which nothing is shipped. And `args`.
    """

    name: str
    version: str
    folder: Path
    base: "Recipe | None" = None
    tools: tuple["Recipe", ...] = ()
    args: Mapping[str, str] = field(default_factory=dict, hash=False)
    agent: bool = True
    """Whether `platform_agent` and `/script` go on top, in a last thin layer."""

    @cached_property
    def files(self) -> dict[str, bytes]:
        """The build context. It is read once, so that what is built is what was hashed."""
        return _read(self.folder)

    @cached_property
    def digest(self) -> str:
        """Covers all that goes into the image below the agent's layer."""
        parents = [parent.digest for parent in (self.base, *self.tools) if parent]
        return fingerprint(self.files, [self.version, sorted(self.args.items()), parents])

    @cached_property
    def agent_files(self) -> dict[str, bytes]:
        """The build context of the last layer."""
        package = _read(Path(platform_agent.__file__).parent)
        return _read(_HERE / "agent") | {f"platform_agent/{path}": content for path, content in package.items()}

    @cached_property
    def tag(self) -> str:
        return f"{self.version}-{fingerprint(self.agent_files, self.digest) if self.agent else self.digest}"

    def reference(self, registry: str) -> str:
        return f"{registry.rstrip('/')}/{self.name}:{self.tag}"


def _read(folder: Path) -> dict[str, bytes]:
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {
        path.as_posix(): (folder / path).read_bytes()
        for path in paths
        if not any(part == "__pycache__" or part.startswith(".") for part in path.parts)
    }


def fingerprint(files: Mapping[str, bytes], inputs: object) -> str:
    listing = sorted((path, hashlib.sha256(content).hexdigest()) for path, content in files.items())
    return hashlib.sha256(json.dumps([listing, inputs]).encode()).hexdigest()[:12]


BASE = Recipe("base", "13", _HERE / "base", agent=False)
"""Debian 13 with bash, python3, tini, rclone, zstd, and the user `moorage` (1000:1000). PATH has `/opt/engine/bin`."""

JVM = Recipe("jvm", "21", _HERE / "jvm", base=BASE, agent=False)
"""`BASE` and a Java runtime."""

CONDA = Recipe("conda", "1", _HERE / "conda", base=BASE, agent=False)
"""A tool: `conda-install SPEC...` puts conda-forge packages in `/opt/engine`."""

MAVEN = Recipe("maven", "1", _HERE / "maven", base=JVM, agent=False)
"""A tool: `maven-install GROUP:ARTIFACT:VERSION...` puts jars, and those they need, in `/opt/engine/lib`."""
