"""Columns, mentions and phrases as views, each against a count made here."""

import json
import re
import shlex
import shutil
from collections import Counter
from itertools import combinations

import pytest

from citu import Project, Selection, sample
from citu.atlas.text import scanning
from citu.atlas.text.batches import folded
from citu.atlas.text.finding import any_of
from citu.exports.networks import network_text
from citu.model.errors import UserError
from extraction.folding import fold

PEOPLE = ["甄一", "贾二", "甄一平", "欧阳四", '司马"五\\', "<b>&amp"]
NOTE = "初审已过；图表待补，请查收、回复。"


def rows():
    for number, story in enumerate(sample.articles()):
        authors = [person for place, person in enumerate(PEOPLE, 2) if number % place == 0]
        yield {
            "id": f"a{number}",
            "title": story.title,
            "text": story.text + ("#春耕##夏收#" if number % 10 == 0 else ""),
            "date": f"{2015 + number % 5}-03-01" if number % 13 else "",
            "作者": [";", "；", "、", ";;"][number % 4].join(authors)
            + (";" if authors and number % 3 else ""),
            "keywords": ["獨角獸"] if number % 8 == 0 else [],
            "评分": str(number % 5 * 3),
            "备注": NOTE,
            "空列": "",
            "names": authors,
        }


ROWS = list(rows())


def having(person):
    return {row["id"] for row in ROWS if person in row["names"]}


def found(project, *arguments, **filters):
    return {hit.id for hit in project.search(Selection(*arguments, **filters))}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("views"))
    project.upload("papers.jsonl", "\n".join(json.dumps(row | {"names": None}) for row in ROWS).encode())
    project.build()
    return project


@pytest.fixture
def copy(project, tmp_path):
    return Project(shutil.copytree(project.folder, tmp_path / "copy"))


def test_a_filter_finds_each_paper_of_an_author_and_still_the_whole_cell(project):
    for person in PEOPLE:
        assert found(project, columns={"作者": person}) == having(person)
    cell = ROWS[6]["作者"]
    assert found(project, columns={"作者": cell}) == {row["id"] for row in ROWS if row["作者"] == cell}
    assert project.facets().columns["备注"].values == ((NOTE, len(ROWS)),)
    for name, value in [("hashtags", "夏收"), ("话题", "#春耕#")]:
        assert found(project, columns={name: value}) == {row["id"] for row in ROWS[::10]}


def test_each_term_of_a_search_may_stand_in_the_authors_the_keywords_or_the_text(project):
    batteries = found(project, "电池")
    assert found(project, "欧阳四") == having("欧阳四")
    assert found(project, "独角兽") == {row["id"] for row in ROWS[::8]}
    assert found(project, "贾二 电池") == having("贾二") & batteries != set()
    assert found(project, "电池 -贾二") == batteries - having("贾二")
    assert found(project, "电池 OR 贾二") == batteries | having("贾二")
    assert found(project, "图表待补") == found(project, "甄一贾二") == set()


def test_a_regions_leading_values_are_its_commonest(project):
    region = project.atlas().children()[0].id
    inside = found(project, region=region)
    counts = Counter(person for row in ROWS if row["id"] in inside for person in row["names"])
    leading = {entry.column: entry.values for entry in project.views.leading_values(Selection(region=region))}
    assert [count for _, count in leading["作者"]] == [n for _, n in counts.most_common(5) if n > 1]
    assert all(counts[person] == count for person, count in leading["作者"])
    assert not {"备注", "空列", None} & set(leading)


def test_dots_are_coloured_by_values_by_a_scale_or_by_date(project):
    by_author = project.views.colouring("作者")
    alone = sum(not row["names"] for row in ROWS)
    assert {s.label: s.count for s in by_author.legend} == {p: len(having(p)) for p in PEOPLE} | {
        "No value": alone
    }
    assert len(by_author.dots) == len(ROWS)
    assert not by_author.is_ordered
    assert [swatch.label for swatch in project.views.colouring("评分").legend] == ["0", "3", "6", "9", "12"]
    by_date, years = project.views.colouring("date"), Counter(row["date"][:4] or "No date" for row in ROWS)
    assert [(swatch.label, swatch.count) for swatch in by_date.legend] == sorted(years.items())
    assert Counter(by_date.legend[index].label for _, _, index in by_date.dots) == years
    with pytest.raises(UserError, match="空列"):
        project.views.colouring("空列")


