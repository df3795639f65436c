"""The map in a user's own script, run by plain Streamlit."""

import re
import shutil
import socket
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from citu import Selection
from tests.browser.servers import lines_of, next_address

DOCUMENTED = re.search(
    "```python\n(import streamlit.*?)```",
    (Path(__file__).parents[2] / "docs/python.md").read_text("utf-8"),
    re.S,
)[1]
# What the documented script shows is drawn on canvases, so the test has it written out as well.
ECHO = """
st.session_state["runs"] = st.session_state.get("runs", 0) + 1
st.text(f"Run {st.session_state['runs']}.")
st.text(f"Selected {selection.query}|{selection.region}: {sum(timeline.counts)}.")
"""
MOVING = """
import streamlit as st
from citu import Project
from citu.ui.component import show_map

with st.container() if st.checkbox("Move") else st.columns([9, 1])[0]:
    st.text(f"First: {show_map(Project('citu-project'), height=500).region}.")
st.text(f"Second: {show_map(Project('citu-project'), height=500, key='other').region}.")
"""


@contextmanager
def running(script, project, folder):
    """Gives the script's address, and the lines that it prints."""
    shutil.copytree(project.folder, folder / "citu-project")
    (folder / "mine.py").write_text(script, encoding="utf-8")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false", "--server.headless=true"]
    with lines_of(["streamlit", "run", "mine.py", f"--server.port={port}", *options], cwd=folder) as lines:
        yield next_address(lines), lines


def test_the_documented_script_lets_in_one_browser_and_follows_its_map(page, sample_project, tmp_path):
    page.context.clear_cookies()
    with running(DOCUMENTED + ECHO, sample_project, tmp_path) as (address, lines):
        page.goto(address)
        expect(page.get_by_text("This browser has not been let in yet")).to_be_visible(timeout=60_000)
        expect(page.locator("iframe, [data-testid=stDataFrame], [data-testid=stText]")).to_have_count(0)
        invitation = next_address(lines)
        assert page.request.get(invitation.split("?")[0] + "citu/api/map").status == 403

        page.goto(invitation)
        frame = page.frame_locator("iframe")
        expect(page.get_by_text("Selected |None: 208.")).to_be_visible(timeout=60_000)
        expect(page.get_by_test_id("stDataFrame")).to_be_visible()
        expect(page.get_by_test_id("stVegaLiteChart")).to_be_visible()
        assert page.locator("iframe").bounding_box()["width"] < 0.8 * page.viewport_size["width"]

        frame.get_by_role("searchbox").fill("医院")
        page.keyboard.press("Enter")
        hits = list(sample_project.search("医院"))
        expect(page.get_by_text(f"Selected 医院|None: {len(hits)}.")).to_be_visible()
        region = sample_project.atlas().children()[0]
        frame.locator(".legend", has_text=region.label).click()
        inside = len(list(sample_project.search(Selection("医院", region=region.id))))
        selected = page.get_by_text(f"Selected 医院|{region.id}: {inside}.")
        expect(selected).to_be_visible()
        page.wait_for_timeout(1000)
        expect(page.get_by_text("Run 3.")).to_be_visible()

        page.reload()
        expect(selected).to_be_visible()


def test_the_script_waits_while_its_lost_map_is_rebuilt(page, sample_project, tmp_path):
    with running(DOCUMENTED + ECHO, sample_project, tmp_path) as (address, _):
        shutil.rmtree(tmp_path / "citu-project" / "citu-builds")
        page.goto(address)
        expect(page.frame_locator("iframe").get_by_role("button", name="Cancel")).to_be_visible(
            timeout=60_000
        )
        expect(page.get_by_text("Selected |None: 208.")).to_be_visible(timeout=120_000)


def test_two_maps_are_independent_and_one_that_is_moved_keeps_its_place(page, sample_project, tmp_path):
    region = sample_project.atlas().children()[0]
    with running(MOVING, sample_project, tmp_path) as (address, _):
        page.goto(address)
        first = page.frame_locator("iframe >> nth=0")
        first.locator(".legend", has_text=region.label).click(timeout=60_000)
        expect(page.get_by_text(f"First: {region.id}.")).to_be_visible()
        page.get_by_text("Move").click()
        expect(page.get_by_test_id("stColumn")).to_have_count(0)
        expect(first.locator(".panel h2")).to_have_text(region.label)
        expect(page.get_by_text(f"First: {region.id}.")).to_be_visible()
        expect(page.get_by_text("Second: None.")).to_be_visible()
