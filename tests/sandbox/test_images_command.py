"""`moorage images` and `moorage chart`, as a user meets them."""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from typer.testing import CliRunner

from operators.images import recipes
from operators.images.recipes import platform
from operators.runtime import catalog
from platform_cli.main import app
from platform_sandbox.network import OUTSIDE
from tests.support.waiting import eventually

REDIS = catalog.engines()["redis"]
NO_ENGINE = 'echo "Cannot connect to the Docker daemon" >&2; exit 1'


def moorage(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def refusal(*arguments):
    done = moorage(*arguments)
    assert done.exit_code == 1
    assert "Helm values" not in done.stdout
    return done.stderr


@pytest.fixture
def tools(tmp_path, monkeypatch):
    """A user who is not root, and has only the programs that the test adds. Each writes down how it was called."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(os, "geteuid", lambda: 1000)

    def add(name, script=""):
        (tmp_path / name).write_text(f'#!/bin/sh\necho "$@" >>"$0.calls"\n{script}\n')
        (tmp_path / name).chmod(0o755)
        return tmp_path / f"{name}.calls"

    return add


def test_list_names_the_platform_and_every_version_of_every_engine():
    listed = moorage("images", "list", "--registry=registry.test:5000/team/").stdout.split()

    assert listed[0].startswith("registry.test:5000/team/moorage:")
    assert listed[1:] == [each.reference("registry.test:5000/team") for each in catalog.recipes()]


def test_versions_can_be_chosen():
    older = next(each.version for each in REDIS.definition.versions if each.version != REDIS.definition.default_version)

    listed = moorage("images", "list", "--default-versions", f"redis:{older}", "redis", "redis").stdout.split()

    versions = (older, REDIS.definition.default_version)
    assert listed == [REDIS.recipe(version).reference("localhost/moorage") for version in versions]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["reddis"], "There is no image 'reddis'. There are: moorage, ceph, clickhouse"),
        (["redis:1.0"], f"redis has no version '1.0'. It has: {REDIS.definition.versions[0].version}"),
        (["redis:"], "redis has no version ''"),
        (["--push=https://registry.test"], "Leave out https://"),
        (["--push=registry.test/Team"], "lower-case path"),
        (["--push=registry.test/moorage:1"], "no tag"),
        (["--push=registry.test:99999"], "is not a registry"),
        (["--push=registry .test"], "is not a registry"),
        (["--push="], "is not a registry"),
        (["--push=team/moorage"], "does not begin with a host"),
        (["--push=me:hunter2@registry.test"], "takes no login"),
        (["--push=one.test", "--registry=two.test"], "different registries"),
    ],
)
def test_bad_input_is_refused_before_any_tool_runs(tools, arguments, message):
    calls = tools("docker")

    said = refusal("images", "build", *arguments)

    assert message in said
    assert "hunter2" not in said
    assert not calls.exists()


def test_a_checkout_without_its_console_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(recipes, "_HERE", tmp_path / "operators/images")

    assert "make console" in refusal("images", "list", "moorage")


def test_where_nothing_can_build_each_tool_says_why(tools):
    tools("docker", NO_ENGINE)

    said = refusal("images", "build")

    assert "docker is only a client here, and reaches no engine: Cannot connect to the Docker daemon" in said
    assert "podman is not installed" in said
    assert "needs root on Linux" in said


def test_the_first_tool_that_works_pushes_and_the_last_line_has_the_helm_values(tools):
    tools("docker", NO_ENGINE)
    calls = tools("podman")

    done = moorage("images", "build", "moorage", "--push=registry.test/team", "--insecure")

    pushed = calls.read_text().splitlines()[-1]
    assert pushed.startswith("push --tls-verify=false registry.test/team/moorage:")
    values = f"--set image.registry=registry.test/team --set image.tag={pushed.rpartition(':')[2]}"
    assert done.stdout.splitlines()[-1] == f"Helm values: {values}"


@pytest.mark.parametrize(
    ("script", "message"),
    [('[ "$1" = info ]', "Could not build redis:"), ('[ "$1" != push ]', "Could not push registry.test/redis:")],
)
def test_a_failure_names_the_step_and_the_image(tools, script, message):
    tools("docker", script)

    assert message in refusal("images", "build", "redis", "--push=registry.test")


def test_it_warns_that_an_engine_of_another_package_is_not_in_the_platforms_image(tools, monkeypatch):
    tools("docker")
    monkeypatch.setattr(catalog, "added_engines", lambda: [SimpleNamespace(definition=SimpleNamespace(name="etcd"))])

    assert "lacks the operators that other packages bring (etcd)" in moorage("images", "build", "moorage").stderr


def test_chart_prints_a_charts_folder_or_names_those_that_there_are():
    assert "name: moorage\n" in Path(moorage("chart").stdout.strip(), "Chart.yaml").read_text()
    assert "There are: moorage, moorage-cluster." in refusal("chart", "../helm")


@pytest.fixture
def registry(sandbox, nodes, tmp_path):
    """The address of Debian's docker-registry, on loopback."""
    if (program := shutil.which("docker-registry")) is None:
        # Unpacked, not installed, which would start a service.
        fetch = 'cd "$0" && apt-get download -qq docker-registry && dpkg-deb --extract ./*.deb .'
        subprocess.run([*OUTSIDE, "sh", "-c", fetch, tmp_path], check=True)
        program = tmp_path / "usr/bin/docker-registry"
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    (config := tmp_path / "registry.yml").write_text(
        f"version: 0.1\nhttp: {{addr: '{address}'}}\nstorage: {{filesystem: {{rootdirectory: '{tmp_path}/data'}}}}\n"
    )
    with subprocess.Popen([program, "serve", config]) as server:
        try:
            eventually(lambda: httpx.get(f"http://{address}/v2/").is_success, ignoring=httpx.TransportError)
            yield address
        finally:
            server.terminate()


@pytest.mark.conformance
def test_the_sandboxs_buildah_stands_in_for_docker_and_pushes_to_a_real_registry(sandbox, registry, tmp_path):
    redis = REDIS.recipe(REDIS.definition.default_version)
    for recipe in (platform(), redis):  # Their lower layers need the network, which a test has not.
        sandbox.build_image(recipe)
    (absent := tmp_path / "bin").mkdir()
    for name in ("docker", "podman", "buildah"):
        (absent / name).symlink_to("/bin/false")

    def build(*options):
        command = [sys.executable, "-m", "platform_cli", "images", "build", f"--push={registry}/team", *options]
        environment = os.environ | {"PATH": f"{absent}{os.pathsep}{os.environ['PATH']}"}
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    def config(name, tag):
        accepted = "application/vnd.oci.image.manifest.v1+json, application/vnd.docker.distribution.manifest.v2+json"
        with httpx.Client(base_url=f"http://{registry}/v2/team/{name}", headers={"Accept": accepted}) as client:
            manifest = client.get(f"/manifests/{tag}").raise_for_status().json()
            for layer in manifest["layers"]:
                assert client.head(f"/blobs/{layer['digest']}").headers["Content-Length"] == str(layer["size"])
            return client.get(f"/blobs/{manifest['config']['digest']}").json()["config"]

    refused = build(f"redis:{redis.version}")
    assert refused.returncode == 1
    assert "if it speaks plain HTTP, add --insecure" in refused.stderr

    done = build("--insecure", "moorage", f"redis:{redis.version}")

    assert done.returncode == 0, done.stderr
    ours = config("moorage", done.stdout.splitlines()[-1].rpartition("image.tag=")[2])
    assert (ours["Entrypoint"], ours["User"]) == (["moorage"], "1000:1000")
    assert config("redis", redis.tag)["Cmd"] == ["/script/entrypoint.sh"]
