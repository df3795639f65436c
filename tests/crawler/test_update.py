"""One site through a crawl and the updates that follow it, by the command that cron would run."""

import json
import subprocess
import zlib
from types import SimpleNamespace

import pytest

from citu import BuildSettings, Project, UserError, sample

STAMP = "Mon, 01 Jan 2024 00:00:00 GMT"


@pytest.fixture(scope="module")
def history(shared, tmp_path_factory):
    new_site, project = shared
    site, stories, sent = new_site(), iter(sample.articles()), []

    def publish(path, body=None, dated=False):
        story = next(stories)
        body = body or f"<title>{story.title}</title><h1>{story.title}</h1><p>{story.text}</p>"
        name, condition, version = (
            ("Last-Modified", "If-Modified-Since", STAMP)
            if dated
            else ("ETag", "If-None-Match", f'"{zlib.crc32(body.encode())}"')
        )

        def answer(request):
            if request.headers[condition] == version:
                return 304, {}, ""
            sent.append(path)
            return 200, {name: version}, body

        site.pages[path] = answer

    def update(*options):
        sent.clear()
        result = project.run("update", *options)
        by_path = {"/" + document.url.removeprefix(site.url): document for document in project.documents()}
        build = Project(project.folder).status().last_build
        return SimpleNamespace(**vars(result), sent=sorted(sent), documents=by_path, build=build)

    paths = ["/edited", "/deleted", "/to-front", "/moved", "/busy", "/dated", *(f"/{n}" for n in range(20))]
    for path in paths:
        publish(path, dated=path == "/dated")
    publish("/", site.list(*paths, "/past-the-budget"))
    publish("/past-the-budget")
    project.crawl(site.url, max_pages=1 + len(paths))
    Project(project.folder).build(BuildSettings(regions=2))
    quiet = update()

    before = dict(site.pages)
    publish("/", site.list("/new", "/moved-here", *paths[4:]))
    publish("/new")
    edited = quiet.documents["/edited"]
    publish(
        "/edited", f"<title>{edited.title}</title><h1>{edited.title}</h1><p>{edited.text}本文已更正。</p>"
    )
    site.pages |= {
        "/to-front": (302, {"Location": "/"}, ""),
        "/moved-here": site.pages.pop("/moved"),
        "/busy": (500, {}, ""),
    }
    del site.pages["/deleted"]
    held, site.pages["/19"] = site.pages["/19"], site.hang
    site.requests.clear()
    with subprocess.Popen(project.command("update")) as killed:
        project.until(lambda: {"/19", "/busy"} <= set(site.paths))
        killed.kill()
    site.pages["/19"] = held
    eventful = update("--json")
    eventful.asked = site.paths
    export = tmp_path_factory.mktemp("export") / "all.jsonl"
    Project(project.folder).export(export)
    eventful.records = [json.loads(line) for line in export.read_text(encoding="utf-8").splitlines()]

    site.pages |= {"/busy": before["/busy"], "/0": (410, {}, "")}
    return SimpleNamespace(
        quiet=quiet, eventful=eventful, last=update(), project=project, site=site, before=before
    )


def test_an_unchanged_site_sends_no_page_and_the_update_says_and_builds_nothing(history):
    quiet = history.quiet
    assert (quiet.returncode, quiet.stdout, quiet.stderr, quiet.sent) == (0, "", "", [])
    assert quiet.build.number == 1


def test_new_changed_and_vanished_are_reported_although_the_update_was_killed(history):
    old, now = history.quiet.documents, history.eventful.documents
    report = json.loads(history.eventful.stdout)
    assert report["added"] == [now["/new"].id]
    assert report["changed"] == [old["/edited"].id] == [now["/edited"].id]
    assert now["/edited"].text != old["/edited"].text
    assert set(report["vanished"]) == {old["/deleted"].id, old["/to-front"].id}
    assert len(history.eventful.asked) <= len(set(history.eventful.asked)) + 8 + 4  # open visits, and repeats


def test_a_vanished_document_is_kept_and_marked(history):
    old, now = history.quiet.documents["/deleted"], history.eventful.documents["/deleted"]
    assert (now.id, now.text, old.vanished) == (old.id, old.text, None)
    marks = {record["id"]: record["vanished"] for record in history.eventful.records if record["vanished"]}
    assert len(marks) == 2
    assert marks[old.id] == now.vanished


def test_a_moved_article_keeps_its_id(history):
    moved = history.eventful.documents["/moved-here"]
    assert (moved.id, moved.vanished) == (history.quiet.documents["/moved"].id, None)


def test_a_failing_page_has_not_vanished_and_gives_status_3(history):
    assert history.eventful.documents["/busy"] == history.quiet.documents["/busy"]
    assert history.eventful.returncode == 3
    assert "1 known page could not be read" in history.eventful.stderr
    assert "HTTP 500" in history.eventful.stderr


def test_the_map_grows_with_its_settings(history):
    build = history.eventful.build
    assert (build.number, build.fresh, build.regions, build.documents) == (2, False, 2, 27)


def test_the_next_update_reports_only_its_own_news(history):
    last = history.last
    counts, listed = last.stdout.splitlines()
    assert (last.returncode, counts, last.stderr) == (0, "0 documents added, 0 changed, 1 vanished.", "")
    (gone,) = (one for one in last.documents.values() if one.vanished and one.url in listed.split())
    assert listed == f"  vanished: {gone.title}  {gone.url}"
    assert gone.id not in {one.id for one in history.eventful.documents.values() if one.vanished}
    assert "/past-the-budget" not in last.documents


def test_a_page_that_comes_back_loses_its_mark(history):
    history.site.pages["/deleted"] = history.before["/deleted"]
    project = Project(history.project.folder)
    assert project.update().changed == [history.quiet.documents["/deleted"].id]
    status = project.status()
    assert (status.documents, status.articles, status.vanished) == (27, 25, 2)


def test_a_site_that_is_down_loses_nothing_and_gives_status_3(history):
    before = history.project.documents()
    history.site.pages["/robots.txt"] = 500, {}, ""
    result = history.project.run("update")
    del history.site.pages["/robots.txt"]
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (3, "", 2)
    assert history.project.documents() == before


def test_an_update_can_be_stopped(history):
    held, history.site.pages["/"] = history.site.pages["/"], history.site.hang
    report = Project(history.project.folder).update(stopped=lambda: True)
    history.site.pages["/"] = held
    assert "not read to the end" in report.problems[0]


def test_a_project_of_files_has_nothing_to_update(tmp_path):
    (tmp_path / "a.txt").write_text(sample.articles()[0].text, encoding="utf-8")
    project = Project(tmp_path / "project")
    project.add([tmp_path / "a.txt"])
    with pytest.raises(UserError, match="no site to read again"):
        project.update()
