"""The gateway's pages in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.servers import Server

PATIENCE_MS = 45_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture
def page(browser):
    """Fails the test if a page breaks its security policy, throws, or loads anything from another origin."""
    faults = []
    with browser.new_context() as context:
        context.set_default_timeout(PATIENCE_MS)
        context.route(
            re.compile(r"^(?!http://127\.0\.0\.1:)"), lambda route: (faults.append(route.request.url), route.abort())
        )
        opened = context.new_page()
        opened.on("pageerror", faults.append)
        opened.on("console", lambda message: message.type == "error" and faults.append(message.text))
        yield opened
    assert faults == []


def test_graphiql_opens_on_a_working_example(gateway, page):
    page.goto(gateway.url)
    page.get_by_role("link", name="Try GraphQL").click()
    page.get_by_role("button", name="Execute query").click()
    expect(page.get_by_label("Result Window")).to_contain_text('"price": "24.50"')


def test_swagger_ui_runs_its_example(gateway, page):
    page.goto(f"{gateway.url}/docs")
    page.get_by_text("Say what a page is").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"price": "24.50"')


def test_the_one_time_link_gives_an_account_and_a_key(page, tmp_path):
    with Server("serve", env={"DEALSIFT_DATA_DIR": str(tmp_path)}) as server:
        page.goto(server.wait_for("one-time link").split()[-1])
        page.get_by_label("Name").fill("Zoë")
        for field in page.get_by_label("Password").all():
            field.fill("a long password")
        page.keyboard.press("Enter")
        expect(page.get_by_role("main")).to_contain_text(re.compile("first API key of zoë.*dsk_", re.DOTALL))
        page.wait_for_load_state()
        page.reload()
        expect(page.get_by_role("heading", name="Follow your first price")).to_be_visible()
        page.close()  # Before the server, or a late request for the icon would fail.
