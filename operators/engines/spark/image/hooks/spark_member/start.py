"""Starts the master or a worker. `spark-class` would start a second JVM only to work out the same command line."""

import os
import shutil
import socket
from collections.abc import Mapping
from pathlib import Path

from platform_agent import jvm
from platform_agent.configini import values

SCRATCH = Path("/tmp/spark")
_CLASS_PATH = ["-cp", "/config:/opt/engine/jars/*"]
_WORKER_HEAP = "-Xmx192m"


def pod_address() -> str:
    """Others reach workers and drivers by address, so no cache of names ever leads them to a pod that is gone."""
    address = str(socket.getaddrinfo(socket.gethostname(), None)[0][4][0])
    return f"[{address}]" if ":" in address else address


def master_url(given: Mapping[str, str]) -> str:
    """Not the Service, which leaves out a master that is recovering, and that waits to hear from its workers."""
    return f"spark://{given['pool.master.hosts']}:7077"


def _master(given: Mapping[str, str]) -> list[str]:
    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"  # Its pages listen there, so that the gate is the only way in.
    options = ["--host", given["member.host"], "--port", "7077", "--webui-port", "8080"]
    return jvm.command(given, owned=[*_CLASS_PATH, "org.apache.spark.deploy.master.Master", *options])


def _worker(given: Mapping[str, str]) -> list[str]:
    shutil.rmtree(SCRATCH, ignore_errors=True)  # No executor outlives its container.
    options = [
        *("--host", pod_address(), "--port", "7078", "--webui-port", "8080", "--work-dir", str(SCRATCH / "work")),
        *("--cores", given["worker.cores"], "--memory", f"{given['member.heapMiB']}m", master_url(given)),
    ]
    owned = [*_CLASS_PATH, "org.apache.spark.deploy.worker.Worker", *options]
    return jvm.command(given, defaults=[_WORKER_HEAP], owned=owned)


def main() -> None:
    given = values.load()
    command = _master(given) if given["member.pool"] == "master" else _worker(given)
    # tini collects the Python processes that a killed executor leaves.
    os.execvp("tini", ["tini", "--", *command])


if __name__ == "__main__":
    main()
