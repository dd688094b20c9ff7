import pytest
from browsing import Poet, Server, program
from playwright.sync_api import sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program("chromium", "chromium-browser"), args=QUIET)


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "home") as running:
        yield running


@pytest.fixture
def poet(request, browser, server):
    """It fails the test if a script does, or if anything is asked of another server."""
    with browser.new_context(**getattr(request, "param", {})) as context:
        yield (poet := Poet(context.new_page(), server))
        assert not poet.mishaps
