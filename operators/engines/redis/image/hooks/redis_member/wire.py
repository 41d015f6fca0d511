"""Just enough of Redis's protocol. A client library would cost every member more memory than its Sentinel takes."""

import socket
from typing import Any, Self

USER = "moorage"


class Refused(OSError):
    """The server answered with an error. It is an OSError, since callers treat it like no answer."""


class Connection:
    def __init__(self, host: str, port: int, password: str, timeout: float = 1.0) -> None:
        self._socket = socket.create_connection((host, port), timeout)
        self._replies = self._socket.makefile("rb")
        try:
            self.call("AUTH", USER, password)
        except OSError:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._replies.close()
        self._socket.close()

    def call(self, *words: object) -> Any:
        encoded = [str(word).encode() for word in words]
        self._socket.sendall(b"*%d\r\n" % len(encoded) + b"".join(b"$%d\r\n%b\r\n" % (len(w), w) for w in encoded))
        return self._reply()

    def replication(self) -> dict[str, str]:
        return dict(line.split(":", 1) for line in self.call("INFO", "replication").splitlines() if ":" in line)

    def _reply(self) -> Any:
        line = self._replies.readline().decode(errors="replace")
        if not line.endswith("\r\n"):
            raise ConnectionError("the connection was closed")
        kind, text = line[0], line[1:-2]
        if kind == "-":
            raise Refused(text)
        if kind in "+:":
            return text
        if text == "-1":
            return None
        if kind == "$":
            return self._replies.read(int(text) + 2)[:-2].decode(errors="replace")
        return [self._reply() for _ in range(int(text))]
