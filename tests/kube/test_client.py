import asyncio
from contextlib import AsyncExitStack

import pytest

from platform_core.kube import client
from platform_core.kube.client import KubeClient
from platform_core.kube.errors import Conflict, Invalid, KubeError, NotFound, Unavailable
from platform_core.kube.kinds import CONFIG_MAP, NAMESPACE


def config_map(namespace, name, **data):
    return {"metadata": {"namespace": namespace, "name": name, "labels": {"test": namespace}}, "data": data}


async def test_each_kind_of_write_is_read_back(kube, namespace):
    created = await kube.create(CONFIG_MAP, config_map(namespace, "a", one="1"))
    await kube.replace(CONFIG_MAP, {**created, "data": {"one": "一", "two": "2"}})
    await kube.patch(CONFIG_MAP, namespace, "a", {"data": {"two": None, "three": "3"}})
    applied = await kube.apply(CONFIG_MAP, config_map(namespace, "a", three="forced"))

    assert applied["data"] == {"one": "一", "three": "forced"}
    assert "managedFields" not in applied["metadata"]
    assert await kube.get(CONFIG_MAP, namespace, "a") == applied
    assert await kube.list(CONFIG_MAP, namespace, labels="test") == [applied]


async def test_a_dry_run_changes_nothing(kube, namespace):
    before = await kube.create(CONFIG_MAP, config_map(namespace, "a"))
    await kube.create(CONFIG_MAP, config_map(namespace, "b"), dry_run=True)
    await kube.replace(CONFIG_MAP, {**before, "data": {"x": "1"}}, dry_run=True)
    await kube.patch(CONFIG_MAP, namespace, "a", {"data": {"x": "1"}}, dry_run=True)
    assert await kube.delete(CONFIG_MAP, namespace, "a", dry_run=True)
    assert await kube.list(CONFIG_MAP, namespace, labels="test") == [before]


async def test_refusals_have_a_type_and_name_their_cause(kube, namespace):
    stale = await kube.create(CONFIG_MAP, config_map(namespace, "a"))
    await kube.patch(CONFIG_MAP, namespace, "a", {"data": {"x": "1"}})

    with pytest.raises(Conflict, match="already exists"):
        await kube.create(CONFIG_MAP, config_map(namespace, "a"))
    with pytest.raises(Conflict, match="modified"):
        await kube.replace(CONFIG_MAP, stale)
    with pytest.raises(NotFound):
        await kube.get(CONFIG_MAP, namespace, "a?b#c")
    with pytest.raises(KubeError, match='unknown field "dta"'):
        await kube.create(CONFIG_MAP, {**config_map(namespace, "b"), "dta": {}})
    with pytest.raises(Invalid) as refusal:
        await kube.create(CONFIG_MAP, config_map(namespace, "Not_A_Name"))
    assert refusal.value.causes[0]["field"] == "metadata.name"


async def test_a_deletion_hits_only_the_object_that_was_meant(kube, namespace):
    uid = (await kube.create(CONFIG_MAP, config_map(namespace, "a")))["metadata"]["uid"]
    for name in ("", ".", "..", "../configmaps"):
        with pytest.raises(Invalid):
            await kube.delete(CONFIG_MAP, namespace, name)

    assert not await kube.delete(CONFIG_MAP, namespace, "a", uid="that of an earlier one")
    assert await kube.delete(CONFIG_MAP, namespace, "a", uid=uid)
    assert not await kube.delete(CONFIG_MAP, namespace, "a")
    assert await kube.find(CONFIG_MAP, namespace, "a") is None


async def test_a_list_follows_its_pages(kube, namespace, monkeypatch):
    monkeypatch.setattr(client, "PAGE_SIZE", 2)
    created = [await kube.create(CONFIG_MAP, config_map(namespace, name)) for name in "abcde"]
    assert await kube.list(CONFIG_MAP, namespace, labels="test") == created


async def test_a_throttled_call_is_repeated_but_not_for_ever(proxy):
    async with KubeClient.connect(proxy.kubeconfig, "tests") as kube:
        proxy.answer = lambda _: 429 if len(proxy.requests) < 3 else None
        assert await kube.get(NAMESPACE, None, "default")
        proxy.answer = lambda _: 429
        with pytest.raises(Unavailable):
            await kube.get(NAMESPACE, None, "default")


async def test_a_rotated_token_is_picked_up(proxy, tmp_path):
    async with KubeClient.connect(proxy.kubeconfig, "tests") as kube:
        (tmp_path / "token").write_text("second\n")
        proxy.answer = lambda request: None if request.headers["Authorization"] == "Bearer second" else 401
        assert await kube.get(NAMESPACE, None, "default")


async def test_a_server_that_is_silent_or_gone_is_unavailable(proxy, tmp_path):
    connections = []
    server = await asyncio.start_server(lambda _, writer: connections.append(writer), "127.0.0.1", 0)
    kubeconfig = tmp_path / "silent.kubeconfig"
    kubeconfig.write_text(
        proxy.kubeconfig.read_text().replace(f":{proxy.port}", f":{server.sockets[0].getsockname()[1]}")
    )

    async with KubeClient.connect(kubeconfig, "tests", timeout=0.2) as kube:
        with pytest.raises(Unavailable, match="did not answer in time"):
            await kube.get(NAMESPACE, None, "default")
        server.close()
        connections[0].close()
        with pytest.raises(Unavailable, match="cannot be reached"):
            await kube.get(NAMESPACE, None, "default")


async def test_more_open_watches_than_calls_have_connections_hold_up_no_call(kube, namespace):
    version = (await kube.create(CONFIG_MAP, config_map(namespace, "a")))["metadata"]["resourceVersion"]
    async with AsyncExitStack() as stack:
        for _ in range(70):
            await stack.enter_async_context(kube.watch(CONFIG_MAP, version, seconds=60, labels=f"test={namespace}"))
        assert await kube.find(CONFIG_MAP, namespace, "a")
