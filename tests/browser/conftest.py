import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from citu import Project, jobs
from tests.browser.servers import app

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if chromium is None:
        pytest.skip("chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])


@pytest.fixture
def page(browser):
    """Any test also fails if its page throws, or tries to reach a host other than this one."""
    context = browser.new_context(viewport={"width": 1440, "height": 860})
    page = context.new_page()
    faults, requested = [], []
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    page.on("request", lambda request: requested.append(request.url))
    yield page
    context.close()
    assert faults == []
    assert {urlsplit(url).hostname for url in requested if url.startswith("http")} <= {"127.0.0.1"}


@pytest.fixture
def project(tmp_path):
    """One that does not exist yet."""
    project = Project(tmp_path / "新 project")
    yield project
    jobs.stop(project)


@pytest.fixture
def address(project):
    with app(project.folder) as address:
        yield address
