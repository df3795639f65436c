"""The list of sources, removing one, and erasing it from the disk."""

import csv
import io
import json
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from filelock import FileLock

from citu import CrawlSettings, Project, ReadSettings, Selection, UserError, sample
from citu.crawling import parted
from citu.store import builds, locks, project_files
from citu.store import sources as stored_sources
from citu.store.migrations import migrate
from tests.browser.servers import HTML, site
from tests.citu.test_archives import zipped

MARKER = "玄武密档"
STORIES = list(sample.articles())
SECRETS = [
    (f"{MARKER}第{n}卷", f"{s.text[:-80:-1]}。{MARKER}记载。{MARKER}，{s.text[-80::-1]}")
    for n, s in enumerate(STORIES[:14])
]
PLAIN = [(story.title, story.text) for story in STORIES[:60]]


def table(rows, head=("标题", "正文")):
    text = io.StringIO()
    csv.writer(text).writerows([head, *rows])
    return text.getvalue().encode()


def written(file, rows):
    file.write_bytes(table(rows))
    return file


def listed(project):
    return [(source.name, source.state, source.documents) for source in project.sources]


def traces(folder, text=MARKER):
    """The files that hold the text: in UTF-8, in UTF-16, or as JSON escapes it."""
    forms = [text.encode(), text.encode("utf-16-le"), json.dumps(text)[1:-1].encode()]
    files = [file for file in folder.rglob("*") if file.is_file()]
    return [file for file in files if any(form in file.read_bytes() for form in forms)]


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "project")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Two uploads, of which the first holds the marker and forty of the second one's rows."""
    project = Project(tmp_path_factory.mktemp("mixed"))
    project.upload("秘密.csv", table(SECRETS + PLAIN[:40]))
    project.upload("新闻.csv", table(PLAIN))
    project.build()
    return project


@pytest.fixture
def mixed(built, project):
    shutil.copytree(built.folder, project.folder)
    return project


def test_each_file_archive_and_folder_is_one_source_as_it_was_given(project, tmp_path):
    journals = [(title, text, f"学报{n}") for n, (title, text) in enumerate(PLAIN[:4])]
    (tmp_path / "知网.csv").write_bytes(table(journals, ("标题", "正文", "来源")))
    (tmp_path / "包.zip").write_bytes(zipped({"a.csv": table(PLAIN[4:6]), "b/c.txt": PLAIN[6][1].encode()}))
    (tmp_path / "夹" / "深").mkdir(parents=True)
    written(tmp_path / "夹" / "深" / "d.csv", PLAIN[7:12])
    for _ in range(2):
        project.add(tmp_path / name for name in ("知网.csv", "包.zip", "夹"))
    project.upload("坏.jsonl", b'{"text": "cut')
    assert listed(project) == [("知网.csv", "complete", 4), ("包.zip", "complete", 3), ("夹", "complete", 5)]

    (tmp_path / "包.zip").rename(tmp_path / "新包.zip")
    assert project.sources.get("包.zip").state == "missing"
    project.add([tmp_path / "新包.zip"])
    assert [(source.number, source.name) for source in project.sources][:2] == [
        (1, "知网.csv"),
        (2, "新包.zip"),
    ]
    assert len(listed(project)) == 3


def test_a_project_of_format_1_lists_its_sources_and_can_lose_one(tmp_path):
    with zipfile.ZipFile(Path(__file__).parents[1] / "stored" / "format-1.zip") as archive:
        archive.extractall(tmp_path)
    project = Project(next(tmp_path.glob("**/citu.sqlite")).parent)
    sources, before = list(project.sources), project.status().documents
    assert sum(source.documents for source in sources) == before
    assert {"site", "upload"} <= {source.kind for source in sources}
    project.sources.remove(sources[0])
    assert project.status().documents == before - sources[0].documents


def test_format_1_s_texts_of_one_folder_and_members_of_one_archive_are_one_source_each():
    places = [f"file:///a/{n}.txt" for n in range(3)] + [
        "file:///a/b.zip#x/1.txt",
        "file:///a/b.zip#2.txt",
        "file:///c.txt",
    ]
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
        migrate(database, 1)
        for number, place in enumerate(places, 1):
            row = "?1, ?1, ?2, '', '', '', NULL, NULL, '', NULL, '[]', '{}', NULL, ''"
            database.execute(f"INSERT INTO documents VALUES ({row})", (number, place))
            database.execute("INSERT INTO file_rows VALUES (?, 0, '')", (number,))
        migrate(database)
        given = stored_sources.documents(database)
        assert [(s.kind, s.place, given[s.number]) for s in stored_sources.read_all(database)] == [
            ("folder", "file:///a", {1, 2, 3}),
            ("file", "file:///a/b.zip", {4, 5}),
            ("file", "file:///c.txt", {6}),
        ]


def test_other_uploads_under_one_name_are_other_sources(project):
    for rows in (PLAIN[:5], PLAIN[10:15], PLAIN[10:17]):
        project.upload("导出.csv", table(rows))
    assert listed(project) == [("导出.csv", "complete", 5), ("导出.csv", "complete", 7)]
    assert len(list((project.folder / "citu-uploads").iterdir())) == 2
    with pytest.raises(UserError, match="Several sources"):
        project.sources.remove("导出.csv")


