import json
import os
import random
import shutil
import subprocess
import sys
from contextlib import suppress
from functools import cache
from itertools import groupby
from types import SimpleNamespace

import numpy as np
import pytest

from citu import Project, Selection, UserError
from citu.atlas import likeness
from citu.atlas.text import index, scanning
from citu.findings import search
from citu.model.document import Document
from citu.store import documents
from citu.store.database import connect

SPELLINGS = {
    "车": "车車",
    "汽": "汽",
    "癌": "癌",
    "a": "aAａＡ",
    "x": "xX",
    "2": "2２",
    "é": "éÉ",
    ",": ",，",
}
SPELLINGS |= {sign: sign for sign in "。*%_\\(^:-\0😀𠀀"} | {" ": " \n\u3000", "'": "'‘」"}


def add(project, rows):
    path = project.folder.parent / "in.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    project.add([path])


def ids(project, query):
    return [hit.id for hit in project.search(query)]


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "project")


@pytest.fixture
def built(sample_project, project):
    shutil.copytree(sample_project.folder, project.folder)
    return project


@pytest.mark.parametrize("state", ["no index", "indexed", "behind", "caught up"])
def test_search_equals_a_plain_search_of_tokens(project, state, monkeypatch):
    monkeypatch.setattr(scanning, "BLOCK_CHARACTERS", 300)
    monkeypatch.setattr(scanning, "FEW_TERMS", 2)
    monkeypatch.setattr(index, "WORTH_INDEXING", 1)
    monkeypatch.setattr(search, "index", SimpleNamespace(backlog=lambda _: 0))  # a search leaves it as it is
    chance = random.Random(6)
    plain = str.maketrans({other: sign for sign, all in SPELLINGS.items() for other in all})

    def spell(length):
        return "".join(chance.choice(SPELLINGS[sign]) for sign in chance.choices([*SPELLINGS], k=length))

    def rows(numbers):
        return [{"id": str(n), "title": spell(4), "text": f"文{spell(40)}文"} for n in numbers]

    first = rows(range(60))
    add(project, first)
    if state != "no index":
        index.extend(project.folder)
    if state in ("behind", "caught up"):
        add(project, first + rows(range(60, 90)))
        with connect(project.folder) as database:
            for origin, key in database.execute("SELECT origin, key FROM documents LIMIT 30").fetchall():
                documents.put(database, origin, key, Document(f"文{spell(40)}文", spell(4)))
    if state == "caught up":
        index.extend(project.folder)
    assert (index.backlog(project.folder) == 0) == (state in ("indexed", "caught up"))
    with connect(project.folder) as database:
        stored = database.execute("SELECT id, title, text FROM documents ORDER BY number").fetchall()

    @cache
    def tokens(text):
        kinds = {"a": "word", "x": "word", "é": "word", "2": "number"}
        found = []
        for kind, run in groupby(text.translate(plain), kinds.get):
            signs = [sign for sign in run if sign != "'"]
            found += ["".join(signs)] if kind else signs
        found = [
            token
            for token, before in zip(found, [" ", *found], strict=False)
            if (token, before) != (" ", " ")
        ]
        return found[:-1] if found[-1:] == [" "] else found

    def holding(term):
        wanted = "|".join(["", *tokens(term), ""])
        return {id for id, *texts in stored for text in texts if wanted in "|".join(["", *tokens(text), ""])}

    sizes = set()
    for _ in range(50):
        text, start = chance.choice(stored)["text"], chance.randrange(36)
        a, b, c, d = text[start : start + chance.randint(1, 5)], spell(2), spell(1), spell(2)
        if not all(tokens(term) for term in (a, b, c, d)):
            continue
        for query, expected in {
            f'"{a}"': holding(a),
            f'"{a}" OR "{b}" "{c}" -"{d}"': (holding(a) | holding(b)) & holding(c) - holding(d),
            f'-"{c}"': {row["id"] for row in stored} - holding(c),
        }.items():
            assert set(ids(project, query)) == expected, query
            sizes.add(len(expected))
    assert len(sizes) > 15


