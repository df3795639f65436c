"""The table, the user's themes and bursts, against counts made here from the same invented rows."""

import csv
import json
import shutil
from collections import Counter
from datetime import date, timedelta
from io import BytesIO
from itertools import product

import numpy as np
import pytest
from opencc import OpenCC
from python_calamine import CalamineWorkbook
from scipy import stats

from citu import Project, Selection, UserError, sample
from citu.atlas import ranges, writing
from citu.exports.spreadsheets import view_workbook
from citu.findings import bursts, significance
from tests.citu.test_trends import redated, write

SIMPLIFIED = OpenCC("t2s")
BURST = "磁悬浮"
THEME, QUERY = "看病", "医院 OR 医生"
AUTHORS = "张三", "李四", "王五"


def rows():
    """Football has all the bad ratings, and a phrase bursts in 2021. The first row has no date and no rating."""
    for number, story in enumerate(sample.articles()):
        year = 2018 + number % 6
        is_planted = (year == 2021 and number % 4 == 1) or number == 2
        title, text = map(SIMPLIFIED.convert, (story.title, story.text))
        yield {
            "id": f"{story.topic}-{number}",
            "title": f"{BURST}：{title}" if is_planted else title,
            "text": text.replace("，", f"，{BURST}，", 3 * is_planted),
            "date": f"{year}-{1 + number % 11:02}-15" if number else None,
            "评价": ("差评" if story.topic == "football" else "好评") if number else "",
            "作者": ";".join(AUTHORS[: 1 + number % 3]),
            "星级": str([2, 10, 1, 9][number % 4]),
            "价格": f"{number**2 / 8:g}",
            "备注": "",
        }


ROWS = list(rows())
THEMED = [row for row in ROWS if any(word in row["title"] + row["text"] for word in ("医院", "医生"))]


def build(folder):
    project = Project(folder / "project")
    project.add([write(folder / "rows.jsonl", ROWS)])
    project.build()
    project.themes.add(THEME, QUERY)
    return project


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return build(tmp_path_factory.mktemp("tables"))


@pytest.fixture
def copy(project, tmp_path):
    return Project(shutil.copytree(project.folder, tmp_path / "copy"))


def counts(table):
    return {(cell.row, cell.value): cell.count for cell in table.cells() if cell.count}


VALUES = {
    "year": lambda row: [row["date"][:4]] if row["date"] else [],
    "week": lambda row: [date.fromisoformat(row["date"]).strftime("%G-W%V")] if row["date"] else [],
    "source": lambda _: ["rows.jsonl"],
    "评价": lambda row: [row["评价"]] if row["评价"] else [],
    "作者": lambda row: row["作者"].split(";"),
}


@pytest.mark.parametrize("by", VALUES)
def test_each_cell_has_its_documents_and_their_share_of_the_column(project, by):
    atlas, table = project.mapped(), project.table(by, most=100)
    region = {entry.id: one.id for one in atlas.children() for entry in atlas.entries(one.id, limit=999)}
    assert counts(table) == Counter((region[row["id"]], value) for row in ROWS for value in VALUES[by](row))
    totals = Counter(value for row in ROWS for value in VALUES[by](row))
    assert all(cell.share == cell.count / totals[cell.value] for cell in table.cells())
    assert table.missing == sum(not VALUES[by](row) for row in ROWS)
    themes = project.table(by, rows="themes", most=100)
    assert counts(themes) == Counter((THEME, value) for row in THEMED for value in VALUES[by](row))


def test_only_cells_beyond_chance_are_marked(project):
    marked = {(cell.row, cell.value): cell.leaning for cell in project.table("评价").cells()}
    (football,) = {row for (row, value), leaning in marked.items() if (value, leaning) == ("差评", 1)}
    assert project.mapped().entries(football)[0].id.startswith("football")
    assert marked[football, "好评"] == -1
    assert not any(cell.leaning for by in ("year", "作者") for cell in project.table(by).cells())


def test_the_marks_agree_with_scipy():
    cells = np.random.default_rng(2).poisson(
        np.outer([1, 8, 60, 400], [1, 2, 9]) * [[1, 1, 1], [3, 1, 1], [1, 2, 1], [1, 1, 1]]
    )
    across, down, whole = cells.sum(axis=1), cells.sum(axis=0), cells.sum()
    chances = [
        2 * min(drawn.cdf(count), drawn.sf(count - 1), 0.5)
        for (row, column), count in zip(product(across, down), cells.ravel(), strict=True)
        for drawn in [stats.hypergeom(whole, row, column)]
    ]
    clear = (stats.false_discovery_control(chances) <= 0.05).reshape(cells.shape)
    assert 0 < clear.sum() < clear.size
    expected = clear * np.sign(cells - np.outer(across, down) / whole)
    assert (significance.leanings(cells, across, down, whole) == expected).all()


def test_numbers_sort_as_numbers_and_many_become_ranges_that_select_their_documents(project):
    assert project.table("星级").values == ("1", "2", "9", "10")
    table = project.table("价格")
    assert 5 <= len(table.values) <= 10 and sum(table.totals) == len(ROWS)
    for value, total in zip(table.values, table.totals, strict=True):
        low, high = map(float, value.split("~"))
        assert total == sum(low <= float(row["价格"]) <= high for row in ROWS)
        assert total == project.count(Selection(columns={"价格": value})).documents


