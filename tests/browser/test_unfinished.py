"""Work that is left undone is shown with its next step."""

import shutil

from playwright.sync_api import expect

from tests.browser.pressing import press
from tests.citu.test_trends import write

BUILD = 120_000


def test_documents_that_are_not_on_the_map_are_told_of_and_mapped(
    page, visit, project, sample_project, tmp_path
):
    visit(sample_project)
    project.add([write(tmp_path / "more.jsonl", [{"text": "新开的地铁线路经过三所医院。"}])])
    notice = page.locator(".unfinished")
    expect(notice).to_contain_text("Not on the map yet: 1 document")
    press(notice, "Rebuild now")
    expect(page.locator(".tree h2")).to_contain_text("209 documents", timeout=BUILD)
    expect(notice).to_be_hidden()


def test_a_lost_map_is_rebuilt_as_a_job_that_can_be_cancelled(page, project, address, sample_project):
    shutil.copytree(sample_project.folder, project.folder, ignore=shutil.ignore_patterns("citu-builds"))
    for question in ("map", "search?selection=q%3Da&offset=0", "timeline?selection=", "corrections"):
        assert page.request.get(f"{address}/citu/api/{question}").status == 400
    page.goto(address)
    job = page.locator(".job")
    expect(job).to_contain_text("It is being built again")
    expect(job.get_by_role("progressbar")).to_be_visible()
    press(job, "Cancel")
    expect(page.locator(".unfinished")).to_contain_text("damaged or gone")
    assert project.status().last_build.number == 1

    press(page.locator(".unfinished"), "Rebuild now")
    labels = sorted(region.label for region in sample_project.atlas().children())
    expect(page.locator(".tree .scroll > ol > li")).to_have_count(len(labels), timeout=BUILD)
    assert sorted(region.label for region in project.atlas().children()) == labels
