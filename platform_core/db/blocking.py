"""A connection for one-off commands, which block and may take their time."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from sqlalchemy import Connection, NullPool, create_engine

CONNECT_SECONDS = 10


@contextmanager
def transaction(database_url: str) -> Iterator[Connection]:
    engine = create_engine(
        "postgresql+psycopg://",
        creator=lambda: psycopg.connect(database_url, connect_timeout=CONNECT_SECONDS),
        poolclass=NullPool,
        hide_parameters=True,
    )
    with engine.begin() as connection:
        yield connection
