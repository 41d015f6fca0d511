"""Ceph's side of the engine contract."""

import errno
from collections.abc import Mapping, Sequence
from pathlib import Path

from operators.engines.ceph import identity, judgement, readings
from operators.engines.ceph.commands import Ceph, Command, Rejected
from operators.engines.ceph.companions import COMPANIONS
from operators.engines.ceph.definition import (
    ADMIN_PORT,
    DAEMON_PORTS,
    DASHBOARD_PORT,
    DEFINITION,
    GATEWAY_PORT,
    MDS,
    METRICS_PORT,
    MGR,
    MON,
    MONITOR_PORTS,
    OSD,
    RGW,
)
from operators.engines.ceph.judgement import CephSurvey
from operators.engines.ceph.maps import LOGIN_NOTE, Maps, Osd
from operators.engines.ceph.spec import CephSpec
from operators.images.recipes import BASE, CONDA, Recipe
from operators.runtime.contract import (
    DONE,
    Context,
    Credentials,
    Engine,
    EngineError,
    Measurements,
    Peer,
    PodShape,
    Progress,
    Sidecar,
)
from platform_core.kube.kinds import SERVICE, Json, Kind
from platform_core.resources import names
from platform_core.resources.devices import Device
from platform_core.resources.status import MemberStatus, Verdict

_SHAPES = {
    MON: PodShape(
        ports=MONITOR_PORTS,
        discovery_ports=list(MONITOR_PORTS.values()),
        sidecars=[Sidecar("admin", memory="192Mi", ports={"admin": ADMIN_PORT})],
    ),
    MGR: PodShape(ports={"dashboard": DASHBOARD_PORT, "metrics": METRICS_PORT}),
    OSD: PodShape(ports={}, discovery_ports=DAEMON_PORTS),
    MDS: PodShape(ports={}),
    # Until every node's proxy has dropped it from the Service.
    RGW: PodShape(ports={"s3": GATEWAY_PORT}, discovery_ports=[GATEWAY_PORT], pre_stop=["sleep", "3"]),
}


