import shutil
from dataclasses import replace

import pytest

import platform_agent
from operators.images.recipes import BASE, CONDA, Recipe
from operators.runtime.catalog import recipes
from platform_sandbox.images import REGISTRY
from tests.support.waiting import eventually


@pytest.fixture
def recipe(tmp_path):
    (folder := tmp_path / "image").mkdir()
    (folder / "Containerfile").write_text("ARG BASE\nFROM ${BASE}\n")
    return Recipe("engine", "1.2", folder, base=BASE)


def test_a_tag_depends_on_content_and_not_on_where_that_lies(recipe, tmp_path):
    copy = shutil.copytree(recipe.folder, tmp_path / "copy")
    (copy / ".editor.swp").write_text("unsaved")

    assert replace(recipe, folder=copy).reference("example/") == f"example/engine:{recipe.tag}"


@pytest.mark.parametrize(
    "change",
    [{"base": replace(BASE, args={"A": "b"})}, {"tools": (CONDA,)}, {"args": {"A": "b"}}],
    ids=["base", "tools", "args"],
)
def test_another_input_is_another_tag(recipe, change):
    assert replace(recipe, **change).tag != recipe.tag


def test_another_file_is_another_tag(recipe):
    before = recipe.tag
    (recipe.folder / "hook.sh").touch()

    assert replace(recipe).tag != before


def test_an_edited_agent_changes_the_tag_and_only_the_last_layer(recipe, tmp_path, monkeypatch):
    tag, digest = recipe.tag, recipe.digest
    copy = shutil.copytree(platform_agent.__path__[0], tmp_path / "platform_agent")
    (copy / "script/liveness.sh").write_text("#!/bin/sh\n")
    monkeypatch.setattr(platform_agent, "__file__", str(copy / "__init__.py"))

    assert replace(recipe).tag != tag
    assert replace(recipe).digest == digest


def test_an_engines_image_is_built_on_demand_and_keeps_the_contract(pods):
    recipe = max((each for each in recipes() if each.name == "redis"), key=lambda each: each.version)
    pods.create("member", image=recipe.reference(REGISTRY))
    pods.kubectl("wait", "--for=condition=Ready", "pod/member", "--timeout=500s", timeout=510)

    assert pods.get("events", "--field-selector=reason=Failed")["items"] == []
    assert pods.shell("member", "id -un") == "moorage\n"
    assert f"v={recipe.version} " in pods.shell("member", "redis-server --version")
    pods.shell("member", "python3 -c 'import platform_agent.configini' && test -x /script/entrypoint.sh")
    pods.shell("member", 'test ! -e /machine && test -z "$(ls /usr/local/share/ca-certificates)"')


def test_an_image_without_a_recipe_is_not_found(pods):
    pods.create("member", image=f"{REGISTRY}/redis:0.0.1")

    def failures():
        return [event["message"] for event in pods.get("events", "--field-selector=reason=Failed")["items"]]

    eventually(lambda: any(message.endswith("redis:0.0.1: not found") for message in failures()))
