import asyncio

import pytest

from platform_core.kube.client import KubeClient
from platform_core.kube.informer import Informer
from platform_core.kube.kinds import CONFIG_MAP
from tests.kube.harness import running
from tests.support.waiting import eventually_async


class Cached:
    """An informer behind the proxy, and a writer that goes straight to the server."""

    def __init__(self, informer, kube, namespace):
        self.informer, self.kube, self.namespace = informer, kube, namespace
        self.heard = []
        informer.subscribe(lambda old, new: self.heard.append((colour_of(old), colour_of(new))))

    async def write(self, name, colour, *, labelled=True):
        metadata = {"namespace": self.namespace, "name": name, "labels": {"test": self.namespace} if labelled else {}}
        return await self.kube.apply(CONFIG_MAP, {"metadata": metadata, "data": {"colour": colour}})

    async def delete(self, name):
        assert await self.kube.delete(CONFIG_MAP, self.namespace, name)

    def colour(self, name):
        return colour_of(self.informer.get(self.namespace, name))

    async def catch_up(self):
        await self.write("marker", "marker")
        await eventually_async(lambda: self.colour("marker"))
        await self.delete("marker")
        await eventually_async(lambda: not self.colour("marker"))
        self.heard = [change for change in self.heard if "marker" not in change]


def colour_of(obj):
    return obj and obj["data"]["colour"]


@pytest.fixture
async def cached(kube, namespace, proxy):
    async with KubeClient.connect(proxy.kubeconfig, "tests", timeout=3) as proxied:
        indexes = {"colour": lambda obj: [colour_of(obj)]}
        informer = Informer(proxied, CONFIG_MAP, labels=f"test={namespace}", indexes=indexes, watch_seconds=3)
        async with running(informer.run()):
            await eventually_async(lambda: informer.healthy)
            yield Cached(informer, kube, namespace)
        assert not informer.healthy


async def test_the_cache_its_indexes_and_its_subscribers_follow_the_server(cached):
    await cached.write("a", "red")
    b = await cached.write("b", "blue")
    a = await cached.write("a", "blue")
    await cached.write("c", "blue")
    await cached.delete("c")
    await cached.catch_up()

    assert cached.heard == [(None, "red"), (None, "blue"), ("red", "blue"), (None, "blue"), ("blue", None)]
    assert cached.informer.by_index("colour", "red") == []
    assert cached.informer.by_index("colour", "blue") == [b, a]


async def test_a_writer_reads_its_own_write_and_older_events_do_not_undo_it(cached, proxy):
    proxy.delay_watches()
    first = await cached.write("a", "red")
    await cached.delete("a")
    cached.informer.remember(await cached.write("a", "blue"))
    cached.informer.remember(first)
    assert cached.colour("a") == "blue"

    proxy.resume_watches()
    await cached.catch_up()
    assert cached.heard == [(None, "blue")]


async def test_a_late_answer_neither_revives_a_deleted_object_nor_replaces_a_newer_one(cached):
    answers = [await cached.write("a", "red"), await cached.write("b", "red")]
    await cached.delete("a")
    await cached.write("b", "blue")
    await cached.catch_up()

    for answer in answers:
        cached.informer.remember(answer)
    assert (cached.colour("a"), cached.colour("b")) == (None, "blue")


async def test_a_remembered_object_that_the_watch_will_never_mention_is_dropped(cached, proxy):
    proxy.delay_watches()
    cached.informer.remember(await cached.write("a", "red", labelled=False))
    assert cached.colour("a") == "red"
    proxy.resume_watches()
    await eventually_async(lambda: cached.colour("a") is None)


async def test_a_swallowed_watch_times_out_and_a_new_list_removes_what_vanished(cached, proxy):
    for name in "abc":
        await cached.write(name, "red")
    await cached.catch_up()
    cached.heard.clear()

    proxy.swallow_watches()
    await cached.write("a", "blue")
    await cached.delete("b")
    await eventually_async(lambda: cached.colour("a") == "blue" and cached.colour("b") is None)
    assert cached.heard == [("red", "blue"), ("red", None)]


async def test_a_failing_server_is_asked_again_with_growing_pauses(cached, proxy):
    asked = []

    def bad_gateway(_):
        asked.append(asyncio.get_running_loop().time())
        return 502

    proxy.answer = bad_gateway
    proxy.break_watches()
    await eventually_async(lambda: len(asked) >= 4)
    assert asked[3] - asked[0] > 0.5
    assert not cached.informer.healthy

    await cached.write("a", "red")
    proxy.answer = lambda _: None
    await eventually_async(lambda: cached.informer.healthy and cached.colour("a") == "red")
