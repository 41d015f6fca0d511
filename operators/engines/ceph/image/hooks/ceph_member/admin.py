"""A monitor's sidecar, through which the operator sends Ceph's own commands: librados is in this image alone.

POST / takes {"seconds": N, "commands": [{"command": {...}, "input": TEXT, "manager": BOOL}]}, runs them side by side,
and answers with a {"code", "output", "message"} for each. It asks for the internal password as a bearer token.
"""

import errno
import hmac
import json
import os
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from platform_agent.configini import values

from . import access

PORT = 8790
_MAX_REQUEST_BYTES = 2**20
_LATE = {"code": -errno.ETIMEDOUT, "output": "", "message": "Ceph did not answer in time"}


class Session:
    """Connects when it is first needed. From then on librados finds another monitor by itself."""

    def __init__(self) -> None:
        self._connecting = threading.Lock()
        self._cluster: Any = None
        # Apart, so that commands which wait for a manager leave the monitors' ones their threads.
        self._workers = {manager: ThreadPoolExecutor(8) for manager in (False, True)}

    def run_all(self, commands: list[dict[str, Any]], seconds: float) -> list[dict[str, Any]]:
        futures = [self._workers[each["manager"]].submit(self._run, each) for each in commands]
        done, late = wait(futures, seconds)
        for future in late:
            future.cancel()
        return [future.result() if future in done else _LATE for future in futures]

    def _run(self, request: dict[str, Any]) -> dict[str, Any]:
        if not self._connected():
            return _LATE
        send = self._cluster.mgr_command if request["manager"] else self._cluster.mon_command
        code, output, message = send(json.dumps(request["command"]), request["input"].encode())
        return {"code": code, "output": output.decode(errors="replace"), "message": message}

    def _connected(self) -> bool:
        if self._cluster is None and self._connecting.acquire(timeout=1):
            try:
                self._cluster = self._cluster or access.connect(seconds=3, command_seconds=20)
            except access.CephError:
                return False
            finally:
                self._connecting.release()
        return self._cluster is not None


class Handler(BaseHTTPRequestHandler):
    timeout = 30
    session = Session()

    def do_POST(self) -> None:
        wanted = f"Bearer {values.load()['secret.internalPassword']}"
        if not hmac.compare_digest(self.headers.get("Authorization", "").encode(), wanted.encode()):
            return self.send_error(HTTPStatus.UNAUTHORIZED)
        request = json.loads(self.rfile.read(min(int(self.headers["Content-Length"]), _MAX_REQUEST_BYTES)))
        answer = json.dumps(self.session.run_all(request["commands"], request["seconds"])).encode()
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(answer)))
        self.end_headers()
        self.wfile.write(answer)
        return None

    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        pass


if __name__ == "__main__":
    os.environ.pop("CEPH_CONF", None)
    ThreadingHTTPServer(("", PORT), Handler).serve_forever()
