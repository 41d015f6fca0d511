"""Redis in the conformance suite."""

from collections.abc import Mapping
from typing import cast

from redis import AuthenticationError, Redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from operators.engines.redis.definition import SENTINEL_PORT
from operators.runtime.trial import Trial


def _connect(host: str, connection: Mapping[str, str]) -> Redis:
    return Redis(
        host=host,
        port=int(connection["port"]),
        password=connection["password"],
        socket_connect_timeout=1,
        socket_timeout=5,
        retry=Retry(NoBackoff(), 0),
    )


class Client:
    def __init__(self, connection: Mapping[str, str]) -> None:
        self._redis = _connect(connection["host"], connection)

    def write(self, number: int) -> None:
        self._redis.sadd("written", number)

    def read_all(self) -> set[int]:
        return set(map(int, cast("set[bytes]", self._redis.smembers("written"))))

    def close(self) -> None:
        self._redis.close()


def _took_effect(host: str, connection: Mapping[str, str]) -> bool:
    with _connect(host, connection) as redis:
        return bool(redis.config_get("slowlog-max-len") == {"slowlog-max-len": "321"})


def _logs_in(host: str, connection: Mapping[str, str]) -> bool:
    def admitted(port: str) -> bool:
        try:
            with _connect(host, {**connection, "port": port}) as redis:
                return bool(redis.ping())
        except AuthenticationError:
            return False

    server, sentinel = admitted(connection["port"]), admitted(str(SENTINEL_PORT))
    if server != sentinel:
        raise RuntimeError(f"on {host}, only the {'server' if server else 'Sentinel'} takes the password")
    return server


TRIAL = Trial(
    client=Client,
    file="redis.conf",
    harmless_line="slowlog-max-len 321",
    took_effect=_took_effect,
    fatal_line="no-such-directive yes",
    logs_in=_logs_in,
)
