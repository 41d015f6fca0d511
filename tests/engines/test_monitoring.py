"""What each engine shows of itself, checked against a real cluster. `make test-engines` runs this."""

import contextlib
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
import yaml

from operators.runtime.catalog import engines
from operators.runtime.monitoring.manifests import rule_groups
from tests.engines.kafka.clients import Kafka, Reader
from tests.support.trials import on_trial
from tests.support.waiting import eventually
from tests.support.witnesses import load_on

pytestmark = [pytest.mark.conformance, pytest.mark.timeout(1200)]


@pytest.fixture(scope="module", params=engines())
def cluster(request, clusters):
    with on_trial(clusters(request.param, request.param)) as cluster:
        yield cluster


def series(cluster, metric):
    query = f'{metric}{{project="{cluster.project}",cluster="{cluster.name}"}}'
    answer = httpx.get(f"{cluster.sandbox.prometheus_url}/api/v1/query", params={"query": query})
    return answer.raise_for_status().json()["data"]["result"]


def endpoints(cluster):
    """URLs, by member and port name."""
    return {
        (name, port["name"]): f"http://{pod['status']['podIP']}:{port['containerPort']}"
        for name, pod in cluster.list("pods").items()
        for container in pod["spec"]["containers"]
        for port in container.get("ports", ())
        if port["name"].startswith("metrics")
    }


def metrics_in_rules(engine):
    """Outside of braces, a word with an underscore is a metric unless it is called."""
    rules = [rule for group in yaml.safe_load(engine.alerts.read_text())["groups"] for rule in group["rules"]]
    bare = re.sub(r"\{[^}]*\}", "", " ".join(rule["expr"] for rule in rules))
    words = set(re.findall(r"[a-z][\w:]*_[\w:]+(?![\w:(])", bare))
    return words - {rule.get("record") for group in rule_groups() for rule in group["rules"]}


def consuming(cluster):
    """Only a consumer group gives Kafka's chart of their lag a line."""
    is_kafka = cluster.definition.name == "kafka"
    return Reader(Kafka(cluster.connection()), "readers") if is_kafka else contextlib.nullcontext()


def test_every_member_is_scraped_and_every_chart_and_alert_rule_finds_its_series(cluster, admin):
    pools = cluster.trial.metrics_pools or cluster.sizes
    expected = sorted((member, "1") for member, _ in endpoints(cluster))
    assert {member for member, _ in expected} == {each.name for each in cluster.status.members if each.pool in pools}

    def scraped():
        assert sorted((each["metric"]["member"], each["value"][1]) for each in series(cluster, "up")) == expected
        return True

    def has_lines(chart):
        answer = admin.get(f"/projects/{cluster.project}/clusters/{cluster.name}/charts/{chart.name}")
        assert answer.is_success, answer.text
        drawn = {line["name"] for line in answer.json()["lines"]}
        fixed = {each.legend for each in chart.series if "{" not in each.legend}
        return fixed <= drawn and (drawn > fixed or len(fixed) == len(chart.series))

    def complete():
        metrics = metrics_in_rules(cluster.engine)
        assert metrics
        assert [chart.name for chart in cluster.definition.charts if not has_lines(chart)] == []
        assert [metric for metric in metrics if not series(cluster, metric)] == []
        return True

    with load_on(cluster), consuming(cluster):
        eventually(scraped, timeout=120)
        eventually(complete, timeout=150)


def test_the_python_snippet_connects(cluster):
    (snippet,) = (each for each in cluster.definition.snippets if each.title == "Python")
    variables = {key.upper(): value for key, value in cluster.connection().items()}
    subprocess.run([sys.executable, "-c", snippet.text], env=os.environ | variables, check=True, timeout=60)


def test_no_metric_holds_a_password(cluster):
    for url in endpoints(cluster).values():
        text = httpx.get(f"{url}/metrics", timeout=15).raise_for_status().text
        assert not [secret for secret in cluster.secrets() if secret in text]


def exporters_of(cluster, member):
    """The ids of their processes."""
    mark = f"/pod{cluster.pod_uids()[member]}/"
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if mark in (process / "cgroup").read_text() and (process / "comm").read_text().startswith("prometheus-"):
                yield int(process.name)


@pytest.mark.parametrize("cluster", ["redis", "postgres", "mysql"], indirect=True)
def test_an_exporter_that_dies_or_hangs_logs_in_again_after_a_rotation_and_its_member_never_notices(cluster):
    assert cluster.answer(cluster.request("RotatePassword")).outcome == "Done"
    member = cluster.leader()
    url, before = endpoints(cluster)[member, "metrics"], cluster.list("pods")[member]["status"]

    def logged_in():
        return re.search(r"^(redis|pg|mysql)_up 1$", httpx.get(f"{url}/metrics", timeout=30).text, re.MULTILINE)

    for harm in (signal.SIGKILL, signal.SIGSTOP):
        eventually(logged_in)
        (exporter,) = exporters_of(cluster, member)
        os.kill(exporter, harm)
    eventually(logged_in)
    after = cluster.list("pods")[member]["status"]
    assert (after["conditions"], after["containerStatuses"]) == (before["conditions"], before["containerStatuses"])
