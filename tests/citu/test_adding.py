import json

from citu import Project
from citu.store import database, documents

TEXT = "海上风电场今天并网发电，每年可以为沿海城市提供大量清洁电力。工程师说，储能电站也将同步建设。"


def stored(project):
    with database.connect(project.folder) as connection:
        return [document for _, document in documents.read_all(connection)]


def test_a_folder_of_text_html_and_json_lines_is_read(tmp_path):
    (tmp_path / "in" / "深处").mkdir(parents=True)
    (tmp_path / "in" / "深处" / "风电.txt").write_bytes(TEXT.encode("gbk"))
    page = f"<html><title>储能</title><body><article><p>{TEXT * 4}</p></article></body></html>"
    (tmp_path / "in" / "b.html").write_text(page, encoding="utf-8")
    (tmp_path / "in" / "a.jsonl").write_text(json.dumps({"id": 7, "title": "并网", "text": TEXT}))
    project = Project(tmp_path / "p")

    assert project.add([tmp_path / "in"]).added == 3
    assert [(d.title, TEXT in d.text) for d in stored(project)] == [
        ("并网", True),
        ("储能", True),
        ("风电", True),
    ]
    assert project.add([tmp_path / "in"]).unchanged == 3


def test_two_files_that_use_one_id_keep_both_documents(tmp_path):
    for name in "甲乙":
        (tmp_path / f"{name}.jsonl").write_text(json.dumps({"id": "1", "text": name}))
    project = Project(tmp_path / "p")
    project.add([tmp_path])
    assert len({document.id for document in stored(project)}) == 2


def test_a_cut_off_line_is_named_and_the_rest_goes_in(citu, tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps({"text": TEXT}) + '\n{"text": "\n')
    result = citu("add", "a.jsonl")
    assert (result.returncode, result.stdout) == (1, "1 document added, 1 left out.\n")
    assert "line 2" in result.stderr
