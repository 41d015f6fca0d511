"""Whole sandboxes, from `up` to `down`. Run by `pytest -m lifecycle`, outside any sandbox."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import httpx
import pytest

from platform_sandbox import control, machine
from platform_sandbox.inside import ENTERED_VARIABLE
from platform_sandbox.state import Folder, State
from tests.support.waiting import eventually

pytestmark = [pytest.mark.lifecycle, pytest.mark.timeout(1800)]

REPOSITORY = Path(__file__).parents[2]


class User:
    def __init__(self, home):
        # Spaces, and too long a path for a Unix socket.
        self.folder = Folder(home / ("a sandbox " + "x" * 100))
        self.environment = os.environ | {"MOORAGE_SANDBOX_DIR": str(self.folder.root)}
        self._home = home

    def run(self, *arguments, succeeds=True):
        command = [sys.executable, "-m", "platform_cli", "sandbox", *arguments]
        done = subprocess.run(command, cwd=self._home, env=self.environment, capture_output=True, text=True)
        assert (done.returncode == 0) == succeeds, done.stdout + done.stderr
        return done.stdout if succeeds else done.stderr

    def redis(self, *command):
        uri = "kubectl --namespace demo get secret cache-credentials --output jsonpath={.data.uri} | base64 -d"
        return self.run("exec", "--", "sh", "-c", f'redis-cli --no-auth-warning -e -u "$({uri})" "$@"', "-", *command)

    def get(self, path):
        state = State.load(self.folder)
        return httpx.get(state.url + path, headers={"Authorization": f"Bearer {state.token}"}, trust_env=False)

    def traces(self):
        """All that the kernel still holds for this sandbox: processes, mounts, loop devices."""
        files = [*Path("/proc").glob("[0-9]*/cmdline"), *Path("/sys/block").glob("loop*/loop/backing_file")]
        found = []
        for file in (*files, *Path("/proc").glob("[0-9]*/mountinfo")):
            with contextlib.suppress(OSError):
                if bytes(self._home) in file.read_bytes():
                    found.append(file)
        return found


@pytest.fixture
def user(request, tmp_path):
    if request.config.getoption("markexpr") != "lifecycle" or os.environ.get(ENTERED_VARIABLE):
        pytest.skip("starts a sandbox of its own: run `pytest -m lifecycle`, outside any sandbox")
    user = User(tmp_path)
    yield user
    user.run("down", "--purge")


def test_a_sandbox_keeps_its_data_through_a_crash_and_leaves_nothing_behind(user, tmp_path):
    if obstacle := machine.obstacle_to_nodes(Folder(tmp_path)):
        pytest.skip(f"nodes cannot run here: {obstacle}")
    login = user.run("up", "--port=0")
    state = State.load(user.folder)
    assert state.url in login
    assert state.passwords.admin in login
    assert user.get("/api/v1/projects/demo/clusters/cache").json()["status"]["phase"] == "Ready"
    assert user.redis("set", "greeting", "hello") == "OK\n"

    running = control.status(user.folder)
    assert user.run("up") == login
    assert control.status(user.folder) == running
    assert "moorage sandbox down" in user.run("up", "--nodes=1", succeeds=False)

    os.kill(int(user.folder.alive.read_text()), signal.SIGKILL)
    eventually(lambda: not user.traces())
    assert user.run("up") == login
    eventually(lambda: user.redis("get", "greeting") == "hello\n", timeout=180)

    groups = [Path(line) for record in user.folder.cgroups.iterdir() for line in record.read_text().splitlines()]
    assert groups
    assert user.traces()
    user.run("down")
    assert not [group for group in groups if group.exists()]
    eventually(lambda: not user.traces(), timeout=10)
    assert "down --purge" in user.run("up", "--nodes=1", succeeds=False)

    user.run("down", "--purge")
    assert not user.folder.root.exists()


def test_the_wheel_alone_serves_the_console_without_nodes(user, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target=wheel", f"--directory={tmp_path}"]
    subprocess.run(build, cwd=REPOSITORY, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        names = set(wheel.namelist())
    assert {"operators/images/base/Containerfile", "platform_agent/script/entrypoint.sh"} <= names
    assert not [name for name in names if name.startswith(("migrations/", "tests/", "frontend/")) or ".pyc" in name]
    user.environment["PYTHONPATH"] = str(tmp_path / "site")

    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use" in user.run("up", "--nodes=0", f"--port={taken.getsockname()[1]}", succeeds=False)
    user.run("up", "--nodes=0", "--port=0")

    assert "<script" in user.get("/").text
    assert user.get("/api/v1/projects/demo/clusters/cache").json()["kind"] == "RedisCluster"
    assert "cache" in user.run("exec", "--", "kubectl", "get", "redisclusters", "--namespace=demo")
    user.run("exec", "--", "kubectl", "wait", "--for=create", "secret/moorage-backups", "--namespace=demo")

    user.run("down")
    user.run("up", "--nodes=0")
    assert user.get("/api/v1/projects/demo/clusters/cache").is_success
    user.run("down")
    assert not user.traces()
