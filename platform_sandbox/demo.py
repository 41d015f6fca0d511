"""Something to look at after the first start, created through the REST API as a user would."""

import json
import time
import urllib.error
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import Any

from platform_sandbox.errors import SandboxError
from platform_sandbox.images import STEP
from platform_sandbox.state import State
from platform_sandbox.system import tail

_PROJECT = "/projects/demo"
_CLUSTER = f"{_PROJECT}/clusters/cache"
_KIND = "RedisCluster"
_SECONDS = 900


def create(state: State, report: Callable[[str], None]) -> None:
    deadline = time.monotonic() + _SECONDS
    # Until the operator has published its engines and the watchdog has mirrored them, the API knows no such kind.
    while all(engine["kind"] != _KIND for engine in _call(state, "GET", "/engines")["items"]):
        _pause(deadline, "The operator has not published Redis. See: moorage sandbox logs operator-1")
    _call(state, "PUT", _PROJECT, {})
    earlier_builds = state.folder.log("images").stat().st_size if state.nodes else 0
    _call(state, "PUT", _CLUSTER, {"kind": _KIND, "spec": {}})
    while state.nodes and (status := _call(state, "GET", _CLUSTER).get("status") or {}).get("phase") != "Ready":
        report(
            _build_step(state.folder.log("images"), earlier_builds) or f"{status.get('readyReplicas', 0)} members ready"
        )
        _pause(deadline, f"The cluster `cache` is not ready: {status.get('conditions')}")


def _build_step(log: Path, offset: int) -> str | None:
    steps = [line for line in log.read_bytes()[offset:].decode(errors="replace").splitlines() if line.startswith(STEP)]
    step = steps[-1].removeprefix(STEP) if steps else "Built"
    if step.startswith("Failed"):
        raise SandboxError(f"{step}. The end of {log}:\n{tail(log)}")
    return None if step.startswith("Built") else step


def _pause(deadline: float, problem: str) -> None:
    if time.monotonic() > deadline:
        raise SandboxError(problem)
    time.sleep(0.5)


def _call(state: State, method: str, path: str, body: object = None) -> Any:
    headers = {"Authorization": f"Bearer {state.token}", "Content-Type": "application/json"}
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(f"{state.url}/api/v1{path}", data, headers, method=method)
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=30) as response:
            return json.load(response)
    except urllib.error.HTTPError as error:
        raise SandboxError(f"{method} {path} was answered with {error.code}: {error.read().decode()}") from None
    except OSError as error:
        raise SandboxError(f"The API does not answer ({error}). See: moorage sandbox logs api") from None
