"""Runs mysqld, with the warden beside it. The server starts read-only and outside any group."""

import os
import signal
import subprocess
import threading
import traceback
from pathlib import Path

from platform_agent.configini import values

from . import folder
from .group import CONFIG, DATA, FAILURES, SOCKET, Group, say
from .hand_over import hand_over
from .state import ACCOUNT
from .warden import Warden

RESTART = 16
"""The exit code with which mysqld asks to be started again, as it does after a clone."""


def main() -> None:
    group = Group.load()
    if not DATA.exists():
        folder.create(values.load())
    client = f"[client]\nsocket={SOCKET}\nuser={ACCOUNT}\npassword={group.account_password}\n"
    Path(os.environ["MYSQL_HOME"], "my.cnf").write_text(client)

    warden = Warden(group)
    server = _launch()

    def stop() -> None:
        try:
            hand_over(group, stopping=True)
        except FAILURES as error:
            say(f"stops without handing over: {error}")
        finally:
            server.terminate()

    def on_signal(*_: object) -> None:
        if not warden.stopping.is_set():
            warden.stopping.set()
            threading.Thread(target=stop, daemon=True).start()

    def keep_watch() -> None:
        try:
            warden.run()
        except Exception:  # Without its warden, a member's label would go stale.
            traceback.print_exc()
            on_signal()

    signal.signal(signal.SIGTERM, on_signal)
    signal.signal(signal.SIGINT, on_signal)
    threading.Thread(target=keep_watch, daemon=True).start()
    while server.wait() == RESTART and not warden.stopping.is_set():
        server = _launch()
    os._exit(server.returncode and 1)  # Without waiting for the labeller's threads.


def _launch() -> "subprocess.Popen[bytes]":
    # /tmp outlives the container, and the process id in a stale lock may by now be one of our own threads'.
    Path(f"{SOCKET}.lock").unlink(missing_ok=True)
    supervised = os.environ | {"MYSQLD_PARENT_PID": str(os.getpid())}
    return subprocess.Popen(["mysqld", f"--defaults-file={CONFIG}"], env=supervised)


if __name__ == "__main__":
    main()
