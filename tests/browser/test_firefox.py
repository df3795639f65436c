"""The main path and the exported page, in Firefox and in Chinese."""

import shutil
import time

import pytest

from citu import Selection
from citu.ui import secret
from tests.browser.firefox import ENTER, ESCAPE, running


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        pytest.skip("firefox is not on the PATH")
    (tmp_path / "profile").mkdir()
    with running(program, tmp_path / "profile", tmp_path) as browser:
        name, value = secret.cookie()
        cookie = {"name": name, "value": {"type": "string", "value": value}, "domain": "127.0.0.1"}
        browser.send("storage.setCookie", cookie=cookie)
        yield browser
        # Streamlit's own code tries WebAssembly, which the app forbids, and does without.
        assert [fault for fault in browser.faults if "WebAssembly" not in fault] == []


def explore(firefox, project):
    atlas = project.atlas()
    region = max(atlas.children(), key=lambda region: region.size)
    firefox.click(".label:not(.unplaced)", region.label_parts[0][:2])
    first = atlas.entries(int(firefox.until("new URLSearchParams(location.search).get('region')")))[0]
    firefox.click(".entry .title", first.title)
    assert firefox.until("$('.reader h2')?.textContent") == first.title
    assert firefox.until("document.activeElement.closest('.reader')?.clientHeight") > 540
    firefox.type(ESCAPE)
    assert firefox.until("document.activeElement.dataset.id") == first.id

    firefox.click("[type=search]")
    firefox.type(f"医院{ENTER}")
    assert firefox.until("$('.hits [role=status]')?.textContent") == found(project, Selection("医院"))
    firefox.click(".hit")
    assert firefox.until("CSS.highlights.get('citu-hit')?.values().next().value?.toString()") in (
        "医院",
        "醫院",
    )
    month = sorted(hit.date for hit in project.search("医院"))[-2][:7]
    firefox.click(".search button", "筛选")
    firefox.click(".facets input")
    firefox.type(f"{month[:4]}年{int(month[5:])}月{ENTER}")
    firefox.until(
        f"$('.hits [role=status]').textContent === '{found(project, Selection('医院', since=month))}'"
    )


def found(project, selection):
    return f"找到 {project.count(selection).documents} 篇文档"


def test_a_file_is_mapped_explored_and_exported_and_the_page_is_explored_too(
    firefox, address, project, sample_file, tmp_path
):
    firefox.open(address)
    firefox.until("$('.start:not([hidden])')?.tagName")
    locator = {"type": "css", "value": ".files input"}
    (chooser,) = firefox.send("browsingContext.locateNodes", context=firefox.context, locator=locator)[
        "nodes"
    ]
    firefox.send("input.setFiles", context=firefox.context, element=chooser, files=[str(sample_file)])
    firefox.until("$('.job:not([hidden]), .label')?.tagName")
    while firefox.until("$('.label span') ? 'mapped' : $('.job:not([hidden])') && 'building'") != "mapped":
        time.sleep(0.2)
    firefox.until("$('.job[hidden]')?.tagName")
    explore(firefox, project)

    firefox.click(".search .sign")
    firefox.click(".bar button", "工具")
    firefox.click(".tool-menu button", "导出")
    firefox.click(".exporting button", ".html")
    firefox.until("$('.exporting').textContent.includes('已导出')")
    file = tmp_path / f"{project.name}.html"
    for _ in range(300):
        if file.exists() and file.stat().st_size:
            break
        time.sleep(0.1)
    firefox.open(file.as_uri())
    explore(firefox, project)
