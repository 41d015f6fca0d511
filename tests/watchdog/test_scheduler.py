"""One backup a slot, whatever happens to the scheduler. The tests play the operator, who moves `dueAfter` on."""

import asyncio
import copy
import re
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

import pytest

from platform_core.kube import kinds
from platform_core.kube.client import KubeClient
from platform_core.kube.errors import Conflict, Unavailable
from platform_core.resources import names
from tests.kube.harness import running
from tests.kube.proxies import TcpProxy
from tests.support.virtual_time import in_virtual_time
from tests.support.waiting import eventually_async
from tests.watchdog.world import engine_spec, free_port
from watchdog import main
from watchdog.scheduler import Scheduler, backup_name
from watchdog.term import Limits

KIND = "TestCluster"
HOUR = 3600


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def planned(due_after, schedule="0 2 * * *", zone="UTC"):
    """A cluster's spec and status, once its operator has seen the plan."""
    summary = {"schedule": f"{schedule} {zone}", "dueAfter": due_after.isoformat()}
    return {"spec": {"backup": {"schedule": schedule, "timeZone": zone}}, "status": {"backups": summary}}


class Site:
    """The little of a kube-apiserver that the scheduler uses, in virtual time."""

    def __init__(self, start):
        self.start = utc(start)
        self.engine = {"metadata": {"name": "test", "resourceVersion": "1"}, "spec": engine_spec("test", KIND).wire()}
        self.objects = {kinds.ENGINE.kind: {"test": self.engine}, KIND: {}}
        self.events = {kind: asyncio.Queue() for kind in self.objects}
        self.version, self.calls = 1, 0
        self.fired = {}
        """By the Backup's name: its cluster, its slot, and when it was created."""
        self.hanging = set()

    def now(self):
        return self.start + timedelta(seconds=asyncio.get_running_loop().time())

    def scheduler(self):
        return running(Scheduler(self, clock=self.now).run())

    def put(self, obj, kind=KIND):
        self.version += 1
        obj["metadata"]["resourceVersion"] = str(self.version)
        self.objects[kind][obj["metadata"]["name"]] = obj
        self.events[kind].put_nowait(("MODIFIED", copy.deepcopy(obj)))
        return obj

    def cluster(self, name, body):
        return self.put({"metadata": {"namespace": "demo", "name": name, "uid": f"uid-of-{name}"}, **body})

    def slots(self):
        return [slot for _, slot, _ in self.fired.values()]

    async def pages(self, kind, **_):
        yield copy.deepcopy([*self.objects[kind.kind].values()]), str(self.version)

    @asynccontextmanager
    async def watch(self, kind, version, **_):
        async def events():
            while True:
                yield await self.events[kind.kind].get()

        yield events()

    async def list(self, kind, namespace, fields):
        self.calls += 1
        return [self.objects[kind.kind][fields.removeprefix("metadata.name=")]]

    async def create(self, kind, body):
        name, spec = body["metadata"]["name"], body["spec"]
        if spec["cluster"] in self.hanging:
            await asyncio.sleep(10)
            raise Unavailable(0, "Timeout", "no answer")
        if name in self.fired:
            raise Conflict(409, "AlreadyExists", name)
        self.fired[name] = spec["cluster"], datetime.fromisoformat(spec["slot"]), self.now()


def test_a_name_is_readable_fits_and_tells_namesakes_apart():
    slot = datetime.fromisoformat("2026-12-25T10:00:00+08:00")
    assert re.fullmatch("orders-20261225-0200-[0-9a-f]{4}", backup_name("orders", "a", slot))
    assert backup_name("orders", "a", slot) != backup_name("orders", "b", slot)
    assert len(backup_name("x" * names.MAX_CLUSTER_NAME, "a", slot)) <= names.MAX_BACKUP_NAME


