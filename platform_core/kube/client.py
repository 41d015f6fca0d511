"""Kubernetes' verbs over raw JSON. Each call has a deadline, and fails only with a `KubeError`."""

import asyncio
import builtins
import re
from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Literal, Self
from urllib.parse import quote

import orjson

from platform_core.kube.errors import Conflict, Invalid, NotFound, Unavailable, from_status
from platform_core.kube.kinds import LEASE, POD, Json, Kind
from platform_core.kube.terminal import PROTOCOL, ExecResult, Terminal
from platform_core.kube.transport import Lane, Query, Transport, reaching_kubernetes

__all__ = ["ExecResult", "KubeClient", "Terminal"]

PAGE_SIZE = 500
_METADATA = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1"
_ESCAPE = re.compile(r"\\(?:ud[89ab]..\\ud[c-f]..|(?P<lone>ud[89a-f]..)|.)", re.IGNORECASE)


class KubeClient:
    def __init__(self, transport: Transport, field_manager: str, timeout: float) -> None:
        self._transport = transport
        self._field_manager = field_manager
        self._timeout = timeout

    @classmethod
    @asynccontextmanager
    async def connect(
        cls, kubeconfig: Path | None, field_manager: str, *, timeout: float = 10.0
    ) -> AsyncIterator[Self]:
        """Loads credentials and sends nothing, so it succeeds while the kube-apiserver is down."""
        async with Transport.open(kubeconfig, timeout) as transport:
            yield cls(transport, field_manager, timeout)

    async def get(self, kind: Kind, namespace: str | None, name: str) -> Json:
        return await self._call(kind, "GET", _object_path(kind, namespace, name))

    async def find(self, kind: Kind, namespace: str | None, name: str) -> Json | None:
        try:
            return await self.get(kind, namespace, name)
        except NotFound:
            return None

    async def kinds_beside(self, kind: Kind) -> builtins.list[Kind]:
        """All that the server has in this kind's group and version, which must not be the core group."""
        served = (await self._call(kind, "GET", f"/apis/{kind.api_version}"))["resources"]
        whole = (each for each in served if "/" not in each["name"])
        return [Kind(kind.group, kind.version, each["kind"], each["name"], each["namespaced"]) for each in whole]

    async def list(
        self, kind: Kind, namespace: str | None = None, *, labels: str | None = None, fields: str | None = None
    ) -> builtins.list[Json]:
        return [item async for items, _ in self.pages(kind, namespace, labels=labels, fields=fields) for item in items]

    async def list_metadata(self, kind: Kind, namespace: str, *, labels: str) -> builtins.list[Json]:
        """For objects whose contents are large or secret. Those never leave the kube-apiserver."""
        path, query = _collection_path(kind, namespace), _query(labelSelector=labels)
        page = _parse(await self._transport.call(Lane.CALLS, "GET", path, query, None, "application/json", _METADATA))
        return [_typed(kind, {"metadata": _drop_managed_fields(item)["metadata"]}) for item in page["items"] or ()]

    async def pages(
        self,
        kind: Kind,
        namespace: str | None = None,
        *,
        labels: str | None = None,
        fields: str | None = None,
        managers: bool = False,
    ) -> AsyncIterator[tuple[builtins.list[Json], str]]:
        """The pages of one consistent snapshot, each with its resource version. `managers` keeps managedFields."""
        token = None
        while True:
            query = _query(labelSelector=labels, fieldSelector=fields, limit=PAGE_SIZE, **{"continue": token})
            page = await self._call(kind, "GET", _collection_path(kind, namespace), query)
            items = page["items"] or []
            for item in items:
                # Lists of built-in kinds leave these out, though a get or a watch has them.
                item["apiVersion"], item["kind"] = kind.api_version, kind.kind
                if not managers:
                    _drop_managed_fields(item)
            yield items, page["metadata"]["resourceVersion"]
            if not (token := page["metadata"].get("continue")):
                return

    @asynccontextmanager
    async def watch(
        self,
        kind: Kind,
        version: str,
        *,
        seconds: int,
        labels: str | None = None,
        fields: str | None = None,
        managers: bool = False,
    ) -> AsyncIterator[AsyncIterator[tuple[str, Json]]]:
        """One watch request over all namespaces, giving (type, object). `ListWatch` makes a lasting one of it.

        The server ends it after `seconds`. If it does not, the connection is dead however open it looks.
        """
        query = _query(
            watch=True,
            allowWatchBookmarks=True,
            resourceVersion=version,
            timeoutSeconds=seconds,
            labelSelector=labels,
            fieldSelector=fields,
        )
        async with self._transport.stream(Lane.WATCHES, _collection_path(kind, None), query) as body:
            deadline = asyncio.get_running_loop().time() + seconds + self._timeout

            async def events() -> AsyncIterator[tuple[str, Json]]:
                unfinished = b""
                while True:
                    with reaching_kubernetes():
                        async with asyncio.timeout_at(deadline):
                            chunk = await body.readany()
                    if not chunk:
                        return
                    *lines, unfinished = (unfinished + chunk).split(b"\n")
                    for event in map(_parse, filter(None, lines)):
                        if event["type"] == "ERROR":
                            raise from_status(event["object"].get("code", 500), event["object"])
                        yield event["type"], event["object"] if managers else _drop_managed_fields(event["object"])

            yield events()

    async def create(self, kind: Kind, body: Json, *, dry_run: bool = False) -> Json:
        path = _collection_path(kind, body["metadata"].get("namespace"))
        return await self._call(kind, "POST", path, self._write_query(dry_run), _typed(kind, body))

    async def replace(self, kind: Kind, body: Json, *, subresource: str | None = None, dry_run: bool = False) -> Json:
        path = _object_path(kind, body["metadata"].get("namespace"), body["metadata"]["name"], subresource)
        return await self._call(kind, "PUT", path, self._write_query(dry_run), _typed(kind, body))

    async def apply(self, kind: Kind, body: Json, *, subresource: str | None = None) -> Json:
        """Server-side apply, which takes over the fields in `body` from any other manager."""
        path = _object_path(kind, body["metadata"].get("namespace"), body["metadata"]["name"], subresource)
        query = [*self._write_query(dry_run=False), ("force", "true")]
        return await self._call(kind, "PATCH", path, query, _typed(kind, body), "application/apply-patch+yaml")

    async def patch(
        self,
        kind: Kind,
        namespace: str | None,
        name: str,
        merge_patch: Json,
        *,
        subresource: str | None = None,
        dry_run: bool = False,
    ) -> Json:
        path = _object_path(kind, namespace, name, subresource)
        query = self._write_query(dry_run)
        return await self._call(kind, "PATCH", path, query, merge_patch, "application/merge-patch+json")

    async def delete(
        self,
        kind: Kind,
        namespace: str | None,
        name: str,
        *,
        uid: str | None = None,
        grace_seconds: int | None = None,
        propagation: Literal["Background", "Foreground", "Orphan"] | None = None,
        dry_run: bool = False,
    ) -> bool:
        """False if there is no such object, or if the one of that name has another UID."""
        options = {
            "preconditions": {"uid": uid} if uid else None,
            "gracePeriodSeconds": grace_seconds,
            "propagationPolicy": propagation,
            "dryRun": ["All"] if dry_run else None,
        }
        try:
            await self._call(kind, "DELETE", _object_path(kind, namespace, name), body=options)
        except NotFound:
            return False
        except Conflict:
            if uid is None:
                raise
            return False
        return True

    async def logs(
        self,
        namespace: str,
        pod: str,
        container: str,
        *,
        previous: bool = False,
        tail: int | None = None,
        follow: bool = False,
    ) -> AsyncGenerator[bytes]:
        """Chunks, not lines. A followed log may stay silent for ever, so its reader decides when to stop."""
        path = _object_path(POD, namespace, pod, "log")
        query = _query(container=container, previous=previous, tailLines=tail, follow=follow)
        async with self._transport.stream(Lane.USER_STREAMS if follow else Lane.COMMANDS, path, query) as body:
            while True:
                with reaching_kubernetes():
                    async with asyncio.timeout(None if follow else self._timeout):
                        chunk = await body.readany()
                if not chunk:
                    return
                yield chunk

    async def exec(
        self,
        namespace: str,
        pod: str,
        container: str,
        command: Sequence[str],
        *,
        stdin: bytes | None = None,
        timeout: float,
    ) -> ExecResult:
        """Runs a command to its end. One that misses the deadline is abandoned, and may go on in the container."""
        path = _object_path(POD, namespace, pod, "exec")
        query = _exec_query(container, command, stdin=stdin is not None, tty=False)
        try:
            async with (
                asyncio.timeout(timeout),
                self._transport.websocket(Lane.COMMANDS, path, query, [PROTOCOL]) as socket,
            ):
                return await Terminal(socket).communicate(stdin)
        except TimeoutError as error:
            raise Unavailable(0, "Timeout", f"{command[0]} in {pod} did not end within {timeout:g} s") from error

    @asynccontextmanager
    async def terminal(
        self, namespace: str, pod: str, container: str, command: Sequence[str]
    ) -> AsyncIterator[Terminal]:
        path = _object_path(POD, namespace, pod, "exec")
        query = _exec_query(container, command, stdin=True, tty=True)
        async with self._transport.websocket(Lane.USER_STREAMS, path, query, [PROTOCOL]) as socket:
            yield Terminal(socket)

    def _write_query(self, dry_run: bool) -> Query:
        return _query(fieldManager=self._field_manager, fieldValidation="Strict", dryRun="All" if dry_run else None)

    async def _call(
        self,
        kind: Kind,
        method: str,
        path: str,
        query: Query = (),
        body: Json | None = None,
        content_type: str = "application/json",
    ) -> Json:
        try:
            data = None if body is None else orjson.dumps(body)
        except orjson.JSONEncodeError as error:
            raise Invalid(422, "Invalid", f"the {kind.kind} cannot be written as JSON: {error}") from error
        lane = Lane.ELECTION if kind == LEASE else Lane.CALLS
        return _drop_managed_fields(_parse(await self._transport.call(lane, method, path, query, data, content_type)))