@pytest.mark.parametrize(
    "amounts", [range(-50, 50), [0] * 5000 + list(range(100)), [10**n for n in range(12)], [7]]
)
def test_ranges_neither_overlap_nor_lose_a_number(amounts):
    named = ranges.ranges(Counter(map(str, amounts)))
    assert named.keys() == set(map(str, amounts))
    for name in set(named.values()):
        assert (ranges.within(name, named) or [name]) == [value for value in named if named[value] == name]


def test_a_table_says_what_it_leaves_out(project):
    assert [note.code for note in project.table("year", Selection("不存在的话")).notes()] == [
        "tables.no_hits"
    ]
    assert "1 document with no date" in project.table("year").notes()[0]
    few = project.table("作者", most=2)
    assert (few.values, few.more_values) == (AUTHORS[:2], 1)
    for name in ("备注", "没有"):
        with pytest.raises(UserError, match="No document has a value"):
            project.table(name)


def test_a_co_authors_cell_selects_what_both_have_written(project):
    table = project.table("作者", Selection(columns={"作者": "王五"}))
    both = project.count(Selection(columns={"作者": "王五", "&作者": "张三"})).documents
    assert both == table.totals[table.values.index("张三")] == len(ROWS[2::3])


def test_stray_years_are_pooled_for_readers_and_left_out_of_the_timeline(project, tmp_path):
    project = redated(project, tmp_path, ["1950", "1990", *["2020", "2021"] * 103])
    assert project.table("year").values == ("1950", "1990", "2020", "2021")
    assert project.table("year", pooled=True).values == ("1950~1990", "2020", "2021")
    assert (project.timeline(unit=None).periods, project.timeline(unit=None).undated) == (("2020", "2021"), 2)
    assert project.timeline(Selection(since="1950", until="2021"), unit=None).undated == 0