def test_an_upload_is_read_again_with_other_columns(project):
    rows = [(question, answer) for (_, question), (_, answer) in zip(PLAIN[:3], PLAIN[3:6], strict=True)]
    project.upload("信.csv", table(rows, ("来信", "答复")))
    assert listed(project) == [("信.csv", "empty", 0)]
    for at, column in enumerate(("来信", "答复")):
        project.sources.reread("信.csv", ReadSettings(text_column=(column,)))
        assert [document.text for document in project.documents()] == [row[at] for row in rows]
    assert listed(project) == [("信.csv", "complete", 3)]


def test_a_source_is_removed_before_the_first_build_and_comes_back_as_far_as_it_is_added_again(
    project, tmp_path
):
    file = written(tmp_path / "a.csv", PLAIN[:6])
    project.add([file])
    assert project.count().documents == 6
    project.sources.remove(file)
    assert (project.count().documents, project.status().documents, project.status().unfinished) == (0, 0, ())
    with pytest.raises(UserError, match="no documents"):
        project.build()
    project.add([file])
    assert listed(project) == [("a.csv", "complete", 6)]
    project.sources.remove("a.csv")
    project.add([written(file, PLAIN[:4])])
    assert [document.title for document in project.documents()] == [title for title, _ in PLAIN[:4]]


def test_removing_takes_out_what_only_that_source_gave_and_undoing_brings_the_map_back(mixed, tmp_path):
    regions, part = mixed.atlas().regions, mixed.submap(Selection(), "全部")
    removed = mixed.sources.remove("秘密.csv")
    assert (removed.state, removed.documents, removed.shared) == ("removed", 54, 40)
    for project in (mixed, part):
        assert project.count().documents == project.status().documents == 60
        assert not list(project.search(MARKER)) and not list(project.corrections)
        assert sum(region.size for region in project.atlas().children()) == 60
        for suffix in ("jsonl", "html"):
            project.export(tmp_path / f"out.{suffix}")
            assert MARKER not in (tmp_path / f"out.{suffix}").read_text(encoding="utf-8")
        assert MARKER not in str([region.label for region in project.atlas().regions])
    assert [note.code for note in mixed.status().unfinished] == ["map.gaps"]
    mixed.sources.undo("秘密.csv")
    assert mixed.atlas().regions == regions and not mixed.status().unfinished
    assert len(list(part.search(MARKER))) == 14

    mixed.sources.remove("秘密.csv")
    mixed.build()
    assert not mixed.status().unfinished
    mixed.sources.undo("秘密.csv")
    assert len(mixed.atlas().dots()) == 74


def test_a_source_is_removed_from_a_map_of_sentences_and_erased(mixed):
    mixed.build(unit="sentence")
    mixed.sources.remove("秘密.csv")
    count = mixed.count()
    assert count.of_documents == 60 and not list(mixed.search(MARKER))
    assert sum(region.size for region in mixed.atlas().children()) == count.documents
    mixed.sources.erase("秘密.csv")
    assert traces(mixed.folder) == [] and mixed.count().of_documents == 60


def test_a_project_whose_sources_are_all_removed_has_no_map(mixed):
    for source in mixed.sources:
        mixed.sources.remove(source)
    assert (mixed.atlas(), mixed.count().documents) == (None, 0)
    mixed.sources.erase("新闻.csv")
    assert (mixed.atlas(), listed(mixed)) == (None, [("秘密.csv", "removed", 54)])
    mixed.sources.undo("秘密.csv")
    assert len(mixed.build().dots()) == 54


def test_erasing_leaves_no_byte_of_the_texts_in_the_folder(mixed):
    edited = [(SECRETS[0][0], SECRETS[0][1].replace(f"{MARKER}记载。", f"{MARKER}记载了。")), *SECRETS[1:]]
    assert mixed.upload("秘密.csv", table(edited + PLAIN[:40])).changed == 1
    mixed.build()
    mixed.prepare_search()
    hit = next(iter(mixed.search(MARKER)))
    mixed.corrections.rename_region(mixed.atlas().dot(hit.id).region, "改名")
    mixed.corrections.exclude([hit.id, list(mixed.documents())[-1].id])
    both, only = mixed.submap(Selection(), "全部"), mixed.submap(Selection(MARKER), "其一", build=False)
    both.submap(Selection(), "再一层", build=False)
    (mixed.folder / "citu-builds" / builds.EMBEDDINGS).write_bytes(MARKER.encode())
    (mixed.folder / "citu-job.log").write_bytes(MARKER.encode())
    reader = mixed.atlas()  # an open tab

    with pytest.raises(UserError, match="before you delete"):
        mixed.sources.erase("秘密.csv")
    mixed.sources.remove("秘密.csv")
    with closing(
        sqlite3.connect(mixed.folder / "citu.sqlite")
    ) as other:  # which keeps the log from being deleted
        other.execute("SELECT 1 FROM documents").fetchall()
        mixed.sources.erase("秘密.csv")
        assert traces(mixed.folder) == traces(mixed.folder, "秘密.csv") == []
    assert traces(mixed.folder, "%E7%A7%98%E5%AF%86") == [] and traces(mixed.folder, PLAIN[0][0])
    assert not (mixed.folder / "citu-builds" / "search.sqlite").exists() and not only.folder.exists()
    assert listed(mixed) == [("新闻.csv", "complete", 60)] and reader
    assert {document.source for document in mixed.documents()} == {"新闻.csv"}
    assert len(mixed.atlas().dots()) == len(both.atlas().dots()) == 59
    assert mixed.upload("新闻.csv", table(PLAIN)).unchanged == 60
    assert mixed.upload("秘密.csv", table(SECRETS)).added == 14


