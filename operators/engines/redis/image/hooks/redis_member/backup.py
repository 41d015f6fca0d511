"""Prints a member's data as one RDB file. It runs in the backup's pod, and reads the member over the network."""

import os
import re
import subprocess
import sys
import time
from typing import IO, cast

from .group import PORT, Group
from .wire import USER, Connection

ANSWER_SECONDS = 10
CATCH_UP_SECONDS = 60

# An RDB file ends in 0xFF and a checksum. A server that sends it without a disk adds a mark, which redis-cli cuts off
# a file but not off a pipe, and which Redis would refuse at the base of an append-only log.
_ENDING = re.compile(rb"\xff.{8}(?P<mark>[0-9a-f]{40})?\Z", re.DOTALL)
_LONGEST_ENDING = 49


class Failed(Exception):
    pass


def catch_up(host: str, port: int, password: str) -> None:
    """Waits until the member has all that its primary has acknowledged by now."""
    with Connection(host, port, password, ANSWER_SECONDS) as member:
        if (replication := member.replication())["role"] == "master":
            return
        if replication["master_link_status"] != "up":
            raise Failed("it has lost touch with the primary")
        source = replication["master_host"], int(replication["master_port"])
        with Connection(*source, password, ANSWER_SECONDS) as primary:
            offset = int(primary.replication()["master_repl_offset"])
        deadline = time.monotonic() + CATCH_UP_SECONDS
        while int(member.replication()["master_repl_offset"]) < offset:
            if time.monotonic() > deadline:
                raise Failed(f"it is more than {CATCH_UP_SECONDS} s behind the primary")
            time.sleep(0.05)


def copy_snapshot(source: IO[bytes], target: IO[bytes]) -> bool:
    """Returns whether it began and ended as an RDB file does."""
    if (held := source.read(5)) != b"REDIS":
        return False
    while chunk := source.read(2**20):
        held += chunk
        target.write(held[:-_LONGEST_ENDING])
        held = held[-_LONGEST_ENDING:]
    if ending := _ENDING.search(held):
        target.write(held.removesuffix(ending["mark"] or b""))
        target.flush()
    return ending is not None


def dump(host: str, port: int, password: str, target: IO[bytes]) -> None:
    command = ["redis-cli", "-h", host, "-p", str(port), "--user", USER, "--rdb", "-"]
    with subprocess.Popen(command, env=os.environ | {"REDISCLI_AUTH": password}, stdout=subprocess.PIPE) as client:
        whole = copy_snapshot(cast("IO[bytes]", client.stdout), target)
    if client.returncode or not whole:
        raise Failed("it did not send a whole snapshot")


def main() -> None:
    group = Group.load()
    try:
        catch_up(group.me, PORT, group.password)
        dump(group.me, PORT, group.password, sys.stdout.buffer)
    except (Failed, OSError) as error:
        sys.exit(f"cannot back up {group.me.partition('.')[0]}: {error}")


if __name__ == "__main__":
    main()
