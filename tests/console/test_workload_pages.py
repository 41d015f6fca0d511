"""Workloads, from the form to the deletion."""

import re

import pytest
from playwright.sync_api import expect

from platform_sandbox.images import BUSYBOX
from tests.api.harness import ok
from tests.console.browser import SLOW

_YEARLY = "0 2 1 7 *"
_IDLE = {"image": BUSYBOX, "command": ["sleep", "1d"], "terminationGracePeriodSeconds": 0}


def _field(console, label):
    return console.page.get_by_label(label, exact=True)


def _add_entry(console, group, key):
    entries = console.page.get_by_role("group", name=group, exact=True)
    entries.get_by_label(f"{group}: name of a new entry").fill(key)
    entries.get_by_role("button", name="Add", exact=True).click()


def _begin(console, kind, name, script):
    console.button("New workload").click()
    console.page.get_by_role("radio", name=re.compile(f"^{kind}")).check()
    _field(console, "Name").fill(name)
    _field(console, "Image").fill(BUSYBOX)
    _field(console, "Command").fill(f"sh\n-c\n{script}")


def _create(console, name):
    console.button("Preview").click()
    console.confirm("Create")
    expect(console.header.get_by_role("heading")).to_have_text(name)


def _delete(console, name, propagation):
    console.button("More actions").click()
    console.page.get_by_role("menuitem", name="Delete the workload").click()
    console.dialog.get_by_role("radio", name=re.compile(f"^{propagation}")).check()
    console.dialog.get_by_label(f"Type {name} to confirm").fill(name)


def _expect_pods(console, count):
    pods = console.panel("Pods")
    expect(pods.get_by_text("Ready", exact=True)).to_have_count(count, timeout=SLOW)
    expect(pods.locator(".status")).to_have_count(count, timeout=SLOW)


@pytest.mark.slow
def test_a_cron_job_is_previewed_created_and_suspended_and_a_viewer_only_watches(console, sign_in_as, admin, project):
    page, path = console.page, f"/projects/{project}/workloads/nightly"
    sign_in_as("operator", f"/workloads?project={project}")
    _begin(console, "CronJob", "nightly", "echo $TOKEN")
    _add_entry(console, "Environment", "TOKEN")
    _field(console, "TOKEN").fill("<b>hush")
    _field(console, "Schedule").fill("at night")
    with console.expecting("422"):
        console.button("Preview").click()
        expect(_field(console, "Schedule")).to_have_attribute("aria-invalid", "true")
    _field(console, "Schedule").fill(_YEARLY)
    expect(page.get_by_text("give five fields")).to_have_count(0)
    _field(console, "Time zone").fill("Asia/Shanghai")
    console.picture("workload-form")
    console.button("Preview").click()
    expect(console.dialog).to_contain_text("Asia/Shanghai")
    assert admin.get(path).status_code == 404
    console.confirm("Create")
    console.expect_phase("Scheduled")
    expect(console.panel("Spec")).to_contain_text("<b>hush")

    console.button("Suspend").click()
    console.confirm("Suspend")
    console.expect_phase("Suspended")

    sign_in_as("viewer", "/workloads")
    expect(console.cell("nightly", "State")).to_have_text("Suspended")
    expect(console.button("New workload")).to_have_count(0)
    ok(admin.patch(path, json={"spec": {"suspend": False}}))
    expect(console.cell("nightly", "State")).to_have_text("Scheduled")
    page.get_by_role("link", name="nightly").click()
    expect(console.panel("Spec")).to_contain_text("(hidden)")
    expect(console.header.get_by_role("button")).to_have_count(0)
    expect(page.locator(".tabs").get_by_role("link")).to_have_text(["Overview", "Events", "Ownership"])
    with console.expecting("404"):
        ok(admin.delete(path))
        expect(page.get_by_text("has no workload nightly")).to_be_visible()


