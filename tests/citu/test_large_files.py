"""Files that are larger than what is held in memory, and adding that is watched or cancelled."""

import csv
import gzip
import json
import multiprocessing
import sqlite3
import tracemalloc
import zipfile

import pytest

from citu import Project, UserError, importers
from citu.importers import reading_ahead
from citu.importers.files import content, file, limits, spool
from citu.importers.storing import fingerprints
from citu.store import watching
from citu.store.database import connect


class Cancelled(Exception):
    pass


@pytest.fixture(autouse=True)
def little_memory(monkeypatch):
    for module, name, size in (
        (content, "BLOCK", 4099),
        (content, "HELD", 1000),
        (file, "SAMPLE", 20_000),
        (spool, "PAGE_BYTES", 20_000),
        (spool, "HELD_BYTES", 0),
        (fingerprints, "PAGE_CELLS", 500),
        (watching, "INTERVAL_SECONDS", 0),
    ):
        monkeypatch.setattr(module, name, size)


def reviews(count, length=1):
    return [
        {
            "日期": f"03/{1 + n % 9:02}/2024 9:{n % 50 + 10}",
            "正文": f"第{n}位顾客说：\n“电池,不,耐用。”" * length,
        }
        for n in range(count)
    ]


def save(path, rows, encoding="utf-8"):
    with path.open("w", encoding=encoding, newline="") as stream:
        if path.suffix == ".csv":
            csv.writer(stream).writerows([rows[0], *map(dict.values, rows)])
        elif path.suffix == ".json":
            json.dump(rows, stream, ensure_ascii=False)
        else:
            stream.writelines(json.dumps(row, ensure_ascii=False) + "\r\n" for row in rows)
    return path


def counts(report):
    return report.added, report.changed, report.unchanged


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "a.json"])
@pytest.mark.parametrize("encoding", ["utf-8", "gbk", "utf-16"])
def test_a_large_table_is_added_added_again_and_corrected(tmp_path, name, encoding):
    project, rows = Project(tmp_path / "p"), reviews(400, 2)
    rows[-1]["日期"] = "03/25/2024"  # only the last row tells how to read the others' dates
    assert counts(project.add([save(tmp_path / name, rows, encoding)])) == (400, 0, 0)
    assert [(one.text, one.date) for one in project.documents()] == [
        (row["正文"], f"2024-03-{row['日期'][3:5]}") for row in rows
    ]
    assert counts(project.add([tmp_path / name])) == (0, 0, 400)
    before, rows[300]["正文"] = rows[300]["正文"], rows[300]["正文"] + "真的"
    rows.insert(7, {"日期": "", "正文": "新来的一行。"})
    assert counts(project.add([save(tmp_path / name, rows, encoding)])) == (1, 1, 399)
    edited = list(project.documents())[300]
    assert [version.document.text for version in project.versions(edited.id)] == [before]


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "a.json"])
def test_a_table_is_never_in_memory_whole(tmp_path, name):
    project, rows = Project(tmp_path / "p"), reviews(400, 60)
    project.add([save(tmp_path / name, rows[:3])])
    project.add([save(tmp_path / name, rows[:4])])  # all modules are loaded now
    peaks = []
    for count in (210, 400):
        save(tmp_path / name, [{"正文": row["正文"].replace("\n", "") * 4} for row in rows[:count]])
        tracemalloc.start()
        project.add([tmp_path / name])
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] - peaks[0] < (tmp_path / name).stat().st_size / 10


def test_an_encoding_is_named_by_chinese_that_comes_late(tmp_path):
    rows = [{"text": "plain words " * 20}] * 300 + [{"text": row["正文"]} for row in reviews(5)]
    found, problems = importers.read([save(tmp_path / "a.csv", rows, "gbk")])
    assert found[-1].text == rows[-1]["text"] and not problems


def test_large_members_of_archives_are_read(tmp_path):
    data = save(tmp_path / "a.jsonl", reviews(200)).read_bytes()
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(data))
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.jsonl", data)
    for name in ("a.jsonl.gz", "a.zip"):
        assert [one.text for one in importers.read([tmp_path / name])[0]] == [r["正文"] for r in reviews(200)]


