"""MySQL in the conformance suite."""

from collections.abc import Mapping
from typing import Any

import pymysql
from pymysql.constants import ER

from operators.engines.mysql.client import TLS
from operators.runtime.trial import Trial


class Client:
    def __init__(self, connection: Mapping[str, str], seconds: int = 5) -> None:
        self._server = pymysql.connect(
            host=connection["host"],
            port=int(connection["port"]),
            user=connection["username"],
            password=connection["password"],
            ssl=TLS,
            autocommit=True,
            connect_timeout=1,
            read_timeout=seconds,
            write_timeout=seconds,
        )

    def run(self, statement: str, *arguments: object) -> list[Any]:
        with self._server.cursor() as cursor:
            cursor.execute(statement, arguments or None)
            return list(cursor.fetchall())

    def write(self, number: int) -> None:
        try:
            self.run("INSERT INTO trial.written VALUES (%s)", number)
        except pymysql.MySQLError as error:
            if error.args[0] not in (ER.BAD_DB_ERROR, ER.NO_SUCH_TABLE):
                raise
            self.run("CREATE DATABASE IF NOT EXISTS trial")
            self.run("CREATE TABLE IF NOT EXISTS trial.written (number BIGINT PRIMARY KEY)")
            self.write(number)

    def read_all(self) -> set[int]:
        return {number for (number,) in self.run("SELECT number FROM trial.written")}

    def close(self) -> None:
        self._server.close()


def _took_effect(host: str, connection: Mapping[str, str]) -> bool:
    client = Client({**connection, "host": host})
    try:
        return client.run("SELECT @@global.lock_wait_timeout") == [(321,)]
    finally:
        client.close()


def _logs_in(host: str, connection: Mapping[str, str]) -> bool:
    try:
        client = Client({**connection, "host": host})
    except pymysql.OperationalError as error:
        if error.args[0] != ER.ACCESS_DENIED_ERROR:
            raise
        return False
    try:
        return bool(client.run("SELECT user FROM mysql.user"))
    finally:
        client.close()


TRIAL = Trial(
    client=Client,
    file="my.cnf",
    harmless_line="lock_wait_timeout = 321",
    took_effect=_took_effect,
    fatal_line="no_such_option = yes",
    logs_in=_logs_in,
)
