"""What an image is made of, and the tag that follows from that. Building is `operators.images.build`."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from importlib import metadata
from pathlib import Path

import platform_agent

_HERE = Path(__file__).parent
_PACKAGES = (
    "platform_cli",
    "platform_sandbox",
    "platform_api",
    "watchdog",
    "operators",
    "platform_core",
    "platform_agent",
)

PLATFORM = "moorage"


class ImageError(Exception):
    """Something that the user can put right."""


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
    more_files: Mapping[str, bytes] = field(default_factory=dict, hash=False, repr=False)
    """What the build context holds besides `folder`."""

    @cached_property
    def files(self) -> dict[str, bytes]:
        """The build context. It is read once, so that what is built is what was hashed."""
        return _read(self.folder) | dict(self.more_files)

    @cached_property
    def digest(self) -> str:
        """Covers all that goes into the image below the agent's layer."""
        parents = [parent.digest for parent in (self.base, *self.tools) if parent]
        return fingerprint(self.files, [self.version, sorted(self.args.items()), parents])

    @cached_property
    def agent_files(self) -> dict[str, bytes]:
        """The build context of the last layer."""
        return _read(_HERE / "agent") | _read(Path(platform_agent.__file__).parent, "platform_agent/")

    @cached_property
    def tag(self) -> str:
        return f"{self.version}-{fingerprint(self.agent_files, self.digest) if self.agent else self.digest}"

    def reference(self, registry: str) -> str:
        return f"{registry.rstrip('/')}/{self.name}:{self.tag}"


def _read(folder: Path, prefix: str = "") -> dict[str, bytes]:
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {
        prefix + path.as_posix(): (folder / path).read_bytes()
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

WEB = Recipe("web", "1", _HERE / "web", base=JVM, agent=False)
"""`JVM` and `web-gate`, which puts the cluster's login in front of an engine's web pages."""

CONDA = Recipe("conda", "1", _HERE / "conda", base=BASE, agent=False)
"""A tool: `conda-install SPEC...` puts conda-forge packages in `/opt/engine`."""

MAVEN = Recipe("maven", "1", _HERE / "maven", base=JVM, agent=False)
"""A tool: `maven-install GROUP:ARTIFACT:VERSION...` puts jars, and those they need, in `/opt/engine/lib`."""

LIBRARIES = Recipe("libraries", "1", _HERE / "libraries", base=BASE, tools=(CONDA,), agent=False)
"""`BASE` and the Python packages that the platform needs, apart so that a change of our code does not fetch them."""


def platform() -> Recipe:
    """The API, the watchdog and the operators, from the files of this installation.

    A checkout, a wheel and the image itself all give the same files, and so the same tag.
    """
    root, version = _HERE.parents[1], metadata.version("moorage")
    files = {
        f"moorage-{version}.dist-info/METADATA": f"Metadata-Version: 2.1\nName: moorage\nVersion: {version}\n".encode()
    }
    for package in _PACKAGES:
        files |= _read(root / package, f"{package}/")
    if "platform_core/db/migrations/env.py" not in files:
        files |= _read(root / "migrations", "platform_core/db/migrations/")
    if "platform_api/console/dist/index.html" not in files:
        raise ImageError("The platform's image holds the console, which is not built. Run `make console`.")
    # A wheel also has the charts there, which are of no use inside the image.
    shipped = {f"packages/{path}": each for path, each in files.items() if not path.startswith("platform_cli/deploy/")}
    return Recipe(PLATFORM, version, _HERE / "platform", base=LIBRARIES, agent=False, more_files=shipped)
