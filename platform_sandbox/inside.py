"""Running a command in the sandbox's network, from outside."""

import os
import signal
import subprocess
from collections.abc import Sequence
from pathlib import Path

from platform_sandbox import control
from platform_sandbox.errors import SandboxError
from platform_sandbox.state import DIR_VARIABLE, State
from platform_sandbox.system import join_namespaces, run

ENTERED_VARIABLE = "MOORAGE_SANDBOX_ENTERED"
_PASSED_ON = (signal.SIGTERM, signal.SIGHUP)


def environment(state: State) -> dict[str, str]:
    own = {
        "PATH": state.tools.path,
        "KUBECONFIG": str(state.folder.kubeconfig()),
        "KUBECACHEDIR": str(state.folder.data("kubectl")),
        "MOORAGE_URL": state.url,
        "MOORAGE_TOKEN": state.token or "",
        DIR_VARIABLE: str(state.folder.root),
        ENTERED_VARIABLE: "1",
    }
    # No proxy leads in here.
    return {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")} | own


def capture(state: State, *command: str, timeout: float = 180) -> str:
    namespaces = ["nsenter", f"--target={control.supervisor_pid(state.folder)}", "--net", "--mount", "--pid"]
    return run(*(namespaces if state.isolated else ()), *command, env=environment(state), timeout=timeout)


def execute(state: State, command: Sequence[str]) -> int:
    """Gives the command this process's terminal and signals, and returns its exit status. `down` ends it."""
    supervisor, here = control.supervisor_pid(state.folder), Path.cwd()
    if state.isolated:
        join_namespaces(supervisor, "net", "pid", "mnt")
        os.chdir(here)
    # Before the command starts, since it may be told to end before this process runs again.
    early: list[int] = []
    signal.signal(signal.SIGINT, lambda *_: None)  # The terminal sends it to the command too.
    for number in _PASSED_ON:
        signal.signal(number, lambda number, _: early.append(number))
    try:
        child = subprocess.Popen(command, env=environment(state))
    except OSError as error:
        raise SandboxError(f"Cannot run {command[0]}: {error.strerror}.") from None
    for number in _PASSED_ON:
        signal.signal(number, lambda number, _: child.send_signal(number))
    for received in early:
        child.send_signal(received)
    status = child.wait()
    return 128 - status if status < 0 else status
