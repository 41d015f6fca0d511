"""An admin gives someone access and takes it away, while that person has the console open."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.api.harness import ok
from tests.console.browser import Console

pytestmark = pytest.mark.conformance

_FIRST, _SECOND = "a first long password", "a second long password"


@pytest.fixture
def names(admin, project):
    """Of a user and a group that the test makes."""
    user, group = f"ada-{project}", f"team-{project}"
    yield user, group
    admin.delete(f"/users/{user}")
    admin.delete(f"/groups/{group}")


@pytest.fixture
def theirs(browser, sandbox):
    """A second person's browser. A refused request is an error in it, so the test fails on any 403."""
    options = {"locale": "en-US", "viewport": {"width": 1440, "height": 900}}
    with browser.new_context(base_url=sandbox.url, **options) as context:
        console = Console(context.new_page(), sandbox)
        yield console
    assert not console.errors, "\n".join(console.errors)


def _add_people(console, user, group):
    page = console.page
    console.sign_in("/people")
    console.button("Add user").click()
    console.dialog.get_by_label("Name").fill(user)
    console.dialog.get_by_label("Password").fill(_FIRST)
    console.confirm("Add user")
    console.button("Add group").click()
    console.dialog.get_by_label("Name").fill(group)
    console.dialog.get_by_label("Members").fill(user)
    page.get_by_role("option", name=user).click()
    console.dialog.get_by_label("Name").click()
    console.dialog.get_by_label("Provider groups").fill("cn=storage,ou=teams")
    page.keyboard.press("Enter")
    console.dialog.get_by_label("Name").click()
    console.picture("people-group")
    console.confirm("Add group")
    page.get_by_label("Search users and groups").fill(user)
    expect(console.panel("Users").get_by_role("row").filter(has_text=user)).to_contain_text(group)
    expect(console.panel("Groups").get_by_role("row").filter(has_text=group)).to_contain_text("cn=storage,ou=teams")
    console.picture("people")


def _use_account(console, sandbox, project):
    page = console.page
    console.button("New token").click()
    console.dialog.get_by_label("Name").fill("dashboard")
    console.select("Projects", project)
    console.dialog.get_by_label("Name").click()
    console.select("Highest level", "Viewer")
    console.button("Create token").click()
    token = console.dialog.get_by_role("code").inner_text()
    console.picture("account-token")
    console.confirm("Done")
    expect(console.row("dashboard")).to_contain_text(f"{project}Viewer")
    expect(page.get_by_text(token)).to_have_count(0)
    console.picture("account")

    def grants():
        return httpx.get(f"{sandbox.url}/api/v1/me", headers={"Authorization": f"Bearer {token}"})

    assert grants().json()["grants"] == {project: "viewer"}
    console.button("Revoke").click()
    console.confirm("Revoke")
    assert grants().status_code == 401

    console.button("Change password").click()
    console.dialog.get_by_label("Current password").fill(_FIRST)
    for label in ("New password", "New password again"):
        console.dialog.get_by_label(label, exact=True).fill(_SECOND)
    console.confirm("Change password")


def test_each_action_of_the_people_page_takes_effect(console, sandbox, admin, names):
    user, group = names
    ok(admin.put(f"/users/{user}", json={"password": _FIRST}))
    ok(admin.put(f"/groups/{group}", json={"members": [user], "providerGroups": ["storage"]}))
    console.sign_in("/people")
    console.page.get_by_label("Search users and groups").fill(user)
    row = console.panel("Users").get_by_role("row").filter(has_text=user)

    def log_in(password):
        return httpx.post(f"{sandbox.url}/api/v1/login", json={"username": user, "password": password}).status_code

    console.choose(user, "Reset password")
    console.dialog.get_by_label("New password").fill("short")
    with console.expecting("422"):
        console.dialog.get_by_role("button", name="Reset password").click()
        expect(console.dialog).to_contain_text("at least 8")
    console.picture("people-reset")
    console.dialog.get_by_label("New password").fill(_SECOND)
    console.confirm("Reset password")
    assert (log_in(_FIRST), log_in(_SECOND)) == (401, 200)

    for action, field, value, shown in (
        ("Make platform admin", "admin", True, "Platform admin"),
        ("Remove as platform admin", "admin", False, re.compile("^(?!.*Platform admin)")),
        ("Disable", "disabled", True, "Disabled"),
        ("Enable", "disabled", False, "Active"),
    ):
        console.choose(user, action)
        console.confirm(action)
        expect(row).to_contain_text(shown)
        assert ok(admin.get(f"/users/{user}"))[field] is value

    console.choose(group, "Edit")
    console.dialog.get_by_label("Platform admins").check()
    console.picture("people-edit-group")
    console.confirm("Save")
    expect(row).to_contain_text(f"Platform admin, through {group}")
    saved = ok(admin.get(f"/groups/{group}"))
    assert (saved["admin"], saved["members"], saved["providerGroups"]) == (True, [user], ["storage"])

    for kind, name in (("groups", group), ("users", user)):
        console.choose(name, "Delete")
        expect(console.dialog.get_by_role("button", name="Delete", exact=True)).to_be_disabled()
        console.dialog.get_by_role("textbox").fill(name)
        console.picture(f"people-delete-{kind}")
        console.confirm("Delete")
        expect(console.page.get_by_role("row").filter(has_text=name)).to_have_count(0)
        assert admin.get(f"/{kind}/{name}").status_code == 404


