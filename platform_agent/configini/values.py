"""The values of all placeholders, as a pod is given them."""

import json
import os
from pathlib import Path

INPUTS = Path("/run/moorage")


def load(inputs: Path = INPUTS) -> dict[str, str]:
    values: dict[str, str] = json.loads(os.environ.get("MOORAGE_VALUES", "{}"))
    values |= read_volume(inputs / "topology")
    values |= read_volume(inputs / "credentials", "secret.")
    for secret in sorted(inputs.glob("secrets/*")):
        values |= read_volume(secret, f"secret.{secret.name}.")
    return values


def read_volume(folder: Path, prefix: str = "") -> dict[str, str]:
    """The kubelet updates a volume by pointing `..data` at a new folder, and then removes the old one.

    Reading through one resolution of that link never mixes two versions; if the link moved meanwhile, read again.
    """
    link = folder / "..data"
    while True:
        version = link.resolve() if link.is_symlink() else folder
        try:
            files = [file for file in version.glob("*") if not file.is_dir()]
            values = {prefix + file.name: file.read_bytes().decode("utf-8", "surrogateescape") for file in files}
        except FileNotFoundError:
            if version == folder or link.resolve() == version:
                raise
        else:
            if version == folder or link.resolve() == version:
                return values