@pytest.mark.conformance
@pytest.mark.usefixtures("nodes")
def test_a_deployment_is_edited_undone_entered_and_deleted(console, admin, project):
    page = console.page
    console.sign_in(f"/workloads?project={project}")
    _begin(console, "Deployment", "web", "cat /config/motd; echo; sleep 1d")
    _add_entry(console, "Files", "motd")
    _field(console, "motd").fill("first words")
    _field(console, "Max surge").fill("2")
    page.get_by_text("Advanced", exact=True).click()
    _field(console, "Time to stop").fill("0")
    _create(console, "web")
    _expect_pods(console, 1)
    assert ok(admin.get(f"/projects/{project}/workloads/web"))["spec"]["maxSurge"] == 2

    console.button("Scale").click()
    console.dialog.get_by_label("Replicas").fill("2")
    console.confirm("Apply")
    _expect_pods(console, 2)
    console.picture("workload")

    _a_saved_file_is_rolled_out_and_undone(console)

    console.button("Edit").click()
    page.get_by_label("Show YAML").click()
    _field(console, "Replicas").fill("1")
    console.button("Preview").click()
    expect(console.dialog.locator(".plan-line")).to_have_text(["spec.replicas2 → 1"])
    console.confirm("Apply")
    _expect_pods(console, 1)

    console.panel("Pods").get_by_role("link", name="Logs").click()
    expect(page.get_by_role("log")).to_contain_text("first words")
    console.go("Terminal")
    console.button("Open a terminal").click()
    expect(page.locator(".xterm-rows")).to_contain_text("$")
    page.keyboard.type("echo $((6 * 7))th\n")
    expect(page.locator(".xterm-rows")).to_contain_text("42th")
    console.go("Events")
    expect(console.panel("Events")).to_contain_text("ScalingReplicaSet")
    console.picture("workload-events")
    console.go("Ownership")
    expect(console.panel("What it owns").locator("li li li").filter(has_text="Pod")).to_have_count(1)
    console.picture("workload-ownership")

    _delete(console, "web", "Orphan")
    expect(console.panel("What stays")).to_contain_text("Pod")
    console.dialog.get_by_role("radio", name=re.compile("^Foreground")).check()
    expect(console.panel("What goes")).to_contain_text("Pod")
    console.picture("workload-delete")
    with console.expecting("404"):
        console.confirm("Delete")
        expect(page.get_by_text("No workloads yet")).to_be_visible(timeout=SLOW)


def _a_saved_file_is_rolled_out_and_undone(console):
    console.go("Files")
    console.append(" and more")
    console.save()
    console.button("Review and roll out").click()
    expect(console.dialog.locator("ins")).to_have_text("first words and more")
    console.dialog.get_by_label("Note").fill("Say more")
    console.picture("workload-rollout")
    console.confirm("Roll out")
    console.go("History")
    expect(console.row("Say more")).to_contain_text("current")
    console.picture("workload-history")
    console.button("Go back to revision 1").click()
    expect(console.dialog.locator("del")).to_have_text("first words and more")
    console.confirm("Go back")
    expect(console.row("Say more")).not_to_contain_text("current")
    console.expect_phase("Ready")


@pytest.mark.conformance
@pytest.mark.usefixtures("nodes")
def test_a_canary_is_aborted_and_a_blue_green_release_is_promoted(console, admin, project):
    path = f"/projects/{project}/workloads/shop"
    ok(admin.put(path, json={"kind": "Deployment", "spec": _IDLE | {"ports": {"http": 8080}}}))
    console.sign_in(path)
    _expect_pods(console, 1)

    def start(strategy):
        console.button("Release").click()
        console.dialog.get_by_role("radio", name=re.compile(f"^{strategy}")).check()
        console.dialog.get_by_text("Advanced", exact=True).click()
        _field(console, "Command").fill("sleep\n2d")
        expect(console.dialog).to_contain_text('["sleep","2d"]')
        console.picture("release-dialog")
        console.confirm("Start the release")
        expect(console.panel(f"{strategy} release")).to_contain_text("Ready to promote", timeout=SLOW)
        _expect_pods(console, 2)

    start("Canary")
    expect(console.panel("Canary release")).to_contain_text('command: ["sleep","1d"] → ["sleep","2d"]')
    console.picture("release")
    console.button("Change").click()
    _field(console, "Canary pods").fill("2")
    console.confirm("Apply")
    _expect_pods(console, 3)
    assert ok(admin.get(path))["release"]["spec"]["command"] == ["sleep", "2d"]
    console.button("Abort").click()
    console.confirm("Abort")
    _expect_pods(console, 1)
    assert ok(admin.get(path))["spec"]["command"] == ["sleep", "1d"]

    start("Blue-green")
    console.button("Promote").click()
    console.dialog.get_by_role("checkbox").check()
    console.confirm("Promote")
    expect(console.panel("Blue-green release")).to_contain_text("Traffic is on the new pods")
    console.button("Promote").click()
    console.confirm("Promote")
    console.button("Finish").click(timeout=SLOW)
    console.confirm("Finish")
    expect(console.panel("Blue-green release")).to_be_hidden()
    expect(console.panel("Spec")).to_contain_text('["sleep","2d"]')
    _expect_pods(console, 1)


