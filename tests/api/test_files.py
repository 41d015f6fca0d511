import random
import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.api.harness import Cluster, ok, problem
from tests.support.waiting import eventually


def listed(cluster):
    return {file["path"]: (file["version"], file["source"], file["state"]) for file in cluster.items("/files")}


def test_files_as_people_save_them_are_stored_byte_for_byte_as_versions(cluster):
    default = cluster("GET", "/files/redis.conf").content
    contents = [b"", b"timeout\t1", b"\xef\xbb\xbftimeout 2\r\n", "# 超时\n".encode(), "# 超时\n".encode("gbk")]
    for number, content in enumerate(contents, 1):
        assert ok(cluster.save("redis.conf", content, params={"note": f"第{number}"}))["version"] == number
    for number, content in enumerate([default, *contents]):
        assert cluster("GET", f"/files/redis.conf?version={number}").content == content
    history = [(each["version"], each["author"], each["note"]) for each in cluster.items("/versions/redis.conf")]
    assert history == [*((number, "admin", f"第{number}") for number in (5, 4, 3, 2, 1)), (0, None, "")]
    problem(cluster("GET", "/files/redis.conf?version=6"), 404, says="no version 6")


def test_saving_is_not_deploying(cluster):
    before = cluster.read()
    assert (listed(cluster), before["filesPending"]) == ({"redis.conf": (0, "Default", "Same")}, False)
    (warning,) = ok(cluster.save("redis.conf", b"timeout 1\nport 7000\n"))["warnings"]
    ok(cluster.save("acl/用户.txt", b"app\n"))

    assert (warning["path"], warning["line"]) == ("redis.conf", 2)
    assert listed(cluster) == {"redis.conf": (1, "Saved", "Changed"), "acl/用户.txt": (1, "Saved", "Added")}
    assert (cluster.read()["spec"], cluster.read()["filesPending"]) == (before["spec"], True)
    added, changed = cluster.items("/diff")
    assert added["diff"].endswith("@@ -0,0 +1 @@\n+app\n")
    assert {"-timeout 0", "+timeout 1"} <= set(changed["diff"].splitlines())


def test_a_deleted_file_keeps_its_versions_and_a_default_stands_in_again(cluster):
    default = cluster("GET", "/files/redis.conf").content
    for path in ("redis.conf", "extra"):
        ok(cluster.save(path, b"timeout 1"))
        assert [ok(cluster("DELETE", f"/files/{path}"))["version"] for _ in range(2)] == [2, 2]
        assert cluster("GET", f"/files/{path}?version=1").content == b"timeout 1"
    assert (listed(cluster), cluster.read()["filesPending"]) == ({"redis.conf": (2, "Default", "Same")}, False)
    assert cluster("GET", "/files/redis.conf").content == default
    problem(cluster("GET", "/files/extra"), 404)
    assert ok(cluster.save("extra/now-a-folder", b""))["version"] == 1


def test_of_two_people_who_edit_one_version_only_one_wins(cluster):
    based_on = {"If-Match": cluster("GET", "/files/redis.conf").headers["etag"]}
    with ThreadPoolExecutor(6) as threads:
        saves = list(threads.map(lambda n: cluster.save("redis.conf", f"timeout {n}", headers=based_on), range(6)))
    assert sorted(save.status_code for save in saves) == [200] + [412] * 5
    winner = cluster("GET", "/files/redis.conf").content
    assert ok(cluster.save("redis.conf", winner, headers=based_on))["version"] == 1, "repeating a save is harmless"


def test_a_bad_file_is_refused_by_line_and_cause_and_nothing_is_saved(cluster):
    for path, content, status, says in [
        ("%2e%2e/a", b"", 422, "no empty, . or .. part"),
        ("a/%2e%2e/%2e%2e/b", b"", 422, "no empty, . or .. part"),
        ("/etc/passwd", b"", 422, "must be relative"),
        ("a%5Cb", b"", 422, "backslash"),
        ("a%0A", b"", 400, "control character"),
        ("%FF", b"", 422, "not UTF-8"),
        ("redis.conf/a", b"", 422, "redis.conf is a file"),
        ("redis.conf", "timeout 1".encode("utf-16"), 422, "redis.conf, line 1: it is UTF-16"),
        ("noise", random.Random(0).randbytes(2**20) + b"\0", 413, "at most 1 MiB"),
        ("large", iter([b"#" * 2**20] * 5), 413, "at most 4 MiB"),
    ]:
        problem(cluster.save(path, content), status, says=says)
    (cause,) = problem(cluster.save("a.xml", b"<a>\r\n@@{member.id}</a>"), 422)["errors"]
    assert (cause["field"], cause["line"]) == ("a.xml", 2)
    assert ok(cluster.save("a", b"1", params={"dryRun": True}))["files"][0]["state"] == "Added"
    assert listed(cluster) == {"redis.conf": (0, "Default", "Same")}
    assert ok(cluster.save("large", b"#" * 4 * 2**20))["size"] == 4 * 2**20


