import shutil
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from citu import Project, jobs
from citu.ui import secret
from tests.browser.servers import app

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    chromium = shutil.which("chromium")
    if chromium is None:
        pytest.skip("chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])


@pytest.fixture
def page(browser):
    """Any test also fails if its page throws, or tries to reach a host other than this one."""
    context = browser.new_context(viewport={"width": 1440, "height": 860}, reduced_motion="reduce")
    name, value = secret.cookie()
    context.add_cookies([{"name": name, "value": value, "url": "http://127.0.0.1"}])
    page = context.new_page()
    faults, requested = [], []
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    page.on("request", lambda request: requested.append(request.url))
    yield page
    context.close()
    assert faults == []
    assert {urlsplit(url).hostname for url in requested if url.startswith("http")} <= {"127.0.0.1"}


@pytest.fixture(scope="package")
def served(tmp_path_factory):
    """One server for all tests, and the folder that it serves."""
    folder = tmp_path_factory.mktemp("served") / "新 project"
    with app(folder) as address:
        yield folder, address


@pytest.fixture
def project(served):
    """The served project, which does not exist yet."""
    project = Project(served[0])
    yield project
    jobs.stop(project)
    while (job := jobs.latest(project)) and job.running:
        time.sleep(0.1)
    shutil.rmtree(project.folder, ignore_errors=True)


@pytest.fixture
def address(served, project):
    return served[1]


@pytest.fixture
def visit(page, project, address):
    """Serve a copy of a built project and open its map. Gives its atlas."""

    def visit(built, query=""):
        if built is not project:
            shutil.copytree(built.folder, project.folder, dirs_exist_ok=True)
        page.goto(f"{address}/{query}")
        page.locator(".label span").first.wait_for()
        return project.atlas()

    return visit
