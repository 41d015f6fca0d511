"""Starts a JobManager or a TaskManager. They find each other through ZooKeeper, so neither needs a live peer."""

import json
import os
import socket
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from platform_agent.backups.bucket import BucketError
from platform_agent.configini import values

from . import declaration, java
from .storage import Storage

CLIENT_BYTES = 512 * 2**20
"""Of a JobManager's memory, this much is left for the client that submits the job."""

_RESULT = "BASH_JAVA_UTILS_EXEC_RESULT:"
_ENTRY_POINTS = {
    "jobmanager": ("GET_JM_RESOURCE_PARAMS", "org.apache.flink.runtime.entrypoint.StandaloneSessionClusterEntrypoint"),
    "taskmanager": ("GET_TM_RESOURCE_PARAMS", "org.apache.flink.runtime.taskexecutor.TaskManagerRunner"),
}


def own_settings(given: Mapping[str, str], address: str) -> dict[str, str]:
    """A member goes by its pod's address, which no peer can have cached from before a restart."""
    memory = int(given["member.memoryBytes"])
    if given["member.pool"] == "jobmanager":
        return {"jobmanager.rpc.address": address, "jobmanager.memory.process.size": f"{memory - CLIENT_BYTES}b"}
    return {
        "taskmanager.host": address,
        "taskmanager.resource-id": given["member.name"],
        "taskmanager.memory.process.size": f"{memory}b",
    }


def _write_config(folder: Path, settings: Mapping[str, str]) -> None:
    """Into a file, since a command line would show the bucket's keys."""
    folder.mkdir(exist_ok=True)
    lines = "".join(f"\n{key}: {json.dumps(value)}" for key, value in settings.items())
    (folder / "config.yaml").write_bytes((java.CONFIG / "config.yaml").read_bytes() + f"{lines}\n".encode())


def _divide_memory(request: str, folder: Path) -> tuple[list[str], list[str]]:
    """The JVM's options and Flink's arguments, as Flink itself derives them from the memory settings."""
    jars = ":".join(map(str, [java.HOME / "opt/bash-java-utils.jar", *java.HOME.glob("lib/flink-dist-*.jar")]))
    tool = ["java", *java.BRIEF, "-cp", jars, "org.apache.flink.runtime.util.bash.BashJavaUtils"]
    done = subprocess.run([*tool, request, "--configDir", folder], capture_output=True, text=True, errors="replace")
    results = [line.removeprefix(_RESULT).split() for line in done.stdout.splitlines() if line.startswith(_RESULT)]
    if done.returncode or len(results) != 2:
        causes = [line for line in done.stderr.splitlines() if not line.startswith("\t")]
        sys.exit("\n".join(["moorage: Flink refuses config.yaml:", *causes]))
    return results[0], results[1]


def main() -> None:
    given, folder = values.load(), Path(os.environ["FLINK_CONF_DIR"])
    try:
        declaration.read(java.CONFIG)  # A faulty one halts the rollout at its first member.
        storage = Storage.of(given)
    except (declaration.Faulty, BucketError) as error:
        sys.exit(f"moorage: {error}")
    try:
        options = java.users_options()
    except ValueError as error:
        sys.exit(f"moorage: jvm.options cannot be read: {error}")
    address = str(socket.getaddrinfo(socket.gethostname(), None)[0][4][0])
    _write_config(folder, storage.settings | own_settings(given, address))
    request, entry_point = _ENTRY_POINTS[given["member.pool"]]
    sizes, arguments = _divide_memory(request, folder)
    command = java.command([*options, *sizes], entry_point, "--configDir", str(folder), *arguments)
    os.execvp("tini", ["tini", "--", *command])  # It reaps the submissions, which outlive their callers.


if __name__ == "__main__":
    main()
