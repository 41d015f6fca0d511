import json
import re
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from tests.api.harness import Cluster, frames_until, ok, socket
from tests.support.waiting import eventually


def label(cluster, value):
    ok(cluster("PATCH", json={"metadata": {"labels": {"step": value}}}))


def step(frame):
    return frame["kind"] == "RedisCluster" and frame["object"]["metadata"]["labels"].get("step")


def test_a_frame_holds_the_object_as_get_gives_it_and_only_of_its_project(sandbox, admin, cluster, project):
    with socket(sandbox, f"/stream?project={cluster.project}&cursor=") as stream:
        Cluster(admin, project).create(paused=True)
        label(cluster, "one")
        frames = frames_until(stream, lambda frame: step(frame) == "one")
        assert frames[-1]["object"] == cluster.read()
        assert {frame["project"] for frame in frames if frame["kind"] != "Site"} == {cluster.project}
        assert [frames[-1][key] for key in ("type", "group", "name")] == ["changed", "moorage.io", cluster.name]

        ok(cluster.save("a", b"1"))
        file = frames_until(stream, lambda frame: frame["kind"] == "File")[-1]
        assert file["object"] == cluster.items("/files")[0]
        assert json.loads(stream.recv(timeout=60))["object"]["filesPending"]

        ok(cluster("POST", "/rollouts", json={"note": "why"}))
        assert frames_until(stream, lambda frame: frame["kind"] == "Rollout")[-1]["object"]["note"] == "why"

        ok(cluster("DELETE"))
        gone = frames_until(stream, lambda frame: (frame["type"], frame["kind"]) == ("deleted", "RedisCluster"))
        assert gone[-1]["uid"] == frames[-1]["uid"]


def test_nothing_falls_between_a_list_and_the_stream_or_between_two_connections(sandbox, admin, cluster):
    cursor = ok(admin.get("/clusters", params={"project": cluster.project}))["cursor"]
    frames = []
    for missed, live in ("ab", "cd"):
        label(cluster, missed)
        with socket(sandbox, f"/stream?project={cluster.project}&cursor={cursor}") as stream:
            label(cluster, live)
            frames += frames_until(
                stream, lambda frame, live=live: frame["name"] == cluster.name and step(frame) == live
            )
        cursor = frames[-1]["cursor"]
    cursors = [frame["cursor"] for frame in frames]
    assert cursors == sorted(set(cursors))
    assert list(dict.fromkeys(filter(None, map(step, frames)))) == list("abcd")


@pytest.mark.parametrize("cursor", [-1, 2**70])
def test_a_cursor_that_the_log_cannot_continue_from_is_told_to_resync(sandbox, cluster, cursor):
    with socket(sandbox, f"/stream?project={cluster.project}&cursor={cursor}") as stream:
        resync = json.loads(stream.recv(timeout=60))
        label(cluster, "after")
        assert resync["type"] == "resync"
        assert frames_until(stream, lambda frame: step(frame) == "after")[0]["cursor"] > resync["cursor"]


def test_a_slow_reader_is_dropped_holds_up_nobody_and_can_resume(sandbox, admin, stranger, project):
    def dropped():
        return float(re.search(r"^moorage_api_stream_dropped_total (\S+)", stranger.get("/metrics").text, re.M)[1])

    cluster = Cluster(admin, project).create(paused=True, config={"files": {"ballast": "#" * 800_000}})
    before, steps = dropped(), [str(number) for number in range(25)]
    path = f"/stream?project={project}"
    with socket(sandbox, path, max_queue=1) as slow, socket(sandbox, path) as quick:
        for value in steps:
            label(cluster, value)
            frames_until(quick, lambda frame, value=value: step(frame) == value)
        eventually(lambda: dropped() > before)
        frames = []
        with suppress(ConnectionClosed):
            while True:
                frames.append(json.loads(slow.recv(timeout=60)))
    assert steps[-1] not in map(step, frames)
    with socket(sandbox, f"{path}&cursor={frames[-1]['cursor']}") as resumed:
        frames += frames_until(resumed, lambda frame: step(frame) == steps[-1])
    assert list(dict.fromkeys(filter(None, map(step, frames)))) == steps
