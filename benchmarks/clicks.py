"""A region click, a search and each view in the app, beside a click on a bare Streamlit button.

Each is timed in the page, from the event to the frame that shows its whole result. No region or query is
used twice, so no cache answers. `python -m benchmarks.clicks PROJECT…` times built projects instead.
"""

import argparse
import re
import shutil
import socket
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

from playwright.sync_api import Page, sync_playwright

from benchmarks.corpora import Labelled
from benchmarks.tables import print_table, seconds
from citu import Project
from citu.model.query import spelled
from citu.ui.listening import LOOPBACK
from citu.ui.server import STREAMLIT_OPTIONS

CLICKS = 15
VIEWINGS = 7
REST_MS = 300
BROAD_QUERIES = ("的", "癌", "汽车", "中国 -美国", "经济 OR 科技")
"""Beside the regions' own phrases: the shortest and the most costly kinds."""
_HERE = Path(__file__).parent
_STOPWATCH = _HERE / "stopwatch.js"


def run(data: Path) -> None:
    with Labelled(data, "news_dated").project() as project:
        project.build()
        compare([project.folder], search=True)


def compare(folders: Sequence[Path], *, search: bool) -> None:
    with browser_page() as page:
        rows = [("Bare Streamlit button", button_clicks(page))]
        for folder in folders:
            name = f"{Project(folder).status().documents:,} documents"
            if search:
                print(f"Indexing {name}: {seconds(lambda: Project(folder).prepare_search(), 1):.1f} s")  # noqa: B023
            with opened(page, folder):
                rows.append((f"Region click, {name}", region_clicks(page)))
                if search:
                    rows.append((f"Search, {name}", searches(page, Project(folder))))
                    rows += [(f"{view}, {name}", ms) for view, ms in views(page, Project(folder)).items()]
                    rows += [(f"{view}, {name}", ms) for view, ms in findings(page, Project(folder))]
    bare = median(rows[0][1])
    print_table(
        ("Action", "Times", "Median, ms", "Slowest, ms", "Median ÷ the button's"),
        ((name, len(ms), round(median(ms)), round(max(ms)), f"{median(ms) / bare:.2f}") for name, ms in rows),
    )


@contextmanager
def browser_page() -> Iterator[Page]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        page = browser.new_page(viewport={"width": 1440, "height": 860}, reduced_motion="reduce")
        page.set_default_timeout(120_000)
        page.add_init_script(path=_STOPWATCH)
        yield page


@contextmanager
def opened(page: Page, folder: Path) -> Iterator[None]:
    """The project's map, at rest."""
    with _serving(page, "citu", "open", "--no-browser", "--port", "0", "-p", str(folder)):
        page.locator(".label span").first.wait_for()
        yield


def button_clicks(page: Page) -> list[float]:
    with socket.create_server((LOOPBACK, 0)) as probe:
        options = STREAMLIT_OPTIONS | {
            "server.port": probe.getsockname()[1],
            "logger.hideWelcomeMessage": False,
            "runner.postScriptGC": True,  # as Streamlit comes
        }
    flags = [f"--{name}={value}" for name, value in options.items()]
    with TemporaryDirectory() as scratch:
        script = shutil.copy(_HERE / "bare_button.py", scratch)
        with _serving(page, "streamlit", "run", script, *flags):
            page.get_by_text("0 clicks").wait_for()
            # The first click also loads code.
            return [_timed(page, "button", count) for count in range(1, CLICKS + 2)][1:]


def region_clicks(page: Page) -> list[float]:
    """Milliseconds for each top-level region, from the whole map to its sub-regions and documents."""
    times = []
    for place in range(min(CLICKS, page.locator(".tree .scroll > ol > li").count())):
        times.append(_timed(page, "region", place))
        page.locator(".breadcrumb a").first.click()
        page.mouse.move(0, 0)
    return times


