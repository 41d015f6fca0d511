"""ZooKeeper in the conformance suite."""

import asyncio
from collections.abc import Mapping

from kazoo.client import KazooClient

from operators.engines.zookeeper.readings import ask
from operators.runtime.trial import Trial


class Client:
    def __init__(self, connection: Mapping[str, str]) -> None:
        login = f"{connection['username']}:{connection['password']}"
        self._zookeeper = KazooClient(connection["uri"], timeout=4, auth_data=[("digest", login)])
        self._zookeeper.start(timeout=3)

    def write(self, number: int) -> None:
        # In buckets, since a list of children must fit in one packet.
        self._zookeeper.create_async(f"/written/{number % 16}/{number}", makepath=True).get(timeout=5)

    def read_all(self) -> set[int]:
        self._zookeeper.sync("/written")
        buckets = self._zookeeper.get_children("/written")
        return {int(name) for bucket in buckets for name in self._zookeeper.get_children(f"/written/{bucket}")}

    def close(self) -> None:
        self._zookeeper.stop()
        self._zookeeper.close()


TRIAL = Trial(
    client=Client,
    file="zoo.cfg",
    harmless_line="maxClientCnxns=321",
    took_effect=lambda host, _: "maxClientCnxns=321" in asyncio.run(asyncio.wait_for(ask(host, "conf"), 5)),
    fatal_line="tickTime=soon",
)
