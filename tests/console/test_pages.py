"""What holds for every page."""

import re

import pytest
from playwright.sync_api import expect

from tests.api.harness import ok

pytestmark = pytest.mark.slow

_SECTIONS = (
    "Workloads",
    "Custom resources",
    "Alerts",
    "Nodes",
    "Volumes",
    "Backups",
    "Engines",
    "Projects",
    "People",
    "Audit",
    "Clusters",
)


def test_every_page_has_a_title_and_fits_a_phone(console, admin, project):
    page, too_wide = console.page, {}
    ok(admin.put(f"/projects/{project}/clusters/idle", json={"kind": "RedisCluster", "spec": {"paused": True}}))

    def look(name):
        expect(page.get_by_role("status", name="Loading")).to_have_count(0)
        if excess := page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth"):
            too_wide[name] = excess

    page.set_viewport_size({"width": 390, "height": 800})
    console.sign_in("/nowhere")
    expect(page).to_have_title("There is no such page · Moorage")
    for name in _SECTIONS:
        page.get_by_role("navigation", name="Sections").get_by_role("link", name=name).press("Enter")
        expect(page).to_have_title(re.compile(f"{name}.* · Moorage", re.IGNORECASE))
        look(name)
    console.picture("narrow-fleet")

    console.button("New cluster").press("Enter")
    expect(page.get_by_role("main")).to_be_focused()
    page.get_by_text("Advanced", exact=True).click()
    page.get_by_label("Show YAML").click()
    expect(console.editor).to_be_visible()
    look("New cluster")
    console.picture("narrow-create")

    page.goto(f"/projects/{project}/clusters/idle")
    expect(page).to_have_title(re.compile("idle.* · Moorage"))
    for tab in page.locator(".tabs").get_by_role("link").all():
        tab.press("Enter")
        expect(tab).to_have_attribute("aria-current", "page")
        look(tab.inner_text())
    assert too_wide == {}
