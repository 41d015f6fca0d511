"""A container's log as an answer, without the cluster's passwords, and for no longer than the caller may read it."""

from collections.abc import AsyncIterator, Collection
from contextlib import AbstractContextManager, aclosing, suppress
from typing import Annotated

from fastapi import Query
from fastapi.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from platform_api.auth.access import Caller, Grant
from platform_api.auth.watch import Watched
from platform_api.connection.masking import masked
from platform_api.services import Backends
from platform_api.web import sockets
from platform_core.kube.client import KubeClient
from platform_core.kube.errors import KubeError

Tail = Annotated[int, Query(ge=0, le=1_000_000, description="How many of the last lines.")]


def while_operator(services: Backends, caller: Caller, project: str) -> AbstractContextManager[Watched]:
    return services.watch.over(
        caller, lambda now: now.may(Grant.OPERATOR, project), services.settings.unchecked_seconds
    )


class LogResponse(StreamingResponse):
    """It ends with the caller's grant, even while the container prints nothing."""

    def __init__(self, chunks: AsyncIterator[bytes], watched: AbstractContextManager[Watched]) -> None:
        super().__init__(chunks, media_type="text/plain; charset=utf-8", headers={"X-Accel-Buffering": "no"})
        self._watched = watched

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._watched as rights:
            await sockets.until_one_ends(super().__call__(scope, receive, send), rights.until_ended())
        if rights.end:
            # uvicorn raises this if the log has ended by itself in the same moment.
            with suppress(RuntimeError):
                await send({"type": "http.response.body", "body": f"\n[Moorage: {rights.end.why}]\n".encode()})


async def pod_log(
    kube: KubeClient,
    project: str,
    pod: str,
    container: str,
    passwords: Collection[bytes],
    *,
    follow: bool,
    tail: int,
    previous: bool = False,
) -> AsyncIterator[bytes]:
    # A refusal must come before the headers go out, and a followed log may stay silent for ever: so ask once first.
    async with aclosing(kube.logs(project, pod, container, previous=previous, tail=1)) as trial:
        await anext(trial, None)

    async def chunks() -> AsyncIterator[bytes]:
        async with aclosing(kube.logs(project, pod, container, previous=previous, tail=tail, follow=follow)) as log:
            try:
                async for chunk in masked(log, passwords):
                    yield chunk
            except KubeError as error:
                yield f"\n[Moorage: the log broke off: {error.message}]\n".encode()

    return chunks()
