"""Starts the daemon of this member's pool."""

import json
import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from platform_agent.configini import values

from . import access, monitor, osd

RUN = Path("/tmp/ceph")
KEYRING = RUN / "keyring"
DASHBOARD_PORT, GATEWAY_PORT = 7000, 7480

_PROGRAMS = {"mon": "ceph-mon", "mgr": "ceph-mgr", "osd": "ceph-osd", "mds": "ceph-mds", "rgw": "radosgw"}
_CAPS = {
    "mgr": ["mon", "profile mgr", "osd", "allow *", "mds", "allow *"],
    "mds": ["mon", "profile mds", "mgr", "profile mds", "osd", "allow rw tag cephfs *=*", "mds", "allow"],
    "rgw": ["mon", "allow rw", "mgr", "allow rw", "osd", "allow rwx"],
}
_MANAGER_OPTIONS = {
    "mgr/dashboard/ssl": "false",
    "mgr/dashboard/server_addr": "0.0.0.0",
    "mgr/dashboard/server_port": str(DASHBOARD_PORT),
    "mgr/prometheus/server_addr": "0.0.0.0",
    "mgr/prometheus/exclude_perf_counters": "false",  # They say how full each device is.
}


def main() -> None:
    known = values.load()
    pool = known["member.pool"]
    lock = osd.claim_device() if pool == "osd" else None
    RUN.mkdir(exist_ok=True)
    KEYRING.write_text(f"[client.admin]\nkey = {access.key(known, 'client.admin')}\n")
    if lock is not None:
        arguments = osd.prepare(known, lock)
    else:
        arguments = monitor.prepare(known) if pool == "mon" else _enrol(known, pool)
    _pin_monitors(known)
    if pool != "mon":
        arguments.append(f"--public-addr={access.address(known['member.name'])}")
    # Ceph sizes an OSD's cache by the first. Without the second, a restart in the same pod would look like no restart.
    os.environ |= {"POD_MEMORY_LIMIT": known["member.memoryBytes"], "CEPH_USE_RANDOM_NONCE": "1"}
    command = [_PROGRAMS[pool], "--foreground", f"--admin-socket={RUN}/daemon.asok", *arguments]
    os.execvp("setpriv", ["setpriv", "--no-new-privs", *command])


def _pin_monitors(known: Mapping[str, str]) -> None:
    """Ceph passes over an address that does not answer, but gives up at a name that a scale-in has taken away."""
    addresses = f"\n[global]\nmon_host = {','.join(access.monitors(known).values())}\n"
    (RUN / "ceph.conf").write_bytes(Path("/config/ceph.conf").read_bytes() + addresses.encode())


def _enrol(known: Mapping[str, str], pool: str) -> list[str]:
    """Gets the key of a daemon that stores nothing, and returns its arguments."""
    entity = f"{'client.rgw' if pool == 'rgw' else pool}.{known['member.name']}"
    cluster = access.connect(seconds=300)
    (account,) = json.loads(access.ask(cluster, "auth get-or-create", entity=entity, caps=_CAPS[pool]))
    for name, value in _MANAGER_OPTIONS.items() if pool == "mgr" else ():
        access.ask(cluster, "config set", who="mgr", name=name, value=value, force=True)
    cluster.shutdown()
    with KEYRING.open("a") as keyring:
        keyring.write(f"[{entity}]\nkey = {account['key']}\n")
    # Without tcp_nodelay, each small object on a kept connection waits 40 ms for an acknowledgement.
    listener = [f"--rgw-frontends=beast port={GATEWAY_PORT} tcp_nodelay=1"] if pool == "rgw" else []
    return [f"--name={entity}", f"--{pool}-data={RUN}", *listener]


if __name__ == "__main__":
    try:
        main()
    except access.CephError as error:
        sys.exit(str(error))
    except subprocess.CalledProcessError as error:
        sys.exit(f"{error.cmd[0]} ended with status {error.returncode}")
