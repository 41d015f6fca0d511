"""The agent as a pod runs it: real processes, on folders laid out as the kubelet does."""

import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

import platform_agent
from platform_core.config.bundle import pack

ROOT = Path(platform_agent.__file__).parents[1]
RULES = [{"path": "a.conf", "format": "redis", "owned": [{"key": "port", "value": "1", "reason": "it is ours"}]}]


def mount(folder, files):
    version = folder / "..2026_01_01"
    version.mkdir(parents=True)
    (folder / "..data").symlink_to(version.name)
    for name, content in files.items():
        (version / name).write_bytes(content)
        (folder / name).symlink_to(f"..data/{name}")


@pytest.fixture
def pod(tmp_path):
    mount(tmp_path / "run/topology", {"pool.redis.replicas": b"3"})
    mount(tmp_path / "run/credentials", {"password": b"hunter2"})
    mount(tmp_path / "run/secrets/tls", {"tls.key": b"line one\nline \xff"})
    (tmp_path / "config").mkdir()
    shutil.copytree(ROOT / "platform_agent/script", tmp_path / "script")
    # -S hides every installed package, as in the image. The folders stand in for /run/moorage and /config.
    python = f'exec {sys.executable} -S "$@" {tmp_path}/run {tmp_path}/config'
    for path, body in {
        "bin/python3": python,
        **{f"script/engine/{h}": f"echo {h}" for h in ("start", "ready", "alive")},
    }.items():
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / path).chmod(0o755)
    return tmp_path


def launch(pod, script, mode="Running"):
    environment = {
        "PATH": f"{pod}/bin:{os.defpath}",
        "PYTHONPATH": str(ROOT),
        "MOORAGE_MODE": mode,
        "MOORAGE_VALUES": json.dumps({"member.ordinal": "0"}),
        "MOORAGE_RULES": json.dumps(RULES),
    }
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.Popen([pod / "script" / script], env=environment, start_new_session=True, **pipes)


def run(pod, script, mode="Running"):
    with launch(pod, script, mode) as process:
        output = process.communicate()[0]
    return process.returncode, output.strip()


def test_a_start_lays_out_the_bundle_afresh_and_then_runs_the_engine(pod):
    files = {
        "a.conf": b"n @@{member.ordinal} @@{pool.redis.replicas} @@{secret.password}\n",
        "d/k": b"@@{secret.tls.tls.key}",
    }
    mount(pod / "run/bundle", {"bundle.tar.gz": pack(files)})
    (pod / "data").mkdir()
    (pod / "data/precious").touch()
    (pod / "config/d").symlink_to(pod / "data")
    (pod / "config/old").mkdir()

    assert run(pod, "entrypoint.sh") == (0, "start")
    assert sorted(path.name for path in (pod / "config").rglob("*")) == ["a.conf", "d", "k"]
    assert (pod / "config/a.conf").read_bytes() == b"n 0 3 hunter2\n\n# Set by Moorage\nport 1\n"
    assert (pod / "config/d/k").read_bytes() == b"line one\nline \xff"
    assert [path.name for path in (pod / "data").iterdir()] == ["precious"]


def test_a_failed_rendering_ends_the_container_without_printing_the_secret(pod):
    mount(pod / "run/bundle", {"bundle.tar.gz": pack({"a.conf": b"\nkey @@{secret.tls.tls.key}"})})
    code, output = run(pod, "entrypoint.sh")
    assert code == 1
    assert output.startswith("configini: a.conf, line 2: the value of secret.tls.tls.key holds a line break")
    assert "line one" not in output


def test_debug_mode_outlasts_a_failed_rendering_and_ends_on_sigterm(pod):
    with launch(pod, "entrypoint.sh", "Debug") as process:
        try:
            assert [process.stdout.readline().split()[0] for _ in range(3)] == ["configini:", "The", "Debug"]
            process.terminate()
            assert process.wait(timeout=30) == 0
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)  # In a container, the end of process 1 takes `sleep` along.


@pytest.mark.parametrize(
    ("script", "mode", "expected"),
    [
        ("readiness.sh", "Running", (0, "ready")),
        ("liveness.sh", "Running", (0, "alive")),
        ("readiness.sh", "Debug", (1, "in debug mode")),
        ("liveness.sh", "Debug", (0, "")),
    ],
)
def test_probes_ask_the_engine_except_in_debug_mode(pod, script, mode, expected):
    assert run(pod, script, mode) == expected
