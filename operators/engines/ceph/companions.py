"""What can be declared inside a Ceph cluster: block pools, file systems, the object store, and clients."""

import errno
import json
from collections.abc import Mapping, Sequence
from typing import Any

from operators.engines.ceph import identity, pools
from operators.engines.ceph.commands import VERB_SECONDS, Ceph, Rejected
from operators.engines.ceph.definition import GATEWAY_PORT, RGW
from operators.engines.ceph.maps import STORE_NOTE, USER_NOTE, Maps, read_maps
from operators.engines.ceph.pools import FOR_DATA, FOR_METADATA
from operators.engines.ceph.spec import BlockPoolSpec, ClientSpec, FilesystemSpec, ObjectStoreSpec, StoredSpec
from operators.runtime.contract import Companion, Context, EngineError, Provision, Refusal
from platform_core.resources.quantity import byte_count
from platform_core.resources.spec import DeletionPolicy

_COPIES: Mapping[str, str] = {"Copies": ".status.facts.Copies"}
_SECRET: Mapping[str, str] = {"Secret": ".status.secret"}
_GATEWAY_POOLS = {
    ".rgw.root": FOR_METADATA,
    **{f"default.rgw.{part}": FOR_METADATA for part in ("log", "control", "meta", "buckets.index", "buckets.non-ec")},
    "default.rgw.buckets.data": FOR_DATA,
}


async def _open(context: Context) -> tuple[Ceph, Maps]:
    ceph = Ceph(context)
    return ceph, await read_maps(ceph, VERB_SECONDS)


def _copies(spec: StoredSpec) -> dict[str, str]:
    return {"Copies": f"{spec.replicas}, one per {'node' if spec.failure_domain == 'host' else 'device'}"}


class BlockPool(Companion[BlockPoolSpec]):
    kind = "CephBlockPool"
    title = "Ceph block pools"
    spec_model = BlockPoolSpec
    columns = _COPIES

    async def provide(self, context: Context, name: str, spec: BlockPoolSpec) -> Provision:
        ceph, maps = await _open(context)
        await pools.ensure(ceph, maps, spec, "rbd", {name: FOR_DATA})
        quota = byte_count(spec.quota or "0")
        if quota != (maps.pools[name].quota if name in maps.pools else 0):
            await ceph.tell("osd pool set-quota", pool=name, field="max_bytes", val=str(quota))
        return Provision(facts=_copies(spec))

    async def withdraw(self, context: Context, name: str, spec: BlockPoolSpec) -> None:
        if spec.deletion_policy is DeletionPolicy.DELETE:
            await pools.delete(*await _open(context), [name])


class Filesystem(Companion[FilesystemSpec]):
    kind = "CephFilesystem"
    title = "Ceph file systems"
    spec_model = FilesystemSpec
    columns = _COPIES

    async def provide(self, context: Context, name: str, spec: FilesystemSpec) -> Provision:
        ceph, maps = await _open(context)
        metadata, data = _filesystem_pools(name)
        if name not in maps.filesystems or metadata in maps.pools:  # One that a person made has pools of its own.
            await pools.ensure(ceph, maps, spec, "cephfs", {metadata: FOR_METADATA, data: FOR_DATA})
        else:
            raise Refusal(f"the file system {name} exists, and is not on the pools {metadata} and {data}")
        if (present := maps.filesystems.get(name)) is None:
            await ceph.tell("fs new", fs_name=name, metadata=metadata, data=data)
        elif present.wanted != spec.active_count:
            await ceph.tell("fs set", fs_name=name, var="max_mds", val=str(spec.active_count))
        served = present is not None and present.active == spec.active_count
        return Provision(pending=None if served else "its metadata servers are starting", facts=_copies(spec))

    async def withdraw(self, context: Context, name: str, spec: FilesystemSpec) -> None:
        if spec.deletion_policy is DeletionPolicy.DELETE:
            ceph, maps = await _open(context)
            if name in maps.filesystems:
                await ceph.tell("fs fail", fs_name=name)
                await ceph.tell("fs rm", fs_name=name, yes_i_really_mean_it=True)
            await pools.delete(ceph, maps, _filesystem_pools(name))


def _filesystem_pools(name: str) -> tuple[str, str]:
    """A block pool's name has no dot, so none can be one of these."""
    return f"cephfs.{name}.meta", f"cephfs.{name}.data"


