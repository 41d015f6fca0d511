"""Foreign kinds across terms, and what the watchdog refuses by itself. tests/api/test_foreign.py has the rest."""

import asyncio

import orjson
import pytest

from platform_core.db.mirror import Category
from platform_core.kube.kinds import Kind
from platform_core.resources.foreign import FOREIGN_KIND
from tests.kube.harness import running
from tests.support.foreign import Widgets
from tests.support.waiting import eventually_async
from watchdog.backlog import Backlog
from watchdog.foreign import ForeignKinds
from watchdog.witness import Witness


@pytest.mark.slow
async def test_a_new_leader_rewrites_nothing_and_drops_a_kind_that_was_unregistered_meanwhile(sandbox, world):
    with Widgets(sandbox, "Cluster") as one, Widgets(sandbox, "Cluster") as other:
        parts = [part for each in (one, other) for part in (each.definition(), each.role("watchdog"))]
        await asyncio.to_thread(sandbox.apply, *parts, one.registration(), other.registration())
        objects = one.object("stays", size=1), other.object("leaves", size=1)
        await eventually_async(lambda: sandbox.apply(*objects, namespace=world.project) is None)
        async with world.watchdog():
            await world.shows(Category.FOREIGN, "stays", "leaves")
        cursor = await world.cursor()
        await world.kube.delete(FOREIGN_KIND, None, other.name)
        async with world.watchdog():
            await world.shows(Category.FOREIGN, "stays")
            body = one.object("later", size=1) | {"metadata": {"name": "later", "namespace": world.project}}
            await world.kube.create(Kind(one.group, "v1", one.kind, one.plural), body)
            await world.shows(Category.FOREIGN, "stays", "later")
        changes = [(each.object.name, each.deleted) for each in await world.changes(cursor)]
        assert changes == [("leaves", True), ("later", False)]


@pytest.mark.parametrize(("group", "kind"), [("", "Namespace"), ("", "Secret"), ("moorage.io", "Backup")])
async def test_a_registration_that_got_past_the_crds_rules_is_refused(sandbox, kube, group, kind):
    resource = {"group": group, "version": "v1", "kind": kind, "plural": f"{kind.lower()}s"}
    stored = {"uid": "1", "generation": 1, "resourceVersion": "1", "creationTimestamp": "2026-01-01T00:00:00Z"}
    registration = Widgets(sandbox).registration(resource=resource)
    registration["metadata"] |= stored
    backlog = Backlog()
    kinds = ForeignKinds(kube, backlog, {}, Witness(), watch_seconds=20)
    kinds.projects_are({"kube-system"})
    kinds.listed([registration], "1")
    async with running(kinds.run()):
        await eventually_async(lambda: len(backlog))
    (row,) = backlog.next_batch().values()
    assert orjson.loads(row.json)["body"]["status"]["state"] == "Refused"
