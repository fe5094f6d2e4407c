"""A learner on an interactive problem's page, in Chromium."""

from playwright.sync_api import expect

from tests.app.web.browsing import expect_verdict, press, write_code
from tests.judge.packages.building import zipped
from tests.judge.packages.polyglot import BISECTING, GUESSING
from tests.support.installation import get, unique


def test_from_the_sample_conversation_through_a_forgotten_flush_to_a_right_program(browsing, server):
    slug, user = unique("guess"), server.register()
    assert server.admin.put(f"/admin/problems/{slug}/package", content=zipped(GUESSING)).is_success
    shown = get(user, f"/problems/{slug}")
    assert (shown["interactive"], [each["input"] for each in shown["samples"]]) == (True, ["25\n", ""])
    assert shown["samples"][1]["interaction"][1] == {"speaker": "program", "text": "50\n"}

    page = browsing.open(f"/problems/{slug}", user)
    expect(page.locator(".conversation .from-program code")).to_have_text(["50", "25", "50"])
    write_code(page, BISECTING.replace(", flush=True", ""))
    press(page, "Submit")
    expect(page.locator(".hint")).to_contain_text("flush=True")

    write_code(page, BISECTING)
    press(page, "Run samples")
    expect_verdict(page, "Samples passed")