class ObjectStore(Companion[ObjectStoreSpec]):
    kind = "CephObjectStore"
    title = "Ceph object stores"
    spec_model = ObjectStoreSpec
    columns = {**_COPIES, "Endpoint": ".status.facts.Endpoint", **_SECRET}

    async def provide(self, context: Context, name: str, spec: ObjectStoreSpec) -> Provision:
        ceph, maps = await _open(context)
        if (holder := maps.object_store[0]) not in (None, name):
            cure = "declare that one to use its data, or to delete it with deletionPolicy: Delete"
            raise Refusal(f"{context.cluster.name} has the object store {holder}, and can have only one; {cure}")
        await pools.ensure(ceph, maps, spec, "rgw", _GATEWAY_POOLS)
        if maps.object_store != (name, spec.gateways):
            await ceph.tell("config-key set", key=STORE_NOTE, val=json.dumps([name, spec.gateways]))
        endpoint = f"http://{identity.host_of(context, identity.gateway_service(context))}:{GATEWAY_PORT}"
        facts = _copies(spec) | {"Endpoint": endpoint}
        gateway = next((each.name for each in context.cluster.status.pool(RGW) if each.serving), None)
        if gateway is None:
            return Provision(pending="no gateway is serving yet", facts=facts)
        access, secret = identity.s3_keys(context.credentials)
        if USER_NOTE not in maps.notes:
            await context.run(
                gateway, "/script/engine/gateway-user", stdin=f"{access}\n{secret}\n".encode(), timeout=60
            )
            await ceph.tell("config-key set", key=USER_NOTE, val="made")
        variables = {"ENDPOINT_URL": endpoint, "ACCESS_KEY_ID": access, "SECRET_ACCESS_KEY": secret}
        return Provision(facts=facts, secret={f"AWS_{key}": value for key, value in variables.items()})

    async def withdraw(self, context: Context, name: str, spec: ObjectStoreSpec) -> None:
        ceph, maps = await _open(context)
        if maps.object_store[0] != name:
            return
        # Its name stays for as long as its data, so that no store of another name takes that over.
        await ceph.tell("config-key set", key=STORE_NOTE, val=json.dumps([name, 0]))
        if spec.deletion_policy is DeletionPolicy.DELETE:
            if any(peer.pool == RGW for peer in context.peers):  # They would make the pools again.
                raise EngineError("its gateways stop first; they stay while the cluster's spec gives their number")
            await ceph.tell("config-key rm", key=USER_NOTE)
            await pools.delete(ceph, maps, _GATEWAY_POOLS)
            await ceph.tell("config-key rm", key=STORE_NOTE)


class Client(Companion[ClientSpec]):
    kind = "CephClient"
    title = "Ceph clients"
    spec_model = ClientSpec
    columns = {"User": ".status.facts.User", **_SECRET}

    async def provide(self, context: Context, name: str, spec: ClientSpec) -> Provision:
        ceph, maps = await _open(context)
        entity, caps = _entity(name), spec.caps.wire()
        try:
            account = await _account(ceph, entity, caps)
        except Rejected as error:
            if error.code == errno.EINVAL:
                raise Refusal(f"spec.caps: {error}") from None
            raise
        # By address: one name that no longer resolves would keep a client from all of them.
        fsid, monitors = identity.fsid(context.credentials), ",".join(sorted(maps.monitors.values()))
        secret = {
            "userID": entity.removeprefix("client."),
            "userKey": account["key"],
            "fsid": fsid,
            "monitors": monitors,
            "keyring": f"[{entity}]\nkey = {account['key']}\n",
            "ceph.conf": f"[global]\nfsid = {fsid}\nmon_host = {monitors}\n",
        }
        return Provision(facts={"User": entity}, secret=secret)

    async def withdraw(self, context: Context, name: str, spec: ClientSpec) -> None:
        await Ceph(context).tell("auth rm", entity=_entity(name))


def _entity(name: str) -> str:
    """Under a prefix, so that no resource can take over or revoke the key of `admin`, or one that a person made."""
    return f"client.moorage.{name}"


async def _account(ceph: Ceph, entity: str, caps: Mapping[str, str]) -> Any:
    words = [word for pair in caps.items() for word in pair]
    try:
        (account,) = await ceph.read("auth get", entity=entity)
    except Rejected as error:
        if error.code != errno.ENOENT:
            raise
        (account,) = await ceph.read("auth get-or-create", entity=entity, caps=words)
    else:
        if account["caps"] != caps:
            await ceph.tell("auth caps", entity=entity, caps=words)
    return account


COMPANIONS: Sequence[Companion[Any]] = (BlockPool(), Filesystem(), ObjectStore(), Client())