def _parse(data: bytes) -> Json:
    try:
        parsed: Json = orjson.loads(data)
    except orjson.JSONDecodeError:
        # Raw fields, such as a ControllerRevision's data, come back as they were sent. One object with broken
        # Unicode in such a field must not make its whole list unreadable.
        mended = _ESCAPE.sub(lambda escape: "\ufffd" if escape["lone"] else escape[0], data.decode(errors="replace"))
        try:
            parsed = orjson.loads(mended)
        except orjson.JSONDecodeError as error:
            raise Unavailable(0, "BadAnswer", f"the kube-apiserver's answer is not JSON: {error}") from error
    return parsed


def _drop_managed_fields(obj: Json) -> Json:
    """They are half of an object's size, and a write that omits them leaves them as they are."""
    obj.get("metadata", {}).pop("managedFields", None)
    return obj


def _typed(kind: Kind, body: Json) -> Json:
    return {"apiVersion": kind.api_version, "kind": kind.kind, **body}


def _segment(name: str) -> str:
    # An empty name would address the whole collection, and turn one deletion into all of them.
    if name in ("", ".", "..") or "/" in name or "%" in name:
        raise Invalid(422, "Invalid", f"{name!r} cannot be the name of a Kubernetes object")
    return quote(name, safe="", errors="replace")


def _collection_path(kind: Kind, namespace: str | None) -> str:
    root = f"/apis/{kind.api_version}" if kind.group else f"/api/{kind.version}"
    if kind.namespaced and namespace is not None:
        return f"{root}/namespaces/{_segment(namespace)}/{kind.plural}"
    return f"{root}/{kind.plural}"


def _object_path(kind: Kind, namespace: str | None, name: str, subresource: str | None = None) -> str:
    if kind.namespaced and namespace is None:
        raise Invalid(422, "Invalid", f"{kind.kind} {name} needs a namespace")
    path = f"{_collection_path(kind, namespace)}/{_segment(name)}"
    return f"{path}/{subresource}" if subresource else path


def _query(**values: str | int | None) -> Query:
    return [
        (name, "true" if value is True else str(value))
        for name, value in values.items()
        if value is not None and value is not False
    ]


def _exec_query(container: str, command: Sequence[str], *, stdin: bool, tty: bool) -> Query:
    options = _query(container=container, stdin=stdin, stdout=True, stderr=not tty, tty=tty)
    return [*options, *(("command", word) for word in command)]
