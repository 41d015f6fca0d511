"""A look inside a member: its log and a terminal. These are the reads that reach the kube-apiserver."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Depends, Query, WebSocket, WebSocketDisconnect
from fastapi.responses import PlainTextResponse, StreamingResponse
from pydantic import Field, TypeAdapter, ValidationError

from platform_api.audit.trail import Deed, record, settle
from platform_api.auth.access import Caller, Operator
from platform_api.clusters import privileges
from platform_api.clusters.lookup import FoundCluster
from platform_api.clusters.stored import read_cluster
from platform_api.connection.masking import passwords_of
from platform_api.members.logs import LogResponse, Tail, pod_log, while_operator
from platform_api.members.schemas import TerminalEnd, TerminalInput, TerminalResize
from platform_api.members.views import pods_of
from platform_api.services import Backends, Services
from platform_api.web import sockets
from platform_api.web.params import CLUSTER
from platform_api.web.problems import Problem
from platform_core.db.mirror import Mirrored
from platform_core.kube.client import Terminal
from platform_core.kube.errors import KubeError
from platform_core.resources import names

router = APIRouter(prefix=f"{CLUSTER}/members/{{member}}", tags=["members"])

# It first says its process id, by which we hang up on it.
SHELL = ("sh", "-c", "echo $$; export TERM=xterm-256color; command -v bash >/dev/null && exec bash; exec sh")
COMMAND_SECONDS = 5.0
_FRAME: TypeAdapter[TerminalInput | TerminalResize] = TypeAdapter(
    Annotated[TerminalInput | TerminalResize, Field(discriminator="type")]
)


async def _container(
    found: FoundCluster, member: str, services: Services, container: str = names.ENGINE_CONTAINER
) -> str:
    """Only a pod of this cluster can be reached through this cluster's address."""
    row = found.row
    async with services.reads.connect() as connection:
        pod = (await pods_of(connection, row.project, row.uid)).get(member)
    if pod is None:
        if read_cluster(row.body).status.member(member):
            raise Problem(409, f"{member} has no pod now")
        raise Problem(404, f"{row.name} has no member {member}")
    known = [status["name"] for status in pod["status"].get("containerStatuses", ())]
    if not known:
        raise Problem(409, f"the pod of {member} has not started yet")
    if container not in known:
        raise Problem.of_field("container", f"{member} has no such container; choose {', '.join(known)}")
    return container


ContainerName = Annotated[str, Depends(_container)]


@router.get("/logs", response_class=PlainTextResponse)
async def get_logs(
    caller: Operator,
    found: FoundCluster,
    member: str,
    container: ContainerName,
    services: Services,
    follow: bool = False,
    previous: Annotated[bool, Query(description="Of the container before its last restart.")] = False,
    tail: Tail = 1000,
) -> StreamingResponse:
    kube, project = services.kube(found.row.site), found.row.project
    passwords = await passwords_of(kube, project, found.row.name)
    log = await pod_log(kube, project, member, container, passwords, follow=follow, tail=tail, previous=previous)
    return LogResponse(log, while_operator(services, caller, project))


async def _may_enter(caller: Operator, found: FoundCluster, services: Services) -> None:
    await privileges.require_admin_if_privileged(services, caller, found.row, "open a terminal")


@router.websocket("/terminal", dependencies=[Depends(_may_enter)])
async def terminal(
    caller: Operator, socket: WebSocket, found: FoundCluster, member: str, container: ContainerName, services: Services
) -> None:
    row = found.row
    await record(services, caller, Deed.OPEN_TERMINAL, row.project, row.body, member=member, container=container)
    await serve_terminal(services, caller, socket, row, member, container)


async def serve_terminal(
    services: Backends, caller: Caller, socket: WebSocket, row: Mirrored, pod: str, container: str
) -> None:
    """`row` is what the pod belongs to. The deed has been recorded."""
    kube = services.kube(row.site)
    await socket.accept()
    with suppress(WebSocketDisconnect, TimeoutError), while_operator(services, caller, row.project) as rights:
        try:
            async with kube.terminal(row.project, pod, container, SHELL) as shell:
                output = shell.output()
                process, early = await _greeting(output)
                await settle(services)
                try:
                    await sockets.until_one_ends(
                        _show(early, output, socket), _type(socket, shell), rights.until_ended()
                    )
                    if rights.end:
                        await sockets.send(socket, TerminalEnd(type="error", message=rights.end.why).model_dump_json())
                        return await sockets.close(socket, rights.end.code, rights.end.why)
                finally:
                    # A container's runtime leaves a shell running when its connection closes.
                    if shell.exit_code is None:
                        hang_up = ("sh", "-c", f"kill -HUP {process}")
                        await kube.exec(row.project, pod, container, hang_up, timeout=COMMAND_SECONDS)
            end = TerminalEnd(type="exit", code=shell.exit_code)
        except KubeError as error:
            await settle(services, error)
            end = TerminalEnd(type="error", message=error.message)
        except ValidationError as error:
            end = TerminalEnd(type="error", message=Problem.of_validation(error.errors()).document.detail)
        await sockets.send(socket, end.model_dump_json())
    return await sockets.close(socket)


async def _greeting(output: AsyncIterator[bytes]) -> tuple[int, bytes]:
    """The shell's process id, and what it has printed after that."""
    printed = b""
    try:
        async with asyncio.timeout(COMMAND_SECONDS):
            while b"\n" not in printed and (chunk := await anext(output, None)):
                printed += chunk
    except TimeoutError:
        raise KubeError(0, "NoShell", f"the container started no shell within {COMMAND_SECONDS:g} s") from None
    line, _, rest = printed.partition(b"\n")
    if not line.strip().isdigit():
        raise KubeError(0, "NoShell", f"the container started no shell: {line.decode(errors='replace')}")
    return int(line), rest


async def _show(early: bytes, output: AsyncIterator[bytes], socket: WebSocket) -> None:
    if early:
        await sockets.send(socket, early)
    async for chunk in output:
        await sockets.send(socket, chunk)


async def _type(socket: WebSocket, shell: Terminal) -> None:
    while (message := await socket.receive())["type"] == "websocket.receive":
        if message.get("bytes") is not None:
            await shell.write(message["bytes"])
        elif isinstance(frame := _FRAME.validate_json(message["text"]), TerminalInput):
            await shell.write(frame.data.encode())
        else:
            await shell.resize(frame.columns, frame.rows)
    raise WebSocketDisconnect
