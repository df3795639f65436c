"""Whole crawls, through the child process and into a project."""

import os
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from filelock import FileLock

from citu.model.errors import UserError

ROOT = Path(__file__).parents[2]


def chain(site, length):
    """Articles that each link to the next."""
    site.front("/1")
    for number in range(1, length):
        site.pages[f"/{number}"] = site.article(f"第{number}篇", f"/{min(number + 1, length - 1)}")


def test_depth_and_budget_end_a_run_and_the_next_goes_on(site, project):
    chain(site, 7)
    assert project.crawl(site.url, depth=1).documents == 2
    tally = project.crawl(site.url, max_pages=3)
    assert (tally.documents, tally.waiting) == (5, 1)
    assert [path for path in site.paths if path != "/robots.txt"] == ["/", "/1", "/2", "/3", "/4"]


def test_sites_share_the_budget(new_site, project):
    sites = new_site(), new_site()
    seeds = [f"{site.url}{number}" for site in sites for number in range(10)]
    project.crawl(*seeds, max_pages=6)
    assert [len(site.paths) - site.paths.count("/robots.txt") for site in sites] == [3, 3]


def test_second_addresses_of_a_page_are_duplicates(site, project):
    site.front("/index.html", "/#top", "/a?x=1&y=2", "/a?y=2&x=1", "/a?utm_term=3&x=1&y=2", "/old")
    site.pages |= {
        "/index.html": site.pages["/"],
        "/a?x=1&y=2": site.article("次篇"),
        "/old": (301, {"Location": "/a?x=1&y=2"}, ""),
    }
    tally = project.crawl(site.url)
    assert (tally.documents, tally.duplicates, tally.skipped) == (2, 2, {})
    assert [document.url for document in project.documents()] == [site.url, site.url + "a?x=1&y=2"]


def test_a_wrong_charset_header_garbles_neither_text_nor_queries(site, project):
    wrong = {"Content-Type": "text/html; charset=utf-8"}
    site.pages["/"] = 200, wrong, site.article("首篇", "/find?q=图书").encode("gbk")
    site.pages["/find?q=%CD%BC%CA%E9"] = 200, wrong, site.article("次篇").encode("gbk")
    project.crawl(site.url)
    assert [document.title for document in project.documents()] == ["首篇", "次篇"]


def test_a_site_on_the_web_is_asked_once_a_second_and_through_the_proxy(new_site, project, monkeypatch):
    proxy, local = new_site(), new_site()
    monkeypatch.setenv("http_proxy", proxy.url)
    monkeypatch.setenv("no_proxy", "")
    local.front()
    proxy.pages |= {
        "http://paper.example.com/": (301, {"Location": "http://www.paper.example.com/"}, ""),
        "http://www.paper.example.com/": proxy.article("首篇"),
    }
    assert project.crawl("paper.example.com", local.url).documents == 2
    assert len(proxy.requests) == 4  # each host's robots.txt and page
    times = [time for _, time in proxy.requests]
    assert times[-1] - times[0] > 2


def test_an_unreachable_site_is_explained(project):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        seed = f"http://127.0.0.1:{silent.getsockname()[1]}/"
        tally = project.crawl(seed)
    assert tally.skipped == {"site unreachable": 1}
    assert tally.advice.startswith(f"{seed} could not be reached.")


def test_a_failing_robots_txt_permits_nothing_until_it_recovers(site, project):
    site.front()
    site.pages["/robots.txt"] = 503, {}, ""
    assert "HTTP 503" in project.crawl(site.url).advice
    assert "/" not in site.paths
    del site.pages["/robots.txt"]
    tally = project.crawl(site.url)
    assert (tally.documents, tally.skipped, tally.advice) == (1, {}, None)


