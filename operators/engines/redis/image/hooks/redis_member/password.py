"""The clients' password, as the pod follows it. The operator is quicker, but may be down, paused or out of reach."""

import hashlib
from pathlib import Path

from platform_agent.configini import values

from .wire import Connection

_LONGEST = 128


def hashed(password: str) -> str:
    return hashlib.sha256(password.encode()).hexdigest()


def mounted_hash(inputs: Path = values.INPUTS) -> str | None:
    """None for a password that the operator refuses too, such as one that ends in a line break."""
    password = values.read_volume(inputs / "credentials").get("password", "")
    return hashed(password) if 0 < len(password) <= _LONGEST and password.isascii() and password.isprintable() else None


class Follower:
    """Replaces only a password that the mounted Secret has left behind, and checks once for each change and process.

    The mount is up to a minute late. So a password that it has never shown may be a newer one, from the operator.
    """

    def __init__(self, mounted: str | None) -> None:
        self._mounted = mounted
        self._former: set[str | None] = set()
        self._checked: dict[int, Connection] = {}

    def see(self, mounted: str | None) -> None:
        if mounted and mounted != self._mounted:
            self._former = (self._former | {self._mounted}) - {mounted}
            self._mounted = mounted
            self._checked.clear()

    def apply(self, port: int, process: Connection) -> None:
        if self._former and self._checked.get(port) is not process:
            user = process.call("ACL", "GETUSER", "default")
            if self._former.intersection(user[user.index("passwords") + 1]):
                process.call("ACL", "SETUSER", "default", "resetpass", f"#{self._mounted}")
            self._checked[port] = process
