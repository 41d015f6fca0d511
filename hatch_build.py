"""Puts the migrations and the built console into the wheel. An editable install finds both in the source tree."""

import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

CONSOLE = "platform_api/console/dist"


class Hook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        root = Path(self.root)
        subprocess.run(["make", "console"], cwd=root, check=True)
        build_data["artifacts"].append(f"/{CONSOLE}")
        build_data["force_include"][str(root / "migrations")] = "platform_core/db/migrations"
