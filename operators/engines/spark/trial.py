"""Spark in the conformance suite. It stores nothing; its own tests run applications."""

from collections.abc import Mapping

import httpx

from operators.engines.spark.definition import MASTER, PAGES_PORT, WORKER
from operators.engines.spark.readings import parse_master
from operators.runtime import web
from operators.runtime.trial import Trial


def _state(host: str, connection: Mapping[str, str]) -> httpx.Response:
    port = PAGES_PORT if f"-{WORKER}-" in host else web.PORT
    return httpx.get(f"http://{host}:{port}/json/", auth=(connection["username"], connection["password"]), timeout=20)


def _works(connection: Mapping[str, str]) -> bool:
    master = parse_master(_state(connection["host"], connection).raise_for_status().json())
    return master.state == "ALIVE" and any(worker.state == "ALIVE" for worker in master.workers)


def _logs_in(host: str, connection: Mapping[str, str]) -> bool:
    answer = _state(host, connection)
    return answer.status_code != httpx.codes.UNAUTHORIZED and answer.raise_for_status().is_success


TRIAL = Trial(
    client=None,
    works=_works,
    file="spark-defaults.conf",
    harmless_line="spark.ui.xXssProtection=0",
    took_effect=lambda host, connection: _state(host, connection).headers["X-XSS-Protection"] == "0",
    fatal_line="spark.network.timeout=soon",
    logs_in=_logs_in,
    login_pools=(MASTER,),
    patience=600,
)