def searches(page: Page, project: Project) -> list[float]:
    atlas = project.atlas()
    assert atlas
    phrases = [phrase for region in atlas.children() for phrase in region.label_phrases[:1]]
    page.get_by_role("searchbox").focus()
    return [_timed(page, "search", query) for query in [*dict.fromkeys([*BROAD_QUERIES, *phrases])][:CLICKS]]


def views(page: Page, project: Project) -> dict[str, list[float]]:
    """Milliseconds to open the views of phrases, mentions and colours, each time on another region or query."""
    times, start = defaultdict[str, list[float]](list), page.url.partition("?")[0]

    def choose(**parameters: object) -> None:
        page.evaluate("address => stopwatch.choose(address)", f"{start}?{urlencode(parameters)}")

    choose()
    with page.expect_response("**/prepare-tools"):
        page.get_by_role("button", name="Tools").click()
    times["Phrases of the whole map, once the menu has prepared them"].append(_timed(page, "phrases", "list"))
    for region, view in zip(project.mapped().children(), cycle(["list", "cloud", "network"])):
        choose(region=region.id)
        times[f"Phrases as a {view}"].append(_timed(page, "phrases", view))
    for region in project.mapped().children()[:CLICKS]:
        choose(q=region.label_parts[-1])
        times["Every mention"].append(_timed(page, "mentions", None))
        times["Colouring by date"].append(_timed(page, "colouring", None))
    choose()
    times["Colouring the whole map"].append(_timed(page, "colouring", None))
    return times


def findings(page: Page, project: Project) -> Iterator[tuple[str, list[float]]]:
    """Time each view of tables, time and themes from its place in the menu, on nearly all of the documents."""
    phrases = [region.label_phrases[0] for region in project.mapped().children() if region.label_phrases]
    names = [project.themes.change(None, f"benchmark {n}", spelled(phrases[n::5])) for n in range(5)]
    sheet = page.locator(".sheet")

    def tab(name: str) -> Callable[[], object]:
        return sheet.get_by_role("button", name=name, exact=True).click

    def rows(kind: str) -> Callable[[], object]:
        return partial(sheet.get_by_label("Rows").select_option, kind)

    shown: list[tuple[str, str, Callable[[], object]]] = [
        *(("Table", kind, rows(kind)) for kind in ("regions", "themes", "phrases")),
        *(("Timeline", kind.lower(), tab(kind)) for kind in ("Regions", "Phrases", "Bursting phrases")),
        ("Compare two periods or values", "two years", sheet.get_by_label("Only within").check),
        ("My themes", "what they cover", lambda: None),
    ]
    try:
        for place, (tool, kind, choose) in enumerate(shown):
            page.get_by_role("button", name="Tools").click()
            page.locator(".tool-menu").get_by_role("button", name=tool, exact=True).click()
            choose()
            sheet.locator(".saving").first.wait_for()
            queries = [{"q": f"-{spelled([phrase])} -view{place}"} for phrase in phrases[:VIEWINGS]]
            if tool == "My themes":  # which does not follow the query
                queries = [{"since": str(1001 + n)} for n in range(VIEWINGS)]
            yield f"{tool}: {kind}", [_timed(page, "tool", [tool, query]) for query in queries]
    finally:
        for name in names:
            project.themes.remove(name)


def _timed(page: Page, action: str, argument: object) -> float:
    page.wait_for_timeout(REST_MS)
    return float(page.evaluate("([action, argument]) => stopwatch[action](argument)", [action, argument]))


@contextmanager
def _serving(page: Page, *command: str) -> Iterator[None]:
    with subprocess.Popen(
        [sys.executable, "-u", "-m", *command], stdout=subprocess.PIPE, encoding="utf-8"
    ) as server:
        try:
            lines = server.stdout or ()
            page.goto(next(found[0] for line in lines if (found := re.search(r"http://127\S+", line))))
            yield
            page.goto("about:blank")
        finally:
            server.kill()  # asked to end, Streamlit sometimes waits for ever


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Time clicks in built projects.")
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--no-search", dest="search", action="store_false", help="spares making the index")
    compare(**vars(parser.parse_args()))
