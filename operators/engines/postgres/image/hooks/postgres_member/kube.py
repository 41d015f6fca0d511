"""The few calls to the kube-apiserver that Patroni does not make itself."""

import json
import os
import ssl
from collections.abc import Mapping
from http.client import HTTPException, HTTPSConnection
from pathlib import Path
from typing import Any

SCOPE_LABEL = "moorage.io/cluster-uid"
ROLE_LABEL = "moorage.io/role"

_ACCOUNT = Path("/var/run/secrets/kubernetes.io/serviceaccount")


class Kube:
    """Every failure is an OSError."""

    def __init__(self, project: str, scope: str) -> None:
        self._project, self.scope = project, scope
        self._tls = ssl.create_default_context(cafile=_ACCOUNT / "ca.crt")
        self._tls.verify_flags &= ~ssl.VERIFY_X509_STRICT  # Older clusters' certificates lack the key identifiers.

    def store(self, part: str) -> Mapping[str, str]:
        """What Patroni keeps in one of its ConfigMaps."""
        kept: Mapping[str, str] = self._call("GET", f"configmaps/{self.scope}-{part}")["metadata"].get(
            "annotations", {}
        )
        return kept

    def pod_annotations(self, key: str) -> dict[str, str]:
        """By member, for those whose pod has that annotation."""
        pods = [
            pod["metadata"] for pod in self._call("GET", f"pods?labelSelector={SCOPE_LABEL}%3D{self.scope}")["items"]
        ]
        return {pod["name"]: pod["annotations"][key] for pod in pods if key in pod.get("annotations", {})}

    def patch_pod(self, name: str, **metadata: Mapping[str, str | None]) -> None:
        self._call("PATCH", f"pods/{name}?fieldManager=postgres-member", json.dumps({"metadata": metadata}))

    def _call(self, method: str, path: str, body: str | None = None) -> Any:
        host, port = os.environ["KUBERNETES_SERVICE_HOST"], int(os.environ["KUBERNETES_SERVICE_PORT"])
        server = HTTPSConnection(host, port, timeout=2, context=self._tls)
        headers = {
            "Authorization": f"Bearer {(_ACCOUNT / 'token').read_text()}",
            "Content-Type": "application/merge-patch+json",
        }
        try:
            server.request(method, f"/api/v1/namespaces/{self._project}/{path}", body, headers)
            answer = server.getresponse()
            content = answer.read()
        except HTTPException as error:
            raise OSError(f"the kube-apiserver's answer broke off: {error!r}") from error
        finally:
            server.close()
        if answer.status != 200:
            raise OSError(f"the kube-apiserver answered {answer.status} {answer.reason}")
        return json.loads(content)
