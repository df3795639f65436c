import gc
import json
import os
import signal
import sys

import pytest

from citu import Project, children, compiling, sample
from tests import commands, warm_crawls

# A shell has its background jobs ignore Ctrl-C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
os.environ["CITU_LANGUAGE"] = "en"  # whatever this computer speaks

# Hundreds of processes load our modules, and should not each compile them.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
if "PYTEST_XDIST_WORKER" in os.environ:  # every core is busy, and these libraries' threads would only wait
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
gc.set_threshold(100_000)  # as the command does
children.launch = warm_crawls.launch

SYSTEMS = {"linux": sys.platform == "linux", "posix": os.name == "posix", "windows": os.name == "nt"}
OTHER_SYSTEM = "runs only on"


def pytest_sessionstart(session):
    """Compile the loops before the workers start, or each of them would."""
    if session.config.getoption("numprocesses"):
        compiling.loops.finish(lambda *_: None)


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
    """Run the command in an empty folder: in a process of its own, if given options for `subprocess.run`."""

    def run(*arguments, **options):
        return (commands.in_own_process if options else commands.in_this_process)(
            tmp_path, *arguments, **options
        )

    return run


@pytest.fixture
def cold_crawls(monkeypatch):
    """Start crawls and their readers as a user's are started."""
    monkeypatch.setattr(children, "launch", warm_crawls.launch_cold)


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
