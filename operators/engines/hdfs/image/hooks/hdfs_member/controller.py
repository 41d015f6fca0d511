"""The zkfc container: runs Hadoop's failover controller beside a NameNode, and keeps the role label in step."""

import os
import signal
import subprocess
import threading
import time
from typing import NoReturn

from platform_agent.configini import values
from platform_agent.role_label import Labeller, Standing

from . import pages

_NO_PARENT_ZNODE = 3
_OPTIONS = "-Xmx64m -XX:+ExitOnOutOfMemoryError -Dhadoop.root.logger=INFO,console"


def standing(state: str | None, peer: str, before: Standing) -> Standing:
    if state == "active":
        return Standing("primary", rivals=(peer,))
    if state is None and before.role == "primary":  # It may only be slow. A successor clears the label.
        return Standing("primary", doubtful=True)
    return Standing("replica" if state == "standby" else None)


def _keep_label(labeller: Labeller, peer: str, answers: threading.Event) -> NoReturn:
    shown = Standing(None)
    while True:
        state = pages.namenode_state("127.0.0.1")
        (answers.set if state else answers.clear)()
        labeller.show(shown := standing(state, peer, shown))
        time.sleep(1)


def _zkfc(*arguments: str) -> int:
    environment = os.environ | {"HADOOP_OPTS": _OPTIONS}
    return subprocess.run(["hdfs", "zkfc", *arguments], env=environment, check=False).returncode


def main() -> NoReturn:
    signal.signal(signal.SIGTERM, lambda *_: os._exit(0))
    given, answers = values.load(), threading.Event()
    peer = f"{given['cluster.name']}-namenode-{1 - int(given['member.ordinal'])}"
    labeller = Labeller(given["cluster.project"], given["member.name"], disconnect_clients=lambda: None)
    labeller.start()
    threading.Thread(target=_keep_label, args=(labeller, peer, answers), daemon=True).start()
    # The controller gives up while ZooKeeper is away, and that is no failure of the member.
    while True:
        answers.wait()  # Then /config is laid out.
        if _zkfc() == _NO_PARENT_ZNODE:
            _zkfc("-formatZK", "-nonInteractive")  # It leaves alone what the peer has made meanwhile.
        else:
            time.sleep(2)


if __name__ == "__main__":
    main()
