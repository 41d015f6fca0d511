"""What the operator asks of one member's server."""

import asyncio
import contextlib
import ssl
from collections.abc import AsyncIterator

import aiomysql

from operators.engines.mysql.image.hooks.mysql_member.state import ACCOUNT, PORT, QUERY, State
from operators.runtime.contract import ASK_SECONDS, Context, EngineError, Peer

# Each server makes its own certificate, so there is nothing to verify it against.
TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
TLS.check_hostname = False
TLS.verify_mode = ssl.CERT_NONE

_COMMIT_SECONDS = 10
_FAILURES = (aiomysql.MySQLError, OSError)


@contextlib.asynccontextmanager
async def _session(context: Context, peer: Peer, seconds: float) -> AsyncIterator[aiomysql.Cursor]:
    password = context.credentials.internal_password
    async with asyncio.timeout(seconds):
        server = await aiomysql.connect(peer.address, ACCOUNT, password, port=PORT, ssl=TLS, autocommit=None)
        with contextlib.closing(server):
            yield await server.cursor()
            await server.ensure_closed()  # Or the server counts an aborted connection.


async def read_state(context: Context, peer: Peer) -> State | None:
    try:
        async with _session(context, peer, ASK_SECONDS) as cursor:
            await cursor.execute(QUERY)
            row = await cursor.fetchone()
    except _FAILURES:
        return None
    return State.from_row(row)


async def change_password(context: Context, primary: Peer) -> None:
    """The server logs and replicates the statement with a hash in the password's place."""
    login = context.credentials
    try:
        async with _session(context, primary, _COMMIT_SECONDS) as cursor:
            await cursor.execute("ALTER USER %s@'%%' IDENTIFIED BY %s", (login.username, login.password))
            await cursor.execute("ALTER USER %s@'%%' DISCARD OLD PASSWORD", (login.username,))
    except _FAILURES as error:
        cause = login.masked(str(error)) or "no answer"
        raise EngineError(f"{primary.name} did not take the password: {cause}") from None
