"""ClickHouse in the conformance suite. Every row goes to the first shard, so that a later one can be removed."""

import contextlib
import time
from collections.abc import Mapping

import httpx

from operators.engines.clickhouse.definition import HTTP_PORT
from operators.runtime.trial import Trial

_TABLES = {
    "numbers_local": "ReplicatedMergeTree('/tables/{shard}/numbers', '{replica}') ORDER BY n",
    "numbers": "Distributed(main, default, numbers_local, zero)",
}


class Client:
    def __init__(self, connection: Mapping[str, str]) -> None:
        login = connection["username"], connection["password"]
        self._http = httpx.Client(base_url=connection["uri"], auth=login, timeout=30)

    def ask(self, query: str, **settings: int) -> str:
        answer = self._http.post("/", content=query, params=settings)
        if not answer.is_success:
            raise httpx.HTTPStatusError(answer.text, request=answer.request, response=answer)
        return answer.text

    def write(self, number: int) -> None:
        try:
            self.ask(f"INSERT INTO numbers VALUES ({number}, 0)", insert_distributed_sync=1)
        except httpx.HTTPStatusError as error:
            for name, engine in _TABLES.items() if "default.numbers doesn't exist" in str(error) else ():
                columns = "(n UInt64, zero UInt8)"
                self.ask(f"CREATE TABLE IF NOT EXISTS default.{name} ON CLUSTER main {columns} ENGINE = {engine}")
            raise
        time.sleep(0.2)  # Each insert is a part, and a dozen changes in ZooKeeper.

    def read_all(self) -> set[int]:
        self.ask("SYSTEM SYNC REPLICA default.numbers_local")
        return set(map(int, self.ask("SELECT n FROM numbers").split()))

    def close(self) -> None:
        self._http.close()


def _logs_in(host: str, connection: Mapping[str, str]) -> bool:
    with contextlib.closing(Client({**connection, "uri": f"http://{host}:{HTTP_PORT}"})) as client:
        try:
            return client.ask("SELECT currentDatabase()") == "default\n"
        except httpx.HTTPStatusError as error:
            if error.response.status_code != httpx.codes.UNAUTHORIZED:
                raise
            return False


def _took_effect(host: str, connection: Mapping[str, str]) -> bool:
    login = connection["username"], connection["password"]
    answer = httpx.post(f"http://{host}:{HTTP_PORT}", content="SELECT 1", auth=login).raise_for_status()
    return answer.headers["X-ClickHouse-Server-Display-Name"] == "on-trial"


TRIAL = Trial(
    client=Client,
    file="config.xml",
    harmless_line="<display_name>on-trial</display_name>",
    took_effect=_took_effect,
    fatal_line="<max_connections>soon</max_connections>",
    logs_in=_logs_in,
    leaderless=True,
)
