"""The files that Patroni and PostgreSQL start from. The user's own are included, and never rewritten."""

import json
import shutil
import socket
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from .accounts import INTERNAL
from .kube import ROLE_LABEL, SCOPE_LABEL
from .volume import DATA, VOLUME

PATRONI = Path("/tmp/patroni.yml")
_CONFIG = Path("/config")
_BASE = Path("/tmp/postgresql.base.conf")


def write(given: Mapping[str, str]) -> None:
    (_CONFIG / "conf.d").mkdir(exist_ok=True)  # Debian's postgresql.conf includes it, and a bundle has no empty folder.
    # Unless the user's file says otherwise, WAL never takes much more than a quarter of the volume.
    quarter = shutil.disk_usage(VOLUME).total // 4 // 2**20
    _BASE.write_text(
        f"max_wal_size = {min(max(quarter, 80), 1024)}MB\n"
        f"max_slot_wal_keep_size = {quarter}MB\n"
        f"include '{_CONFIG}/postgresql.conf'\n"
    )
    PATRONI.touch(0o600)
    PATRONI.write_text(json.dumps(_patroni(given), ensure_ascii=False))


def configured(name: str) -> str:
    """As PostgreSQL itself reads the files. If it rejects them, the member ends with its words."""
    asked = subprocess.run(
        ["postgres", "-D", _CONFIG, f"--config-file={_BASE}", "-C", name], capture_output=True, text=True
    )
    if asked.returncode:
        sys.exit(asked.stderr.strip())
    return asked.stdout.strip()


def arguments(data: Path, options: Mapping[str, str]) -> list[str]:
    """To run PostgreSQL without Patroni."""
    return ["-D", str(data), f"--config-file={_BASE}", *(f"--{name}={value}" for name, value in options.items())]


def _patroni(given: Mapping[str, str]) -> dict[str, object]:
    """It has no section `bootstrap`, so Patroni never takes an empty volume for a new cluster."""
    # Addresses, since failover must neither wait for cached names to expire nor depend on DNS.
    family, *_, (address, *_) = socket.getaddrinfo(socket.gethostname(), None)[0]
    host, everywhere = (f"[{address}]", "[::]") if family == socket.AF_INET6 else (address, "0.0.0.0")
    users = f"{INTERNAL},{given['secret.username']}"
    login = {"username": INTERNAL, "password": given["secret.internalPassword"]}
    return {
        "name": given["member.name"],
        "scope": given["patroni.scope"],
        "log": {"deduplicate_heartbeat_logs": True},
        "restapi": {"listen": f"{everywhere}:8008", "connect_address": f"{host}:8008", "authentication": login},
        "kubernetes": {
            "namespace": given["cluster.project"],
            "labels": {"moorage.io/engine": "postgres"},
            "scope_label": SCOPE_LABEL,
            "role_label": ROLE_LABEL,
        },
        "watchdog": {"mode": "off"},
        "postgresql": {
            "listen": "*:5432",
            "connect_address": f"{host}:5432",
            "data_dir": str(DATA),
            "custom_conf": str(_BASE),
            "pgpass": "/tmp/pgpass",
            "use_unix_socket": True,
            "authentication": {"superuser": login, "replication": login},
            "parameters": {"unix_socket_directories": "/tmp"},
            "pg_hba": [
                f"local all {users} trust",
                f"host all {users} all scram-sha-256",
                f"host replication {INTERNAL} all scram-sha-256",
                f"include {_CONFIG}/pg_hba.conf",
            ],
            "basebackup": {"checkpoint": "fast"},
            "use_pg_rewind": True,
        },
    }
