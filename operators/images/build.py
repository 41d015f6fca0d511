"""Builds recipes with Docker, Podman or Buildah, which take the same few arguments."""

import os
import ssl
import subprocess
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from operators.images.recipes import Recipe, fingerprint

LOCAL = "localhost/moorage"


@dataclass(frozen=True)
class Builder:
    program: Sequence[str]
    build_options: Sequence[str] = ()
    debian: Callable[[], str] = lambda: "debian:13-slim"
    """Gives the image that the lowest recipe starts from."""
    announce: Callable[[str], None] = print

    def build(self, recipe: Recipe, registry: str = LOCAL) -> str:
        """Builds whatever is missing of the recipe and of those under it, and returns the image's reference."""
        if not recipe.agent:
            return self._build_below_agent(recipe)
        image = recipe.reference(registry)
        if not self.has(image):
            self._run(image, recipe.agent_files, {"BASE": self._build_below_agent(recipe)})
        return image

    def has(self, image: str) -> bool:
        found = subprocess.run([*self.program, "inspect", "--type", "image", image], capture_output=True)
        return found.returncode == 0

    def _build_below_agent(self, recipe: Recipe, *, tool: bool = False) -> str:
        # Only a tool sees the machine's settings, and no tool is shipped.
        machine = _machine_files() if tool else {}
        digest = fingerprint(machine, recipe.digest) if tool else recipe.digest
        image = f"{LOCAL}/{recipe.name}:{recipe.version}-{digest}"
        if not self.has(image):
            args = {
                "BASE": self._build_below_agent(recipe.base) if recipe.base else self.debian(),
                "VERSION": recipe.version,
                **{each.name.upper(): self._build_below_agent(each, tool=True) for each in recipe.tools},
                **recipe.args,
            }
            self._run(image, recipe.files | machine, args)
        return image

    def _run(self, image: str, files: Mapping[str, bytes], args: Mapping[str, str]) -> None:
        self.announce(f"Building {image.rpartition('/')[2]}")
        with tempfile.TemporaryDirectory(prefix="moorage-image-") as context:
            for name, content in files.items():
                path = Path(context, name)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
            # Modes follow from content: neither a umask nor an unpacked wheel may change an image under its tag.
            for path in Path(context).rglob("*"):
                path.chmod(0o755 if path.is_dir() or path.read_bytes().startswith(b"#!") else 0o644)
            options = [*self.build_options, *(f"--build-arg={name}={value}" for name, value in args.items())]
            command = [*self.program, "build", *options, "--tag", image, "--file", f"{context}/Containerfile", context]
            subprocess.run(command, check=True)


def _machine_files() -> dict[str, bytes]:
    """The certificates that this machine trusts and its Maven settings, for building behind a company's proxy."""
    sources = {
        "machine/ca.crt": Path(ssl.get_default_verify_paths().cafile or os.devnull),
        "machine/settings.xml": Path.home() / ".m2/settings.xml",
    }
    return {name: path.read_bytes() for name, path in sources.items() if path.exists()}
