"""Instant queries to the Prometheus that scrapes the operators."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Self

import aiohttp
import structlog
from pydantic import BaseModel, HttpUrl, ValidationError

from platform_api.web.problems import Problem

log = structlog.get_logger()

QUERY_SECONDS = 4.0


class Sample(BaseModel):
    metric: dict[str, str]
    """Its labels."""
    value: tuple[float, float]
    """The time of the query, and the number."""


class _Vector(BaseModel):
    result: list[Sample]


class _Answer(BaseModel):
    data: _Vector


@dataclass(frozen=True)
class Prometheus:
    url: HttpUrl | None
    session: aiohttp.ClientSession

    @classmethod
    @asynccontextmanager
    async def connect(cls, url: HttpUrl | None) -> AsyncIterator[Self]:
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=QUERY_SECONDS)) as session:
            yield cls(url, session)

    async def query(self, expression: str) -> list[Sample]:
        if self.url is None:
            raise _unavailable("Prometheus is not configured; set MOORAGE_PROMETHEUS_URL for the API")
        url, form = f"{str(self.url).rstrip('/')}/api/v1/query", {"query": expression, "timeout": str(QUERY_SECONDS)}
        try:
            async with self.session.post(url, data=form, allow_redirects=False) as response:
                body = await response.read()
        except (aiohttp.ClientError, TimeoutError) as error:
            log.warning("Prometheus is unavailable", cause=str(error) or "no answer in time")
            raise _unavailable("Prometheus is unavailable; try again once it is back") from None
        try:
            return _Answer.model_validate_json(body).data.result
        except ValidationError:
            log.warning("Prometheus gave no result", status=response.status, body=body[:500].decode(errors="replace"))
            detail = f"Prometheus gave no result (status {response.status}); the API's log has its answer"
            raise _unavailable(detail) from None


def _unavailable(detail: str) -> Problem:
    return Problem(503, detail, unavailable="Prometheus")
