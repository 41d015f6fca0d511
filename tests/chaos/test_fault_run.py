"""One seeded run of changes and faults, and then what must hold. `make chaos` sets CHAOS_MINUTES for a long one.

Each check is also shown a fault of the kind that it looks for, so that none can pass by seeing nothing.
"""

import asyncio
import copy
import hashlib
import os
import secrets
import time
from collections import Counter
from contextlib import ExitStack, suppress
from dataclasses import replace
from types import SimpleNamespace

import httpx
import psycopg
import pytest

from platform_core.settings import ObjectStoreSettings
from platform_core.store import ObjectStore
from platform_core.store.keys import file_key
from platform_sandbox.components import PROCESSES
from tests.api.harness import Person, ok
from tests.chaos import checks, schedule
from tests.chaos.engines import load_on
from tests.chaos.faults import Faults
from tests.chaos.followers import Follower
from tests.chaos.workload import ENGINE_KINDS, KINDS, PAUSED, Workload, path_of
from tests.support.clusters import Subject
from tests.support.waiting import eventually

MINUTES = int(os.environ.get("CHAOS_MINUTES") or 0)
SEED = int(os.environ.get("CHAOS_SEED") or (secrets.randbelow(10**6) if MINUTES else 1))
ENGINES = ("redis", "postgres") if MINUTES else ("redis",)
SETTLE_SECONDS = 300

pytestmark = [pytest.mark.alone, pytest.mark.slow, pytest.mark.timeout(MINUTES * 60 + 1800)]


@pytest.fixture(scope="module")
def run(sandbox, nodes, kube, admin):
    """It fails only before the first fault. What goes wrong later is left for the tests, so that each has its say."""
    planned = schedule.long(SEED, MINUTES) if MINUTES else schedule.short(SEED)
    print(f"\nSeed {SEED}:", *planned, sep="\n")
    projects = [f"test-{secrets.token_hex(4)}" for _ in range(2)]
    with ExitStack() as stack:
        for project in projects:
            ok(admin.put(f"/projects/{project}", json={}), 201)
            stack.callback(sandbox.kubectl, "delete", "namespace", project, "--wait=false")
        viewer = stack.enter_context(viewer_of(sandbox, admin, projects[0], stack))
        bearer = {"Authorization": admin.headers["Authorization"]}
        followers = {
            Follower("the fleet's follower", sandbox, bearer): admin,
            Follower("the project's viewer", sandbox, viewer.bearer, project=projects[0]): viewer,
            Follower("the restless follower", sandbox, bearer, frames_a_socket=25): admin,
            Follower("the forgetful follower", sandbox, bearer, frames_a_socket=80, forgets=True): admin,
        }
        for follower in followers:
            stack.enter_context(follower)

        engines = [Subject(sandbox, kube, projects[0], name, name) for name in ENGINES]
        for engine in engines:
            engine.create(replicas=3, deletionPolicy="Delete")
        kept = [(project, "kept") for project in projects]
        for cluster in kept:
            ok(admin.put(path_of(cluster), json=PAUSED), 201)
        for engine in engines:
            engine.ready()
        loads = {engine.name: stack.enter_context(load_on(engine)) for engine in engines}

        faults = Faults(sandbox, lambda: leaders_nodes(next(iter(followers)).view(), projects[0]))
        exits, version = exits_of(sandbox), ok(kube.get(f"{engines[0].core}/events"))["metadata"]["resourceVersion"]
        workload = Workload(sandbox, SEED, kept, engines, brief=not MINUTES)
        with workload.running() as ledger:
            faults.inflict(planned)
            calm = time.monotonic()
            lasting(lambda: KINDS - ledger.acknowledged().keys(), SETTLE_SECONDS)
        unsettled = lasting(lambda: checks.unsettled(checks.kubernetes(kube, projects)), SETTLE_SECONDS)

        print(f"Settled {time.monotonic() - calm:.0f} s after the last fault.")
        for engine in engines if unsettled else ():  # The pods go with their project, and the cause with them.
            where = f"--namespace={engine.project}", f"--selector=moorage.io/cluster={engine.name}"
            print(sandbox.kubectl("logs", *where, "--all-containers", "--prefix", "--tail=150", check=False).stdout)
        for kind in sorted({kind for kind, _ in ledger.tally}):
            print(f"{kind}:", dict(Counter(sorted(outcome for each, outcome in ledger.tally if each == kind))))
        for each in followers:
            print(f"{each.name}: {each.frames} changes on {each.sockets} sockets, {each.resyncs} resyncs")
        for name, load in loads.items():
            print(f"{name}: {len(load.acknowledged)} writes, longest gap {load.longest_gap:.1f} s")
        yield SimpleNamespace(
            projects=projects,
            ledger=ledger,
            followers=followers,
            loads=loads,
            outages=faults.outages,
            troubles=[*faults.troubles, *workload.troubles, *unsettled],
            exits=exits,
            first_version=version,
        )


