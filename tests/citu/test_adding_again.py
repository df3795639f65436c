"""Files change, move and are copied. Their documents keep their ids, and none is lost."""

import csv
import json
import random
import shutil

import pytest

from citu import Project
from citu.importers import ReadSettings
from tests.citu.test_adding import stored


def texts(seed, count=6):
    draw = random.Random(seed)
    return ["".join(chr(draw.randrange(0x4E00, 0x6000)) for _ in range(30)) + "。" for _ in range(count)]


def write(file, rows, numbered=False):
    file.parent.mkdir(exist_ok=True)
    with file.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows(
            [["id", "text"], *enumerate(rows, 1)] if numbered else zip(["text", *rows])
        )
    return file


def ids(project):
    return {document.text: document.id for document in stored(project)}


def counts(report):
    return report.added, report.changed, report.unchanged


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "p")


@pytest.mark.parametrize("numbered", [False, True])
@pytest.mark.parametrize("seed", range(6))
def test_inserting_editing_and_moving_keep_every_id(project, tmp_path, numbered, seed):
    draw, rows = random.Random(seed), texts(seed, 10)
    file = write(tmp_path / "a.csv", rows, numbered)
    project.add([file])
    expected = ids(project)
    for step, extra in enumerate(texts(-1 - seed, 4)):
        at, cut = draw.randrange(len(rows)), draw.randrange(30)
        edited = f"{rows[at][:cut]}改{rows[at][cut:]}"
        expected[edited], rows[at] = expected.pop(rows[at]), edited
        rows.insert(draw.randrange(len(rows)), extra)
        if draw.random() < 0.5:
            file = file.rename(tmp_path / f"第 {step} 版.csv")
        assert project.add([write(file, rows, numbered)]).added == 1
        assert expected.items() < ids(project).items()
        expected = ids(project)
    assert counts(project.add([file])) == (0, 0, len(rows))


@pytest.mark.parametrize("numbered", [False, True])
def test_another_text_in_a_rows_place_is_added(project, tmp_path, numbered):
    rows = texts(1)
    project.add([write(tmp_path / "a.csv", rows, numbered)])
    rows[2] = "全然不同"
    assert counts(project.add([write(tmp_path / "a.csv", rows, numbered)])) == (1, 0, 5)


def test_files_of_one_name_that_number_their_rows_from_1_overwrite_nothing(project, tmp_path):
    project.add([write(tmp_path / "一月/data.csv", texts(1), True)])
    (tmp_path / "一月/data.csv").unlink()
    project.add([write(tmp_path / "二月/data.csv", texts(2), True)])
    project.add([write(tmp_path / "二月/data.csv", texts(3), True)])  # the next download, over the last
    for seed in (4, 5):
        project.upload("data.csv", write(tmp_path / "up.csv", texts(seed), True).read_bytes())
    assert list(ids(project)) == [text for seed in range(1, 6) for text in texts(seed)]
    assert len(set(ids(project).values())) == 30


def test_a_copy_adds_nothing_and_its_edits_leave_the_original_alone(project, tmp_path):
    rows = texts(1) + ["同上"] * 3
    assert project.add([write(tmp_path / "a.csv", rows)]).added == 9
    assert counts(project.add([shutil.copy(tmp_path / "a.csv", tmp_path / "a (1).csv")])) == (0, 0, 9)
    assert counts(project.add([write(tmp_path / "a (1).csv", [f"{rows[0]}改", *rows[1:]])])) == (1, 0, 8)


def test_a_text_file_keeps_its_id_when_renamed_and_then_edited(project, tmp_path):
    (tmp_path / "草稿.txt").write_text(texts(1)[0], encoding="utf-8")
    project.add([tmp_path / "草稿.txt"])
    (before,) = stored(project)
    project.add([file := (tmp_path / "草稿.txt").rename(tmp_path / "定稿.txt")])
    file.write_text(f"{before.text}完", encoding="utf-8")
    project.add([file])
    assert [(d.id, d.title, d.text) for d in stored(project)] == [(before.id, "定稿", f"{before.text}完")]


def test_an_upload_replaces_only_a_version_of_itself(project):
    first, second = texts(1, 2)
    reports = [project.upload("报告.txt", text.encode()) for text in (first, second, f"{second}改", first)]
    assert list(map(counts, reports)) == [(1, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)]


def test_following_the_hint_on_lines_leaves_no_copy_of_the_whole(project, tmp_path):
    (tmp_path / "a.txt").write_text("\n".join(texts(1, 25)), encoding="utf-8")
    assert "--lines" in project.add([tmp_path / "a.txt"]).advice[0]
    project.add([tmp_path / "a.txt"], ReadSettings(lines=True))
    report = project.add([tmp_path / "a.txt"])
    assert (counts(report), list(ids(project))) == ((0, 0, 25), texts(1, 25))


@pytest.mark.parametrize("suffix", [".jsonl", ".csv", ".xlsx"])
def test_an_export_reads_back_and_adds_nothing_to_its_own_project(project, tmp_path, suffix):
    rows = [
        {
            "title": "=1+1",
            "text": "-甲\n乙",
            "date": "2024",
            "keywords": ["a, b", "丙"],
            "x": "3",
            "作者": "丁",
        },
        {"id": 7, "text": "长文。" * 20_000, "url": "https://example.cn/", "category": "戊"},
        {"title": "只有标题"},
    ]
    (tmp_path / "in.json").write_text(json.dumps(rows))
    project.add([tmp_path / "in.json"])
    project.export(tmp_path / f"out{suffix}")
    report = project.add([tmp_path / f"out{suffix}"])
    assert (counts(report), report.problems, report.advice) == ((0, 0, 3), (), ())
    other = Project(tmp_path / "other")
    other.add([tmp_path / f"out{suffix}"])
    whole = slice(None, None, 1 if suffix == ".jsonl" else 2)  # a cell cuts the long text
    assert stored(other)[whole] == stored(project)[whole]


def test_the_command_reports_a_doubtful_date_and_fills_it_in_when_told(citu, tmp_path):
    (tmp_path / "a.csv").write_text("内容,日期\n甲,03/05/2024\n乙,2024\n", encoding="gbk")
    first = citu("add", "a.csv")
    assert (first.returncode, first.stdout) == (1, "2 documents added, 1 without a date.\n")
    assert "a.csv: row 2" in first.stderr
    second = citu("add", "a.csv", "--date-order", "dmy")
    assert (second.returncode, second.stdout) == (0, "0 documents added, 1 changed, 1 already there.\n")
