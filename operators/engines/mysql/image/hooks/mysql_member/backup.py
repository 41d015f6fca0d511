"""Prints a dump of one member, with its accounts. It runs in a backup's pod, and comes over the network."""

import dataclasses
import json
import os
import subprocess
import sys

from .group import FAILURES, Connection, Group, quoted, read, run
from .state import ACCOUNT, PORT, State, short

EVENTS = b"-- Enabled events: "
"""Begins the first line. A replica shows every event as disabled on it, so the dump alone would stop them all."""

WAIT_SECONDS = 600

# These describe the member, not the data.
_LEFT_OUT = (
    "innodb_index_stats",
    "innodb_table_stats",
    "slave_master_info",
    "slave_relay_log_info",
    "slave_worker_info",
)
_OPTIONS = (
    "--all-databases",
    "--single-transaction",
    "--routines",
    "--events",
    "--triggers",
    "--set-gtid-purged=OFF",  # A restored cluster begins a history of its own. It also spares a global read lock.
    "--default-character-set=utf8mb4",
    "--max-allowed-packet=1G",
    *(f"--ignore-table=mysql.{table}" for table in _LEFT_OUT),
)
_HELD_UP = """
SELECT
    EXISTS(SELECT 1 FROM performance_schema.threads
        WHERE name LIKE 'thread/sql/replica%' AND processlist_state = 'Waiting for backup lock'),
    EXISTS(SELECT 1 FROM performance_schema.replication_group_member_stats
        WHERE member_id = @@server_uuid AND @@group_replication_flow_control_mode = 'QUOTA'
        AND 2 * count_transactions_remote_in_applier_queue > @@group_replication_flow_control_applier_threshold)
"""
_TABLESPACES = """
SELECT name, IF(zip_page_size, zip_page_size, page_size) FROM information_schema.innodb_tablespaces
WHERE space_type = 'General' AND name != 'mysql'
"""


def reason_to_give_way(before: State, now: State, *, backlogged: bool) -> str | None:
    """For a replica that applies nothing, since a change of schema or accounts waits for the backup's lock."""
    if now.host in now.view and now.view[now.host].primary:
        return "it has been elected primary"
    if now.view != before.view:
        return "the group is changing"
    return "the group would soon slow its writes down" if backlogged else None


def back_up(group: Group, host: str) -> None:
    with group.connect(host, WAIT_SECONDS) as server:
        # It waits until this member has applied all that the group has acknowledged.
        run(server, "SET SESSION group_replication_consistency = 'BEFORE'")
        run(server, "SELECT COUNT(*) FROM mysql.db")
        run(server, "SET SESSION group_replication_consistency = 'EVENTUAL', lock_wait_timeout = %s", WAIT_SECONDS)
        # A snapshot does not cover the schema: a table that was rebuilt meanwhile would fail the dump.
        run(server, "LOCK INSTANCE FOR BACKUP")
        own = read(server)
        if not own.online:
            sys.exit(f"{short(host)} is not online in its group")
        sys.stdout.buffer.write(_preamble(group, server, own))
        sys.stdout.flush()

        login = [f"--host={host}", f"--port={PORT}", f"--user={ACCOUNT}", "--ssl-mode=REQUIRED"]
        environment = os.environ | {"MYSQL_PWD": group.account_password}
        dump = subprocess.Popen(["mysqldump", "--no-defaults", *login, *_OPTIONS], env=environment)
        try:
            _watch(dump, server, own)
        finally:
            dump.kill()
        run(server, "UNLOCK INSTANCE")  # It fails if the session, and so the lock, was lost.


def _preamble(group: Group, server: Connection, own: State) -> bytes:
    """What mysqldump leaves out."""
    primary = next((host for host, seat in own.view.items() if seat.primary), None)
    if primary is None:
        sys.exit("the group has no primary")
    with group.connect(primary, seconds=30) as other:
        events = run(other, "SELECT event_schema, event_name FROM information_schema.events WHERE status = 'ENABLED'")
    lines = [json.dumps(events), "SET NAMES utf8mb4;"]
    lines += [f"CREATE TABLESPACE {quoted(name)} FILE_BLOCK_SIZE = {size};" for name, size in run(server, _TABLESPACES)]
    return EVENTS + "".join(f"{line}\n" for line in lines).encode()


def _watch(dump: "subprocess.Popen[bytes]", server: Connection, before: State) -> None:
    while True:
        try:
            if dump.wait(timeout=0.5):
                sys.exit(f"mysqldump ended with exit code {dump.returncode}")
            return
        except subprocess.TimeoutExpired:
            now, ((held_up, backlogged),) = read(server), run(server, _HELD_UP)
        if not held_up:
            before = now
        elif reason := reason_to_give_way(before, now, backlogged=backlogged):
            sys.exit(
                f"the backup gave way: it held a change of schema or accounts up on {short(now.host)}, and {reason}"
            )


def main() -> None:
    group = Group.load()
    try:
        back_up(dataclasses.replace(group, me=""), group.me)  # This pod has no server of its own.
    except FAILURES as error:
        sys.exit(f"cannot back {short(group.me)} up: {error}")


if __name__ == "__main__":
    main()
