"""The cluster's keys, and a connection to its monitors."""

import base64
import hmac
import json
import socket
import struct
from collections.abc import Mapping
from typing import Any

import rados

from platform_agent.configini import values


class CephError(Exception):
    """The monitors refused a command, or did not answer."""


def key(known: Mapping[str, str], entity: str) -> str:
    """A cephx key that follows from the internal password. So it lasts exactly as long as the cluster's Secret."""
    secret = hmac.new(known["secret.internalPassword"].encode(), f"cephx {entity}".encode(), "sha256").digest()[:16]
    aes, created = 1, (0, 0)
    return base64.b64encode(struct.pack("<HIIH", aes, *created, len(secret)) + secret).decode()


def address(host: str) -> str | None:
    try:
        return socket.gethostbyname(host)
    except OSError:
        return None


def monitors(known: Mapping[str, str]) -> dict[str, str]:
    """The addresses of their Services, by name."""
    found = {host.partition(".")[0]: address(host) for host in known["ceph.monitors"].split(",")}
    return {name: ip for name, ip in found.items() if ip}


def connect(seconds: int, command_seconds: int = 60) -> Any:
    """As the admin, and without the user's file, so that no mistake in that locks the operator out."""
    known = values.load()
    options = {
        "mon_host": ",".join(monitors(known).values()),
        "key": key(known, "client.admin"),
        "keyring": "/dev/null",
        "client_mount_timeout": str(seconds),
        "rados_mon_op_timeout": str(command_seconds),
        "mon_client_ping_interval": "2",
        "mon_client_ping_timeout": "5",
    }
    cluster = rados.Rados(conffile=rados.Rados.NO_CONF_FILE, conf=options)
    try:
        cluster.connect()
    except rados.Error as error:
        cluster.shutdown()
        raise CephError(f"the monitors do not answer: {error}") from None
    return cluster


def ask(cluster: Any, prefix: str, given: bytes = b"", **arguments: object) -> bytes:
    code, output, message = cluster.mon_command(json.dumps({"prefix": prefix, "format": "json", **arguments}), given)
    if code:
        raise CephError(f"{prefix} failed ({code}): {message}")
    return bytes(output)
