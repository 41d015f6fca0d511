"""Gives a node its identity, formats its volume if that is empty, and starts Kafka. It needs no live peer."""

import base64
import hashlib
import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Mapping
from pathlib import Path

from platform_agent import jvm
from platform_agent.configini import values
from platform_agent.placement import Placement, wait_for_placement

CONFIG = Path("/config")
LOGS = Path("/data/kafka")
_SMALL_HEAP_MIB = 512
_FULL_BELOW_MIB = 16


def identity(given: Mapping[str, str], placement: Placement | None, address: str) -> dict[str, str]:
    """`placement` is None for a member of the controller pool."""
    host = given["member.host"]
    voter = next((id_ for id_, endpoint in _controllers(given).items() if endpoint == f"{host}:9093"), None)
    advertised = {"CONTROLLER": (9093, f"{host}:9093")} if voter else {}
    if placement:
        # Brokers copy from each other by the addresses that they register at each start, so no stale name can mislead.
        advertised["REPLICATION"] = 9091, f"[{address}]:9091" if ":" in address else f"{address}:9091"
        advertised["CLIENT"] = 9092, f"{host}:9092"
        if placement.external:
            advertised["EXTERNAL"] = 9094, placement.external
    settings = {
        "node.id": voter or given["member.ordinal"],
        "process.roles": ",".join(["broker"] * bool(placement) + ["controller"] * bool(voter)),
        "listeners": ",".join(f"{name}://:{port}" for name, (port, _) in advertised.items()),
        "advertised.listeners": ",".join(f"{name}://{endpoint}" for name, (_, endpoint) in advertised.items()),
    }
    return settings | ({"broker.rack": placement.zone} if placement and placement.zone else {})


def quorum_options(given: Mapping[str, str], settings: Mapping[str, str]) -> list[str]:
    """Only a founder starts as a voter. Any later empty volume gets a directory id of its own, and so no vote: the
    voter that it replaces may have promised records that it no longer has."""
    if given["cluster.bootstrapped"] == "true" or "controller" not in settings["process.roles"]:
        return ["--no-initial-controllers"]
    voters = [f"{id_}@{endpoint}:{_directory_id(given, id_)}" for id_, endpoint in _controllers(given).items()]
    return [f"--initial-controllers={','.join(voters)}"]


def _controllers(given: Mapping[str, str]) -> dict[str, str]:
    return dict(zip(given["kafka.controllerIds"].split(","), given["kafka.controllers"].split(","), strict=True))


def _directory_id(given: Mapping[str, str], node_id: str) -> str:
    """The founders cannot ask each other, so each derives the same ones."""
    digest = hashlib.sha256(f"{given['kafka.clusterId']}/{node_id}".encode()).digest()
    return base64.urlsafe_b64encode(digest[:16]).decode().rstrip("=")


def _format(given: Mapping[str, str], settings: Mapping[str, str]) -> None:
    """In a folder beside the real one, so that a crash midway leaves nothing half made."""
    draft, config = LOGS.with_name("formatting"), Path("/tmp/formatting.properties")
    shutil.rmtree(draft, ignore_errors=True)
    config.write_bytes((CONFIG / "server.properties").read_bytes() + _lines({"log.dirs": str(draft)}))
    print("moorage: the volume is empty, and is being formatted", flush=True)
    command = ["kafka-storage.sh", "format", f"--config={config}", f"--cluster-id={given['kafka.clusterId']}"]
    if code := subprocess.run([*command, *quorum_options(given, settings)]).returncode:
        sys.exit(code)
    draft.rename(LOGS)


def _lines(settings: Mapping[str, str]) -> bytes:
    return "".join(f"{key}={value}\n" for key, value in settings.items()).encode()


def _client_settings(given: Mapping[str, str]) -> dict[str, str]:
    """For port 9091, with the members' own login, which no rotation changes."""
    login = f'username="moorage" password="{given["secret.internalPassword"]}"'
    return {
        "security.protocol": "SASL_PLAINTEXT",
        "sasl.mechanism": "PLAIN",
        "sasl.jaas.config": f"org.apache.kafka.common.security.plain.PlainLoginModule required {login};",
    }


def _note_a_full_volume() -> None:
    """Kafka's last lines would be of its shutdown, not of the cause. It still starts: retention may free room."""
    if (free := shutil.disk_usage(LOGS.parent).free // 2**20) < _FULL_BELOW_MIB:
        when = time.strftime("%F %T UTC", time.gmtime())
        note = f"moorage: its volume was full at {when}, with {free} MiB free; give this member a larger storage"
        print(note, flush=True)
        Path("/dev/termination-log").write_text(note)


def main() -> None:
    _note_a_full_volume()
    given = values.load()
    placement = wait_for_placement() if given["member.pool"] == "broker" else None
    settings = identity(given, placement, str(socket.getaddrinfo(socket.gethostname(), None)[0][4][0]))
    with (CONFIG / "server.properties").open("ab") as file:
        file.write(b"# Set by Moorage for this member\n" + _lines(settings))
    if not (client := CONFIG / "client.properties").exists():
        client.write_bytes(_lines(_client_settings(given)))
    if not LOGS.exists():
        _format(given, settings)

    # The optimizing compiler would cost a small member more memory and start-up time than it wins back.
    small = int(given["member.heapMiB"]) <= _SMALL_HEAP_MIB
    tuning = ["-XX:TieredStopAtLevel=1"] if small else []
    logging = f"-Dlog4j2.configurationFile={CONFIG}/log4j2.yaml"
    command = jvm.command(given, defaults=tuning, owned=[logging, "kafka.Kafka", str(CONFIG / "server.properties")])
    os.execvp(command[0], command)


if __name__ == "__main__":
    main()
