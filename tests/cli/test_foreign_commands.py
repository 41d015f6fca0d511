import pytest
import yaml

from platform_cli.client.exits import Code
from tests.support.foreign import Widgets
from tests.support.waiting import eventually


@pytest.fixture
def kind(sandbox):
    with Widgets(sandbox, "RedisCluster") as made:
        sandbox.apply(made.role("api"), made.role("watchdog"), made.definition())
        yield made


@pytest.mark.slow
def test_a_kind_is_registered_and_its_object_goes_to_it_and_not_to_moorages_kind_of_that_name(moorage, home, kind):
    document = yaml.safe_dump(kind.object("a", size=1))
    assert "is not registered" in moorage("apply", "-f", "-", stdin=document, code=Code.BAD_INPUT).output
    manifest = yaml.safe_dump_all([kind.registration(), kind.role("api")])
    assert "only kubectl can apply a ClusterRole" in moorage("apply", "-f", "-", "--wait", stdin=manifest).stderr
    assert f"RedisCluster.{kind.group}" in moorage("foreign", "kinds").stdout

    assert yaml.safe_load(moorage("foreign", "example", kind.name, "a").stdout) == kind.object("a", size=1)
    too_large = moorage("apply", "-f", "-", stdin=document.replace("size: 1", "size: 10"), code=Code.BAD_INPUT)
    assert "stdin:6: spec.size" in too_large.output
    assert f"RedisCluster.{kind.group} {home}/a created" in moorage("apply", "-f", "-", stdin=document).stdout
    moorage("get", "clusters", "a", code=Code.NOT_FOUND)

    kind.report(home, "a", phase="Down", message="no disk")
    assert "no disk" in moorage("apply", "-f", "-", "--wait", stdin=document, code=Code.FAILED).output
    titles, row = map(str.split, moorage("foreign", "get", kind.name).stdout.splitlines())
    assert (titles[3:5], row[:5]) == (["STATE", "SIZE"], [home, "a", kind.name, "Failed", "1"])
    read = moorage("foreign", "get", kind.name, "a", "-o", "yaml").stdout
    assert "spec.size: 1 -> 2" in moorage("plan", "-f", "-", stdin=read.replace("size: 1", "size: 2")).stdout
    assert moorage.json("foreign", "pods", kind.name, "a")["items"] == []

    moorage("foreign", "delete", kind.name, "a", "--yes")
    eventually(lambda: moorage.json("foreign", "get", kind.name)["items"] == [])
    moorage("foreign", "unregister", kind.name, "--yes")
    moorage("foreign", "get", kind.name, code=Code.NOT_FOUND)