TEXTS = {
    "ai": "生成式ＡＩ和“VR”“AR”",
    "daily": "DailyMotion said no",
    "aigc": "AIGC 与 iPhone15，涨 13.5%",
    "quoted": "共建“一带一路”倡议",
    "bare": "共建一带一路，New  York",
    "car": "汽车出口，*ST康美，C++",
    "train": "火车出口，民法典（草案）",
    "both": "汽车和火车，OR值，3.5%",
    "variants": "隨著衞生改善，人⺠走出⻔",
}
QUERIES = {
    "ai": "ai", "AI*": "ai aigc", "daily*": "daily", "daily": "", "motion": "", "iphone": "aigc", "ar": "ai",
    "3.5%": "both", "汽*": "car both", "*st c++": "car", '“new york”': "bare", "new yor*": "bare", '"new yor*"': "",
    "共建“一带一路”": "quoted bare", '"共建“一带一路”"': "quoted bare", '共建"一带一路"': "quoted bare",
    "共建一带一路": "quoted bare", "“一带一路”倡议": "quoted", "「一带一路」": "quoted bare",
    "汽车 AND 火车": "both", "汽车 and 火车": "both", "汽车 NOT 火车": "car", "汽车 -火车": "car",
    "汽车 AND NOT 火车": "car", "汽车 or 火车": "car train both", "汽车OR火车": "car train both",
    "出口 汽车 OR 火车": "car train", "（汽车 ＯＲ 火车）出口": "car train", "(汽车)AND(火车)": "both",
    "(汽车 出口) OR (火车 民法典)": "car train", "车 -(汽车 出口)": "train both", "车 NOT (出口 OR 倡议)": "both",
    "((汽车 火车) OR ai) -vr": "both", "倡议 OR (车 -出口)": "quoted both", "民法典(草案)": "train",
    "OR值": "both", "OR": "both", '汽车 "OR" 火车': "both", "(草案": "train", "-": "",
    "卫生 随着": "variants", "人民 出门": "variants",
}  # fmt: skip


@pytest.mark.parametrize("indexed", [False, True])
def test_a_query_finds_what_people_mean(project, indexed):
    add(project, [{"id": id, "text": text} for id, text in TEXTS.items()])
    if indexed:
        project.prepare_search()
    assert {query: " ".join(ids(project, query)) for query in QUERIES} == QUERIES
    (hit,) = project.search("共建一带一路倡议")
    assert [span.text for span in hit.snippet if span.phrase] == [TEXTS["quoted"]]


@pytest.mark.parametrize(
    ("query", "hint"),
    [
        ("(汽车 OR 火车", "no partner"),
        ("出口 NOT 汽车 OR 火车", "Add brackets"),
        ("汽车 OR -火车", "Add brackets"),
        ("“”", "Quotation marks"),
        ("( " * 40 + "车" + " )" * 40, "within one another"),
    ],
)
def test_a_query_that_could_be_misread_gets_a_hint(query, hint):
    with pytest.raises(UserError, match=hint):
        Selection(query)


def test_any_query_gets_an_answer_or_a_hint_and_the_same_from_the_index(project):
    add(project, [{"id": id, "text": text} for id, text in TEXTS.items()])
    indexed = Project(shutil.copytree(project.folder, project.folder.with_name("indexed")))
    indexed.prepare_search()
    chance, pieces = (
        random.Random(1),
        [*'()（）"“”-* ', " ", " OR ", " AND ", " NOT ", "车", "出口", "ai", "5"],
    )
    queries = ["".join(chance.choices(pieces, k=chance.randint(1, 9))) for _ in range(240)]
    answered = 0
    for query in [*queries, "车 " * 499, "车 OR " * 199 + "ai", "-(车 OR (ai " * 5 + "出口" + "))" * 5]:
        with suppress(UserError):
            assert ids(project, selection := Selection(query)) == ids(indexed, selection), query
            answered += 1
    assert answered > 150
    assert indexed.search_backlog() == 0 and (indexed.folder / "citu-builds" / index.FILE_NAME).exists()


@pytest.mark.parametrize("indexed", [False, True])
def test_filters_choose_by_source_date_and_column(project, indexed):
    dates = {"a": "2023-12-31", "b": "2024-01-01", "c": "2024-12-31", "d": None}
    add(project, [{"id": id, "text": f"汽车{id}", "date": day, "category": id} for id, day in dates.items()])
    with connect(project.folder) as database:
        other = Document("火车", id="e", date="2025-01-01", source="other's", columns={"it's": "甲'"})
        documents.put(database, "other", "e", other)
    if indexed:
        index.extend(project.folder)
    assert ids(project, Selection(since="2024", until="2024")) == ["b", "c"]
    assert ids(project, Selection("汽车", since="2024-02")) == ["c"]
    assert ids(project, Selection(sources=[other.source])) == ["e"]
    assert ids(project, Selection(columns={"category": ["a", "d"]})) == ["a", "d"]
    assert ids(project, Selection(columns={"it's": "甲'"})) == ["e"]
    facets = project.facets()
    assert (facets.first_date, facets.last_date) == ("2023-12-31", "2025-01-01")
    assert facets.columns["it's"].values == (("甲'", 1),)