@pytest.fixture
def postgres(sandbox):
    """What a test does to the mirror is never committed."""
    with psycopg.connect(sandbox.database_url) as connection, connection.transaction(force_rollback=True):
        yield connection


def viewer_of(sandbox, admin, project, stack):
    name = f"user-{secrets.token_hex(4)}"
    ok(admin.put(f"/users/{name}", json={"password": Person.password}), 201)
    stack.callback(admin.delete, f"/users/{name}")
    ok(admin.put(f"/projects/{project}/grants/users/{name}", json={"level": "viewer"}), 201)
    with httpx.Client(base_url=f"{sandbox.url}/api/v1", headers={"Origin": sandbox.url}, timeout=30) as browser:
        browser.post("/login", json={"username": name, "password": Person.password}).raise_for_status()
        return Person(sandbox, name, ok(browser.post("/tokens", json={"name": "follower"}))["token"])


def leaders_nodes(view, project):
    clusters = [each for each in view.values() if each["kind"].endswith("Cluster")]
    members = [m for each in clusters if each["metadata"]["namespace"] == project for m in each["status"]["members"]]
    return [member["pod"]["node"] for member in members if member["leader"] and (member["pod"] or {}).get("node")]


def exits_of(sandbox):
    return {name: sandbox.status(name).restarts for name in PROCESSES}


def lasting(wrong, timeout=60):
    """Waits for a check to find nothing. Gives what it still finds at the deadline."""

    def clean():
        nonlocal found
        try:
            found = list(wrong())
        except (AssertionError, httpx.HTTPError) as error:
            found = [f"the check could not be made: {error!r}"]
        return not found

    found = []
    with suppress(AssertionError):
        eventually(clean, timeout=timeout)
    return found


def nothing(found):
    __tracebackhide__ = True
    if found:
        pytest.fail("\n".join([f"With seed {SEED}:", *found]))


def test_every_fault_was_made_and_everything_came_back_and_settled(run):
    nothing(run.troubles)


def test_every_kind_of_change_was_acknowledged(run):
    wanted = KINDS | {f"{engine} {kind}" for engine in ENGINES for kind in ENGINE_KINDS}
    assert wanted - run.ledger.acknowledged().keys() == set()


def test_the_mirror_equals_kubernetes(run, kube, postgres):
    def wrong():
        mirrored = checks.mirror(postgres, run.projects)
        return checks.mirror_against_kubernetes(mirrored, checks.kubernetes(kube, run.projects))

    nothing(lasting(wrong))
    for damage, says in (
        ("DELETE FROM objects WHERE category = 'volume'", "lacks PersistentVolumeClaim"),
        ("DELETE FROM objects WHERE category = 'revision'", "lacks ControllerRevision"),
        ("DELETE FROM objects WHERE category = 'event'", "lacks Event"),
        ("UPDATE objects SET uid = uid || '-ghost' WHERE category = 'pod'", "still has Pod"),
        ("UPDATE objects SET body = body #- '{metadata,labels}' WHERE category = 'cluster'", "mirror's RedisCluster"),
        ("UPDATE objects SET body = jsonb_set(body, '{status,startTime}', '1') WHERE category = 'pod'", "mirror's Pod"),
    ):
        with postgres.transaction(force_rollback=True):
            postgres.execute(f"{damage} AND project = %s", [run.projects[0]])
            assert says in "\n".join(wrong())