def test_stop_does_not_wait_for_a_slow_page_and_loses_nothing(site, project, cold_crawls):
    chain(site, 4)
    third, site.pages["/2"] = site.pages["/2"], site.hang
    crawl = project.start(site.url)
    project.until(lambda: "/2" in site.paths)
    assert not crawl.wait(0)
    assert project.unfinished() == []
    with pytest.raises(UserError, match="Another crawl is running"):
        project.start(site.url)
    crawl.stop()
    assert crawl.wait(0)
    assert project.unfinished() == ["crawl.ended_early"]
    assert (project.tally().documents, project.tally().waiting) == (2, 1)

    site.pages["/2"] = third
    assert project.crawl(site.url).documents == 4
    assert site.paths.count("/1") == 1


@pytest.mark.only_on("posix", reason="a test on Windows cannot send Ctrl-C to one process")
def test_the_crawl_outlives_ctrl_c_but_not_its_parent(site, project):
    chain(site, 400)
    script = f"""
import pathlib, signal, citu.crawling, crawler
signal.signal(signal.SIGINT, lambda *_: None)
folder, settings = pathlib.Path({str(project.folder)!r}), crawler.CrawlSettings(delay=0.2)
citu.crawling.start(folder, [{site.url!r}], settings).wait()
"""
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, start_new_session=True) as parent:
        try:
            project.until(lambda: "/1" in site.paths)
            os.killpg(parent.pid, signal.SIGINT)
            asked = len(site.paths)
            project.until(lambda: len(site.paths) > asked + 2)
        finally:
            parent.kill()
    with FileLock(project.folder / "citu-crawl.lock", timeout=30):
        assert project.tally().waiting == 1


@pytest.mark.only_on("posix", reason="a test on Windows cannot send Ctrl-C to one process")
def test_after_ctrl_c_and_kill_9_the_same_command_loses_nothing(site, project):
    paths = [f"/{number}" for number in range(120)]
    site.pages = {"/": site.list(*paths)} | {path: site.article(f"第{path[1:]}篇") for path in paths}
    command = project.command("crawl", site.url, "--delay", "0.01")
    for ending, asked in ((signal.SIGINT, 30), (signal.SIGKILL, 70)):
        with subprocess.Popen(command, stderr=subprocess.PIPE) as running:
            project.until(lambda asked=asked: len(site.paths) >= asked)
            running.send_signal(ending)
            assert b"Traceback" not in running.stderr.read()
        assert project.tally().waiting
    assert project.run("crawl", site.url, "--delay", "0.01").returncode == 0
    assert sorted(document.url for document in project.documents()) == sorted(site.url + p[1:] for p in paths)
    assert len(site.paths) - site.paths.count("/robots.txt") <= 1 + len(paths) + 2 * 8


def test_a_crawl_ends_when_its_command_is_killed(site, project):
    chain(site, 400)
    with subprocess.Popen(project.command("crawl", site.url, "--delay", "0.2")) as running:
        project.until(lambda: "/1" in site.paths)
        running.kill()
    with FileLock(project.folder / "citu-crawl.lock", timeout=30):
        assert project.tally().waiting == 1


def test_a_folder_named_crawler_in_the_working_directory_is_not_imported(
    site, project, tmp_path, monkeypatch, cold_crawls
):
    (tmp_path / "crawler").mkdir()
    for name in ("crawler/__init__.py", "json.py", "trafilatura.py"):
        (tmp_path / name).write_text("raise SystemExit('the wrong module')")
    monkeypatch.chdir(tmp_path)
    site.front()
    assert project.crawl(site.url).documents == 1


def test_a_store_that_cannot_write_ends_the_crawl_in_one_line(site, project):
    chain(site, 3)
    front = site.pages["/"]

    def run(statement):
        with closing(sqlite3.connect(project.folder / "citu.sqlite")) as database:
            database.execute(statement)

    def fill_the_disk(_):  # once the crawl runs: it would refuse to open a project with this trigger
        run(
            """CREATE TRIGGER no_room BEFORE INSERT ON documents WHEN new.title = '第1篇'
               BEGIN SELECT raise(ABORT, 'disk is full'); END"""
        )
        return front

    site.pages["/"] = fill_the_disk
    with pytest.raises(UserError, match=r"^The crawl broke off \(.*disk is full\).*$"):
        project.crawl(site.url)
    run("DROP TRIGGER no_room")
    assert (project.tally().documents, project.tally().waiting) == (1, 1)
