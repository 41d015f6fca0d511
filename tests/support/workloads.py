"""A client for one workload's routes."""

import secrets

from platform_sandbox.images import BUSYBOX
from tests.api.harness import ok
from tests.support.waiting import eventually

NOWHERE = {"nodeSelector": {"moorage.test/absent": "true"}}
"""Its pods are made, and pass admission, but never start."""


class Workload:
    """A path is relative to the workload's own."""

    def __init__(self, client, project, name=None):
        self.project = project
        self.name = name or f"w{secrets.token_hex(3)}"
        self.path = f"/projects/{project}/workloads/{self.name}"
        self._client = client

    def __call__(self, method, path="", **options):
        return self._client.request(method, self.path + path, **options)

    def seen_by(self, client):
        return Workload(client, self.project, self.name)

    def put(self, kind="Deployment", *, params=None, body=None, **spec):
        return self("PUT", params=params, json={"kind": kind, "spec": {"image": BUSYBOX} | spec} | (body or {}))

    def create(self, kind="Deployment", **spec):
        __tracebackhide__ = True
        ok(self.put(kind, **spec), 201)
        return self

    def patch(self, params=None, **spec):
        return self("PATCH", params=params, json={"spec": spec})

    def read(self):
        return ok(self("GET"))

    def items(self, path):
        return ok(self("GET", path))["items"]

    def reaches(self, phase, part="status", timeout=120):
        def there():
            view = self.read()
            assert view[part]["phase"] == phase, view[part]
            return view["status"]["observed"] and view

        return eventually(there, timeout=timeout)

    def revisions(self, newest):
        """Waits until Kubernetes has numbered that one."""
        return eventually(lambda: (found := self.items("/rollouts")) and found[0]["revision"] == newest and found)


def flat(objects):
    """The kind and name of each object of some trees."""
    return [pair for each in objects for pair in [(each["kind"], each["name"]), *flat(each["children"])]]
