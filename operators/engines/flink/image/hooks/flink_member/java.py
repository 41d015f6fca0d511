"""What the command lines of Flink's processes share."""

import shlex
from collections.abc import Sequence
from pathlib import Path

CONFIG = Path("/config")
HOME = Path("/opt/engine")
BRIEF = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"]
"""For a process that ends soon."""


def command(options: Sequence[str], main: str, *arguments: str) -> list[str]:
    # The other jars may replace classes of flink-dist, so it comes last.
    jars = sorted(HOME.glob("lib/*.jar"), key=lambda jar: (jar.name.startswith("flink-dist"), jar.name))
    logging = f"-Dlog4j.configurationFile={CONFIG}/log4j2.properties"
    return [
        "java",
        "@/script/engine/modules.options",
        logging,
        *options,
        "-cp",
        ":".join(map(str, jars)),
        main,
        *arguments,
    ]


def users_options() -> list[str]:
    """Raises ValueError."""
    return shlex.split((CONFIG / "jvm.options").read_bytes().decode("utf-8-sig", "surrogateescape"), comments=True)
