"""Gives the clients' role the password that is in the Secret."""

import asyncio

import psycopg
from psycopg import sql

from operators.engines.postgres.readings import connect
from operators.runtime.contract import DONE, Context, EngineError, Peer, Progress

UNCONFIRMED = Progress(done=False, message="no replica has confirmed the new password yet")

_COMMIT_SECONDS = 5
_SETTINGS = {
    "synchronous_commit": "on",
    "default_transaction_read_only": "off",
    # A verifier is no password, but a weak one could be guessed from it.
    "log_statement": "none",
    "log_min_duration_statement": "-1",
    "log_min_error_statement": "panic",
    "pg_stat_statements.track_utility": "off",
}


async def set_password(context: Context, primary: Peer) -> Progress:
    """Each call commits anew: that the primary has the password does not show that a replica has it."""
    user, password = context.credentials.username, context.credentials.password
    warnings: list[str | None] = []
    try:
        async with asyncio.timeout(_COMMIT_SECONDS), await connect(context, primary, _SETTINGS) as session:
            # A commit whose wait for a replica is cancelled succeeds, with a warning.
            session.add_notice_handler(lambda notice: warnings.append(notice.message_primary))
            verifier = session.pgconn.encrypt_password(password.encode(), user.encode(), b"scram-sha-256").decode()
            await session.execute(sql.SQL("ALTER ROLE {} PASSWORD {}").format(sql.Identifier(user), verifier))
    except TimeoutError:
        return UNCONFIRMED
    except (psycopg.Error, OSError) as error:
        cause = context.credentials.masked(str(error)).partition("\n")[0]
        raise EngineError(f"{primary.name} did not take the password: {cause}") from error
    return UNCONFIRMED if any("synchronous replication" in (text or "") for text in warnings) else DONE
