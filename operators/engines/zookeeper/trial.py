"""ZooKeeper in the conformance suite."""

import asyncio
import contextlib
from collections.abc import Mapping

from kazoo.client import KazooClient
from kazoo.exceptions import BadVersionError, NoAuthError
from kazoo.security import READ_ACL_UNSAFE

from operators.engines.zookeeper.definition import CLIENT_PORT
from operators.engines.zookeeper.readings import ask
from operators.engines.zookeeper.session import CONFIG_NODE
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

    def is_superuser(self) -> bool:
        """Rights are checked before the version, and a version that never was keeps this from changing anything."""
        try:
            self._zookeeper.set_acls_async(CONFIG_NODE, READ_ACL_UNSAFE, 2**31 - 1).get(timeout=5)
        except NoAuthError:
            return False
        except BadVersionError:
            return True
        raise RuntimeError("ZooKeeper ignored the version")

    def close(self) -> None:
        self._zookeeper.stop()
        self._zookeeper.close()


def _logs_in(host: str, connection: Mapping[str, str]) -> bool:
    with contextlib.closing(Client({**connection, "uri": f"{host}:{CLIENT_PORT}"})) as client:
        return client.is_superuser()


TRIAL = Trial(
    client=Client,
    file="zoo.cfg",
    harmless_line="maxClientCnxns=321",
    took_effect=lambda host, _: "maxClientCnxns=321" in asyncio.run(asyncio.wait_for(ask(host, "conf"), 5)),
    fatal_line="tickTime=soon",
    logs_in=_logs_in,
)
