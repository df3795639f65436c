"""Judging the methods' phrases blind."""

import shutil

from playwright.sync_api import expect

from citu.experiment import Experiment
from extraction.settings import METHODS


def test_a_reader_judges_a_document_and_sees_the_figures(page, sample_project, project, address):
    shutil.copytree(sample_project.folder, project.folder, dirs_exist_ok=True)
    page.goto(address)
    page.get_by_role("button", name="Tools").click()
    page.get_by_role("link", name="Compare extraction methods").click()
    expect(page.get_by_text("Four methods are reading")).to_be_visible()
    rows = page.locator(".ballot li")
    rows.first.wait_for(timeout=120_000)  # numba may have to compile
    sent = page.request.get(f"{address.rstrip('/')}/citu/api/trial").text()
    assert "phrases" in sent
    assert not any(method in sent for method in METHODS)

    # A character under two phrases offers both.
    page.locator(".underlined > span:has(i + i)").first.click()
    second = page.locator(".popup li").nth(1)
    struck = second.locator("span").inner_text()
    with page.expect_response("**/judge"):
        second.get_by_role("button", name="Wrong cut").click()
    page.keyboard.press("Escape")
    other = page.locator(".ballot li[data-verdict='']").first
    picked = other.locator("span").inner_text()
    other.get_by_role("button", name="Wrong cut").focus()
    page.keyboard.press("Tab")
    with page.expect_response("**/judge"):
        page.keyboard.press("Enter")

    page.reload()
    expect(page.locator(".ballot [data-verdict=wrong] span")).to_have_text(struck)
    expect(page.locator(".ballot [data-verdict=good] span")).to_have_text(picked)
    page.get_by_role("button", name="Next document").click()
    expect(page.get_by_text("Document 2,")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Your figures, over 1 document")).to_be_visible()
    scores = Experiment(project).results().scores
    assert max(s.recall for s in scores.values()) == 1
    assert max(s.wrong for s in scores.values()) > 0
    for method, s in scores.items():
        cells = page.get_by_role("row", name=method).get_by_role("cell")
        shares = [f"{share:.1%}" for share in (s.wrong, s.precision, s.recall)]
        assert cells.all_inner_texts()[:4] == [str(s.offered), *shares]

    page.get_by_role("link", name="Back to the map").click()
    expect(page.locator(".label span").first).to_be_visible()
