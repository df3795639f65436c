import json
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.browser.test_upload import choose


def test_a_slow_upload_says_what_it_does_and_can_be_cancelled(page, address, project):
    project.upload("旧.txt", "早就导入的一份通知。".encode())
    table = "".join(json.dumps({"text": f"第{number}条留言"}) + "\n" for number in range(20_000)).encode()
    page.goto(address)
    with closing(sqlite3.connect(project.folder / "citu.sqlite")) as other:
        other.execute("BEGIN IMMEDIATE")  # another writer makes it slow, on any computer
        choose(page, "Choose files", {"一.jsonl": table, "二.jsonl": table})
        note = page.locator(".wait")
        expect(note.get_by_role("progressbar")).to_be_visible()
        with page.expect_response(lambda sent: "/wait?" in sent.url and sent.request.method == "POST"):
            note.get_by_role("button", name="Cancel").click()
        expect(note).to_contain_text("Cancelling")
    expect(page.get_by_text("Not added")).to_have_count(2)
    expect(note).to_be_hidden()
    assert project.status().documents == 1 and len(list(project.sources)) == 1