@pytest.mark.conformance
def test_the_other_kinds_run_and_a_stateful_set_leaves_its_volume(console, admin, project, nodes):
    page, workloads = console.page, f"/projects/{project}/workloads"
    nightly = {"image": BUSYBOX, "command": ["true"], "schedule": _YEARLY}
    ok(admin.put(f"{workloads}/nightly", json={"kind": "CronJob", "spec": nightly}))
    console.sign_in(f"{workloads}/nightly")
    console.button("Run now").click()
    console.confirm("Run now")
    expect(console.panel("Runs")).to_contain_text("Succeeded", timeout=SLOW)
    console.picture("workload-cron")

    def to_the_list():
        console.header.get_by_role("link", name=project).click()

    to_the_list()
    _begin(console, "Job", "shards", "echo shard $JOB_COMPLETION_INDEX")
    _field(console, "Completions").fill("2")
    console.select("Completion mode", "Indexed")
    _create(console, "shards")
    console.expect_phase("Succeeded")
    expect(console.panel("About")).to_contain_text("2/2 done")
    console.go("Terminal")
    expect(page.get_by_text("No pod is running")).to_be_visible()
    console.go("Files")
    expect(console.button("Add a file")).to_be_disabled()
    console.button("Edit").click()
    _field(console, "Delete after").fill("3600")
    console.button("Preview").click()
    expect(console.dialog.locator(".plan-line")).to_have_text(["spec.ttlSecondsAfterFinishednone → 3600"])
    console.confirm("Apply")

    to_the_list()
    _begin(console, "DaemonSet", "agent", "trap exit TERM; sleep 1d & wait")
    _create(console, "agent")
    _expect_pods(console, len(nodes))

    to_the_list()
    _begin(console, "StatefulSet", "store", "trap exit TERM; sleep 1d & wait")
    _add_entry(console, "Volumes", "data")
    _field(console, "Path").fill("/data")
    _field(console, "Size").fill("64Mi")
    _create(console, "store")
    _expect_pods(console, 1)
    _delete(console, "store", "Background")
    expect(console.panel("What stays")).to_contain_text("workload-data-store-0")
    with console.expecting("404"):
        console.confirm("Delete")
        expect(console.panel("Left by deleted workloads")).to_contain_text("workload-data-store-0")
    console.picture("workloads")
    console.button("Delete workload-data-store-0").click()
    console.dialog.get_by_label("Type workload-data-store-0 to confirm").fill("workload-data-store-0")
    console.confirm("Delete")
    expect(page.get_by_text("workload-data-store-0")).to_have_count(0, timeout=SLOW)


@pytest.mark.conformance
@pytest.mark.usefixtures("nodes")
def test_the_pods_of_an_orphaning_deletion_run_on_and_are_adopted_only_when_asked(console, admin, project):
    page, path = console.page, f"/projects/{project}/workloads/web"
    ok(admin.put(path, json={"kind": "Deployment", "spec": _IDLE}))
    console.sign_in(path)
    _expect_pods(console, 1)
    (pod,) = ok(admin.get(f"{path}/pods"))["items"]
    _delete(console, "web", "Orphan")
    expect(console.panel("What stays")).to_contain_text(pod["name"])
    with console.expecting("404"):
        console.confirm("Delete")
        expect(console.panel("Left by deleted workloads")).to_contain_text("ReplicaSet")
        expect(page.get_by_text("No workloads yet")).to_be_visible(timeout=SLOW)
    console.picture("workload-orphans")

    console.button("New workload").click()
    _field(console, "Name").fill("web")
    _field(console, "Image").fill(BUSYBOX)
    _field(console, "Command").fill("sleep\n1d")
    page.get_by_text("Advanced", exact=True).click()
    _field(console, "Time to stop").fill("0")
    with console.expecting("409"):
        console.button("Preview").click()
        expect(page.locator(".create-actions").get_by_role("alert")).to_contain_text("adopt")
    page.get_by_role("checkbox", name="Adopt them").check()
    _create(console, "web")
    _expect_pods(console, 1)
    expect(console.row(pod["name"])).to_be_visible()
