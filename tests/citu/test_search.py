import json
import os
import random
import shutil
import subprocess
import sys

import numpy as np
import pytest

from citu import Project, Selection, UserError
from citu.model.document import Document
from citu.search import alike, index
from citu.search.query import Query
from citu.store import documents
from citu.store.database import connect
from citu.ui import searches

SPELLINGS = {"车": "车車", "汽": "汽", "癌": "癌", "a": "aAａＡ", "x": "xX", "2": "2２", "c": "c", ",": ",，"}
SPELLINGS |= {sign: sign for sign in "。*%_'\\(^:-\0😀𠀀"} | {" ": " \n\u3000"}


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
def test_search_equals_a_plain_substring_search(project, state, monkeypatch):
    monkeypatch.setattr(index, "BATCH_CHARACTERS", 300)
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
        add(project, first[:30] + rows(range(30, 90)))
    if state == "caught up":
        index.extend(project.folder)
    with connect(project.folder) as database:
        assert (index.backlog(database) == 0) == (state in ("indexed", "caught up"))
        stored = database.execute("SELECT id, title, text FROM documents ORDER BY number").fetchall()

    def holding(term):
        wanted = " ".join(term.translate(plain).split())
        return {
            id for id, *texts in stored for text in texts if wanted in " ".join(text.translate(plain).split())
        }

    sizes = set()
    for _ in range(80):
        text, start = chance.choice(stored)["text"], chance.randrange(36)
        a, b, c, d = text[start : start + chance.randint(1, 5)], spell(2), spell(1), spell(2)
        if not all(term.strip() for term in (a, b, c, d)):
            continue
        for query, expected in {
            f'"{a}"': holding(a),
            f'"{a}" OR "{b}" "{c}" -"{d}"': (holding(a) | holding(b)) & holding(c) - holding(d),
            f'-"{c}"': {row["id"] for row in stored} - holding(c),
        }.items():
            assert set(ids(project, query)) == expected, query
            sizes.add(len(expected))
    assert len(sizes) > 15


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        ("汽車　ＡＩ", [["汽车"], ["ai"]], []),
        ("甲 OR 乙 丙 -丁", [["甲", "乙"], ["丙"]], ["丁"]),
        ('“New  York” -"a b"', [["new york"]], ["a b"]),
        ("COVID-19 or *ST", [["covid-19"], ["or"], ["*st"]], []),
        ('OR - "甲', [["or"], ["-"], ['"甲']], []),
        ('甲 "OR" 乙 OR', [["甲"], ["or"], ["乙"], ["or"]], []),
        ('""', [], []),
    ],
)
def test_broken_syntax_is_text(text, wanted, unwanted):
    assert Query.parse(text) == Query(tuple(map(tuple, wanted)), tuple(unwanted))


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
    assert Selection.from_url(selection.to_url()) == selection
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
    with connect(project.folder) as database:
        assert index.backlog(database) == 0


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
    assert "citu.search.hits" in loaded
    assert not loaded & {"numba", "sklearn", "scrapy", "streamlit"}
    shown = subprocess.run([*command, "鑫淼ai"], capture_output=True, encoding="utf-8").stdout
    assert "前【鑫淼ＡＩ】" in shown
    assert "\x1b" not in shown


def test_the_app_counts_every_hit_in_its_regions_and_lists_each_once(built, monkeypatch):
    monkeypatch.setattr(searches, "LIT_DOTS", 20)
    add(built, [{"id": "new", "text": "新的"}])
    desk, expected = searches.SearchDesk(), ids(built, "的")

    def ask(selection, offset=0):
        return desk.search(built, {"selection": selection.to_url(), "offset": offset})

    found = ask(Selection("的"))
    assert (found["total"], found["unmapped"]) == (len(expected), 1)
    assert 10 <= len(found["dots"]["x"]) <= 20
    pages = (ask(Selection("的"), offset) for offset in range(0, len(expected), searches.PAGE))
    listed = [hit for page in pages for hit in page["hits"]]
    assert sorted(hit["id"] for hit in listed) == sorted(expected)
    dates = [hit["date"] for hit in listed[1:]]
    assert dates == sorted(dates, reverse=True)
    for region in built.atlas().regions:
        inside = Selection("的", region=region.id)
        assert found["counts"][region.id] == ask(inside)["here"] == len(ids(built, inside)) > 0


def test_similar_documents_share_the_topic_also_when_only_a_region_is_compared(sample_project, monkeypatch):
    def share():
        pairs = [(id, hit.id) for id in ids(sample_project, "")[::8] for hit in sample_project.alike(id, 3)]
        assert len(pairs) > 60
        assert all(id != other for id, other in pairs)
        return np.mean([id.split("-")[0] == other.split("-")[0] for id, other in pairs])

    assert share() > 0.8  # one in eight by chance
    monkeypatch.setattr(alike, "MOST_COMPARED", 100)
    assert share() > 0.8
    assert sample_project.alike("no such document") == []
