import csv
import io
import json
import os
import shutil
import tempfile
import zipfile
from collections import Counter
from itertools import combinations

import pytest
import shapely
from lxml import etree
from matplotlib import font_manager
from matplotlib.textpath import TextPath
from PIL import Image
from python_calamine import CalamineWorkbook

from citu import Home, Project, Selection, UserError
from citu.exports import FORMATS, fonts, lettering, spreadsheets
from citu.ui.downloads import Downloads
from extraction.folding import fold
from tests.awkward import CONTROLS, FORMULAS, LONG, MARKUP, NAME, awkward


@pytest.fixture(scope="module")
def project(sample_project, tmp_path_factory):
    return awkward(sample_project, tmp_path_factory.mktemp("awkward") / "project")


@pytest.fixture
def exported(project, tmp_path):
    def exported(suffix, selection=None, project=project):
        project.export(tmp_path / f"out{suffix}", selection)
        return tmp_path / f"out{suffix}"

    return exported


def lines(file):
    return {row["id"]: row for row in map(json.loads, file.read_text(encoding="utf-8").splitlines())}


def sheet(file, name):
    header, *rows = (
        CalamineWorkbook.from_path(file).get_sheet_by_name(name, load_merged_cells=False).to_python()
    )
    return [dict(zip(header, row, strict=True)) for row in rows]


def table(file):
    return list(csv.DictReader(io.StringIO(file.read_bytes().decode("utf-8-sig"), newline="")))


def words(file):
    return [text.text for text in etree.parse(file).iterfind(".//{*}text")]


def test_json_lines_are_whole_and_can_be_read_back(exported, tmp_path):
    first = lines(exported(".jsonl"))
    assert (first["controls"]["text"], first["long"]["text"]) == (CONTROLS, LONG)
    assert first["markup"]["columns"] == {"=部门": "=1+1", "title": "甲"}
    other = Project(tmp_path / "other")
    other.add([shutil.copy(exported(".jsonl", Selection("汽车")), tmp_path / "given.jsonl")])
    again = lines(exported(".jsonl", project=other))
    assert (again["mixed"]["keywords"], again["mixed"]["category"]) == (["汽车"], "产业")
    for field in ("title", "text", "date", "source"):
        assert [row[field] for row in again.values()] == [first[id][field] for id in again]


def test_csv_has_the_mark_that_excel_needs_and_no_formula(exported, project):
    file = exported(".csv")
    assert file.read_bytes().startswith(b"\xef\xbb\xbfid,title,")
    rows = {row["id"]: row for row in table(file)}
    assert len(rows) == project.status().documents
    titles = [rows[f"formula-{n}"]["title"] for n in range(len(FORMULAS))]
    assert titles == [*(f"'{text}" for text in FORMULAS[:5]), *FORMULAS[5:]]
    assert (rows["markup"]["'=部门"], rows["markup"]["columns.title"]) == ("'=1+1", "甲")
    assert rows["controls"]["text"] == "前   [31m  后\u2028 末"
    assert len(rows["long"]["text"].encode("utf-16-le")) <= 2 * 32_767


def test_a_workbook_keeps_text_as_text(exported):
    file = exported(".xlsx")
    with zipfile.ZipFile(file) as parts:
        for name in parts.namelist():
            assert not etree.fromstring(parts.read(name)).xpath(
                "//*[local-name() = 'f' or local-name() = 'hyperlink']"
            )
    assert CalamineWorkbook.from_path(file).sheet_names == ["regions", "phrases", "documents"]
    rows = {row["id"]: row for row in sheet(file, "documents")}
    assert [rows[f"formula-{n}"]["title"] for n in range(len(FORMULAS))] == FORMULAS
    assert (rows["markup"]["text"], rows["markup"]["=部门"]) == (MARKUP, "=1+1")
    assert rows["long"]["text"] == "长𠮷" * 10_922 + "…"
    assert rows["long"]["characters"] == 40_000


