"""Each command, each method of `Project` and each route of the app, beside a plain SQLite scan of the texts.

Methods and routes are timed as the app meets them: a first call that fills the caches, and a second with other
arguments. Commands are whole processes. Building, crawling and naming have benchmarks of their own.
`python -m benchmarks.waits PROJECT… [--only PATTERN]` times copies of built projects instead.
"""

import argparse
import asyncio
import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlencode

from starlette.routing import Router

from benchmarks.corpora import Labelled
from benchmarks.tables import print_table
from citu import Home, Project, Selection
from citu.exports import FORMATS
from citu.ui.routes import routes


@dataclass(frozen=True)
class Case:
    """What one call is about: a top-level region, a phrase of its label and its most typical document."""

    region: int
    phrase: str
    id: str

    @property
    def found(self) -> Selection:
        return Selection(self.phrase)

    @property
    def inside(self) -> Selection:
        return Selection(region=self.region)


Work = Callable[[Case], object]


def run(data: Path) -> None:
    corpus = Labelled(data, "news_dated")
    for rows in (corpus.answers[:: len(corpus.answers) // 1000][:1000], corpus.answers):
        with corpus.project(rows) as project:
            project.build()
            compare(project.folder)


def compare(folder: Path, only: str = "") -> None:
    with TemporaryDirectory() as name:
        scratch, index = Path(name), None if only else shutil.ignore_patterns("search.sqlite*")
        project = Project(shutil.copytree(folder, scratch / "project", ignore=index))
        atlas = project.mapped()
        labelled = sorted((one for one in atlas.children() if one.label_phrases), key=lambda one: -one.size)
        cases = [Case(one.id, one.label_phrases[0], atlas.entries(one.id, 0, 1)[0].id) for one in labelled]
        peer = min(_timed(partial(_scan, project), cases[0])[1] for _ in range(3))

        def rows() -> Iterator[list[object]]:
            yield [f"The peer: a scan of {project.status().documents:,} texts", peer, "", "", "1.0"]
            for kind, calls in ((_methods, 2), (_exports, 1), (_routes, 2), (_commands, 1), (_changes, 1)):
                for name, work in kind(project, scratch).items():
                    if re.search(only, name):
                        (wall, first), *later = (_timed(work, case) for case in cases[:calls])
                        yield [name, first, later[0][1] if later else "", wall, f"{first / peer:.1f}"]

        header = "Work", "First, processor s", "Second, processor s", "First, clock s", "First ÷ the peer"
        print_table(header, rows())


def _scan(project: Project, case: Case) -> None:
    with closing(sqlite3.connect(project.folder / "citu.sqlite")) as database:
        database.execute("SELECT count(*) FROM documents WHERE instr(text, ?)", (case.phrase,)).fetchone()


def _timed(work: Work, case: Case) -> tuple[float, float]:
    """Give the clock's seconds and the processor's, those of child processes included."""
    start = time.perf_counter(), time.process_time() + sum(os.times()[2:4])
    if isinstance(result := work(case), Iterator):
        deque(result, 0)
    return time.perf_counter() - start[0], time.process_time() + sum(os.times()[2:4]) - start[1]


def _methods(p: Project, _: Path) -> dict[str, Work]:
    methods: dict[str, Work] = {
        "status": lambda _: p.status(),
        "settings, runs, skips, submaps": lambda _: (p.settings(), p.runs(), list(p.skips()), p.submaps()),
        "sources": lambda _: list(p.sources),
        "count": lambda case: p.count(case.inside),
        "results, with no index": lambda case: p.results(case.found),
        "prepare_search": lambda _: p.prepare_search(),
        "results": lambda case: p.results(Selection(f"{case.phrase} -癌")),
        "search, the first 100": lambda case: islice(p.search(case.phrase), 100),
        "mentions, the first 100": lambda case: islice(p.mentions(case.phrase), 100),
        "documents of a region": lambda case: p.documents(case.inside),
        "spellings": lambda case: p.spellings(case.id, case.phrase),
        "versions": lambda case: p.versions(case.id),
        "alike": lambda case: p.alike(case.id),
        "facets": lambda _: p.facets(),
        "summary": lambda case: p.summary(case.region),
        "table_choices": lambda _: p.table_choices(),
        "table": lambda case: p.table(p.table_choices()[0], case.found),
        "table of phrases": lambda case: p.table(p.table_choices()[0], case.inside, rows="phrases"),
        "timeline": lambda case: p.timeline(case.found),
        "bursts": lambda case: p.bursts(case.inside),
        "compare": lambda case: p.compare(Selection(f"-{case.phrase}"), case.found),
        "arrivals, news": lambda _: (p.arrivals(), p.news()),
        "themes.add": lambda case: p.themes.add(case.phrase, case.phrase),
        "themes.coverage": lambda case: p.themes.coverage(case.inside),
        "themes.suggest": lambda case: p.themes.suggest(case.phrase),
        "views.leading_values": lambda case: p.views.leading_values(case.inside),
        "views.colouring": lambda case: p.views.colouring("date", case.found),
        "views.count_mentions": lambda case: p.views.count_mentions(case.phrase),
        "views.phrases": lambda case: p.views.phrases(case.found),
        "views.network": lambda case: p.views.network(case.inside),
        "views.cells": lambda case: p.views.cells(case.found),
    }
    return {f"Project.{name}": work for name, work in methods.items()}


def _exports(project: Project, scratch: Path) -> dict[str, Work]:
    def export(suffix: str, _: Case) -> None:
        project.export(scratch / f"out{suffix}")

    return {f"Project.export, {suffix}": partial(export, suffix) for suffix in FORMATS}


def _routes(project: Project, _: Path) -> dict[str, Work]:
    """Give every route that answers a question. Those that take orders call what `_changes` times."""
    router = Router(routes(project.folder))

    def ask(name: str, case: Case) -> None:
        within = urlencode({"q": f"{case.phrase} -瘤"})  # which no method has left in a cache
        arguments = {
            "selection": within,
            "before": f"region={case.region}",
            "after": within,
            "query": case.phrase,
        }
        views = {"by": "date", "rows": "regions", "phrases": "[]", "column": "", "cell": 0, "suffix": ".net"}
        query = urlencode(vars(case) | arguments | views | {"offset": 0, "dots": 1}).encode()
        scope = {"type": "http", "method": "GET", "path": f"/citu/api/{name}", "query_string": query}

        async def receive() -> dict[str, Any]:
            return {"type": "http.request"}

        async def send(event: Any) -> None:
            assert event.get("status", 200) == 200, name

        asyncio.run(router(scope | {"headers": []}, receive, send))

    asked = (getattr(route, "path", "") for route in router.routes if "GET" in getattr(route, "methods", ()))
    watching = {"download", "export", "wait", "date", "trial"}  # other work, or nothing
    names = [name for path in asked if (name := path.removeprefix("/citu/api/")) not in watching]
    return {f"Route {name}": partial(ask, name) for name in names}


def _commands(project: Project, scratch: Path) -> dict[str, Work]:
    def command(words: str, case: Case) -> None:
        line = [word.replace("PHRASE", case.phrase) for word in words.split()]
        citu = [sys.executable, "-m", "citu", *line, "-p", str(project.folder)]
        subprocess.run(citu, capture_output=True, check=True, cwd=scratch)

    rows = [
        {"text": f"第{number}条：{one.text}"} for number, one in enumerate(islice(project.documents(), 100))
    ]
    (scratch / "new.jsonl").write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    lines = "status", "search PHRASE", "search PHRASE --mentions", "table source", "theme add 主题 PHRASE"
    others = "theme list", "export report.docx", "add new.jsonl"
    return {f"citu {words}": partial(command, words) for words in (*lines, *others)}


def _changes(p: Project, scratch: Path) -> dict[str, Work]:
    """Give the work that changes the project, in an order in which each still has something to change."""
    home, fixes = Home(scratch / "home"), p.corrections
    largest = [region.id for region in sorted(p.mapped().children(), key=lambda region: -region.size)]
    return {
        "Project.submap, without its build": lambda case: p.submap(case.inside, build=False),
        "Home.back_up": lambda _: home.back_up(p, scratch / "backup.citu"),
        "corrections.rename_region": lambda case: fixes.rename_region(case.region, "名字"),
        "corrections.add_phrase": lambda case: fixes.add_phrase(case.phrase),
        "corrections.ban_phrase": lambda case: fixes.ban_phrase(case.phrase),
        "corrections.move": lambda case: fixes.move(case.id, largest[-1]),
        "corrections.merge_regions": lambda _: fixes.merge_regions(*largest[1:3]),
        "corrections.exclude, one document": lambda case: fixes.exclude(case.id),
        "corrections.exclude, a region": lambda _: fixes.exclude(Selection(region=largest[0])),
        "corrections.undo, the last": lambda _: fixes.undo(list(fixes)[-1].number, build=False),
        "corrections.undo, the first": lambda _: fixes.undo(next(iter(fixes)).number, build=False),
        "Project.count, after corrections": lambda _: p.count(Selection(since="2000")),
        "sources.remove": lambda _: p.sources.remove(list(p.sources)[-1]),
        "sources.erase, without its build": lambda _: p.sources.erase(list(p.sources)[-1], build=False),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Time all that users wait for in built projects.")
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument(
        "--only", default="", help="a pattern for the names of the work. The search index is kept"
    )
    given = parser.parse_args()
    for one in given.folders:
        compare(one, given.only)
