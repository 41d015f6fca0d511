"""What is mirrored, and what is not."""

import secrets

import orjson
import pytest

from platform_core.db import mirror
from platform_core.db.mirror import Category, CursorTooOld
from platform_core.kube import kinds
from platform_core.resources import names
from platform_core.resources.backup import BackupSpec, new_backup
from tests.support.waiting import eventually_async
from tests.watchdog.world import SOME_CLUSTER
from watchdog.term import Limits


async def test_what_moorage_manages_is_mirrored_with_only_the_allowed_fields(world):
    await world.install_engine()
    annotations = {"kubectl.kubernetes.io/last-applied-configuration": "{}", "request.moorage.io/1": "restart"}
    cluster = await world.cluster("orders", annotations=annotations)
    await world.pod("orders-main-0", cluster)
    await world.pod("bystander", None)
    await world.volume("data-orders-main-0", cluster)
    await world.revision("orders-1", cluster, {"number": 1, "templates": {"main": "hunter2"}})

    async with world.watchdog():
        found = {category: await world.mirrored(category) for category in Category}
        engine = await world.read(mirror.get_object, Category.ENGINE, "", world.engine)
        nodes = await world.read(mirror.list_objects, Category.NODE)

    assert engine.body["spec"]["kind"] == world.kind.kind
    assert [node.name for node in nodes.items] == [
        node["metadata"]["name"] for node in await world.kube.list(kinds.NODE)
    ]
    assert list(found[Category.PROJECT]) == [world.project]
    assert list(found[Category.POD]) == ["orders-main-0"]
    assert found[Category.CLUSTER]["orders"].body["spec"] == {"replicas": 1}
    assert found[Category.CLUSTER]["orders"].body["metadata"]["annotations"] == {"request.moorage.io/1": "restart"}
    assert found[Category.VOLUME]["data-orders-main-0"].cluster_uid == cluster["metadata"]["uid"]
    assert found[Category.REVISION]["orders-1"].body["data"] == {"number": 1}
    assert "hunter2" not in repr(found)


async def test_a_backup_outlives_its_cluster_and_a_cluster_shows_its_owner(world):
    await world.install_engine()
    # Not a Database, whose operator would act on it. The owner's kind makes no difference to the mirror.
    owner = await world.kube.create(kinds.CONFIG_MAP, {"metadata": {"namespace": world.project, "name": "owner"}})
    reference = {"apiVersion": "v1", "kind": "ConfigMap", "name": "owner", "uid": owner["metadata"]["uid"]}
    uid = (await world.cluster("orders", ownerReferences=[reference]))["metadata"]["uid"]
    backup = new_backup("nightly", world.project, BackupSpec(cluster="orders"), world.engine, uid)
    await world.kube.create(kinds.BACKUP, backup)

    async with world.watchdog(Limits(heartbeat_seconds=0.1, chore_seconds=0.01)):
        clusters = await world.shows(Category.CLUSTER, "orders")
        assert clusters["orders"].body["metadata"]["ownerReferences"] == [reference]
        await world.revision("orders-1", clusters["orders"].body, {"number": 1})
        await world.shows(Category.REVISION, "orders-1")
        await world.delete(world.kind, "orders")
        await world.shows(Category.REVISION)

        row = (await world.mirrored(Category.BACKUP))["nightly"]
        assert (row.cluster_uid, row.body["spec"], row.body["metadata"]["generation"]) == (uid, backup["spec"], 1)
        await world.delete(kinds.BACKUP, "nightly")
        await world.shows(Category.BACKUP)


async def test_a_list_and_the_changes_after_its_cursor_give_the_present(world):
    await world.pod("a", SOME_CLUSTER)
    await world.pod("b", SOME_CLUSTER)
    async with world.watchdog():
        snapshot = await world.read(mirror.list_objects, Category.POD, projects=[world.project])
        await world.label("a", "primary")
        await world.delete(kinds.POD, "b")
        await world.pod("b", SOME_CLUSTER)
        await world.label("b", "replica")
        await world.shows_roles(a="primary", b="replica")

    view = {item.name: item for item in snapshot.items}
    for change in await world.changes(snapshot.cursor):
        if change.deleted:
            del view[change.object.name]
        else:
            view[change.object.name] = change.object
    assert view == await world.mirrored(Category.POD)


async def test_neither_a_change_to_other_fields_nor_a_restart_is_logged(world):
    await world.pod("a", SOME_CLUSTER)
    await world.revision("orders-1", SOME_CLUSTER, {"number": 1})
    async with world.watchdog():
        cursor = await world.cursor()
        await world.kube.patch(kinds.POD, world.project, "a", {"metadata": {"annotations": {"other": "field"}}})
        await world.pod("marker", SOME_CLUSTER)
        await world.shows(Category.POD, "a", "marker")
    async with world.watchdog():
        assert [change.object.name for change in await world.changes(cursor)] == ["marker"]