def test_a_selection_survives_the_address_bar_and_refuses_bad_input():
    selection = Selection("a&b=c +", ["甲", "乙"], "2024", "2024-03-05", {"部 门": "x"}, 0)
    address = "?q=a%26b%3Dc+%2B&source=甲&source=乙&since=2024&until=2024-03-05&region=0&col.部+门=x&doc=1"
    assert Selection.from_url(address) == selection
    for bad in ({"since": "2024-13"}, {"until": "去年"}, {"query": "车" * 1001}):
        with pytest.raises(UserError):
            Selection(**bad)


def test_a_damaged_index_or_one_of_other_documents_is_not_believed(project):
    add(project, [{"id": "a", "text": "汽车"}])
    index.extend(project.folder)
    (project.folder / "citu.sqlite").unlink()
    add(project, [{"id": "b", "text": "火车"}])
    assert (ids(project, "汽车"), ids(project, "火车")) == ([], ["b"])
    (project.folder / "citu-builds" / index.FILE_NAME).write_bytes(b"damaged" * 99)
    assert ids(project, "火") == ["b"]
    index.extend(project.folder)
    with connect(project.folder) as database, index.reading(project.folder, database) as (usable, reach):
        assert usable and reach.document == 1


def test_a_read_only_project_is_searched_and_left_as_it_is(built, monkeypatch):
    monkeypatch.setattr(index, "WORTH_INDEXING", 1)
    monkeypatch.setattr(os, "access", lambda *_: False)  # permissions do not bind root, who runs CI
    before = sorted(built.folder.rglob("*"))
    hits = built.search("足球")
    assert next(hits).id.startswith("football")
    assert sorted(built.folder.rglob("*")) == before


def test_the_command_finds_what_no_build_has_seen_and_loads_no_heavy_library(built):
    add(built, [{"id": "new", "title": "新文", "text": "前" * 40 + "鑫淼ＡＩ\x1b。"}])
    command = [sys.executable, "-X", "importtime", "-m", "citu", "search", "-p", built.folder]
    result = subprocess.run([*command, "鑫淼ai", "-足球", "--json"], capture_output=True, encoding="utf-8")
    (hit,) = map(json.loads, result.stdout.splitlines())
    assert (hit["id"], hit["region"]) == ("new", None)
    loaded = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "citu.atlas.text.scanning" in loaded
    assert not loaded & {"numba", "sklearn", "scrapy", "streamlit"}
    shown = subprocess.run([*command, "鑫淼ai"], capture_output=True, encoding="utf-8").stdout
    assert "前【鑫淼ＡＩ】" in shown
    assert "\x1b" not in shown


def test_results_count_every_hit_in_its_regions_and_list_each_once(built, monkeypatch):
    monkeypatch.setattr(search, "LIT_DOTS", 20)
    add(built, [{"id": "new", "text": "新的"}])
    expected, found = ids(built, "的"), built.results(Selection("的"))
    assert (found.total.documents, found.total.unmapped) == (len(expected), 1)
    assert 10 <= len(found.dots) <= 20
    pages = (built.results(Selection("的"), offset) for offset in range(0, len(expected), search.PAGE))
    listed = [hit for page in pages for hit in page.hits]
    assert sorted(hit.id for hit in listed) == sorted(expected)
    dates = [hit.date for hit in listed[1:]]
    assert listed[0].id == "new" and dates == sorted(dates, reverse=True)
    for region in built.atlas().regions:
        inside = Selection("的", region=region.id)
        assert found.counts[region.id] == built.results(inside).here.documents == len(ids(built, inside)) > 0


def test_similar_documents_share_the_topic_also_when_only_a_region_is_compared(sample_project, monkeypatch):
    def share():
        pairs = [(id, hit.id) for id in ids(sample_project, "")[::8] for hit in sample_project.alike(id, 3)]
        assert len(pairs) > 60
        assert all(id != other for id, other in pairs)
        return np.mean([id.split("-")[0] == other.split("-")[0] for id, other in pairs])

    assert share() > 0.8  # one in eight by chance
    monkeypatch.setattr(likeness, "MOST_COMPARED", 100)
    assert share() > 0.8
    assert sample_project.alike("no such document") == []


@pytest.mark.parametrize("indexed", [False, True])
def test_text_with_spaces_between_its_words_is_found_as_running_chinese(project, indexed):
    texts = {
        "words": "青禾 县 今年 将 改造 老旧 小区 的 供水管 网 ， 十月底 前 完工 。",
        "characters": "改 造 供 水 管 网 的 工 程",
        "clauses": "小区已经恢复供水 管网的事以后再说 请大家放心 有事打电话",
    }
    add(project, [{"id": id, "text": text} for id, text in texts.items()])
    if indexed:
        index.extend(project.folder)
    assert sorted(ids(project, "供水管网")) == ["characters", "words"]
    assert project.views.count_mentions("供水管网").terms == {"供水管网": 2}
    assert [document.text for document in project.documents()] == list(texts.values())
