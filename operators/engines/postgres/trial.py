"""PostgreSQL in the conformance suite."""

from collections.abc import Mapping

import psycopg
from psycopg.rows import TupleRow

from operators.runtime.trial import Trial


def connect(connection: Mapping[str, str], host: str | None = None) -> psycopg.Connection[TupleRow]:
    """To the member at `host`, or else to the primary. It notices within seconds that its server's node is gone."""
    return psycopg.connect(
        connection["uri"],
        host=host,
        target_session_attrs="any" if host else "read-write",
        autocommit=True,
        connect_timeout=2,
        keepalives_idle=2,
        keepalives_interval=1,
        keepalives_count=2,
        tcp_user_timeout=4000,
    )


class Client:
    def __init__(self, connection: Mapping[str, str]) -> None:
        self._session = connect(connection)
        self._has_table = False

    def write(self, number: int) -> None:
        if not self._has_table:
            self._session.execute("CREATE TABLE IF NOT EXISTS written (number bigint PRIMARY KEY)")
            self._has_table = True
        self._session.execute("INSERT INTO written VALUES (%s) ON CONFLICT DO NOTHING", [number])

    def read_all(self) -> set[int]:
        return {number for (number,) in self._session.execute("SELECT number FROM written")}

    def close(self) -> None:
        self._session.close()


def _took_effect(host: str, connection: Mapping[str, str]) -> bool:
    with connect(connection, host) as session:
        return session.execute("SHOW work_mem").fetchone() == ("4321kB",)


def _logs_in(host: str, connection: Mapping[str, str]) -> bool:
    try:
        with connect(connection, host) as session:
            return session.execute("SHOW is_superuser").fetchone() == ("on",)
    except psycopg.OperationalError as error:
        if "password authentication failed" in str(error):
            return False
        raise


def _endangered(connection: Mapping[str, str]) -> list[str]:
    with connect(connection) as session:
        waits_for_none = session.execute("SHOW synchronous_standby_names").fetchone() == ("",)
    return ["the primary's commits"] if waits_for_none else []


TRIAL = Trial(
    client=Client,
    file="postgresql.conf",
    harmless_line="work_mem = 4321kB",
    took_effect=_took_effect,
    fatal_line="no_such_setting = on",
    logs_in=_logs_in,
    endangered=_endangered,
)
