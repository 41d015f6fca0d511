import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.api.harness import ok
from tests.console.browser import Console

_WAIT = 30_000


# Not for the session: while Playwright runs, its event loop keeps async tests from starting theirs.
@pytest.fixture(scope="module")
def browser(sandbox):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if chromium is None:
        pytest.skip("needs Chromium on PATH")
    expect.set_options(timeout=_WAIT)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def console(browser, sandbox, tmp_path):
    """A fresh browser. The test fails if it reports an error; its last view is left in the test's folder."""
    options = {"locale": "en-US", "timezone_id": "UTC", "viewport": {"width": 1440, "height": 900}}
    clipboard = ["clipboard-read", "clipboard-write"]
    with browser.new_context(base_url=sandbox.url, permissions=clipboard, **options) as context:
        context.set_default_timeout(_WAIT)
        console = Console(context.new_page(), sandbox)
        yield console
        if not console.page.is_closed():
            console.page.screenshot(path=tmp_path / "last.png")
    assert not console.errors, "\n".join(console.errors)


@pytest.fixture
def sign_in_as(console, admin, project, tmp_path):
    """`sign_in_as("viewer", path)` opens that page as a new user who has this level on the project."""
    name, password = f"user-{project}", "a long enough password"

    def sign_in(level, path):
        ok(admin.put(f"/users/{name}", json={"password": password}))
        ok(admin.put(f"/projects/{project}/grants/users/{name}", json={"level": level}))
        console.page.goto("about:blank")
        console.page.context.clear_cookies()
        console.sign_in(path, name, password)

    yield sign_in
    console.page.screenshot(path=tmp_path / "last.png")
    # An open page would be refused once its user has gone.
    console.page.close()
    admin.delete(f"/users/{name}")
