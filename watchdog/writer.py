"""Every write to the mirror's tables, and the watchdog's to the audit trail.

Each is a single statement that commits by itself, so no lock is ever held while Postgres waits for this process:
a leader that freezes holds up neither its successor nor the other sites. Each also checks the site's epoch, so a
former leader that wakes up changes nothing.
"""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

import orjson
from sqlalchemy import Row as Result
from sqlalchemy import TextClause, text
from sqlalchemy.exc import DBAPIError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncEngine

from platform_core.audit.deeds import DeedOutcome, DeedSource
from platform_core.db.mirror import CLAIMING, REMOVED, Category
from watchdog.deeds import State
from watchdog.rows import HISTORY, Row, without_nul
from watchdog.witness import Note

CHORE_ROWS = 5000

Held = dict[tuple[Category, str], dict[str, int]]
"""The digest of each mirrored object, by category and kind, then by UID."""


class Fenced(Exception):
    """Another leader has claimed the site since this one did."""


class Removed(Exception):
    """An admin has removed the site."""


_COLUMNS = "site, uid, category, api_group, kind, project, name, cluster_uid, version, body"
_HISTORY = ", ".join(f"'{category}'" for category in HISTORY)
_CLAIMING = ", ".join(f"'{category}'" for category in CLAIMING)

# The leader's name is checked too, since epochs start again at 1 when the tables are emptied.
_STILL_OURS = "name = :site AND epoch = :epoch AND leader = :leader"

# The lock makes a successor's claim wait for a statement that has already passed the check.
_FENCE = f"fence AS MATERIALIZED (SELECT FROM sites WHERE {_STILL_OURS} FOR SHARE)"

_CLAIM = text(f"""
    WITH counter AS (
        INSERT INTO change_counter (latest) SELECT coalesce(max(number), 0) FROM changes ON CONFLICT DO NOTHING
    )
    INSERT INTO sites (name, leader, epoch) VALUES (:site, :leader, 1)
    ON CONFLICT (name) DO UPDATE SET leader = :leader, epoch = sites.epoch + 1 WHERE sites.leader <> '{REMOVED}'
    RETURNING epoch
""")

_RECLAIM = text("UPDATE sites SET epoch = epoch + 1 WHERE name = :site AND leader = :leader RETURNING epoch")

_HELD = text(f"SELECT category, kind, uid, digest FROM objects WHERE site = :site AND category NOT IN ({_HISTORY})")

_NEWEST = text("SELECT max(version) FROM objects WHERE site = :site AND category = :category")

_BEAT = text(f"""
    UPDATE sites SET heartbeat_at = CASE WHEN :current THEN now() ELSE heartbeat_at END
    WHERE {_STILL_OURS} RETURNING epoch
""")

# Deletions are numbered first, so that a name is given up before a new object takes it.
_COMMIT = text(f"""
    WITH {_FENCE},
    gone AS (
        DELETE FROM objects WHERE site = :site AND uid = ANY(CAST(:gone AS text[])) AND EXISTS (SELECT FROM fence)
        RETURNING true AS deleted, {_COLUMNS}
    ),
    put AS (
        INSERT INTO objects ({_COLUMNS}, digest)
        SELECT :site, {_COLUMNS.removeprefix("site, ")}, digest
        FROM jsonb_populate_recordset(NULL::objects, CAST(:rows AS jsonb)) WHERE EXISTS (SELECT FROM fence)
        ON CONFLICT (site, uid) DO UPDATE
        SET cluster_uid = excluded.cluster_uid, version = excluded.version, body = excluded.body,
            digest = excluded.digest, mirrored_at = now()
        WHERE objects.digest <> excluded.digest
        RETURNING false AS deleted, {_COLUMNS}
    ),
    named AS (
        INSERT INTO projects (name, site, description, created_at)
        SELECT project, site, '', min(CAST(body -> 'metadata' ->> 'creationTimestamp' AS timestamptz)) FROM put
        WHERE category IN ({_CLAIMING}) AND NOT EXISTS (SELECT FROM projects WHERE name = put.project)
        GROUP BY project, site ON CONFLICT DO NOTHING
    ),
    batch AS (SELECT * FROM gone UNION ALL SELECT * FROM put),
    counter AS (
        UPDATE change_counter SET latest = latest + taken FROM (SELECT count(*) AS taken FROM batch) AS size
        WHERE taken > 0 RETURNING latest, taken
    ),
    logged AS (
        INSERT INTO changes (number, deleted, {_COLUMNS})
        SELECT latest - taken + row_number() OVER (ORDER BY deleted DESC, version), batch.* FROM batch, counter
    )
    SELECT (SELECT latest FROM counter) FROM fence
""")