def test_a_selection_with_no_hits_gives_empty_views(project):
    views, nothing = project.views, Selection("绝无此词")
    assert not views.leading_values(nothing)
    assert not views.colouring("date", nothing).legend + views.colouring("作者", nothing).legend
    assert not views.phrases(nothing).phrases + views.network(nothing).nodes
    assert views.count_mentions(nothing).mentions == 0


def test_a_column_of_100_000_values_gives_its_few_commonest(tmp_path):
    project = Project(tmp_path)
    cells = (";".join(["常客", *(f"用户{50 * row + n}" for n in range(50))]) for row in range(2000))
    project.upload(
        "a.jsonl",
        "\n".join(json.dumps({"text": f"第{n}条", "作者": c}) for n, c in enumerate(cells)).encode(),
    )
    assert [entry.values for entry in project.views.leading_values()] == [(("常客", 2000),)]
    assert len(project.views.network(column="作者").nodes) == 50
    assert project.count(Selection("用户99999")).documents == 1


def test_every_mention_is_listed_where_it_stands(project, citu):
    expected = [
        (row["id"], field, match.start(), match[0])
        for row in ROWS
        for field in ("title", "text")
        for match in re.finditer("[电電]池|[电電]|球[队隊]", row[field])
        if row["date"] >= "2017"
    ]
    result = citu(
        "search", "電 OR 电池 OR 球队", "--mentions", "--json", "--since", "2017", "-p", project.folder
    )
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(line["id"], line["field"], line["start"], line["match"]) for line in lines] == expected
    assert f"{len(expected)} mentions in {len({id for id, *_ in expected})} documents" in result.stderr
    count = project.views.count_mentions(Selection("電 OR 电池 OR 球队", since="2017"))
    assert count.terms == Counter(fold(match) for *_, match in expected)


def test_pages_of_mentions_join_to_the_whole(project):
    total = sum(
        (row["title"] + row["text"]).count("电") + (row["title"] + row["text"]).count("電") for row in ROWS
    )
    pages = [project.views.mention_page(Selection("电"), offset) for offset in range(0, total, 100)]
    listed = [mention for mentions, _ in pages for mention in mentions]
    assert len(set(listed)) == len(listed) == total > 100
    assert all(Counter(m.id for m in listed).items() >= counts.items() for _, counts in pages)


def test_mentions_in_reprints_are_an_addition(copy):
    before = copy.views.count_mentions("电池")
    row = next(row for row in ROWS if "电池" in row["text"])
    copy.upload("again.jsonl", json.dumps({"title": row["title"], "text": row["text"]}).encode())
    copy.build()
    after = copy.views.count_mentions("电池")
    assert (after.mentions, after.in_reprints) == (
        before.mentions,
        (row["title"] + row["text"]).count("电池"),
    )
    assert len(list(copy.mentions("电池"))) == after.mentions + after.in_reprints
    with pytest.raises(UserError, match="Mentions are those of a word"):
        copy.mentions("-电池")


def test_mentions_on_a_map_of_passages_are_those_of_the_whole_texts(tmp_path):
    project, texts = Project(tmp_path), ["\n".join(row["text"] for row in ROWS[n::8]) for n in range(8)]
    books = [{"id": f"b{n}", "title": "电池年鉴", "text": text} for n, text in enumerate(texts)]
    project.upload("books.jsonl", "\n".join(map(json.dumps, books)).encode())
    assert project.build().unit == "passage"
    expected = {
        (book["id"], field, match.start())
        for book in books
        for field in ("title", "text")
        for match in re.finditer("[电電]池", book[field])
    }
    assert sorted((m.id, m.field, m.start) for m in project.mentions("电池")) == sorted(expected)
    count = project.views.count_mentions("电池")
    assert (count.mentions + count.in_reprints, count.documents) == (len(expected), 8)
    for entry in project.views.phrases(most=10).phrases:
        assert entry.count == project.count(Selection(f'"{entry.phrase}"')).documents