def test_every_sockets_view_equals_the_mirror(run, postgres):
    def wrong(follower, view):
        pages = [ok(run.followers[follower].get(f"/clusters?project={project}")) for project in run.projects]
        listed = {each["metadata"]["uid"]: each for page in pages for each in page["items"]}
        return checks.view_against_mirror(follower, view, checks.mirror(postgres, run.projects), listed, run.projects)

    found = lasting(lambda: [text for follower in run.followers for text in wrong(follower, follower.view())])
    nothing(found + [f"{follower.name} has died" for follower in run.followers if not follower.is_alive()])
    fleet, viewer, restless, forgetful = run.followers
    assert (fleet.resyncs, viewer.resyncs, restless.resyncs, forgetful.resyncs > 0) == (0, 0, 0, True)

    assert "lacks Pod" in "\n".join(wrong(viewer, {}))
    behind = copy.deepcopy(viewer.view())
    for each in behind.values():
        each["metadata"]["labels"] = {}
    assert all(f"has another {kind}" in "\n".join(wrong(viewer, behind)) for kind in ("Pod", "RedisCluster"))


def test_every_acknowledged_change_has_happened_and_no_refused_one(run, kube):
    ledger, live = run.ledger, checks.kubernetes(kube, run.projects)
    nothing(checks.broken_promises(ledger, live))

    kept = run.projects[0], "kept"
    for false in (
        {"alive": ledger.deleted},
        {"deleted": ledger.alive},
        {"labels": [(kept, "never-set")]},
        {"refused_labels": ledger.labels},
        {"restarts": [(kept, "never-done", next(uid for uid, each in live.items() if each["kind"] == "Pod"))]},
    ):
        assert checks.broken_promises(replace(ledger, **false), live)


def test_every_acknowledged_file_version_can_be_read(run, sandbox, admin):
    async def lose(key):
        variables = sandbox.environment("api").items()
        settings = {name.removeprefix("MOORAGE_").lower(): value for name, value in variables if "_S3_" in name}
        async with ObjectStore(ObjectStoreSettings(**settings)) as store:
            await store.delete(key)

    nothing(lasting(lambda: checks.unreadable_files(run.ledger, admin)))

    cluster, path, version, content = save = run.ledger.saves[0]
    never_rolled_out = replace(run.ledger, saves=[save], rollouts={(cluster, path): 10**6})
    assert "has none as new" in checks.unreadable_files(never_rolled_out, admin)[0]
    asyncio.run(lose(file_key("local", cluster[0], hashlib.sha256(content).hexdigest())))
    assert f"version {version} of {path}" in checks.unreadable_files(replace(run.ledger, saves=[save]), admin)[0]


@pytest.mark.parametrize("engine", ENGINES)
def test_the_engine_has_lost_no_acknowledged_write(run, engine):
    load = run.loads[engine]
    assert load.lost() == set()
    load.acknowledged.append(-1)
    assert load.lost() == {-1}


def test_no_request_got_a_500_and_each_503_named_what_was_down(run):
    answers = [answer for each in (run.ledger, *run.followers) for answer in each.failures]
    print(dict(Counter(answer.status for answer in answers)))
    nothing(checks.bad_answers(answers, run.outages))
    assert any(answer.status == 503 for answer in answers), "no request ever met an outage"


def test_no_part_ended_by_itself(run, sandbox):
    assert exits_of(sandbox) == run.exits


def test_etcd_was_really_compacted(run, kube):
    """Events have no cache in the kube-apiserver, so the watchdog's watch of them meets the compaction itself."""
    query = {"watch": "true", "resourceVersion": run.first_version, "timeoutSeconds": 5}
    assert ok(kube.get("/api/v1/events", params=query))["object"]["code"] == 410