@pytest.mark.parametrize(("days", "unit"), [(60, "day"), (150, "week"), (700, "month"), (2200, "year")])
def test_the_span_chooses_the_unit_and_another_can_be_asked_for(project, tmp_path, days, unit):
    dates = [date(2020, 12, 20) + timedelta(days * n // 200) for n in range(200)]
    project = redated(project, tmp_path, list(map(str, dates)))
    assert project.timeline(unit=None).unit == unit
    weeks = project.timeline(unit="week")
    expected = Counter(day.strftime("%G-W%V") for day in dates)
    assert Counter(dict(zip(weeks.periods, weeks.counts, strict=True))) == expected
    assert len(weeks.periods) == (dates[-1] - date(2020, 12, 14)).days // 7 + 1


def test_a_planted_burst_is_found_and_a_steady_phrase_has_none(project):
    planted = sum(BURST in row["text"] and row["date"] > "2021" for row in ROWS)
    (found,) = project.timeline(unit=None, phrases=[BURST, "医院"]).bursts
    assert (found.phrase, found.first, found.last, found.count) == (BURST, "2021", "2021", planted)
    assert project.timeline(Selection(BURST), unit=None).bursts == (found,)
    (leading,) = project.bursts()
    assert BURST in leading.phrase and (leading.first, leading.last) == ("2021", "2021")


def test_the_burst_automaton_takes_the_best_of_all_paths():
    gains = np.random.default_rng(0).normal(0, 2, (50, 6))

    def worth(path, gain):
        return np.dot(path, gain) - 1.5 * (np.diff([0, *path]) > 0).sum()

    for gain, path in zip(gains, bursts._states(gains, 1.5), strict=True):
        best = max(worth(other, gain) for other in product([0, 1], repeat=6))
        assert worth(path.astype(int), gain) == pytest.approx(best)


def test_a_build_that_kept_no_holdings_compares_alike(project, tmp_path, monkeypatch):
    monkeypatch.setattr(writing, "MOST_HOLDINGS", 0)
    sides = Selection(columns={"评价": "好评"}), Selection(columns={"评价": "差评"})
    kept, read = (one.compare(*sides).phrases for one in (project, build(tmp_path)))
    assert kept == read
    for change in kept.rising:
        assert change.after == sum(
            change.phrase in row["title"] + row["text"] for row in ROWS if row["评价"] == "差评"
        )
    assert len(kept.rising) > 3


def test_tables_follow_corrections(copy):
    copy.corrections.merge_phrases("医院", "球队")
    copy.corrections.exclude([THEMED[0]["id"]])
    kept = [row["title"] + row["text"] for row in ROWS if row is not THEMED[0]]
    (row,) = copy.table("source", phrases=["医院"]).rows
    assert row.counts == (sum("医院" in text or "球队" in text for text in kept),)
    assert copy.count(Selection(row.query)).documents == row.total
    assert [theme.count.documents for theme in copy.themes] == [len(THEMED) - 1]


def test_themes_overlap_select_and_leave_a_remainder(copy):
    copy.themes.add("社区", "社区")
    local = [row for row in ROWS if "社区" in row["title"] + row["text"]]
    both = [row for row in local if row in THEMED]
    assert both and copy.count(Selection(themes=[THEME, "社区"])).documents == len(both)
    coverage = copy.themes.coverage()
    assert [theme.count.documents for theme in coverage.themes] == [len(THEMED), len(local)]
    assert coverage.uncovered.documents == len(ROWS) - len(THEMED) - len(local) + len(both)
    assert coverage.phrases and "医院" not in coverage.phrases
    part = copy.submap(Selection(themes="社区"), build=False)
    assert counts(part.table("source", rows="themes"))[THEME, "rows.jsonl"] == len(both)
    with pytest.raises(UserError, match="no map yet"):
        part.table("source")


def test_a_theme_is_not_lost_to_a_mistake(copy):
    copy.themes.add("社区", "社区")
    for mistake in (
        lambda: copy.themes.add(THEME, "(医院 OR"),
        lambda: copy.themes.add(THEME, " "),
        lambda: copy.themes.add("", "医院"),
        lambda: copy.themes.change("社区", THEME, "社区"),
        lambda: copy.themes.remove("没有"),
        lambda: copy.count(Selection(themes="没有")),
    ):
        with pytest.raises(UserError):
            mistake()
    assert copy.themes.queries() == {THEME: QUERY, "社区": "社区"}


def test_suggestions_come_from_the_themes_topic_and_add_what_they_say(project):
    found = project.themes.suggest("球队")
    before = {hit.id for hit in project.search("球队")}
    assert found and project.themes.suggest("不存在的话") == []
    for suggestion in found:
        assert (
            len({hit.id for hit in project.search(f"球队 OR {suggestion.query}")} - before) == suggestion.adds
        )
    assert all(hit.id.startswith("football") for hit in project.search(found[0].query))


def test_exports_name_each_documents_themes_and_read_back_without_them(project, tmp_path):
    for suffix in ("jsonl", "csv", "xlsx"):
        project.export(tmp_path / f"out.{suffix}")
    themed = {row["id"] for row in THEMED}
    records = map(json.loads, (tmp_path / "out.jsonl").read_text(encoding="utf-8").splitlines())
    assert {record["id"] for record in records if record["themes"] == [THEME]} == themed
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert {row["id"] for row in csv.DictReader(file) if row["themes"] == THEME} == themed
    book = CalamineWorkbook.from_path(tmp_path / "out.xlsx")
    sheet = book.get_sheet_by_name("themes", load_merged_cells=False).to_python()
    assert sheet[1][:3] == [THEME, QUERY, len(THEMED)]
    again = Project(tmp_path / "again")
    again.add([tmp_path / "out.csv"])
    assert "themes" not in again.facets().columns


def test_a_views_workbook_keeps_text_as_text():
    texts = ["=1+1", "007", "<r><t>x</t></r>"]
    file = view_workbook([[{"value": text} for text in texts], [{"value": 0.25, "format": "share"}]], ["=A1"])
    book = CalamineWorkbook.from_filelike(BytesIO(file))
    assert book.get_sheet_by_index(0, load_merged_cells=False).to_python() == [texts, [0.25, "", ""]]
    assert book.get_sheet_by_index(1, load_merged_cells=False).to_python() == [["=A1"]]


def test_the_commands_keep_themes_and_print_a_line_for_each_cell(copy, citu):
    def lines(*arguments):
        result = citu(*arguments, "--json", "-p", copy.folder)
        assert result.returncode == 0, result.stderr
        return [json.loads(line) for line in result.stdout.splitlines()]

    assert citu("theme", "add", "其他", "-医院", "-医生", "-p", copy.folder).returncode == 0
    assert citu("theme", "remove", THEME, "-p", copy.folder).returncode == 0
    others = [row for row in ROWS if row not in THEMED]
    assert [(one["name"], one["count"]) for one in lines("theme", "list")] == [("其他", len(others))]
    cells = lines("table", "year", "--rows", "themes", "--since", "2022", "--column", "评价=好评")
    late = Counter(row["date"][:4] for row in others if row["评价"] == "好评" and row["date"] > "2022")
    assert {cell["value"]: cell["count"] for cell in cells} == late
    cells = lines("table", "评价")
    assert {(cell["row"], cell["label"]) for cell in cells} == {
        (r.id, r.label) for r in copy.mapped().children()
    }
    assert sum(cell["share"] for cell in cells) == pytest.approx(2)


def test_running_numbers_are_not_offered_as_columns(tmp_path):
    project = Project(tmp_path)
    for name in ("甲", "乙"):
        rows = [
            {"text": f"{name}地第{n}条留言", "序号": n + 1, "行": 500 + n, "评分": n % 5, "届": 1990 + n}
            for n in range(30)
        ]
        project.upload(f"{name}.jsonl", "\n".join(map(json.dumps, rows)).encode())
    assert set(project.table_choices()) == {"columns.评分", "columns.届", "source"}
    assert project.count(Selection(columns={"序号": "7"})).documents == 2