@pytest.mark.parametrize(
    ("schedule", "zone", "start", "slots"),
    [
        ("0 2 * * *", "Asia/Shanghai", "2026-01-01 17:00:00.4", ["2026-01-01 18:00"]),
        ("30 2 * * *", "Europe/Berlin", "2026-03-29 00:00", ["2026-03-29 01:00"]),
        ("30 2 * * *", "Europe/Berlin", "2026-10-25 00:00", ["2026-10-25 00:30"]),
        ("30 * * * *", "Europe/Berlin", "2026-10-25 00:00", ["2026-10-25 00:30", "2026-10-25 01:30"]),
    ],
)
@in_virtual_time
async def test_each_slot_is_fired_once_and_on_time(schedule, zone, start, slots):
    site = Site(start)
    site.cluster("orders", planned(site.start, schedule, zone))
    async with site.scheduler():
        await asyncio.sleep(2 * HOUR)
    assert site.slots() == [utc(slot) for slot in slots]
    assert all(timedelta() <= at - slot <= timedelta(seconds=1) for _, slot, at in site.fired.values())
    assert site.calls == len(slots)


@pytest.mark.parametrize(
    "hold",
    [
        lambda cluster, engine: cluster["spec"].update(paused=True),
        lambda cluster, engine: engine["spec"].update(paused=True),
        lambda cluster, engine: cluster["metadata"].update(deletionTimestamp="2026-01-01T00:00:00Z"),
        lambda cluster, engine: cluster["spec"]["backup"].update(enabled=False),
        lambda cluster, engine: cluster["spec"]["backup"].update(schedule="*/2 * * * *"),
        lambda cluster, engine: cluster["spec"]["backup"].update(keep="many"),
        lambda cluster, engine: cluster.update(planned(utc("2026-01-01"), "99 * * * *")),
        lambda cluster, engine: cluster.pop("status"),
    ],
    ids=["paused", "engine paused", "deleting", "disabled", "unseen plan", "unreadable", "bad cron", "no status"],
)
@in_virtual_time
async def test_nothing_is_fired_while_it_is_held_and_one_catch_up_afterwards(hold):
    site = Site("2026-01-01 00:00:30")
    cluster = site.cluster("orders", planned(site.start, "* * * * *"))
    held, engine = copy.deepcopy((cluster, site.engine))
    hold(held, engine)
    async with site.scheduler():
        await asyncio.sleep(5)
        site.put(held), site.put(engine, kinds.ENGINE.kind)
        await asyncio.sleep(300)
        assert site.fired == {}
        site.put(cluster), site.put(site.engine, kinds.ENGINE.kind)
        await asyncio.sleep(2)
    assert site.slots() == [utc("2026-01-01 00:05")]


@in_virtual_time
async def test_a_create_that_fails_holds_up_no_other_and_is_tried_again():
    site = Site("2026-01-01 01:59")
    for name in ("stuck", "orders"):
        site.cluster(name, planned(site.start))
    site.hanging.add("stuck")
    async with site.scheduler():
        await asyncio.sleep(61)
        assert [cluster for cluster, _, _ in site.fired.values()] == ["orders"]
        await asyncio.sleep(600)
        site.hanging.clear()
        await asyncio.sleep(45)
    assert site.slots() == [utc("2026-01-01 02:00")] * 2


@in_virtual_time
async def test_a_thousand_clusters_cause_no_call_until_their_slot():
    site = Site("2026-01-01 01:55")
    for number in range(1000):
        site.cluster(f"orders{number}", planned(site.start))
    async with site.scheduler():
        await asyncio.sleep(299)
        assert site.calls == 0
        await asyncio.sleep(2)
    assert len(site.fired) == site.calls == 1000


