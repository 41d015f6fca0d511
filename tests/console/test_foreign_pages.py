"""Other operators' kinds. No operator runs: the tests write each status."""

import re

import pytest
import yaml
from playwright.sync_api import expect

from platform_sandbox.images import BUSYBOX
from tests.api.harness import Cluster, ok
from tests.console.browser import SLOW
from tests.support.foreign import Widgets, widgets


def _pod(name, widget):
    restricted = {
        "runAsUser": 1000,
        "runAsNonRoot": True,
        "allowPrivilegeEscalation": False,
        "capabilities": {"drop": ["ALL"]},
        "seccompProfile": {"type": "RuntimeDefault"},
    }
    command = ["sh", "-c", "echo at work; sleep 1d"]
    container = {"name": "main", "image": BUSYBOX, "command": command, "securityContext": restricted}
    metadata = {"name": name, "labels": {"example.com/widget": widget}}
    spec = {"containers": [container], "terminationGracePeriodSeconds": 0}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec}


@pytest.mark.slow
def test_an_object_is_made_followed_edited_and_deleted_and_is_never_taken_for_a_cluster(
    console, sign_in_as, sandbox, admin, project
):
    page = console.page
    with widgets(sandbox, admin, kind="RedisCluster") as kind:
        sign_in_as("operator", f"/resources?kind={kind.name}")
        expect(console.button("Registrations")).to_have_count(0)
        console.button("New RedisCluster").click()
        expect(console.editor).to_contain_text("size: 1")
        console.dialog.get_by_label("Name").fill("theirs")
        with console.expecting("422"):
            console.replace("size", "size: 12")
            expect(console.editor.locator(".cm-line:has(.cm-lintRange-error)")).to_have_text("  size: 12")
        console.replace("size", "size: 2")
        console.confirm("Create")

        expect(console.header.get_by_role("heading")).to_have_text("theirs")
        kind.report(project, "theirs", phase="Down", message="<b>no disk")
        console.expect_phase("Failed")
        expect(console.header).to_contain_text("<b>no disk")
        console.picture("foreign-object")

        console.button("Edit as YAML").click()
        console.replace("size", "size: 3", within=console.dialog)
        expect(console.dialog.locator(".plan-line")).to_have_text(["spec.size2 → 3"])
        console.confirm("Apply")
        console.header.get_by_role("link", name=project).click()
        expect(console.cell("theirs", "Size")).to_have_text("3")
        kind.report(project, "theirs", phase="Up")
        expect(console.cell("theirs", "Health")).to_have_text("Ready")

        console.go("Clusters")
        expect(page).to_have_title(re.compile("^Clusters"))
        expect(page.get_by_text("theirs")).to_have_count(0)
        page.go_back()
        page.get_by_role("link", name="theirs").click()
        console.button("Delete").click()
        console.dialog.get_by_label("Type theirs to confirm").fill("theirs")
        with console.expecting("404"):
            console.confirm("Delete")
            expect(page.get_by_text("Widgets: none yet")).to_be_visible()


@pytest.mark.conformance
def test_an_admin_registers_a_kind_sees_what_it_lacks_and_removes_it(console, sandbox):
    page = console.page
    with Widgets(sandbox) as kind:
        console.sign_in("/resources")
        console.button("Registrations").click()
        console.button("Register a kind").click()
        console.editor.click()
        page.keyboard.press("Control+A")
        page.keyboard.insert_text(yaml.safe_dump(kind.registration()))
        expect(console.dialog).to_contain_text("apply its ClusterRoles with kubectl")
        console.picture("registration-new")
        console.confirm("Register")
        expect(console.cell(kind.name, "State")).to_have_text(re.compile("Not installed|Forbidden"))
        expect(console.cell(kind.name, "Details")).to_contain_text(kind.crd)
        console.picture("registrations")

        sandbox.apply(kind.role("api"), kind.role("watchdog"), kind.definition())
        expect(console.cell(kind.name, "State")).to_have_text("Mirrored", timeout=SLOW)
        console.row(kind.name).get_by_role("button", name="Edit as YAML").click()
        console.replace("title: Widgets", "title: Gadgets")
        expect(console.dialog.locator(".plan-line")).to_have_text(["spec.titleWidgets → Gadgets"])
        console.dialog.get_by_text("Side by side").click()
        console.picture("registration-edit")
        console.confirm("Apply")
        console.row(kind.name).get_by_role("button", name="Remove").click()
        console.confirm("Remove")
        expect(console.row(kind.name)).to_have_count(0)


@pytest.mark.conformance
@pytest.mark.usefixtures("nodes")
def test_a_cluster_links_to_the_objects_of_its_engines_kinds_and_they_to_their_pods(
    console, sign_in_as, sandbox, admin, project
):
    page, cluster = console.page, Cluster(admin, project).create(paused=True)
    with Widgets(sandbox) as kind:
        definition, registration = kind.definition(), kind.registration(title=kind.name)
        schema = definition["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]
        schema["spec"] = schema["spec"] | {"properties": schema["spec"]["properties"] | {"cluster": {"type": "string"}}}
        registration["metadata"]["labels"] = {"moorage.io/engine": "redis"}
        sandbox.apply(kind.role("api"), kind.role("watchdog"), definition, registration)
        kind.becomes(admin, "Mirrored")
        for name, home in (("mine", cluster.name), ("other", "elsewhere")):
            ok(
                admin.put(
                    f"/projects/{project}/foreign/{kind.name}/{name}", json={"spec": {"size": 1, "cluster": home}}
                )
            )
        sandbox.apply(_pod("mine-0", "mine"), namespace=project)

        console.sign_in(cluster.path)
        expect(console.panel("Custom resources").get_by_role("link")).to_have_text(["mine", "Manage"])
        console.go("Ownership")
        expect(console.panel("What it owns")).to_contain_text(cluster.name)
        console.picture("cluster-ownership")
        console.go("Overview")
        page.get_by_role("link", name=f"Manage: {kind.name}").click()
        expect(page.locator("td .strong-link")).to_have_text(["mine"])
        console.picture("foreign-list")
        page.get_by_role("link", name="mine").click()
        expect(console.cell("mine-0", "State")).to_have_text("Ready", timeout=SLOW)
        console.row("mine-0").get_by_role("link", name="Logs").click()
        expect(page.get_by_role("log")).to_contain_text("at work")
        console.picture("foreign-pods")

        mine = f"/projects/{project}/resources/{kind.name}/mine"
        ok(admin.put(f"/projects/{project}", json={"privileged": True}))
        sign_in_as("operator", mine)
        expect(console.row("mine-0").get_by_role("link", name="Logs")).to_be_visible()
        expect(console.header).to_contain_text("View only")

        sign_in_as("viewer", mine)
        expect(console.row("mine-0")).to_be_visible()
        expect(console.header).to_contain_text("View only")
        expect(page.get_by_role("link", name="Logs")).to_have_count(0)
        page.goto("about:blank")
