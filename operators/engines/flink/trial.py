"""Flink in the conformance suite, with a job that counts. Its own tests check the count."""

from collections.abc import Mapping

import httpx

from operators.engines.flink.definition import JOBMANAGER, METRICS_PORT
from operators.runtime import web
from operators.runtime.trial import Trial

COUNTER = """\
CREATE TABLE ticks (n INT) WITH ('connector' = 'datagen', 'rows-per-second' = '5');
CREATE TABLE counts (total BIGINT) WITH ('connector' = 'print', 'print-identifier' = 'first');
INSERT INTO counts SELECT COUNT(*) FROM ticks;
"""


def _get(host: str, path: str, connection: Mapping[str, str]) -> httpx.Response:
    login = connection["username"], connection["password"]
    return httpx.get(f"http://{host}:{web.PORT}{path}", auth=login, timeout=20)


def _works(connection: Mapping[str, str]) -> bool:
    overview = _get(connection["host"], "/overview", connection).raise_for_status().json()
    jobs = _get(connection["host"], "/jobs", connection).raise_for_status().json()["jobs"]
    return overview["slots-total"] > 0 and all(job["status"] in ("RUNNING", "FINISHED", "CANCELED") for job in jobs)


def _took_effect(host: str, _: Mapping[str, str]) -> bool:
    metrics = httpx.get(f"http://{host}:{METRICS_PORT}/metrics", timeout=20).raise_for_status().text
    return 'trial="harmless"' in metrics


def _logs_in(host: str, connection: Mapping[str, str]) -> bool:
    answer = _get(host, "/config", connection)
    return answer.status_code != httpx.codes.UNAUTHORIZED and answer.raise_for_status().is_success


TRIAL = Trial(
    client=None,
    works=_works,
    file="config.yaml",
    harmless_line="metrics.reporter.moorage.scope.variables.additional: trial:harmless",
    took_effect=_took_effect,
    fatal_line="pekko.ask.timeout: soon",
    logs_in=_logs_in,
    login_pools=(JOBMANAGER,),
    spec={"config": {"files": {"job.properties": "sql=job.sql\nname=counter\n", "job.sql": COUNTER}}},
    patience=600,
)
