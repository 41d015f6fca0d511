"""What `moorage apply` does with ForeignKinds, and with objects of the kinds that they register."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from platform_cli.client.api import Api, route
from platform_cli.client.exits import Code, Failure
from platform_cli.client.output import Json, tell
from platform_cli.client.progress import Progress

if TYPE_CHECKING:
    from platform_cli.client.documents import Document

COLLECTION = "foreign"

_OURS = "moorage.io"
_REGISTRATION = "ForeignKind"
_BUILT_IN = re.compile(r"[^.]*|(.*\.)?(k8s|kubernetes)\.io")


def without_roles(documents: "list[Document]") -> "list[Document]":
    """A registration's manifest has its ClusterRoles too, and the API cannot give itself rights."""
    if not any(each.body.get("kind") == _REGISTRATION for each in documents):
        return documents
    for role in (each for each in documents if each.body.get("kind") == "ClusterRole"):
        tell(f"{role.where()}: skipped, since only kubectl can apply a ClusterRole.")
    return [each for each in documents if each.body.get("kind") != "ClusterRole"]


class Router:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._seen: dict[str, str] = {}

    def claims(self, body: Json) -> bool:
        """By the group, since Rook's CephCluster is not Moorage's. A document that names no group is Moorage's."""
        group, kind = _group(body), body.get("kind")
        if not isinstance(kind, str):
            return False
        if group == _OURS:
            return kind == _REGISTRATION or bool(self._matching(body))
        return not _BUILT_IN.fullmatch(group)

    def address(self, body: Json, place: Callable[[], tuple[str, str]], where: str) -> tuple[str, str]:
        """Its title and its path. `place` gives its project and its name."""
        if (_group(body), body["kind"]) == (_OURS, _REGISTRATION):
            metadata = body.get("metadata")
            if not isinstance(metadata, dict) or not isinstance(name := metadata.get("name"), str):
                raise Failure(Code.BAD_INPUT, "it has no metadata.name", "metadata")
            title, path = f"{_REGISTRATION} {name}", route("foreign-kinds", name)
        else:
            (project, name), kind = place(), f"{body['kind']}.{_group(body)}"
            site = self._api.get(route("projects", project))["site"]
            here = [each for each in self._matching(body) if each["site"] == site]
            if not here:
                raise Failure(Code.BAD_INPUT, f"{kind} is not registered; see `moorage foreign kinds`", "kind")
            registration = min(here, key=lambda each: each["status"]["state"] == "Refused")["metadata"]["name"]
            title, path = f"{kind} {project}/{name}", route("projects", project, COLLECTION, registration, name)
        if path in self._seen:
            raise Failure(Code.BAD_INPUT, f"{title} is also at {self._seen[path]}")
        self._seen[path] = where
        return title, path

    def _matching(self, body: Json) -> list[Json]:
        wanted = {"group": _group(body), "kind": body["kind"]}.items()
        return [each for each in self._registrations if wanted <= each["spec"]["resource"].items()]

    @cached_property
    def _registrations(self) -> list[Json]:
        try:
            return self._api.items("/foreign-kinds")
        except Failure as failure:
            if failure.code is Code.NOT_FOUND:  # A server from before foreign kinds.
                return []
            raise


def until_healthy(api: Api, path: str, written: Json, progress: Progress) -> Json:
    """Until a registration is Mirrored, or an object Ready."""
    name = written["metadata"]["name"]
    kind = written.get("foreignKind")
    if kind and api.get(route("foreign-kinds", kind), site=written["site"])["spec"]["health"] is None:
        progress.show(name, f"not waited for, since {kind} does not say how to tell its health")
        return written

    def look() -> Json | None:
        try:
            resource = api.get(path)
        except Failure as failure:
            if failure.code is Code.NOT_FOUND:  # The mirror may not have it yet.
                progress.show(name, "not listed")
                return None
            raise
        if resource["metadata"]["generation"] < written["metadata"]["generation"]:
            return None
        verdict = resource["health" if kind else "status"]
        said = ": ".join(filter(None, [verdict["state"], verdict["message"]]))
        progress.show(name, said)
        if verdict["state"] in ("Failed", "Deleting", "Refused"):
            raise Failure(Code.FAILED, f"{name} is {said}")
        return resource if verdict["state"] in ("Ready", "Mirrored") and not resource["stale"] else None

    return progress.until(look)


def _group(body: Json) -> str:
    return str(body.get("apiVersion") or f"{_OURS}/v1").rpartition("/")[0]
