"""An engine that takes devices and privileges. Its cluster is paused and its nodes do not exist, so nothing runs."""

import pytest
from playwright.sync_api import expect

from tests.api.harness import ok
from tests.support.waiting import eventually

pytestmark = pytest.mark.conformance


def test_only_an_admin_lists_devices_and_only_in_a_privileged_project(console, sign_in_as, admin, project):
    page, path, form = console.page, f"/projects/{project}/clusters/pond", f"/create?project={project}&engine=ceph"
    eventually(lambda: admin.get("/engines/ceph").is_success)
    console.sign_in(form)
    expect(page.get_by_text(f"{project} is not privileged")).to_be_visible()
    expect(console.button("Create cluster")).to_be_disabled()

    console.go("Projects")
    console.row(project).get_by_role("button", name="Privileges").click()
    expect(console.dialog).to_contain_text("root on its node")
    console.dialog.get_by_role("checkbox").check()
    expect(console.dialog.get_by_role("button", name="Apply")).to_be_enabled()
    console.picture("privileges")
    console.confirm("Apply")
    expect(console.row(project).get_by_text("privileged", exact=True)).to_be_visible()

    page.goto(form)
    page.get_by_label("Name", exact=True).fill("pond")
    console.button("Add a node").click()
    page.get_by_label("Node 1", exact=True).fill("absent-1")
    page.get_by_label("Devices of node 1").fill("/dev/absent-a\nsdc")
    page.get_by_text("Advanced", exact=True).click()
    console.select("Paused", "Yes")
    with console.expecting("422"):
        console.button("Create cluster").click()
        expect(page.get_by_label("Devices of node 1")).to_have_attribute("aria-invalid", "true")
    page.get_by_label("Devices of node 1").fill("/dev/absent-a\n/dev/absent-b\n")
    console.picture("create-devices")
    console.button("Create cluster").click()
    expect(console.header.get_by_role("heading")).to_have_text("pond")
    first = {"name": "absent-1", "devices": ["/dev/absent-a", "/dev/absent-b"]}
    assert ok(admin.get(path))["spec"]["storage"] == {"nodes": [first]}

    console.button("Devices").click()
    console.button("Add a node").click()
    page.get_by_label("Node 2", exact=True).fill("absent-2")
    expect(console.dialog).to_contain_text("at least one device")
    page.get_by_label("Devices of node 2").fill("/dev/absent-c")
    expect(console.dialog.get_by_text("spec.storage.nodes")).to_be_in_viewport()
    console.picture("change-devices")
    console.confirm("Apply")
    second = {"name": "absent-2", "devices": ["/dev/absent-c"]}
    assert ok(admin.get(path))["spec"]["storage"] == {"nodes": [first, second]}
    expect(console.cell("/dev/absent-c", "Node")).to_have_text("absent-2")
    console.picture("cluster-devices")

    sign_in_as("operator", path)
    expect(console.header.get_by_role("button")).to_have_text(["Pause"])
    expect(page.get_by_role("link", name="Terminal")).to_have_count(0)
    expect(console.panel("Connection").get_by_role("button", name="Reveal credentials")).to_have_count(0)
    console.go("Config")
    expect(page.get_by_text("only a platform admin may change its files")).to_be_visible()
    expect(console.editor).to_have_attribute("aria-readonly", "true")
    page.goto(form)
    expect(page.get_by_text("You are not a platform admin")).to_be_visible()
    expect(console.button("Create cluster")).to_be_disabled()
