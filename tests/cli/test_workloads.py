"""Workloads through the command, with pods that run."""

import contextlib
import json
import threading
from pathlib import Path

import httpx
import pytest

from platform_cli.client.exits import Code
from platform_sandbox.images import BUSYBOX
from tests.support.waiting import eventually

SMALL = {"image": BUSYBOX, "resources": {"requests": {"cpu": "5m", "memory": "16Mi"}, "limits": {"memory": "32Mi"}}}
WEB = {
    "replicas": 2,
    "maxUnavailable": 0,
    "command": ["httpd", "-f", "-p", "8080", "-h", "/config"],
    "ports": {"http": 8080},
    "readinessProbe": {"port": 8080, "periodSeconds": 1},
    "terminationGracePeriodSeconds": 4,
}


def apply(moorage, kind, name, spec, code=0, **more):
    document = json.dumps({"kind": kind, "metadata": {"name": name}, "spec": SMALL | spec} | more)
    return moorage("apply", "--wait", "--timeout=120", "-f", "-", stdin=document, code=code)


@contextlib.contextmanager
def visitor(url):
    """Asks all the time, each time on a new connection. Gives the list of what it has got."""
    pages, enough = [], threading.Event()

    def visit():
        with httpx.Client(trust_env=False, timeout=5) as client:
            while not enough.wait(0.05):
                try:
                    pages.append(client.get(url).text)
                except httpx.HTTPError as error:
                    pages.append(repr(error))

    eventually(lambda: httpx.get(url, trust_env=False).is_success, ignoring=httpx.HTTPError)
    thread = threading.Thread(target=visit)
    thread.start()
    try:
        yield pages
    finally:
        enough.set()
        thread.join()


def test_a_job_runs_with_its_files_and_its_text_as_written(moorage, nodes):
    script = {"command": ["/config/bin/run", "$(HOME) $$"], "backoffLimit": 0}
    apply(moorage, "Job", "once", script, files={"bin/run": '#!/bin/sh\necho "$1 as $(id -u)"\n'})
    assert moorage("workload", "logs", "once").stdout == "$(HOME) $$ as 1000\n"
    assert "Succeeded" in moorage("get", "workloads").stdout
    assert "Pod once-" in moorage("delete", "workload", "once", "--cascade=foreground", "--yes").output


@pytest.mark.conformance
def test_a_site_is_rolled_out_undone_and_released_without_a_failed_request(moorage, nodes, home):
    def save(text):
        Path("web/index.html").write_text(text)
        moorage("config", "push", "web")

    def serves(*texts):
        eventually(lambda: set(pages[-30:]) == set(texts))

    apply(moorage, "Deployment", "web", WEB, files={"index.html": "one"})
    moorage("config", "pull", "web")
    with visitor(f"http://web.{home}.svc.cluster.local:8080") as pages:
        save("two")
        assert "+two" in moorage("workload", "rollout", "web", "--yes").output
        serves("two")
        moorage("workload", "undo", "web", "--yes")
        serves("one")

        moorage("workload", "release", "web", "--canary=1", "--yes")
        serves("one", "two")
        moorage("workload", "abort", "web")
        serves("one")
        moorage("workload", "release", "web", "--canary=1", "--yes")
        moorage("workload", "promote", "web", "--yes")
        serves("two")

        save("three")
        moorage("workload", "release", "web", "--blue-green", "--yes")
        preview = f"http://web-next.{home}.svc.cluster.local:8080"
        eventually(lambda: httpx.get(preview, trust_env=False).text == "three", ignoring=httpx.HTTPError)
        assert "three" not in pages
        moorage("workload", "promote", "web", "--hold", "--yes")
        serves("three")
        moorage("workload", "abort", "web")
        serves("two")
        moorage("workload", "release", "web", "--blue-green", "--yes")
        assert moorage.json("workload", "promote", "web", "--yes")["release"] is None
        moorage("workload", "restart", "web", "--yes")
        serves("three")
    assert set(pages) == {"one", "two", "three"}

    broken = WEB | {"command": ["false"], "progressDeadlineSeconds": 5}
    assert "progress deadline" in apply(moorage, "Deployment", "web", broken, code=Code.FAILED).output
    moorage("workload", "undo", "web", "--yes")


@pytest.mark.conformance
def test_a_stateful_sets_volume_outlives_it(moorage, nodes):
    count = "echo start >>/data/starts; wc -l </data/starts; exec sleep 1d"
    spec = {"command": ["sh", "-c", count], "volumes": {"data": {"path": "/data", "storage": "300Mi"}}}
    spec |= {"terminationGracePeriodSeconds": 0}
    apply(moorage, "StatefulSet", "log", spec)
    assert "workload-data-log-0" in moorage("delete", "workload", "log", "--cascade=foreground", "--yes").output
    eventually(lambda: "log" not in moorage("get", "workloads").stdout)
    apply(moorage, "StatefulSet", "log", spec, code=Code.REFUSED)
    apply(moorage, "StatefulSet", "log", spec, adopt=True)
    eventually(lambda: moorage("workload", "logs", "log", "log-0").stdout == "2\n")
    moorage("workload", "scale", "log", "0")
    eventually(lambda: moorage.json("get", "pods", "log")["items"] == [])
    moorage("workload", "purge", "PersistentVolumeClaim", "workload-data-log-0", "--yes")


@pytest.mark.conformance
def test_daemon_sets_indexed_jobs_and_schedules_run(moorage, nodes):
    apply(moorage, "CronJob", "tick", {"schedule": "* * * * *", "command": ["true"], "concurrencyPolicy": "Replace"})
    agent = {"command": ["sh", "-c", "echo $MOORAGE_NODE; exec sleep 1d"], "terminationGracePeriodSeconds": 0}
    apply(moorage, "DaemonSet", "agent", agent)
    pods = eventually(
        lambda: (
            (found := moorage.json("get", "pods", "agent")["items"]) and all(each["ready"] for each in found) and found
        )
    )
    assert sorted(moorage("workload", "logs", "agent", pod["name"]).stdout.strip() for pod in pods) == sorted(nodes)

    shards = {"completions": 3, "parallelism": 2, "completionMode": "Indexed", "suspend": True}
    apply(moorage, "Job", "shards", shards | {"command": ["true"]}, code=Code.HELD)
    moorage("workload", "resume", "shards")
    assert moorage.json("workload", "wait", "shards")["status"]["completedIndexes"] == "0-2"
    failing = {"command": ["false"], "backoffLimit": 0}
    assert "backoff limit" in apply(moorage, "Job", "fails", failing, code=Code.FAILED).output
    eventually(lambda: "with exit code 1" in moorage.json("get", "workloads", "fails")["status"]["message"])
    moorage(
        "apply",
        "-f",
        "-",
        stdin=json.dumps(
            {"kind": "Job", "metadata": {"name": "fails"}, "spec": SMALL | failing | {"ttlSecondsAfterFinished": 0}}
        ),
    )
    eventually(lambda: "fails" not in moorage("get", "workloads").stdout)

    eventually(lambda: moorage.json("get", "workloads", "tick")["status"]["lastSucceededAt"], timeout=120)
    moorage("workload", "suspend", "tick")
    eventually(lambda: moorage.json("get", "workloads", "tick")["status"]["active"] == 0)
    assert moorage.json("workload", "run", "tick")["status"]["phase"] == "Succeeded"