def test_problems_beyond_the_limit_are_counted_and_a_late_question_is_still_asked(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "NAMED_PROBLEMS", 5)
    rows = [{"日期": "昨天", "正文": "好吃"}] * 50 + reviews(9)[3:5]
    report = Project(tmp_path / "p").add([save(tmp_path / "a.csv", rows)])
    assert (report.added, report.count("date"), len(report.undated)) == (52, 52, 6)
    assert "--date-order" in report.undated[-2] and "47 more rows" in report.undated[-1]


def test_progress_rises_through_each_file(tmp_path):
    told = []
    files = [save(tmp_path / name, reviews(300)) for name in ("a.csv", "b.jsonl")]
    Project(tmp_path / "p").add(files, progress=lambda step, share: told.append((str(step), share)))
    steps, shares = zip(*told, strict=True)
    assert list(shares) == sorted(shares) and shares[0] == 0 and 0.99 < shares[-1] <= 1
    assert {"Reading a.csv", "Storing a.csv", "Reading b.jsonl", "Storing b.jsonl"} <= set(steps)


@pytest.mark.parametrize("share", [0.1, 0.4, 0.9])
def test_a_cancelled_add_leaves_the_project_as_it_was(tmp_path, share):
    def cancel(_, done):
        if done >= share:
            raise Cancelled

    project = Project(tmp_path / "p")
    project.add([save(tmp_path / "a.csv", reviews(100))])
    before = list(project.documents()), list(project.sources)
    with pytest.raises(Cancelled):
        project.add([save(tmp_path / "a.csv", reviews(300))], progress=cancel)
    assert list(project.documents()) == before[0] and len(list(project.sources)) == 1
    assert counts(project.add([tmp_path / "a.csv"])) == (200, 0, 100)


def test_a_file_that_is_saved_again_while_it_is_read_is_refused(tmp_path):
    def save_again(_, share):
        if share > 0.1:
            save(tmp_path / "a.csv", reviews(200))

    project = Project(tmp_path / "p")
    with pytest.raises(UserError, match="changed while"):
        project.add([save(tmp_path / "a.csv", reviews(900))], progress=save_again)
    assert project.status().documents == 0


@pytest.mark.parametrize("ending", [Cancelled, KeyboardInterrupt])
def test_an_endless_statement_is_ended_by_its_watcher(tmp_path, ending):
    def cancel(*_):
        raise ending

    endless = (
        "WITH RECURSIVE counter(n) AS (SELECT 1 UNION ALL SELECT n FROM counter) SELECT count(*) FROM counter"
    )
    with connect(tmp_path, create=True):
        pass
    with pytest.raises(ending), watching.watched(cancel), connect(tmp_path) as database:
        database.execute(endless)
    with pytest.raises(sqlite3.OperationalError), watching.watched(print), connect(tmp_path) as database:
        database.execute("SELECT nothing FROM nowhere")


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_slow_files_are_read_by_other_processes_which_end_with_the_work(tmp_path, monkeypatch):
    def workers():
        return [child for child in multiprocessing.active_children() if child.name.startswith("LokyProcess")]

    def cancel(_, share):
        if share > 0.7:
            seen.extend(workers())
            raise Cancelled

    (folder := tmp_path / "in").mkdir()
    for number in range(12):
        (folder / f"{number:02}.rtf").write_text(rf"{{\rtf1 Notice number {number} of the county.}}", "ascii")
    expected, others, seen = [one.text for one in importers.read([folder])[0]], workers(), []
    monkeypatch.setattr(reading_ahead, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(reading_ahead, "PROCESSES", 2)
    with pytest.raises(Cancelled):
        (project := Project(tmp_path / "p")).add([folder], progress=cancel)
    stored = [one.text for one in project.documents()]
    assert len(stored) > 6 and stored == expected[: len(stored)]
    assert len(seen) == len(others) + 2 and workers() == others
