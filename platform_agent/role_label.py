"""The role label, which the Services follow. Each member writes its own, and a new primary clears the old one's."""

import json
import os
import ssl
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass
from http.client import HTTPException, HTTPSConnection
from pathlib import Path

LABEL = "moorage.io/role"
REPEAT_SECONDS = 30
SERVICE_DELAY_SECONDS = 2

_ACCOUNT = Path("/var/run/secrets/kubernetes.io/serviceaccount")


@dataclass(frozen=True)
class Standing:
    role: str | None
    epoch: int = 0
    rivals: tuple[str, ...] = ()
    """For a primary: the members that may still bear its label, since one that is cut off cannot drop it."""
    doubtful: bool = False
    """A primary that may have been replaced keeps the label if it still has it, and never takes it back."""


class Labeller(threading.Thread):
    """A thread of its own, so that a kube-apiserver that hangs holds up nothing else. Members go by their DNS names."""

    def __init__(self, project: str, me: str, disconnect_clients: Callable[[], None]) -> None:
        super().__init__(daemon=True)
        self._project = project
        self._me = me
        self._disconnect_clients = disconnect_clients
        self._standing = Standing(None)
        self._changed = threading.Event()
        self._changed.set()  # The pod still bears the label that it had before this container restarted.
        self._tls = ssl.create_default_context(cafile=_ACCOUNT / "ca.crt")
        self._tls.verify_flags &= ~ssl.VERIFY_X509_STRICT  # Older clusters' certificates lack the key identifiers.

    def show(self, standing: Standing) -> None:
        if standing != self._standing:
            self._standing = standing
            self._changed.set()

    def run(self) -> None:
        shown, delay = None, None
        while True:
            self._changed.wait(delay)
            self._changed.clear()
            standing = self._standing
            if standing.doubtful:
                continue
            try:
                self._write(standing)
            except (OSError, HTTPException) as error:
                if delay != 1:
                    print(f"moorage: cannot write the role label, and will keep trying: {error}", file=sys.stderr)
                delay = 1
                continue
            if shown == "primary" != standing.role:
                self._turn_clients_away()
            # A primary repeats itself, in case a rival that was wrong has cleared its label.
            shown, delay = standing.role, REPEAT_SECONDS if standing.role == "primary" else None

    def _write(self, standing: Standing) -> None:
        path = f"/metadata/labels/{LABEL.replace('/', '~1')}"
        clear = [{"op": "test", "path": path, "value": "primary"}, {"op": "remove", "path": path}]
        for rival in standing.rivals:
            # Refused where it does not bear the label, has no pod, or is no member any more.
            self._patch(rival, "json-patch", clear, harmless=(403, 404, 422))
        self._patch(self._me, "merge-patch", {"metadata": {"labels": {LABEL: standing.role}}})

    def _patch(self, host: str, style: str, patch: object, harmless: tuple[int, ...] = ()) -> None:
        server = HTTPSConnection(
            os.environ["KUBERNETES_SERVICE_HOST"],
            int(os.environ["KUBERNETES_SERVICE_PORT"]),
            timeout=5,
            context=self._tls,
        )
        headers = {
            "Authorization": f"Bearer {(_ACCOUNT / 'token').read_text()}",
            "Content-Type": f"application/{style}+json",
        }
        try:
            path = f"/api/v1/namespaces/{self._project}/pods/{host.partition('.')[0]}?fieldManager=moorage-member"
            server.request("PATCH", path, json.dumps(patch), headers)
            answer = server.getresponse()
            answer.read()
        finally:
            server.close()
        if answer.status != 200 and answer.status not in harmless:
            raise HTTPException(f"the kube-apiserver answered {answer.status} {answer.reason}")

    def _turn_clients_away(self) -> None:
        """Clients that came through the Service would stay on the demoted member, and fail every write for ever."""
        self._disconnect_clients()
        # Again, for those that were back before the Service moved.
        threading.Timer(SERVICE_DELAY_SECONDS, self._disconnect_clients).start()