def test_an_open_console_follows_its_users_grants(console, theirs, sandbox, admin, project, names):
    user, group = names
    page, tabs = theirs.page, theirs.page.locator(".tabs").get_by_role("link")
    sections = page.get_by_role("navigation", name="Sections").get_by_role("link")
    nothing = page.get_by_text("You have no access to any project")
    ok(admin.put(f"/projects/{project}/clusters/idle", json={"kind": "RedisCluster", "spec": {"paused": True}}))

    _add_people(console, user, group)
    theirs.sign_in("/", user, _FIRST)
    expect(nothing).to_be_visible()
    theirs.picture("no-grants")

    console.go("Projects")
    console.row(project).get_by_role("button", name="Access").click()
    console.button("Grant access").click()
    console.dialog.get_by_text("Group", exact=True).click()
    console.dialog.get_by_label("Name").fill(group)
    console.picture("access-grant")
    console.confirm("Grant access")
    expect(console.cell(group, "Level")).to_have_text("Viewer")
    console.picture("access")

    expect(page.locator("tbody tr")).to_have_text([re.compile(f"idle.*{project}")])
    expect(sections).to_have_text(
        ["Clusters", "Workloads", "Custom resources", re.compile("Alerts"), "Volumes", "Backups", "Engines", "Projects"]
    )
    expect(theirs.button("New cluster")).to_have_count(0)
    page.get_by_role("link", name=user).click()
    _use_account(theirs, sandbox, project)

    page.goto(f"/projects/{project}/clusters/idle/terminal")
    expect(page.get_by_text(f"It takes the level Operator on project {project}.")).to_be_visible()
    expect(tabs).to_have_text(["Overview", "Charts", "Rollouts", "Backups", "Timeline", "Ownership"])
    for tab, panel in (("Backups", "Schedule"), ("Rollouts", "History"), ("Overview", "Connection")):
        tabs.filter(has_text=tab).click()
        expect(theirs.panel(panel)).to_be_visible()
        expect(page.get_by_role("main").get_by_role("button", name=re.compile("^(?!Copy)"))).to_have_count(0)
    theirs.picture("viewer-overview")

    console.button("Change level").click()
    console.dialog.get_by_text("Operator", exact=True).click()
    console.confirm("Change level")
    expect(theirs.button("Scale")).to_be_visible()
    expect(tabs.last).to_have_text("Terminal")

    ok(admin.put(f"/projects/{project}/grants/groups/{group}", json={"level": "admin"}))
    expect(sections.last).to_have_text("Audit")
    theirs.go("Projects")
    expect(theirs.row(project).get_by_role("button")).to_have_text(["Access", "Quota"])
    theirs.button("Access").click()
    theirs.button("Grant access").click()
    theirs.confirm("Cancel")

    theirs.go("Clusters")
    expect(theirs.row("idle")).to_be_visible()
    console.button("Withdraw").click()
    console.confirm("Withdraw")
    expect(nothing).to_be_visible()
    expect(theirs.link_state).to_have_text("Live")

    console.go("People")
    console.page.get_by_label("Search users and groups").fill(user)
    with theirs.expecting("401"):
        console.choose(user, "Disable")
        console.confirm("Disable")
        expect(theirs.button("Sign in")).to_be_visible()
