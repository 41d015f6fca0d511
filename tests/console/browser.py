"""The console in a browser, as the journeys use it."""

import contextlib
import os
import re
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Page, expect

SLOW = 180_000
"""Milliseconds, for what waits for pods."""

_AXE = Path(__file__).parents[2] / "frontend/node_modules/axe-core/axe.min.js"


class Console:
    """Collects in `errors` what must fail a test.

    That is whatever the browser reports as an error, which includes each refused request and CSP violation, any request
    to another host, and what axe finds in each view that is pictured.
    """

    def __init__(self, page: Page, sandbox):
        self.page, self._sandbox = page, sandbox
        self.errors = []
        self._unanswered, self._forgiven = set(), []
        page.on("request", lambda request: self._unanswered.add(request))
        page.on("requestfinished", lambda request: self._unanswered.discard(request))
        page.on("requestfailed", lambda request: self._unanswered.discard(request))
        page.on("request", self._note_other_host)
        page.on("websocket", self._note_other_host)
        page.on("console", self._note)
        page.on("pageerror", lambda error: self.errors.append(str(error)))

    def _note(self, message):
        url = message.location["url"]
        late = any(re.search(pattern, message.text) and url in urls for pattern, urls in self._forgiven)
        if message.type == "error" and not late:
            self.errors.append(f"{message.text} ({url})")

    def _note_other_host(self, request):
        address = urlsplit(request.url)
        if address.scheme not in ("data", "blob") and address.netloc != urlsplit(self._sandbox.url).netloc:
            self.errors.append(f"a request to another host: {request.url}")

    @contextlib.contextmanager
    def expecting(self, pattern):
        """Forgives errors of this kind, which the block causes on purpose, even if an answer comes after its end."""
        start = len(self.errors)
        yield
        self.errors[start:] = [error for error in self.errors[start:] if not re.search(pattern, error)]
        self._forgiven.append((pattern, {request.url for request in self._unanswered}))

    def sign_in(self, path, username=None, password=None):
        with self.expecting("401"):
            self.page.goto(path)
            self.page.get_by_label("Username").fill(username or self._sandbox.username)
            self.page.get_by_label("Password").fill(password or self._sandbox.password)
            self.page.keyboard.press("Enter")
            expect(self.link_state).to_have_text("Live")

    @property
    def link_state(self):
        return self.page.get_by_role("complementary").get_by_role("status")

    @property
    def header(self):
        return self.page.locator(".page-header")

    @property
    def dialog(self):
        return self.page.get_by_role("dialog")

    @property
    def editor(self):
        return self.page.locator(".editor .cm-content")

    def panel(self, title):
        return self.page.get_by_role("region", name=title, exact=True)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def row(self, name):
        return self.page.get_by_role("row").filter(has=self.page.get_by_text(name, exact=True))

    def cell(self, row, column):
        """The cell of that row which stands under this heading."""
        heading = f"ancestor::table/thead//th[. = '{column}']"
        return self.row(row).locator(f"xpath=td[{heading} and position() = count({heading}/preceding-sibling::th) + 1]")

    def select(self, label, option):
        self.page.get_by_role("combobox", name=label, exact=True).click()
        self.page.get_by_role("option", name=option, exact=True).click()

    def go(self, name):
        self.page.get_by_role("navigation").get_by_role("link", name=name, exact=True).click()

    def confirm(self, name):
        self.dialog.get_by_role("button", name=name, exact=True).click()
        expect(self.dialog).to_be_hidden()

    def choose(self, member, action):
        self.button(f"Actions for {member}").click()
        self.page.get_by_role("menuitem", name=action, exact=True).click()

    def expect_serving(self, count):
        expect(self.panel("Members").get_by_text("Serving", exact=True)).to_have_count(count, timeout=SLOW)

    def expect_phase(self, phase):
        expect(self.header.get_by_text(phase, exact=True)).to_be_visible(timeout=SLOW)

    def append(self, text):
        self.editor.click()
        self.page.keyboard.press("Control+End")
        self.page.keyboard.type(text)

    def replace(self, old, new, within=None):
        """Types over the editor's line that holds this text, from its indentation on."""
        (within or self.page).locator(".editor .cm-line").filter(has_text=old).click()
        for key in ("End", "Shift+Home"):
            self.page.keyboard.press(key)
        self.page.keyboard.insert_text(new)

    def save(self):
        self.button("Save").click()
        expect(self.panel("Files").get_by_text("unsaved")).to_be_hidden()

    def picture(self, name):
        """Checks this view against WCAG 2.1 A and AA, and its contrast in both themes.

        With MOORAGE_SCREENSHOTS set to a folder, also keeps it there in both themes and both languages.
        """
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(_AXE.read_text())  # Not as a script element, which the CSP forbids.
        folder = os.environ.get("MOORAGE_SCREENSHOTS")
        for scheme, rules in (("dark", ["color-contrast"]), ("light", _WCAG)):
            for language in ("zh", "en") if folder else ("en",):
                self.page.evaluate(_PREFER, [scheme, language])
                if folder:
                    self.page.screenshot(path=Path(folder, f"{name}-{scheme}-{language}.png"), animations="disabled")
            self.errors += [f"axe, {name}, {scheme}: {found}" for found in self.page.evaluate(_VIOLATIONS, rules)]


_WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]

_PREFER = """([scheme, language]) => {
    localStorage.setItem('moorage.scheme', scheme);
    localStorage.setItem('moorage.language', language);
    dispatchEvent(new Event('storage'));
    return new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted)));
}"""

# What is fading in or out has no contrast to speak of, so nothing moves while axe looks.
_VIOLATIONS = """async (runOnly) => {
    const still = new CSSStyleSheet();
    still.replaceSync('*, ::before, ::after { transition: none !important; animation: none !important }');
    document.adoptedStyleSheets = [still];
    const { violations } = await axe.run({ runOnly, resultTypes: ['violations'], preload: false, selectors: false });
    document.adoptedStyleSheets = [];
    return violations.flatMap(({ id, nodes }) =>
        nodes.slice(0, 3).map((node) => `${id}: ${node.html.slice(0, 200)} ${node.failureSummary}`));
}"""
