"""Readies a monitor's store. Ceph knows a monitor by its address, so that is its Service's and not its pod's."""

import json
import re
import shutil
import subprocess
import time
from collections.abc import Mapping
from pathlib import Path

from . import access

STORE = Path("/data/mon")
HAS_RUN = Path("/tmp/monitor-has-run")
"""It lasts as long as the pod. The operator removes it to let a monitor that was taken out join again."""

_DRAFT, _FORMER = Path("/data/mon.new"), Path("/data/mon.former")
_MAP, _KEYRING = Path("/tmp/ceph/monmap"), Path("/tmp/ceph/monitor.keyring")
_ASK_SECONDS, _PEERS_SECONDS = 4, 60


def prepare(known: Mapping[str, str]) -> list[str]:
    """Returns the daemon's arguments."""
    name = known["member.name"]
    own = _addresses(known, [name], _PEERS_SECONDS)[name]
    if STORE.exists():
        _return(known, name, own)
    elif known["cluster.bootstrapped"] == "false":
        _found(known, name)
    else:
        _join(known, name, own)
    HAS_RUN.touch()
    return [f"--id={name}", f"--mon-data={STORE}", f"--public-addr={own}", f"--public-bind-addr={_pod_address(known)}"]


def _found(known: Mapping[str, str], name: str) -> None:
    founders = [host.partition(".")[0] for host in known["ceph.monitors"].split(",")]
    additions = [word for each in _addresses(known, founders, _PEERS_SECONDS).items() for word in _addition(*each)]
    _run("monmaptool", "--create", "--clobber", "--enable-all-features", "--fsid", known["ceph.fsid"], *additions, _MAP)
    _make_store(known, name)


def _join(known: Mapping[str, str], name: str, own: str) -> None:
    """It needs a quorum, so an empty volume never founds a second cluster."""
    cluster = access.connect(seconds=300)
    _MAP.write_bytes(access.ask(cluster, "mon getmap"))
    cluster.shutdown()
    _make_store(known, name, f"--public-addr={own}")


def _return(known: Mapping[str, str], name: str, own: str) -> None:
    """Its store may be from before a scale-in, and its Service may be another one by now."""
    try:
        cluster = access.connect(seconds=_ASK_SECONDS, command_seconds=_ASK_SECONDS)
        listed = {each["name"]: each["addr"] for each in json.loads(access.ask(cluster, "mon dump"))["mons"]}
        if name in listed and not listed[name].startswith(f"{own}:"):
            access.ask(cluster, "mon set-addrs", name=name, addrs=_vector(own))
        cluster.shutdown()
    except access.CephError:
        return _readdress(known, name, own)
    if name not in listed:
        while HAS_RUN.exists():  # It has just been removed, and its pod is about to go.
            time.sleep(1)
    elif listed[name].startswith(f"{own}:"):
        return _readdress(known, name, own)
    shutil.rmtree(_FORMER, ignore_errors=True)
    STORE.rename(_FORMER)
    return _join(known, name, own)


def _readdress(known: Mapping[str, str], name: str, own: str) -> None:
    """For a cluster that adopts volumes: its Services are new, and each store still has the old ones' addresses."""
    _run("ceph-mon", f"--id={name}", f"--mon-data={STORE}", "--extract-monmap", _MAP)
    former = dict(
        reversed(each) for each in re.findall(r"v2:([\d.]+):\S+ mon\.(\S+)", _run("monmaptool", "--print", _MAP))
    )
    if former.get(name, own) != own:
        for peer, address in _addresses(known, list(former), _PEERS_SECONDS).items():
            _run("monmaptool", "--rm", peer, _MAP)
            _run("monmaptool", *_addition(peer, address), _MAP)
        _run("ceph-mon", f"--id={name}", f"--mon-data={STORE}", "--inject-monmap", _MAP)


def _make_store(known: Mapping[str, str], name: str, *more: str) -> None:
    rights = {"mon.": ["mon"], "client.admin": ["mon", "mgr", "osd", "mds"]}
    _KEYRING.write_text(
        "".join(
            f"[{entity}]\nkey = {access.key(known, entity)}\n" + "".join(f'caps {each} = "allow *"\n' for each in caps)
            for entity, caps in rights.items()
        )
    )
    shutil.rmtree(_DRAFT, ignore_errors=True)
    _run("ceph-mon", "--mkfs", f"--id={name}", f"--mon-data={_DRAFT}", "--monmap", _MAP, "--keyring", _KEYRING, *more)
    _DRAFT.rename(STORE)


def _addresses(known: Mapping[str, str], names: list[str], seconds: int) -> dict[str, str]:
    """Of those monitors' Services that exist, or come to exist in time."""
    domain, deadline = known["cluster.host"].partition(".")[2], time.monotonic() + seconds
    while True:
        found = {name: address for name in names if (address := access.address(f"{name}.{domain}"))}
        if len(found) == len(names) or time.monotonic() > deadline:
            return found
        time.sleep(1)


def _pod_address(known: Mapping[str, str]) -> str | None:
    return access.address(known["member.name"])


def _vector(address: str) -> str:
    return f"[v2:{address}:3300,v1:{address}:6789]"


def _addition(name: str, address: str) -> list[str]:
    return ["--addv", name, _vector(address)]


def _run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
