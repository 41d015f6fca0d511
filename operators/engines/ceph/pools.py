"""Makes, changes and deletes the pools of a companion."""

from collections.abc import Iterable, Mapping

from operators.engines.ceph.commands import Ceph
from operators.engines.ceph.maps import Maps
from operators.engines.ceph.spec import StoredSpec
from operators.runtime.contract import EngineError, Refusal

FOR_DATA, FOR_METADATA = 32, 8
"""The placement groups that a pool begins with. Ceph's autoscaler adds more."""


async def ensure(ceph: Ceph, maps: Maps, spec: StoredSpec, application: str, groups: Mapping[str, int]) -> None:
    """`groups` is by pool. A pool that exists is taken over, unless it serves something else."""
    for name in groups:
        if (pool := maps.pools.get(name)) and (others := pool.applications - {application}):
            raise Refusal(f"the pool {name} exists, and is used by {', '.join(sorted(others))}")
    rule = f"moorage-{spec.failure_domain}"
    for name, count in groups.items():
        pool = maps.pools.get(name)
        if pool is None or (pool.size, pool.rule) != (spec.replicas, rule):
            _require_room(maps, spec)
            await ceph.tell("osd crush rule create-replicated", name=rule, root="default", type=spec.failure_domain)
        if pool is None:
            shape = {"pg_num": count, "pg_num_min": count, "rule": rule, "size": spec.replicas}
            # Without the flag, Ceph reports success for a name that begins with a dot, and makes no pool.
            await ceph.tell("osd pool create", pool=name, **shape, yes_i_really_mean_it=name.startswith("."))
        elif (pool.size, pool.rule) != (spec.replicas, rule):
            await ceph.tell("osd pool set", pool=name, var="crush_rule", val=rule)
            await ceph.tell("osd pool set", pool=name, var="size", val=str(spec.replicas))
        if pool is None or not pool.applications:
            await ceph.tell("osd pool application enable", pool=name, app=application)


def _require_room(maps: Maps, spec: StoredSpec) -> None:
    if (present := maps.domains(spec.failure_domain)) < spec.replicas:
        places = "nodes with devices" if spec.failure_domain == "host" else "devices"
        raise EngineError(f"{spec.replicas} copies need {spec.replicas} {places}, and the cluster has {present}")


async def delete(ceph: Ceph, maps: Maps, names: Iterable[str]) -> None:
    """The monitors allow it only while this lasts."""
    guard = {"who": "mon", "name": "mon_allow_pool_delete"}
    for name in (name for name in names if name in maps.pools):
        await ceph.tell("config set", **guard, value="true")
        await ceph.tell("osd pool rm", pool=name, pool2=name, yes_i_really_really_mean_it=True)
    await ceph.tell("config rm", **guard)