_AUDITED = text("SELECT state FROM audited_objects WHERE site = :site")

# What happens in a namesake of another site's project is not for that project's admins.
_RECORD = text(f"""
    WITH {_FENCE},
    states AS (SELECT key AS uid, value AS state FROM jsonb_each(CAST(:states AS jsonb)), fence),
    gone AS (DELETE FROM audited_objects WHERE site = :site AND uid IN (SELECT uid FROM states WHERE state = 'null')),
    put AS (
        INSERT INTO audited_objects (site, uid, state) SELECT :site, uid, state FROM states WHERE state <> 'null'
        ON CONFLICT (site, uid) DO UPDATE SET state = excluded.state
    ),
    recorded AS (
        INSERT INTO audit (source, outcome, once, actor, action, project, cluster, cluster_uid, changes, detail)
        SELECT '{DeedSource.KUBERNETES}', '{DeedOutcome.SUCCEEDED}',
            once, actor, action, CASE WHEN NOT shadowed THEN project END, cluster, cluster_uid, changes,
            CASE WHEN shadowed THEN detail || jsonb_build_object('site', CAST(:site AS text), 'namespace', project)
                ELSE detail END
        FROM fence, jsonb_array_elements(CAST(:entries AS jsonb)) WITH ORDINALITY AS given (entry, place),
            jsonb_populate_record(NULL::audit, given.entry) AS found,
            LATERAL (SELECT EXISTS (SELECT FROM projects WHERE name = found.project AND site <> :site)) AS s (shadowed)
        WHERE NOT EXISTS (
            SELECT FROM audit AS earlier,
                jsonb_to_recordset(given.entry -> 'unless')
                    AS excuse (entry jsonb, since timestamptz, generation bigint)
            WHERE (earlier.project = found.project OR (earlier.project IS NULL AND found.project IS NULL))
              AND (earlier.cluster = found.cluster OR earlier.cluster IS NULL)
              AND earlier.outcome IN ('{DeedOutcome.SUCCEEDED}', '{DeedOutcome.UNKNOWN}')
              AND (excuse.since IS NULL OR earlier.created_at >= excuse.since)
              AND (excuse.generation IS NULL OR earlier.generation >= excuse.generation)
              AND earlier.action = coalesce(excuse.entry ->> 'action', earlier.action)
              AND to_jsonb(earlier) @> excuse.entry
        )
        ORDER BY place
        ON CONFLICT (once) DO NOTHING
    )
    SELECT true FROM fence
""")

_TRIM_LOG = text(f"""
    WITH {_FENCE},
    trimmed AS (
        DELETE FROM changes
        WHERE number <= (SELECT latest - :keep FROM change_counter)
          AND number < (SELECT min(number) + {CHORE_ROWS} FROM changes) AND EXISTS (SELECT FROM fence)
        RETURNING number
    )
    SELECT (SELECT count(*) FROM trimmed) FROM fence
""")

_EXPIRED = text(f"""
    SELECT uid FROM objects AS history
    WHERE site = :site AND category IN ({_HISTORY}) AND mirrored_at < now() - :grace
      AND NOT EXISTS (SELECT FROM objects WHERE site = :site AND uid = history.cluster_uid)
      AND NOT EXISTS (
          SELECT FROM objects
          WHERE site = :site AND cluster_uid = history.cluster_uid AND category = '{Category.WORKLOAD}'
      )
    UNION
    SELECT uid FROM (
        SELECT uid, row_number() OVER (PARTITION BY cluster_uid ORDER BY version DESC) AS newness
        FROM objects WHERE site = :site AND category = '{Category.EVENT}'
    ) AS ranked WHERE newness > :events
    UNION
    SELECT uid FROM (
        SELECT uid, cluster_uid, body -> 'revision' AS number,
            row_number() OVER (PARTITION BY project, cluster_uid ORDER BY body -> 'revision' DESC) AS newness
        FROM objects WHERE site = :site AND category = '{Category.REVISION}' AND cluster_uid IN (
            SELECT cluster_uid FROM objects WHERE site = :site AND category = '{Category.REVISION}'
            GROUP BY cluster_uid HAVING count(*) > :revisions
        )
    ) AS ranked WHERE newness > :revisions AND NOT EXISTS (
        SELECT FROM objects WHERE site = :site AND uid = ranked.cluster_uid
          AND body -> 'status' -> 'revisions' @> jsonb_build_array(jsonb_build_object('number', ranked.number))
    )
    LIMIT {CHORE_ROWS}
""")