@pytest.mark.parametrize("filters", [{}, {"since": "2018"}, {"columns": {"作者": "贾二"}}])
def test_phrases_and_their_links_have_the_counts_that_searches_give(project, filters):
    network = project.views.network(Selection(**filters), most=20)
    holders = [found(project, f'"{node.phrase}"', **filters) for node in network.nodes]
    assert [node.count for node in network.nodes] == sorted(map(len, holders), reverse=True)
    assert len(holders) == 20
    assert network.links
    assert all(link.count == len(holders[link.source] & holders[link.target]) for link in network.links)


def test_phrases_follow_bans_and_merges(copy):
    first, second, third, *_ = copy.views.phrases().phrases
    copy.corrections.ban_phrase(first.phrase)
    copy.corrections.merge_phrases(second.phrase, third.phrase)
    counts = {entry.phrase: entry.count for entry in copy.views.phrases().phrases}
    assert not {first.phrase, third.phrase} & set(counts)
    assert counts[second.phrase] == len(found(copy, f"{second.phrase} OR {third.phrase}"))


def test_the_network_groups_the_phrases_of_one_topic(project):
    nodes = {node.phrase: node for node in project.views.network().nodes}
    home = {p: Counter(hit.region for hit in project.search(f'"{p}"')).most_common(1)[0][0] for p in nodes}
    top = {phrase: project.atlas().tree.lineage(region)[0] for phrase, region in home.items()}
    pairs = [(one, other) for one, other in combinations(nodes, 2) if nodes[one].group == nodes[other].group]
    assert sum(top[one] == top[other] for one, other in pairs) > 0.6 * len(pairs) > 0


def test_the_network_files_hold_the_network(project, citu, tmp_path):
    network = project.views.network(most=200)
    names = [node.phrase for node in network.nodes]
    links = [(link.source + 1, link.target + 1, link.count) for link in network.links]
    citu("export", "a.net", "-p", project.folder)
    vertices, edges = (tmp_path / "a.net").read_text(encoding="utf-8").split("*Edges\n")
    assert [shlex.split(line)[1] for line in vertices.splitlines()] == [str(len(names)), *names]
    assert [tuple(map(int, line.split())) for line in edges.splitlines()] == links
    project.export(tmp_path / "a.gml")
    gml = (tmp_path / "a.gml").read_text(encoding="utf-8")
    assert re.findall(r'label "(.*)"', gml) == names
    assert [
        tuple(map(int, e)) for e in re.findall(r"source (\d+)\s+target (\d+)\s+value (\d+)", gml)
    ] == links


@pytest.mark.parametrize("suffix", [".net", ".gml"])
def test_a_name_cannot_end_its_label_in_a_network_file(project, suffix):
    labels = re.findall(r'"([^"\n]*)"', network_text(project.views.network(column="作者"), suffix))
    assert labels[-6:] == [*PEOPLE[:4], "司马＂五＼", "＜b＞&amp"]


def test_texts_are_folded_together_as_they_are_alone():
    texts = ["", "電池ＡＩ", "😀\ud800隨著" * 200_000, "", "⺠"]
    assert list(folded(texts)) == list(map(fold, texts))


@pytest.mark.parametrize("few_terms", [0, 100])
def test_one_reading_finds_each_phrase_as_its_search_does(monkeypatch, few_terms):
    monkeypatch.setattr(scanning, "FEW_TERMS", few_terms)
    texts = ["|共建“一帶一路”", "New|York said", "|New  York AI芯片", "|一带\n一路 5G", "𠮷野家|15G😀"]
    phrases = "共建一带一路", "一带一路", "new york", "AI", "5G", "AI芯片", "无", "𠮷野", "😀", "路"
    rows = [(number, *text.split("|")) for number, text in enumerate(texts)]
    found = scanning.find(rows, [any_of([phrase]) for phrase in phrases])
    assert [numbers.tolist() for numbers in found] == [[0], [0], [2], [2], [3], [2], [], [4], [4], [0, 3]]


def test_a_few_stray_years_share_one_colour(tmp_path):
    project, years = Project(tmp_path), [*range(1990, 2000), *[2021, 2022, 2023, 2024] * 40]
    dated = [{"text": row["text"], "date": str(year)} for row, year in zip(ROWS, years, strict=False)]
    project.upload("a.jsonl", "\n".join(map(json.dumps, dated)).encode())
    project.build()
    legend = project.views.colouring("date").legend
    assert [swatch.label for swatch in legend] == ["1990 – 1999", "2021", "2022", "2023", "2024"]
