"""Starts ZooKeeper, with the membership that it last knew. It needs no live peer, so that a cold start works.

ZooKeeper keeps the membership beside its static config, and edits that file to point at the newest. So it runs on a
copy under /data, of which only that pointer is carried from one start to the next.
"""

import base64
import hashlib
import os
import re
import shutil
import sys
import tarfile
from collections.abc import Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import IO

from platform_agent import jvm
from platform_agent.backups import restore
from platform_agent.configini import values

CONFIG = Path("/config")
DATA = Path("/data")
_POINTER = b"dynamicConfigFile="
_DATABASE = "state/version-2"


def install_backup(backup: AbstractContextManager[IO[bytes]], data: Path = DATA) -> None:
    """A backup has no id, epoch or membership file, so these come out as for any founder."""
    draft = data / "restoring"
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    with backup as content, tarfile.open(fileobj=content, mode="r|") as archive:
        for entry in archive:
            source = archive.extractfile(entry) if entry.isfile() else None
            if source is None or not re.fullmatch(r"(snapshot|log)\.[0-9a-f]+(\.gz)?", entry.name):
                sys.exit(f"moorage: cannot restore: {entry.name!r} is no snapshot or transaction log of ZooKeeper")
            with (draft / entry.name).open("wb") as file:
                shutil.copyfileobj(source, file)
                file.flush()
                os.fsync(file.fileno())
    if not any(draft.glob("snapshot.*")):
        sys.exit("moorage: cannot restore: the backup has no snapshot")
    (data / _DATABASE).parent.mkdir(exist_ok=True)
    draft.rename(data / _DATABASE)


def prepare(given: Mapping[str, str], config: Path = CONFIG, data: Path = DATA) -> Path:
    """Returns the static config to run with."""
    my_id = int(given["member.ordinal"]) + 1
    static, state = data / "conf/zoo.cfg", data / "state"
    for folder in (static.parent, state):
        folder.mkdir(exist_ok=True)

    membership = _last_membership(static)
    if membership is None or f"\nserver.{my_id}=" not in f"\n{membership.read_text()}":
        founding = membership is None and given["cluster.bootstrapped"] != "true"
        if founding and not restore.wanted(given):
            # Only with this file does an empty server vote. One whose disk was lost must not: it may have promised
            # writes that it no longer has.
            (state / "initialize").touch()
        # Anyone else lists itself as an observer, which forms no quorum, until its peers tell it the real membership.
        servers = [
            f"server.{id_}={host}:2888:3888:{'observer' if id_ == my_id and not founding else 'participant'};2181\n"
            for id_, host in enumerate(given["pool.server.hosts"].split(","), 1)
        ]
        membership = static.with_name("zoo.cfg.dynamic")
        _write(membership, "".join(servers).encode())
    _write(state / "myid", b"%d\n" % my_id)
    _write(static, (config / "zoo.cfg").read_bytes() + _POINTER + bytes(membership) + b"\n")
    return static


def _last_membership(static: Path) -> Path | None:
    lines = static.read_bytes().splitlines() if static.exists() else []
    pointers = [Path(line.removeprefix(_POINTER).decode()) for line in lines if line.startswith(_POINTER)]
    return pointers[-1] if pointers and pointers[-1].exists() else None


def _write(path: Path, content: bytes) -> None:
    draft = path.with_name(f"{path.name}.draft")
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def _command(given: Mapping[str, str], static: Path) -> list[str]:
    login = f"{given['secret.username']}:{given['secret.password']}"
    digest = base64.b64encode(hashlib.sha1(login.encode()).digest()).decode()
    owned = [
        "-Dzookeeper.db.autocreate=false",
        f"-Dzookeeper.DigestAuthenticationProvider.superDigest={given['secret.username']}:{digest}",
        f"-Dlogback.configurationFile={CONFIG}/logback.xml",
        *("org.apache.zookeeper.server.quorum.QuorumPeerMain", str(static)),
    ]
    # By default an election is retried after as much as a minute.
    return jvm.command(given, defaults=["-Dzookeeper.fastleader.maxNotificationInterval=2000"], owned=owned)


def main() -> None:
    given = values.load()
    if restore.wanted(given) and not (DATA / _DATABASE).exists():
        install_backup(restore.stream(given))
    command = _command(given, prepare(given))
    os.execvp(command[0], command)


if __name__ == "__main__":
    main()
