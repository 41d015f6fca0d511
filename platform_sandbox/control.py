"""Orders to a running sandbox's supervisor: one line of JSON in, one answer out."""

import contextlib
import json
import os
import socket
import struct
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from platform_sandbox.errors import SandboxError
from platform_sandbox.state import Folder

Order = Literal[
    "status", "start", "ready", "stop", "kill", "crash", "freeze", "thaw", "disconnect", "connect", "shutdown"
]
Condition = Literal["ready", "not ready", "restarting", "frozen", "stopped"]

READY_SECONDS = 120


class Status(NamedTuple):
    name: str
    condition: Condition
    pid: int | None
    """As seen from inside the sandbox."""
    restarts: int


class NotRunning(SandboxError):
    def __init__(self, folder: Folder) -> None:
        super().__init__(f"No sandbox is running in {folder.root}. Start it: moorage sandbox up")


@contextlib.contextmanager
def socket_path(folder: Folder) -> Iterator[str]:
    """A socket's path may have 107 bytes, and the folder's may have more."""
    descriptor = os.open(folder.root, os.O_PATH)
    try:
        yield f"/proc/self/fd/{descriptor}/control.sock"
    finally:
        os.close(descriptor)


def send(folder: Folder, order: Order, *names: str, timeout: float = READY_SECONDS + 30) -> list[Any]:
    """Without names, the order is for every component."""
    with _connect(folder) as connection, connection.makefile("rb") as answers:
        connection.settimeout(timeout)
        try:
            connection.sendall(json.dumps([order, names]).encode() + b"\n")
            answer = json.loads(answers.read())
        except (OSError, ValueError):
            raise SandboxError(f"The sandbox did not answer. See {folder.log('supervisor')}.") from None
    if "error" in answer:
        raise SandboxError(answer["error"])
    return list(answer["result"])


def start(folder: Folder, *names: str) -> None:
    send(folder, "start", *names)
    send(folder, "ready", *names)


def status(folder: Folder, *names: str) -> list[Status]:
    return [Status(*fields) for fields in send(folder, "status", *names)]


def supervisor_pid(folder: Folder) -> int:
    """The kernel gives it as the caller's PID namespace knows it, so this holds inside the sandbox and outside."""
    with _connect(folder) as connection:
        return int(struct.unpack("3i", connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))[0])


@contextlib.contextmanager
def _connect(folder: Folder) -> Iterator[socket.socket]:
    with socket.socket(socket.AF_UNIX) as connection:
        try:
            with socket_path(folder) as path:
                connection.connect(path)
        except (FileNotFoundError, NotADirectoryError, ConnectionRefusedError):
            raise NotRunning(folder) from None
        yield connection