class Leader:
    """A scheduler on the real kube-apiserver, with a clock that the test sets. It knows only the test's engine.

    That engine is not published. So this clock reaches no other cluster, and the sandbox's watchdogs not this one.
    """

    def __init__(self, kube, world, now):
        self.kube, self.now = kube, utc(now)
        self.catalog = Site(now)
        self.catalog.engine["spec"] = engine_spec(world.engine, world.kind.kind).wire()
        self.create, self.looks = kube.create, 0

    async def list(self, *arguments, **options):
        found = await self.kube.list(*arguments, **options)
        self.looks += 1
        return found

    def pages(self, kind, **options):
        return (self.catalog if kind == kinds.ENGINE else self.kube).pages(kind, **options)

    def watch(self, kind, version, **options):
        return (self.catalog if kind == kinds.ENGINE else self.kube).watch(kind, version, **options)

    def clock(self):
        return self.now + timedelta(seconds=0.95)  # The next second is never far.

    def leading(self):
        return running(Scheduler(self, clock=self.clock).run())


def creates(proxy, world):
    return sum(each.method == "POST" and each.path.endswith(f"/{world.project}/backups") for each in proxy.requests)


async def slots(world):
    return sorted(
        datetime.fromisoformat(each["spec"]["slot"]) for each in await world.kube.list(kinds.BACKUP, world.project)
    )


async def has(world, *wanted):
    async def exactly():
        return await slots(world) == [utc(slot) for slot in wanted]

    await eventually_async(exactly)


async def test_one_backup_a_slot_through_missed_slots_a_crash_and_a_frozen_leader(world, proxy):
    await world.install_crd()
    cluster = await world.cluster("orders")
    await world.kube.patch(world.kind, world.project, "orders", planned(utc("2025-01-01"), zone="Asia/Shanghai"))
    async with (
        KubeClient.connect(world.settings["kubeconfig"], "tests") as as_watchdog,
        KubeClient.connect(proxy.kubeconfig, "tests") as proxied,
    ):
        first, second = Leader(as_watchdog, world, "2026-01-10 12:00"), Leader(proxied, world, "2026-01-10 12:01")
        async with first.leading():
            await has(world, "2026-01-09 18:00")
        (backup,) = await world.kube.list(kinds.BACKUP, world.project)
        assert backup["metadata"]["labels"] == {
            names.ENGINE: world.engine,
            names.CLUSTER: "orders",
            names.CLUSTER_UID: cluster["metadata"]["uid"],
        }

        # The first died before anything recorded its backup.
        async with second.leading():
            await eventually_async(lambda: creates(proxy, world))
            await eventually_async(lambda: any("watch" in each.query for each in proxy.requests))
            proxy.delay_watches()

            # While the second hears nothing, the next slot is fired and recorded, and its Backup discarded.
            first.now = utc("2026-01-10 18:00")
            async with first.leading():
                await has(world, "2026-01-09 18:00", "2026-01-10 18:00")
            await world.kube.patch(world.kind, world.project, "orders", planned(first.now, zone="Asia/Shanghai"))
            await world.delete(kinds.BACKUP, backup_name("orders", cluster["metadata"]["uid"], first.now))

            second.now = utc("2026-01-10 19:00")
            await eventually_async(lambda: second.looks == 2)
            proxy.resume_watches()
            second.now = utc("2026-01-11 18:00")
            await has(world, "2026-01-09 18:00", "2026-01-11 18:00")


async def test_the_leader_fires_while_postgres_is_down(world, proxy, database_url):
    await world.install_engine()
    await world.cluster("orders")
    await world.kube.patch(world.kind, world.project, "orders", planned(utc("2020-01-01"), "0 0 1 1 *"))
    async with TcpProxy(database_url) as postgres:
        postgres.cut()
        own = {"kubeconfig": proxy.kubeconfig, "database_url": postgres.url, "host": "127.0.0.1", "port": free_port()}
        async with running(main.run(main.WatchdogSettings(**world.settings | own), Limits())):
            await eventually_async(lambda: creates(proxy, world))
            await has(world, f"{datetime.now(UTC).year}-01-01")
