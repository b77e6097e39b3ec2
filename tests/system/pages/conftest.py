from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from tests.system.pages.support import PATIENCE_MS


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path="/usr/bin/chromium")


@pytest.fixture
def visit(browser):
    """Every page must stay on its own address, and raise no error."""
    troubles = []
    with ExitStack() as pages:

        def visit(address, path="", **options):
            # Each has a window of its own, since a tab in the background draws only once a second.
            page = pages.enter_context(browser.new_page(**{"viewport": {"width": 1280, "height": 720}} | options))
            page.set_default_timeout(PATIENCE_MS)
            page.on("pageerror", troubles.append)
            page.on("request", lambda request: request.url.startswith(address) or troubles.append(request.url))
            page.goto(address + path)
            return page

        yield visit
    assert troubles == []