async def test_clusters_are_mirrored_from_when_a_late_crd_comes_until_it_goes_even_without_their_engine(world):
    async def crd_is_gone():
        return not await world.kube.find(kinds.CRD, None, world.crd)

    await world.publish_engine()
    async with world.watchdog():
        await world.install_crd()
        await world.cluster("orders")
        await world.shows(Category.CLUSTER, "orders")
    await world.kube.delete(kinds.ENGINE, None, world.engine)
    await world.cluster("users")
    async with world.watchdog():
        await world.shows(Category.CLUSTER, "orders", "users")

    await world.kube.delete(kinds.CRD, None, world.crd)
    await eventually_async(crd_is_gone)
    async with world.watchdog():
        await world.shows(Category.CLUSTER)


async def test_text_that_postgres_or_the_parser_refuses_stalls_nothing(world):
    await world.revision("listed", SOME_CLUSTER, {"text": orjson.Fragment(rb'"lone \ud800, paired \ud83d\ude00"')})
    async with world.watchdog():
        await world.revision("watched", SOME_CLUSTER, {"a\0key": "a\0value", "escaped": r"\u0000"})
        await world.revision("after", SOME_CLUSTER, {"text": orjson.Fragment(rb'"\udc00"')})
        revisions = await world.shows(Category.REVISION, "listed", "watched", "after")

    assert revisions["listed"].body["data"] == {"text": "lone \ufffd, paired \N{GRINNING FACE}"}
    assert revisions["watched"].body["data"] == {"a\ufffdkey": "a\ufffdvalue", "escaped": r"\u0000"}


async def test_events_are_tied_to_their_cluster_and_those_about_strangers_are_left_out(world):
    await world.install_engine()
    cluster = await world.cluster("orders")
    pod, stranger, late = await world.pod("a", cluster), await world.pod("b", None), await world.pod("c", None)
    member = {"apiVersion": names.API_VERSION, "kind": "Member", "metadata": {"name": "orders-main-0", "uid": "1"}}
    await world.event("listed", pod)

    async with world.watchdog():
        await world.event("stranger", stranger)
        await world.event("before-its-subject", late)
        await world.delete(kinds.POD, "a")
        await world.shows(Category.POD)
        for name, about in {"after-its-subject": pod, "cluster": cluster, "member": member}.items():
            await world.event(name, about)
        await world.shows(Category.EVENT, "listed", "after-its-subject", "cluster", "member")

        await world.kube.patch(kinds.POD, world.project, "c", {"metadata": {"labels": pod["metadata"]["labels"]}})
        events = await world.shows(
            Category.EVENT, "listed", "after-its-subject", "cluster", "member", "before-its-subject"
        )
    assert {event.cluster_uid for event in events.values()} == {cluster["metadata"]["uid"]}


async def test_an_event_with_a_huge_name_stalls_nothing(world):
    pod, name = await world.pod("a", SOME_CLUSTER), secrets.token_hex(4000)
    async with world.watchdog():
        await world.event(name, pod)
        await world.event("after", pod)
        await world.shows(Category.EVENT, name[:253], "after")


async def test_history_outlasts_kubernetes_and_a_restart_but_not_its_cluster(world):
    limits = Limits(heartbeat_seconds=0.1, chore_seconds=0.3, events=2)
    await world.install_engine()
    cluster = await world.cluster("orders")
    await world.revision("pruned", cluster, {"number": 1})
    await world.event("first", cluster)
    async with world.watchdog(limits):
        await world.delete(kinds.CONTROLLER_REVISION, "pruned")
        await world.event("expired", cluster)
        await world.delete(kinds.EVENT, "expired")
        await world.shows(Category.EVENT, "first", "expired")

    async with world.watchdog(limits):
        await world.event("third", cluster)
        await world.shows(Category.EVENT, "expired", "third")
        assert list(await world.mirrored(Category.REVISION)) == ["pruned"]

        await world.delete(world.kind, "orders")
        await world.cluster("orders")
        await world.shows(Category.REVISION)
        await world.shows(Category.EVENT)


async def test_the_change_log_is_bounded_and_a_cursor_that_it_has_passed_is_too_old(world):
    async def trimmed():
        try:
            await world.changes(0)
        except CursorTooOld:
            return True

    for name in "abcde":
        await world.pod(name, SOME_CLUSTER)
    async with world.watchdog(Limits(heartbeat_seconds=0.1, chore_seconds=0.1, changes=3)):
        await eventually_async(trimmed)

    latest = await world.cursor()
    assert [change.cursor for change in await world.read(mirror.changes_after, latest - 2)] == [latest - 1, latest]
    assert await world.changes(latest) == []
    with pytest.raises(CursorTooOld):
        await world.changes(latest + 1)
