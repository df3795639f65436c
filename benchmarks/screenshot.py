"""Save a picture of a project's map, as the app shows it.

python benchmarks/screenshot.py PROJECT OUTPUT.png
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright


@contextmanager
def browsing(*arguments: str, **folders: str) -> Iterator[tuple[Browser, str]]:
    """Run citu with these arguments and variables, and give a browser with the app's address."""
    command = [sys.executable, "-m", "citu", *arguments, "--no-browser", "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, encoding="utf-8", env=os.environ | folders
    ) as server:
        try:
            address = re.search(r"http://[!-~]+", server.stdout.readline() if server.stdout else "")
            if address is None:
                sys.exit("The app did not start.")
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(
                    executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
                )
                yield browser, address.group()
        finally:
            server.terminate()


def screenshot(project: Path, output: Path, width: int, height: int, dark: bool, reading: bool) -> None:
    with browsing("open", "-p", str(project)) as (browser, address):
        page = browser.new_page(
            viewport={"width": width, "height": height},
            device_scale_factor=1.5,
            reduced_motion="reduce",
            color_scheme="dark" if dark else "light",
        )
        page.goto(address)
        page.locator(".label span").first.wait_for()
        if reading:
            page.locator(".label").first.click()
            page.locator(".entry").first.click()
            page.locator(".reader article").wait_for()
            page.mouse.move(0, 0)
        page.locator(".map[aria-busy=false]").wait_for()
        page.screenshot(path=output, animations="disabled")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Save a picture of a project's map.")
    parser.add_argument("project", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--width", type=int, default=1440)
    parser.add_argument("--height", type=int, default=860)
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--reading", action="store_true", help="open the largest region's first document")
    screenshot(**vars(parser.parse_args()))
