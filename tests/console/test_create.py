"""The create form and the YAML views. The cluster is made paused, so it starts no pods."""

import json
import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_a_cluster_is_made_from_its_schema_and_its_yaml_and_then_edited_as_yaml(console, sandbox, admin, project):
    page, cluster = console.page, f"/projects/{project}/clusters/events"
    problems, rate = console.panel("YAML").get_by_role("alert"), page.get_by_label("Move rate")
    console.sign_in(f"/create?project={project}&engine=kafka")
    page.get_by_label("Show YAML").click()
    page.get_by_label("Name", exact=True).fill("events")
    page.get_by_text("Advanced", exact=True).click()
    expect(rate).to_have_accessible_description(re.compile("bytes a second"))
    rate.fill("fast")
    console.select("Paused", "Yes")
    expect(console.editor).to_contain_text(re.compile("name: events.*moveRate: fast.*paused: true"))

    with console.expecting("422"):
        console.button("Create cluster").click()
        expect(rate).to_have_accessible_description(re.compile("not a size"))
    expect(console.editor.locator(".cm-line:has(.cm-lintRange-error)")).to_have_text("  moveRate: fast")
    console.picture("create-yaml")

    console.replace("moveRate", "moveRate: 20Mi: 1")
    expect(problems).to_contain_text(re.compile(r"Line \d+ Nested mappings"))
    expect(console.button("Create cluster")).to_be_disabled()
    console.replace("moveRate", "moveRate: 20Mi # gently")
    expect(rate).to_have_value("20Mi")
    page.get_by_role("spinbutton", name="Members").fill("4")
    expect(console.editor).to_contain_text(re.compile("replicas: 4.*20Mi # gently"))

    console.button("Copy manifest").click()
    expect(page.get_by_text("Copied")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    applied = json.loads(sandbox.kubectl("apply", "--dry-run=server", "--output=json", "--filename=-", stdin=copied))
    console.button("Create cluster").click()
    expect(console.header.get_by_role("heading")).to_have_text("events")
    for spec in (applied["spec"], admin.get(cluster).json()["spec"]):
        assert (spec["moveRate"], spec["replicas"], spec["paused"]) == ("20Mi", 4, True)

    console.button("More actions").click()
    page.get_by_role("menuitem", name="Edit as YAML").click()
    expect(console.editor).to_contain_text("moveRate: 20Mi")
    admin.patch(cluster, json={"spec": {"deletionPolicy": "Delete"}}).raise_for_status()
    with console.expecting("422"):
        console.replace("moveRate", "moveRat: 30Mi")
        expect(problems).to_contain_text("has no such field")
    console.replace("moveRat", "moveRate: 30Mi")
    expect(console.dialog).to_contain_text("20Mi → 30Mi")
    console.picture("spec-yaml")
    console.confirm("Apply")
    spec = admin.get(cluster).json()["spec"]
    assert (spec["moveRate"], spec["deletionPolicy"]) == ("30Mi", "Delete")