def test_a_workbook_counts_only_the_selection(exported):
    chosen = [row for row in lines(exported(".jsonl")).values() if "研究" in row["title"] + row["text"]]
    originals = [row for row in chosen if row["duplicate_of"] is None]
    file = exported(".xlsx", Selection("研究"))
    assert [row["id"] for row in sheet(file, "documents")] == [row["id"] for row in chosen] != []
    trimmed = lines(exported(".jsonl", Selection("研究"))).values()
    assert [row["region_path"] for row in trimmed] == [row["region_path"] for row in chosen]
    assert [row["label_path"] for row in sheet(file, "documents")] == [
        " › ".join(row["label_path"]) for row in trimmed
    ]
    sizes = Counter(id for row in originals for id in row["region_path"])
    assert {row["region"]: row["documents"] for row in sheet(file, "regions")} == sizes
    phrases = sheet(file, "phrases")
    uses = Counter(fold(phrase) for row in originals for phrase in row["keyphrases"])
    assert sum(row["key_phrase_of"] for row in phrases) == uses.total()
    assert phrases[0]["key_phrase_of"] == uses[fold(phrases[0]["phrase"])] == max(uses.values())


def test_a_reprint_stands_for_an_original_that_the_filter_leaves_out(exported):
    file = exported(".xlsx", Selection(sources=["reprints"]))
    assert [bool(row["duplicate_of"]) for row in sheet(file, "documents")] == [True]
    assert {row["documents"] for row in sheet(file, "regions")} == {1}


def test_exports_follow_the_corrections(exported, project, tmp_path):
    copy = Project(shutil.copytree(project.folder, tmp_path / "copy"))
    banned = sheet(exported(".xlsx"), "phrases")[0]["phrase"]
    copy.corrections.exclude(["markup"])
    copy.corrections.ban_phrase(banned)
    file = exported(".xlsx", project=copy)
    assert NAME in [row["label"] for row in sheet(file, "regions")]
    assert banned not in [row["phrase"] for row in sheet(file, "phrases")]
    assert "markup" not in [row["id"] for row in sheet(file, "documents")]
    assert "window.ran" not in exported(".html", project=copy).read_text(encoding="utf-8")


def test_a_page_has_the_name_that_the_project_has_now(project, tmp_path):
    Home(tmp_path / "home").rename(project, "三月 <舆情>")
    project.export(tmp_path / "map.html")
    page = etree.HTML((tmp_path / "map.html").read_bytes())
    assert "三月 <舆情>" in page.findtext(".//title")
    assert json.loads(page.find(".//script[@type='application/json']").text)["name"] == "三月 <舆情>"


def test_a_drawing_names_every_region_in_text(exported, project):
    file = exported(".svg", Selection("-\x01<script>"))
    said = words(file)
    for region in project.atlas().children():
        assert region.label_parts[0].replace(" ", "") in "".join(said).replace(" ", "")
    assert NAME.replace(" ", "") in "".join(said).replace(" ", "")
    assert said[-1].endswith("“- <script>”")
    assert not etree.parse(file).xpath("//*[local-name() = 'script' or local-name() = 'b']")


@pytest.mark.parametrize(
    "name", ["新能源汽车产业的发展与出口", "很长的名字" * 12, "Cars and their batteries " * 2 + "abroad"]
)
def test_a_long_name_is_wrapped_on_the_map(exported, project, tmp_path, name):
    copy = Project(shutil.copytree(project.folder, tmp_path / "copy"))
    region = min(copy.atlas().children(), key=lambda region: region.size)
    copy.corrections.rename_region(region.id, name)
    said = words(exported(".svg", project=copy))
    assert name.replace(" ", "") in "".join(said).replace(" ", "")
    assert name not in said and "[1]" not in said


def test_lines_break_between_words_and_never_before_a_closing_mark():
    assert lettering.wrapped("COVID 疫情（防控），AI", 5.5) == ["COVID", "疫情", "（防控），", "AI"]
    assert lettering.wrapped("艺术的方法问题", 4) == ["艺术的", "方法问题"]


def test_labels_stay_inside_their_lands_and_apart():
    seeds = shapely.MultiPoint([(n**2 % 397, n**3 % 293) for n in range(45)])
    frame = shapely.box(0, 0, 400, 300)
    lands = [cell & frame for cell in shapely.voronoi_polygons(seeds).geoms]
    labels = [lettering.label(land, land.centroid, ["新质生产力", "WWW", "汽车"], 1234) for land in lands]
    assert {len(label.lines) if label else 0 for label in labels} >= {0, 2, 4}
    assert all(land.contains(label.box) for land, label in zip(lands, labels, strict=True) if label)
    assert not any(a.box.intersects(b.box) for a, b in combinations(filter(None, labels), 2))


