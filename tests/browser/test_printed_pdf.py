"""PDF files as a real program writes them."""

import pytest

from citu import importers, sample

WRITTEN = [line for story in list(sample.articles())[:30] for line in story.text.splitlines()]
STYLES = ["", "p {text-align: justify; text-indent: 2em}", "p:nth-child(3n) {font-size: 22px; margin: 0 4em}"]


def printed(browser, folder, html):
    page = browser.new_page()
    page.set_content(f"<html lang=zh><title>报告</title>{html}")
    page.pdf(path=folder / "a.pdf", display_header_footer=True, margin={"top": "2cm", "bottom": "2cm"})
    page.close()
    return importers.read([folder / "a.pdf"])


@pytest.mark.parametrize("style", STYLES)
def test_printed_pages_read_as_they_were_written(browser, tmp_path, style):
    (found,), _ = printed(
        browser, tmp_path, f"<style>{style}</style>" + "".join(f"<p>{line}" for line in WRITTEN)
    )
    assert found.text.replace("。\n", "。") == "".join(WRITTEN)


def test_a_printed_picture_is_named_as_a_scan(browser, tmp_path):
    drawing = (
        "<canvas id=c></canvas><script>c.getContext('2d').putImageData(new ImageData(99, 99), 0, 0)</script>"
    )
    found, (problem,) = printed(browser, tmp_path, drawing)
    assert not found and "scan" in problem
