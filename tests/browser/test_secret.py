"""The address with the secret, as a browser meets it."""

import sys
import time
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect

from tests.browser.servers import lines_of, next_address

CHECKOUT = Path(__file__).parents[2]


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in browser is a shell script")
def test_the_browser_that_citu_opens_gets_in_and_stays_in_after_a_restart(page, sample_project, tmp_path):
    page.context.clear_cookies()
    browser, told = tmp_path / "browser", tmp_path / "told"
    browser.write_text(f'#!/bin/sh\necho "$@" > {told}.part && mv {told}.part {told}\n')
    browser.chmod(0o700)
    command = ["streamlit", "run", CHECKOUT / "app.py", "--server.port", 0]
    with lines_of(command, BROWSER=str(browser), CITU_PROJECT=str(sample_project.folder)) as lines:
        address, token = next_address(lines).split("?token=")
        page.goto(address)
        expect(page.locator("body")).to_contain_text("打开它在终端中显示的完整地址")
        expect(page.locator("body")).to_contain_text("open the whole address that it printed")

        while not told.exists():
            time.sleep(0.05)
        opened = told.read_text().strip()
        assert token not in opened
        file = Path(url2pathname(urlsplit(opened).path))
        assert file.stat().st_mode & 0o077 == 0
        page.goto(opened, wait_until="commit")
        page.locator(".legend").first.click()
        bookmark = page.url
        assert bookmark.startswith(f"{address}?") and token not in bookmark
        page.goto("about:blank")
    file.unlink(missing_ok=True)

    command = ["citu", "open", "--no-browser", "--port", urlsplit(address).port, "-p", sample_project.folder]
    with lines_of(command) as lines:
        assert token not in next_address(lines)
        page.goto(bookmark)
        expect(page.locator(".panel .entry").first).to_be_visible()
