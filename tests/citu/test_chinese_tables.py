"""Tables with Chinese headings, and dates as Chinese users type them."""

import shutil

import pytest
from python_calamine import CalamineWorkbook

from citu import Project, Selection, UserError
from citu.importers.tables.dates import read_date
from tests.citu.test_search import add

RECORD = "RT Journal Article\nT1 湖泊藻类\nA1 张三\nAD 某大学\nAB 研究了湖泊里的藻类。\nYR 2020\n"


@pytest.fixture(scope="module")
def project(sample_project, tmp_path_factory):
    """It has a catalogue's author, and imported columns that are named as citu's headings are."""
    folder = tmp_path_factory.mktemp("chinese")
    project = Project(shutil.copytree(sample_project.folder, folder / "project"))
    project.upload("refworks.txt", RECORD.encode())
    add(
        project,
        [{"text": "医院里的一天。", "作者": "李四", "字数": "很多", "起点": "北京", "出版者": "某社"}],
    )
    project.build()
    project.themes.add("看病", "医院")
    return project


def contents(project):
    atlas = project._view()
    return {record.document.id: record.document for record in atlas.records(atlas.select().documents())}


def test_headings_are_chinese_only_on_request(project, tmp_path, monkeypatch):
    monkeypatch.setenv("CITU_LANGUAGE", "zh")
    project.export(tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text(encoding="utf-8-sig").startswith("id,title,date,")
    project.export(tmp_path / "a.xlsx", language="zh")
    book = CalamineWorkbook.from_path(tmp_path / "a.xlsx")
    heads = {
        name: book.get_sheet_by_name(name, load_merged_cells=False).to_python()[0]
        for name in book.sheet_names
    }
    assert list(heads) == ["区域", "关键短语", "文档", "主题"]
    assert not any(heading.isascii() for head in heads.values() for heading in head)
    assert heads["文档"][:3] == ["编号", "标题", "日期"] and {"作者", "机构", "正文"} <= set(heads["文档"])


@pytest.mark.parametrize("suffix", [".xlsx", ".csv"])
def test_a_chinese_table_is_added_again_as_it_was(project, tmp_path, suffix):
    project.export(file := tmp_path / f"导出{suffix}", language="zh")
    other = Project(tmp_path / "other")
    other.add([file])
    assert contents(other) == contents(project)
    again = Project(shutil.copytree(project.folder, tmp_path / "same")).add([file])
    assert (again.added, again.changed) == (0, 0)


def test_a_filter_reads_dates_as_files_do():
    dates = {
        "2024-3": "2024-03",
        "2024年3月": "2024-03",
        "２０２４/３/５": "2024-03-05",
        "二〇二四年": "2024",
        "9999": "9999",
    }
    assert {typed: Selection(since=typed).since for typed in dates} == dates
    for unclear in ("03/05/2024", "20245", "2024年2月30日"):
        with pytest.raises(UserError, match="is not a date"):
            Selection(until=unclear)


def test_a_day_is_read_though_its_time_was_cut_off():
    assert {read_date(f"2022-10-6 {time}") for time in ("1", "13", "9:", "13:4", "13:45")} == {"2022-10-06"}
