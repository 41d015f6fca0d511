"""Asks one member's server how it is."""

import asyncio
import contextlib
import ssl

import aiomysql

from operators.engines.mysql.image.hooks.mysql_member.state import PORT, QUERY, State
from operators.runtime.contract import ASK_SECONDS, Context, Peer

# Each server makes its own certificate, so there is nothing to verify it against.
TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
TLS.check_hostname = False
TLS.verify_mode = ssl.CERT_NONE


async def read_state(context: Context, peer: Peer) -> State | None:
    user, password = context.credentials.username, context.credentials.password
    try:
        async with asyncio.timeout(ASK_SECONDS):
            server = await aiomysql.connect(peer.address, user, password, port=PORT, ssl=TLS, autocommit=None)
            with contextlib.closing(server):
                cursor = await server.cursor()
                await cursor.execute(QUERY)
                row = await cursor.fetchone()
                await server.ensure_closed()  # Or the server counts an aborted connection.
    except (aiomysql.MySQLError, OSError):
        return None
    return State.from_row(row)
