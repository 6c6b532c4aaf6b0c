"""Playwright on the system's Chromium, against a live server on loopback that shares the test's database."""

import os
import random
import shutil
import time
from pathlib import Path

import pytest
from django.db import connections
from playwright.sync_api import expect, sync_playwright

HERE = Path(__file__).parent
NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
# Keeps the browser from calling home.
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]

# As long as an action waits. Only a failing test waits it out.
expect.set_options(timeout=30_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(HERE):
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def chromium_path():
    chosen = os.environ.get("MOEMOE_CHROMIUM")
    for name in [chosen] if chosen else NAMES:
        if path := shutil.which(name):
            return path
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    return give_up("Browser tests need Chromium: install it, or give its path in MOEMOE_CHROMIUM.")


# Not for the session: Playwright keeps an event loop running in this thread, which other tests should not meet.
@pytest.fixture(scope="package")
def browser(chromium_path, django_db_setup):
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Django takes that loop for async code, and would refuse the ORM.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        browser = playwright.chromium.launch(executable_path=chromium_path, args=FLAGS)
        yield browser
        browser.close()
        # Connections opened under the loop cannot be reached after it.
        connections.close_all()


@pytest.fixture
def browser_problems():
    """What went wrong on the test's pages. A test that provokes a problem removes it from the list."""
    problems = []
    yield problems
    assert not problems, "\n".join(problems)


@pytest.fixture
def _lag(request, live_server, monkeypatch):
    """With --lag, most answers come a little late and a few very late, as on a busy machine."""
    if longest := request.config.getoption("lag"):
        server = live_server.thread.httpd
        application = server.get_app()
        chance = random.Random(f"{longest} {request.node.nodeid}")

        def lagging(environ, start_response):
            time.sleep(longest * chance.random() ** 4)
            return application(environ, start_response)

        monkeypatch.setattr(server, "application", lagging)


@pytest.fixture
def open_page(browser, live_server, transactional_db, browser_problems, _lag):
    """Each call is another person's device, with its own cookies."""
    contexts = []

    def open_page(width=360, locale="ja", **context_options):
        options = {"base_url": live_server.url, "viewport": {"width": width, "height": 740}, "locale": locale}
        context = browser.new_context(**options | context_options)
        contexts.append(context)
        watch(context, browser_problems)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()


def watch(context, problems):
    def on_console(message):
        if "Content Security Policy" in message.text:
            problems.append(f"CSP violation: {message.text}")

    def on_response(response):
        if response.status >= 500:
            problems.append(f"Server error: {response.status} from {response.url}")

    context.on("console", on_console)
    context.on("response", on_response)
    context.on("weberror", lambda event: problems.append(f"JavaScript error: {event.error}"))
