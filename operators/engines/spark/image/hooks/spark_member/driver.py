"""Runs a SparkJob's driver in this pod. What the user wrote reaches Spark as arguments, and no shell reads it."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from platform_agent.configini import values

from .start import master_url, pod_address

FOLDER = Path("/tmp/job")


def arguments(name: str, spec: Mapping[str, Any], master: str, address: str) -> list[str]:
    """Of two values for a key the later wins."""
    application, files = spec["application"], spec["files"]
    beside = [str(FOLDER / file) for file in sorted(files) if file != application]
    modules = [path for path in beside if path.endswith(".py") and application.endswith(".py")]
    data = [path for path in beside if path not in modules]
    conf = {"spark.app.name": name, **spec["conf"], "spark.driver.host": address}
    for key, paths in (("spark.submit.pyFiles", modules), ("spark.files", data)):
        if paths:
            conf[key] = ",".join(filter(None, [conf.get(key), *paths]))
    return [
        *("--master", master, "--deploy-mode", "client"),
        *(["--class", spec["mainClass"]] if spec.get("mainClass") else []),
        *(word for key, value in conf.items() for word in ("--conf", f"{key}={value}")),
        str(FOLDER / application) if application in files else application,
        *spec["arguments"],
    ]


def main() -> None:
    job = json.loads((values.INPUTS / "job/job.json").read_bytes())
    FOLDER.mkdir()
    os.chdir(FOLDER)
    for name, content in job["spec"]["files"].items():
        (FOLDER / name).write_bytes(content.encode())
    os.environ |= {"HOME": str(FOLDER), "SPARK_LAUNCHER_OPTS": "-XX:+UseSerialGC -XX:TieredStopAtLevel=1"}
    words = arguments(job["name"], job["spec"], master_url(values.load()), pod_address())
    os.execvp("tini", ["tini", "--", "spark-submit", *words])


if __name__ == "__main__":
    main()
