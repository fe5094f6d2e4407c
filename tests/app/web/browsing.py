"""Opens pages as someone, and does what several tests do on them."""

import re

from playwright.sync_api import expect

from app.accounts.auth import SESSION_COOKIE
from tests.support.server import wait_until

# Leads to the test's own server. Unlike 127.0.0.1, browsers treat it as an insecure origin.
CLASSROOM_HOST = "classroom.test"

PHONE = {"viewport": {"width": 390, "height": 800}, "is_mobile": True, "has_touch": True}

_ACE = "ace.edit(document.querySelector('.ace_editor'))"


class Browsing:
    def __init__(self, chromium, server):
        self._chromium, self._server = chromium, server
        self._contexts = []
        self.errors = []
        self.refusals = set()  # statuses that the test provokes; Chromium logs each as an error

    def open(self, path, client=None, url=None, **options):
        """Logged in as the API client's user, if one is given."""
        url = url or self._server.url
        context = self._chromium.new_context(base_url=url, **{"locale": "en-GB"} | options)
        self._contexts.append(context)
        if client:
            context.add_cookies([{"name": SESSION_COOKIE, "value": token_of(client), "url": url}])
        page = context.new_page()
        page.on("console", self._note)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(path)
        return page

    def close(self):
        for context in self._contexts:
            context.close()

    def _note(self, message):
        status = re.search(r"responded with a status of (\d+)", message.text)
        if message.type == "error" and not (status and int(status[1]) in self.refusals):
            self.errors.append(f"{message.text} ({message.location['url']})")


def token_of(client):
    return client.headers["Authorization"].removeprefix("Bearer ")


def write_code(page, source):
    page.wait_for_selector(".ace_editor")
    page.evaluate(f"source => void {_ACE}.setValue(source, -1)", source)


def code_of(page):
    page.wait_for_selector(".ace_editor")
    return page.evaluate(f"{_ACE}.getValue()")


def cursor_line(page):
    return page.evaluate(f"{_ACE}.getCursorPosition().row + 1")


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def expect_verdict(page, text):
    expect(page.locator("#result h2")).to_have_text(text)


def send_form(page, **fields):
    """Fills the fields by name, presses Enter in the last, and waits for the next page."""
    page.wait_for_load_state()
    for name, value in fields.items():
        page.fill(f"[name={name}]", value)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def as_file(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def downloaded(page, click):
    with page.expect_download() as download:
        click()
    return download.value.path().read_bytes()


def another_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


def type_code(page, text):
    """Types at the end of the program."""
    page.locator(".ace_content").click()
    page.keyboard.press("Control+End")
    page.keyboard.type(text)


def expect_code(page, source):
    page.wait_for_selector(".ace_editor")
    wait_until(lambda: code_of(page) == source)


def mode_of(page):
    return page.evaluate(f"{_ACE}.getOption('mode')").removeprefix("ace/mode/")
