"""Someone else's project, a folder of other things, and another site's page."""

import json
import os
import shutil
import struct
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from starlette.routing import Route

from citu import BuildSettings, CrawlSettings, UserError, jobs, submaps
from citu.build import pipeline
from citu.build.embeddings import embed
from citu.cli import shortcut
from citu.sample.pages import render
from citu.ui.routes import routes
from tests.browser.servers import app, site
from tests.citu.test_serving import WEBSOCKET, ask
from tests.faults.accidents import contents
from tests.faults.test_damage import run

CITU = [sys.executable, *shortcut.ARGUMENTS] if os.name == "nt" else [Path(sys.executable).with_name("citu")]
"""As users start it. Plain `python -m` would itself import from the working folder."""


@pytest.fixture
def outside(tmp_path):
    """A folder beside the project, which must come through unchanged."""
    folder = tmp_path / "outside"
    for name in ("notes.txt", "1-map/notes.txt", f"{'a' * 32}/map.sqlite"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("mine")
    before = contents(folder)
    yield folder
    assert contents(folder) == before


@pytest.fixture
def watched_site():
    """The sample site, and the paths that it was asked for."""
    pages, asked = {path: (page.content_type, page.body) for path, page in render().items()}, []
    with site(lambda path: asked.append(path) or pages.get(path)) as address:
        yield address, asked


@pytest.mark.parametrize(
    "name",
    [
        *("citu.sqlite", "citu.sqlite-wal", "citu-crawl.log", "citu-job.log", "citu-job.draft"),
        *("citu-build.lock", "citu-builds", "citu-builds/search.sqlite", "citu-maps", "citu-maps/1-map"),
    ],
)
@pytest.mark.only_on("posix", reason="Windows lets only administrators make symbolic links")
def test_a_link_under_one_of_our_names_is_not_followed(project, outside, name):
    link = project.folder / name
    shutil.rmtree(link) if link.is_dir() else link.unlink(missing_ok=True)
    link.parent.mkdir(exist_ok=True)
    link.symlink_to(outside if "." not in name else outside / "notes.txt")
    for command in (
        project.build,
        lambda: jobs.start(project, []),
        lambda: submaps.delete(project.folder, "1-map"),
    ):
        with pytest.raises(UserError, match="is a link"):
            command()


def test_a_stored_path_leads_nowhere(project, original, outside):
    for path in ("..", outside / ("a" * 32), f"../../outside/{'a' * 32}"):
        run(project.folder / "citu.sqlite", f"UPDATE builds SET folder = '{path}', corrected = '{path}'")
        assert project.atlas().dots() == original.atlas().dots()


@pytest.mark.parametrize(
    "name", ["citu.sqlite", "citu-builds/search.sqlite", "citu-builds/embeddings.sqlite"]
)
def test_a_rollback_journal_deletes_no_file_that_it_names(project, outside, name):
    """SQLite deletes the "super-journal" that a left-over journal ends with (its file format, section 3)."""
    if not (file := project.folder / name).exists():
        run(file, "CREATE TABLE a (b)")
    victim, magic = bytes(outside / "notes.txt"), bytes.fromhex("d9d505f920a163d7")
    header = magic + struct.pack(">5I", 0, 0, file.stat().st_size // 4096, 512, 4096)
    ending = victim + struct.pack(">2I", len(victim), sum(victim)) + magic
    Path(f"{file}-journal").write_bytes(header.ljust(516, b"\0") + ending)
    with suppress(UserError):
        list(project.search("的"))
        embed([], "model", project.folder / "citu-builds/embeddings.sqlite", print)
    assert (outside / "notes.txt").exists()


def test_a_stored_process_id_is_never_signalled(project):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander:
        record = {"pid": bystander.pid, "started": 0, "seeds": [], "running": True}
        (project.folder / "citu-job.json").write_text(json.dumps(record))
        jobs.stop(project)
        jobs.cancel(project)
        assert not jobs.latest(project).running
        bystander.communicate(b"\n")
    assert bystander.returncode == 0


def test_a_stored_model_is_loaded_only_for_the_user_who_gave_it(project, tmp_path, monkeypatch):
    loaded = []
    monkeypatch.setattr(pipeline, "embed", lambda _, model, *__: loaded.append(model))
    monkeypatch.chdir(project.folder)
    Path("model").mkdir()
    project.build(BuildSettings(embeddings="model"))
    project.build(seed=1)
    assert loaded == [str(project.folder / "model")] * 2
    monkeypatch.setenv("CITU_HOME", str(tmp_path / "another user"))
    shutil.rmtree("citu-builds")
    for command in (project.atlas, project.build, lambda: project.build(fresh=True)):
        with pytest.raises(UserError, match="a model can hold code"):
            command()
    assert project.build(embeddings=None) and len(loaded) == 2


def test_a_stored_private_seed_is_read_only_for_the_user_who_gave_it(
    project, watched_site, tmp_path, monkeypatch
):
    address, asked = watched_site
    project.crawl([address], CrawlSettings(max_pages=3)).wait()
    assert asked
    asked.clear()
    monkeypatch.setenv("CITU_HOME", str(tmp_path / "another user"))
    report = project.update()
    assert not asked and not report.vanished and "private network" in report.problems[0]


def test_no_code_or_setting_in_the_folder_is_obeyed_and_nothing_there_is_harmed(
    project, watched_site, tmp_path
):
    folder, sign = project.folder, tmp_path / "ran"
    code = f"open({str(sign)!r}, 'a').write(__file__)"
    modules = "citu joblib json numpy scrapy settings sitecustomize streamlit app pages/one"
    others = {f"{name}.py": code for name in modules.split()} | {
        "scrapy.cfg": "[settings]\ndefault = settings",
        ".streamlit/config.toml": "[server]\nbaseUrlPath = 'theirs'",
        ".streamlit/secrets.toml": f"PYTHONPATH = '{folder}'",
        **dict.fromkeys(["crawl.log", "crawl.lock", "builds/a", f"citu-builds/{'b' * 32}/notes.txt"], "mine"),
    }
    for name, text in others.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    command = [*CITU, "map", watched_site[0], "--max-pages", "25", "--no-open", "-p", "."]
    subprocess.run(command, cwd=folder, check=True)
    command = [*CITU, "open", "--no-browser", "--port", "0", "-p", "."]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            address = server.stdout.readline().split()[3]
            assert (
                ask(address, "/_stcore/health")[0] == 200
                and ask(address, "/theirs/_stcore/health")[1] != b"ok"
            )
            assert ask(address, "/citu/api/rebuild", body="{}")[0] == 200
            while (job := jobs.latest(project)).running:
                time.sleep(0.05)
            assert job.problem is None
        finally:
            server.terminate()
    assert not sign.exists()
    assert {name: (folder / name).read_text("utf-8") for name in others} == others


def test_no_route_answers_another_sites_page(project):
    ours = [route.path for route in routes(project.folder) if isinstance(route, Route)]
    paths = [*ours, *(path.replace("/citu", "/citu/maps/1-map") for path in ours), "/citu/web/app.js"]
    paths += ["/", "/_stcore/health", "/_stcore/host-config", "/_stcore/stream", "/media/a"]
    assert len(ours) > 20
    with app(project.folder) as address:
        for foreign in ({"Host": "other.invalid"}, {"Origin": "http://other.invalid"}):
            for headers, body in ((foreign, None), (foreign, "{}"), (foreign | WEBSOCKET, None)):
                assert {ask(address, path, headers, body)[0] for path in paths} == {403}
