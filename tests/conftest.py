import json
import os
import signal
import subprocess
import sys

import pytest

from citu import Project, sample

# A shell has its background jobs ignore Ctrl-C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
os.environ["CITU_LANGUAGE"] = "en"  # whatever this computer speaks

SYSTEMS = {"linux": sys.platform == "linux", "posix": os.name == "posix", "windows": os.name == "nt"}
OTHER_SYSTEM = "runs only on"


def pytest_collection_modifyitems(items):
    """Skip each test that is marked `only_on` another system. `pytest -m only_on -rs` lists them."""
    for item in items:
        for mark in item.iter_markers("only_on"):
            (system,), reason = mark.args, mark.kwargs["reason"]
            if not SYSTEMS[system]:
                item.add_marker(pytest.mark.skip(f"{OTHER_SYSTEM} {system}: {reason}"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI any other skipped test is a failure: it would hide a missing browser or missing data."""
    report = yield
    if report.skipped and os.environ.get("CI") and OTHER_SYSTEM not in str(report.longrepr):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return (yield from pytest_runtest_makereport())


@pytest.fixture(scope="session", autouse=True)
def own_home(tmp_path_factory):
    """What the tests crawl and make is not remembered for the user who runs them."""
    os.environ["CITU_HOME"] = str(tmp_path_factory.mktemp("home"))
    os.environ["CITU_PROJECTS"] = str(tmp_path_factory.mktemp("projects"))


@pytest.fixture
def citu(tmp_path):
    """Run the real command in an empty folder."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "citu", *map(str, arguments)]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", **options)

    return run


@pytest.fixture(scope="session")
def sample_file(tmp_path_factory):
    """The sample site's articles as JSON Lines. An id starts with the article's topic."""
    path = tmp_path_factory.mktemp("sample") / "sample.jsonl"
    rows = (
        {"id": f"{story.topic}-{number}", "title": story.title, "text": story.text, "date": str(story.date)}
        for number, story in enumerate(sample.articles())
    )
    path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def sample_project(sample_file, tmp_path_factory):
    """Built once. Tests that change it work on a copy."""
    project = Project(tmp_path_factory.mktemp("built"))
    project.add([sample_file])
    project.build()
    return project
