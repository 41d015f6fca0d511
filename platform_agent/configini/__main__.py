"""`python3 -m platform_agent.configini [INPUTS [TARGET]]`: lays out a member's files, at every container start."""

import json
import os
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path

from platform_agent.configini import values
from platform_agent.configini.bundle import unpack
from platform_agent.configini.errors import ConfigError
from platform_agent.configini.render import CONFIG_FOLDER, render
from platform_agent.configini.rules import Rules


def main(inputs: str | Path = values.INPUTS, target: str = CONFIG_FOLDER) -> None:
    try:
        files = unpack(Path(inputs, "bundle", "bundle.tar.gz").read_bytes())
        rules = map(Rules, json.loads(os.environ.get("MOORAGE_RULES", "[]")))
        _lay_out(render(files, rules, values.load(Path(inputs))).files, Path(target))
    except (ConfigError, OSError) as error:
        sys.exit(f"configini: {error}")


def _lay_out(files: Mapping[str, bytes], target: Path) -> None:
    # The folder outlives a container, and the engine or a person in debug mode may have written to it.
    for stale in target.iterdir():
        if stale.is_dir() and not stale.is_symlink():
            shutil.rmtree(stale)
        else:
            stale.unlink()
    for path, content in files.items():
        file = target / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(0o750 if content.startswith(b"#!") else 0o640)
        file.write_bytes(content)


if __name__ == "__main__":
    main(*sys.argv[1:3])