class Writer:
    """For one term of one leader, and for one task: its statements must not overlap."""

    def __init__(self, database: AsyncEngine, site: str, leader: str) -> None:
        self._database = database.execution_options(isolation_level="AUTOCOMMIT")
        self._site = site
        self._leader = leader
        self._epoch = 0
        self._session = object()
        self.reconnected = False
        """Whether any statement since the claim ran on another connection, and so perhaps on a restored database."""

    async def claim(self) -> Held:
        """Shuts out every earlier leader, and then reads what they left."""
        if not (claimed := await self._run(_CLAIM)):
            raise Removed(f"site {self._site} was removed; register it again, or uninstall its watchdog")
        self._epoch = claimed[0].epoch
        self.reconnected = False
        held: Held = {}
        for category, kind, uid, digest in await self._run(_HELD):
            held.setdefault((Category(category), kind), {})[uid] = digest
        return held

    async def newest_version(self, category: Category) -> int | None:
        version: int | None = (await self._run(_NEWEST, category=category.value))[0][0]
        return version

    async def reclaim(self) -> None:
        """Shuts out this leader's own unanswered statements, which could otherwise run late, over newer rows."""
        self._epoch = await self._fenced(_RECLAIM)

    async def commit(self, rows: Sequence[Row], gone: Sequence[str]) -> int | None:
        """Stores, deletes and logs at once. Gives the new cursor, or None if the mirror already was that way."""
        encoded = b"[%b]" % b",".join(row.json for row in rows)
        cursor: int | None = await self._fenced(_COMMIT, rows=encoded.decode(), gone=list(gone))
        return cursor

    async def audited(self) -> list[State]:
        return [State(**row.state) for row in await self._run(_AUDITED)]

    async def record(self, notes: Sequence[Note]) -> None:
        """Stores the entries together with the states that they lead to. Repeating it changes nothing."""
        states = {note.uid: note.state for note in notes}
        entries = [entry for note in notes for entry in note.entries]
        await self._fenced(_RECORD, states=_encoded(states), entries=_encoded(entries))

    async def beat(self, *, current: bool) -> None:
        """Checks that the site is still ours, and if its mirror is current, records that."""
        await self._fenced(_BEAT, current=current)

    async def trim_log(self, keep: int) -> int:
        trimmed: int = await self._fenced(_TRIM_LOG, keep=keep)
        return trimmed

    async def expired_history(self, grace: timedelta, events: int, revisions: int) -> list[str]:
        """That of clusters which are gone, and what each has beyond so many of the newest, but no revision in use."""
        return [row.uid for row in await self._run(_EXPIRED, grace=grace, events=events, revisions=revisions)]

    async def _fenced(self, statement: TextClause, **values: object) -> Any:
        rows = await self._run(statement, **values)
        if not rows:
            raise Fenced(f"site {self._site} is no longer at epoch {self._epoch}")
        return rows[0][0]

    async def _run(self, statement: TextClause, **values: object) -> Sequence[Result[*tuple[Any, ...]]]:
        term = {"site": self._site, "leader": self._leader, "epoch": self._epoch}
        async with self._database.connect() as connection:
            # The pool replaces a dead connection without a word, and `info` goes with it.
            if connection.info.get("session") is not self._session:
                connection.info["session"], self.reconnected = self._session, True
            return (await connection.execute(statement, term | values)).all()


def cause_of(error: SQLAlchemyError) -> str:
    """Only the first line: the others quote the statement, or the data."""
    return str(error.orig if isinstance(error, DBAPIError) else error).partition("\n")[0]


def _encoded(value: object) -> str:
    return without_nul(orjson.dumps(value)).decode()