def test_what_an_erased_copy_added_to_another_file_s_documents_goes_too(project):
    project.upload("原.csv", table(PLAIN[:5]))
    project.upload("注.csv", table([(*row, MARKER) for row in PLAIN[:5]], ("标题", "正文", "备注")))
    assert traces(project.folder) and project.count().documents == 5
    project.sources.erase(project.sources.remove("注.csv"))
    assert traces(project.folder) == []
    assert [(d.title, d.source) for d in project.documents()] == [(title, "原.csv") for title, _ in PLAIN[:5]]


def test_erasing_that_is_cut_short_cannot_be_undone_and_can_be_done_again(mixed, monkeypatch):
    def refuse(folder):
        raise UserError("sources.in_use", file=folder)

    mixed.sources.remove("秘密.csv")
    with monkeypatch.context() as patch, pytest.raises(UserError, match="in use"):
        patch.setattr(project_files, "delete_derived", refuse)
        mixed.sources.erase("秘密.csv")
    assert mixed.sources.get("秘密.csv").actions == ("erase",)
    mixed.sources.erase("秘密.csv", build=False)
    assert traces(mixed.folder) == []


def test_nothing_is_removed_while_the_project_is_built(mixed):
    with FileLock(mixed.folder / locks.BUILD), pytest.raises(UserError, match="already being"):
        mixed.sources.remove("秘密.csv")


def paper(articles, asked):
    def answer(path):
        asked.append(path)
        if path == "/":
            links = "".join(f'<li><a href="/a/{n}.html">{title}</a>' for n, (title, _) in articles.items())
            return HTML, f"<title>首页</title><ul>{links}</ul>".encode()
        if article := articles.get(path.removeprefix("/a/").removesuffix(".html")):
            body = "".join(f"<p>{line}</p>" for line in article[1].splitlines())
            return HTML, f"<title>{article[0]}</title><article><h1>{article[0]}</h1>{body}</article>".encode()
        return None

    return site(answer)


def test_a_site_is_resumed_updated_with_a_list_of_its_changes_removed_and_erased(project, citu):
    articles, asked = {str(n): (f"{title}{MARKER}", text) for n, (title, text) in enumerate(PLAIN[20:30])}, []
    project.upload("新闻.csv", table(PLAIN[:20]))
    with paper(articles, asked) as seed:
        project.crawl([f"{seed}，{seed}newz/"], CrawlSettings(max_pages=7, render=False)).wait()
        source = project.sources.get(seed)
        assert (source.state, source.barren_seeds) == ("unfinished", (f"{seed}newz/",))
        assert project.sources.remove(f"{seed}newz/").seeds == (seed,)
        project.sources.resume(source).wait()
        assert listed(project)[1] == (source.name, "complete", 10)

        gone = articles.pop("0")
        articles["1"] = (
            articles["1"][0],
            articles["1"][1] + "\n这一段是后来补充的说明，介绍了事情的最新进展。",
        )
        lines = citu("update", "-p", project.folder).stdout.splitlines()
        assert lines[1:] == [
            f"  changed: {articles['1'][0]}  {seed}a/1.html",
            f"  vanished: {gone[0]}  {seed}a/0.html",
        ]

        project.sources.remove(source)
        asked.clear()
        with pytest.raises(UserError, match="no site"):
            project.update()
        status = project.status()
        assert (asked, status.addresses, status.vanished, status.documents) == ([], 0, 0, 20)
        assert project.sources.changes() == []
        project.sources.undo(source)
        assert [change.kind for change in project.sources.changes()] == ["changed", "vanished"]
        project.sources.erase(project.sources.remove(source), build=False)
    assert traces(project.folder) == traces(project.folder, seed.removeprefix("http://")) == []


@pytest.mark.parametrize(
    ("typed", "addresses"),
    [
        ("a.cn，b.cn/news、https://c.cn；", ["a.cn", "b.cn/news", "https://c.cn"]),
        ("http://a.cn/,http://b.cn/, www.c.cn", ["http://a.cn/", "http://b.cn/", "www.c.cn"]),
        ("a.cn/list?ids=1,2.3", ["a.cn/list?ids=1,2.3"]),
        ("a.cn/wiki/你好，李焕英", ["a.cn/wiki/你好，李焕英"]),
        ("，", []),
    ],
)
def test_addresses_are_parted_at_commas_but_keep_their_own(typed, addresses):
    assert parted(typed) == addresses
