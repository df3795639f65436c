"""A document's earlier versions in the reader."""

import shutil
from dataclasses import replace

from playwright.sync_api import expect

from citu.store import database, documents
from tests.browser.pressing import press


def test_an_earlier_version_is_read_and_restored(page, visit, project, sample_project):
    shutil.copytree(sample_project.folder, project.folder, dirs_exist_ok=True)
    with database.connect(project.folder) as connection, database.transaction(connection):
        row = connection.execute("SELECT * FROM documents").fetchone()
        first = documents.from_row(row)
        edited = replace(first, title="<b>更正</b>", text=f"{first.text}\n此稿已更正。")
        documents.put(connection, row["origin"], row["key"], edited)
    project.build()
    visit(project, f"?doc={first.id}")
    reader = page.locator(".reader")
    expect(reader.locator("h2")).to_have_text("<b>更正</b>")
    reader.get_by_text("1 earlier version").click()
    expect(reader.locator(".earlier")).to_contain_text(first.title)
    press(reader, "Restore this version")
    expect(reader.locator("h2")).to_have_text(first.title)
    expect(page.locator(".job")).to_be_hidden(timeout=120_000)
    assert [version.document.title for version in project.versions(first.id)] == ["<b>更正</b>"]
    assert project.status().last_build.number == 3