@pytest.mark.parametrize("text", ["WWW", "COVID-19", "mmm", "1,234", "Qwen", "Жизнь"])
def test_the_room_left_for_words_suffices_for_a_wide_font(text):
    assert TextPath((0, 0), text, size=100, prop="DejaVu Sans").get_extents().x1 <= 100 * lettering.width(
        text
    )


@pytest.mark.filterwarnings("error:Glyph")
def test_a_picture_has_a_glyph_for_every_character(exported):
    if fonts.chinese_family() is None:
        pytest.skip("there is no Chinese font")
    with Image.open(exported(".png")) as picture:
        assert picture.width == 3000
        assert len(picture.getcolors(2**24)) > 100


def test_without_a_chinese_font_a_picture_is_refused_and_a_drawing_is_not(exported, monkeypatch):
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda *_, **__: [])
    shipped = [entry for entry in font_manager.fontManager.ttflist if "mpl-data" in entry.fname]
    monkeypatch.setattr(font_manager.fontManager, "ttflist", shipped)
    with pytest.raises(UserError, match="no Chinese font"):
        exported(".png")
    assert NAME.replace(" ", "") in "".join(words(exported(".svg"))).replace(" ", "")


@pytest.mark.parametrize("suffix", [".jsonl", ".csv", ".xlsx", ".html"])
def test_an_interrupted_export_leaves_the_old_file(project, tmp_path, suffix):
    def interrupt(*_):
        raise KeyboardInterrupt

    target = tmp_path / f"old{suffix}"
    target.write_text("old")
    with pytest.raises(KeyboardInterrupt):
        project.export(target, progress=interrupt)
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(target, "old")]


def test_the_projects_own_files_are_never_written_over(project, sample_file, tmp_path):
    targets, before = [sample_file, project.folder / "citu-builds/a.csv"], sample_file.read_bytes()
    if os.name == "posix":  # Windows lets only administrators make symbolic links
        (link := tmp_path / "link.csv").symlink_to(project.folder / "citu.sqlite")
        targets.append(link)
    for target in targets:
        with pytest.raises(UserError, match="belongs to the project"):
            project.export(target)
    assert sample_file.read_bytes() == before


def test_what_cannot_be_written_is_refused_with_a_remedy(exported, sample_file, tmp_path, monkeypatch):
    with pytest.raises(UserError, match=" ".join(FORMATS)):
        exported(".pdf")
    with pytest.raises(UserError, match="No document matches"):
        exported(".csv", Selection(region=99_999))
    unbuilt = Project(tmp_path / "unbuilt")
    unbuilt.add([sample_file])
    for suffix in (".html", ".svg"):
        with pytest.raises(UserError, match="citu build"):
            exported(suffix, project=unbuilt)
    assert len(sheet(exported(".xlsx", project=unbuilt), "documents")) == unbuilt.status().documents
    monkeypatch.setattr(spreadsheets, "SHEET_ROWS", 10)
    with pytest.raises(UserError, match="Narrow the filter"):
        exported(".xlsx")


def test_a_cancelled_download_leaves_nothing(project, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    downloads = Downloads()
    ticket = {"ticket": downloads.start(project, {"suffix": ".xlsx", "selection": ""})}
    assert list(tmp_path.iterdir()) != []
    downloads.cancel(project, ticket)
    assert (downloads.watch(project, ticket), list(tmp_path.iterdir())) == (None, [])


def test_the_command_takes_filters(citu, project, tmp_path):
    filters = ["--query", "汽车", "--since", "2031", "--source", "odd", "--column", "category=产业"]
    done = citu("export", "表.CSV", *filters, "-p", project.folder)
    assert (done.returncode, done.stderr) == (0, "1 document exported to 表.CSV.\n")
    assert [row["id"] for row in table(tmp_path / "表.CSV")] == ["mixed"]