def test_too_large_a_file_is_refused_before_it_is_sent(sandbox, cluster):
    url = httpx.URL(sandbox.url)
    head = f"PUT /api/v1{cluster.path}/files/a HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {sandbox.token}\r\n"
    with socket.create_connection((url.host, url.port), timeout=30) as connection:
        connection.sendall(f"{head}Content-Length: {2**40}\r\n\r\n".encode())
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_a_file_that_has_gone_bad_stops_a_rollout_but_not_its_mending(cluster):
    ok(cluster.patch(config={"secrets": ["tls"]}))
    for path in ("a", "b"):
        ok(cluster.save(path, b"@@{secret.tls.key}"))
    ok(cluster.patch(config=None))
    problem(cluster("POST", "/rollouts"), 422, "a", "spec.config.secrets")
    assert [warning["path"] for warning in ok(cluster.save("a", b""))["warnings"]] == ["b"]
    ok(cluster("DELETE", "/files/b"))
    ok(cluster("POST", "/rollouts"), 201)


@pytest.mark.parametrize(("method", "path"), [("PUT", "/files/b"), ("DELETE", "/files/a"), ("POST", "/rollouts")])
def test_inline_files_are_shown_and_read_only(admin, home, method, path):
    cluster = Cluster(admin, home).create(paused=True, config={"files": {"a": "内联"}})
    assert listed(cluster) == {"a": (0, "Inline", "Same"), "redis.conf": (0, "Default", "Same")}
    assert cluster("GET", "/files/a").content == "内联".encode()
    problem(cluster(method, path), 409, "spec.config.files")


def test_a_cluster_that_is_given_a_bundle_starts_from_the_files_in_it(admin, home, cluster):
    ok(cluster.save("redis.conf", b"timeout 1\n"))
    ok(cluster.save("a", b"1"))
    ok(cluster("POST", "/rollouts"), 201)
    copy = Cluster(admin, home).create(paused=True, config={"bundle": cluster.read()["spec"]["config"]["bundle"]})
    assert listed(copy) == {"a": (1, "Saved", "Same"), "redis.conf": (1, "Saved", "Same")}
    assert (copy("GET", "/files/a").content, len(copy.items("/versions/a"))) == (b"1", 1)
    ok(copy("POST", "/rollouts"), 200)

    assert ok(copy.save("a", b"2", headers={"If-Match": '"1"'}))["version"] == 2
    assert [diff["path"] for diff in ok(copy("POST", "/rollouts?dryRun=true"))["files"]] == ["a"]
    assert [copy("GET", f"/files/{path}?version=1").content for path in listed(copy)] == [b"1", b"timeout 1\n"]


def test_inline_files_that_are_taken_out_of_the_spec_become_saved_files(cluster):
    ok(cluster.save("a", b"older"))
    ok(cluster.patch(config={"files": {"a": "1", "b": "2"}}))
    eventually(lambda: cluster.read()["status"]["revision"] == cluster.items("/rollouts")[0]["revision"] == 2)
    pools = cluster.read()["status"]["revisions"][-1]["pools"]
    plan = ok(cluster("PATCH", "?dryRun=true", json={"spec": {"config": {"files": None}}}))
    assert (plan["files"], "the inline files stay" in plan["warnings"][0]) == ([], True)

    config = ok(cluster.patch(config={"files": None}))["spec"]["config"]
    assert (config["files"], config["bundle"][:7]) == ({}, "sha256:")
    assert ok(cluster("PUT", json={"spec": {"config": {"files": None}}}))["spec"]["config"] == config
    assert listed(cluster) == {
        "a": (2, "Saved", "Same"),
        "b": (1, "Saved", "Same"),
        "redis.conf": (0, "Default", "Same"),
    }
    ok(cluster("POST", "/rollouts"), 200)
    eventually(lambda: cluster.read()["status"]["revision"] == 3)
    assert cluster.read()["status"]["revisions"][-1]["pools"] == pools, "no member would restart"


def test_a_namesake_inherits_no_file_and_no_history(cluster):
    ok(cluster.save("a", b"1"))
    ok(cluster("POST", "/rollouts"))
    ok(cluster("DELETE"))
    eventually(lambda: cluster("GET").status_code == 404)
    cluster.create(paused=True)
    assert list(listed(cluster)) == ["redis.conf"]
    assert [rollout["revision"] for rollout in cluster.items("/rollouts")] == [1]