class CephEngine(Engine[CephSurvey]):
    definition = DEFINITION
    spec_model = CephSpec
    companions = COMPANIONS
    username = "admin"
    quickest_poll_seconds = 1.0
    alerts = Path(__file__).parent / "alerts.yaml"

    def recipe(self, version: str) -> Recipe:
        return Recipe("ceph", version, Path(__file__).parent / "image", base=BASE, tools=(CONDA,))

    def pod(self, pool: str) -> PodShape:
        return _SHAPES[pool]

    def uri(self, host: str, credentials: Credentials) -> str:
        return f"http://{host}:{DASHBOARD_PORT}"

    def topology(self, context: Context, sizes: Mapping[str, int]) -> Mapping[str, str]:
        monitors = identity.monitor_hosts(context, sizes.get(MON, 0))
        return {"ceph.fsid": identity.fsid(context.credentials), "ceph.monitors": ",".join(monitors)}

    def objects(self, context: Context) -> Sequence[tuple[Kind, Json]]:
        spec = {
            "selector": {names.CLUSTER_UID: context.cluster.uid, names.POOL: RGW},
            "ports": [{"name": "s3", "port": GATEWAY_PORT, "targetPort": GATEWAY_PORT}],
        }
        return [(SERVICE, {"metadata": {"name": identity.gateway_service(context)}, "spec": spec})]

    async def observe(self, context: Context) -> CephSurvey:
        found = await readings.read(context)
        return judgement.survey(context.peers, found, dashboard=_wants_dashboard(context), login=_stamp(context))

    def can_stop(self, survey: CephSurvey, member: MemberStatus, others: Sequence[MemberStatus]) -> Verdict:
        return judgement.can_stop(survey, member, others)

    async def measure(self, context: Context, survey: CephSurvey) -> Measurements:
        if survey.readings.maps is None:
            return {}
        devices, pools = await Ceph(context).ask_all([Command("osd df", manager=True), Command("df")])
        usage = {each["id"]: each for each in (devices.value["nodes"] if devices.ok else ())}
        metrics = {"pool_stored_bytes": "stored", "pool_objects": "objects", "pool_free_bytes": "max_avail"}
        return {
            "member": {
                name: {"used_bytes": usage[osd.id]["kb_used"] * 1024, "placement_groups": usage[osd.id]["pgs"]}
                for name, osd in survey.readings.osds.items()
                if osd.id in usage
            },
            "storage_pool": {
                each["name"]: {metric: each["stats"][key] for metric, key in metrics.items()}
                for each in (pools.value["pools"] if pools.ok else ())
            },
        }

    async def bootstrap(self, context: Context, survey: CephSurvey) -> Progress:
        """The monitors found the cluster by themselves. Each must have taken part before none may do so again."""
        founders = [member for member in context.cluster.status.members if member.pool in (MON, MGR)]
        return Progress(done=all(member.serving for member in founders) and survey.upkeep is None)

    async def upkeep(self, context: Context, survey: CephSurvey) -> Progress:
        wanted = _wants_dashboard(context)
        if wanted == ("dashboard" in _maps(survey).modules):
            return await self.set_password(context, survey)
        await Ceph(context).tell(f"mgr module {'enable' if wanted else 'disable'}", module="dashboard")
        return DONE

    async def set_password(self, context: Context, survey: CephSurvey) -> Progress:
        """While the dashboard is off there is nothing to tell. The note shows `upkeep` that it is still to do."""
        maps, ceph, login = _maps(survey), Ceph(context), context.credentials
        if "dashboard" not in maps.modules or maps.notes.get(LOGIN_NOTE) == _stamp(context):
            return DONE
        user = {"username": login.username, "force_password": True}
        try:
            for verb, more in (("create", {"rolename": "administrator"}), ("set-password", {})):
                await ceph.send(Command(f"dashboard ac-user-{verb}", user | more, manager=True, input=login.password))
        except Rejected as error:
            if error.code in (errno.EOPNOTSUPP, errno.ETIMEDOUT, errno.EACCES):
                return Progress(done=False, message="the dashboard is starting")
            raise EngineError(login.masked(str(error))) from None
        await ceph.tell("config-key set", key=LOGIN_NOTE, val=_stamp(context))
        return DONE

    async def hand_over(self, context: Context, survey: CephSurvey, member: Peer) -> Progress:
        await Ceph(context).tell("mgr fail", who=member.name)
        return DONE

    async def join(self, context: Context, survey: CephSurvey, member: Peer) -> Progress:
        if member.pool == MON:  # It joins by itself, unless it was removed in this pod's life.
            await context.run(member.name, "rm", "-f", "/tmp/monitor-has-run", timeout=10)
            return Progress(done=False, message=f"{member.name} is fetching the monitors' store")
        ceph, osd = Ceph(context), survey.readings.osds[member.name]
        size = int((await ceph.read("osd metadata", id=osd.id))["bluestore_bdev_size"])
        await ceph.tell("osd crush reweight", name=f"osd.{osd.id}", weight=size / 2**40)
        return DONE

    async def drain(self, context: Context, survey: CephSurvey, member: Peer) -> Progress:
        ceph = Ceph(context)
        if member.pool == OSD:
            await _empty(ceph, survey.leaving)  # All at once, so that no data moves to the next one that goes.
            return Progress(done=False, message=f"the data of {member.device} is moving to the other devices")
        if member.pool == MON:
            await ceph.tell("mon rm", name=member.name)
        elif member.pool == MGR:
            await ceph.tell("mgr fail", who=member.name)
        else:
            await ceph.tell("mds fail", role_or_gid=member.name)
        return DONE

    async def forget(self, context: Context, survey: CephSurvey, name: str) -> Progress:
        """A monitor that an adoption has left out. It would count against the quorum."""
        await Ceph(context).tell("mon rm", name=name)
        return DONE

    async def release(self, context: Context, survey: CephSurvey, device: Device) -> Progress:
        """Ceph is asked once more, since its pod may have gone for another reason than a finished drain."""
        ceph, maps = Ceph(context), _maps(survey)
        if osd := maps.osds.get(context.credentials.device_id(device)):
            await _empty(ceph, [osd])
            if not readings.is_safe(await ceph.send(readings.safe_to_destroy(osd))):
                return Progress(done=False, message=f"Ceph does not call osd.{osd.id} safe to destroy yet")
            await ceph.tell("osd down", ids=[str(osd.id)], definitely_dead=True)
            await ceph.send(Command("osd purge", {"id": osd.id}, manager=True))
        if all(other.host != device.node for other in maps.osds.values() if other is not osd):
            await ceph.tell("osd crush rm", name=device.node)
        return DONE


async def _empty(ceph: Ceph, osds: Sequence[Osd]) -> None:
    """By its weight, and not by marking it out, after which the data would move a second time at the purge."""
    for osd in osds:
        if osd.weight:
            await ceph.tell("osd crush reweight", name=f"osd.{osd.id}", weight=0.0)


def _maps(survey: CephSurvey) -> Maps:
    if survey.readings.maps is None:
        raise EngineError(survey.readings.silence)
    return survey.readings.maps


def _wants_dashboard(context: Context) -> bool:
    spec = context.cluster.spec
    return not isinstance(spec, CephSpec) or spec.dashboard.enabled


def _stamp(context: Context) -> str | None:
    password = context.cluster.status.password
    return password.wanted if password else None
