"""Timelines, comparisons and news, on the sample's texts under dates and sources that the tests choose."""

import json
import shutil
from collections import Counter

import numpy as np
import pytest
from scipy import stats

from citu import Project, Selection, UserError, sample
from citu.atlas import holdings, writing
from citu.findings import significance
from citu.findings.completing import completed
from citu.model.document import Document
from citu.store import documents
from citu.store.database import connect

PHRASE = "低空经济"
BEFORE, AFTER = Selection(until="2023"), Selection(since="2024")


def rows():
    """Football is all of 2023. In 2024, transit takes up a new phrase from March, and one farm another."""
    for number, story in enumerate(sample.articles()):
        late = story.topic == "transit" or (number % 2 and story.topic != "football")
        row = {"id": f"{story.topic}-{number}", "title": story.title, "text": story.text}
        row["date"] = f"2024-0{3 + number % 3}-10" if late else f"2023-1{number % 3}-10"
        if story.topic == "transit":
            row["title"] = f"{PHRASE}：{story.title}"
            row["text"] = story.text.replace("。", f"，带动{PHRASE}。", 1) + f"\n{PHRASE}是第{number}项议题。"
        if story.topic == "farming" and late and number % 8 == 1:
            row["title"] = f"垂直农场：{story.title}"
        yield row | {"date": None} if number == 0 else row


def write(path, rows):
    path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trends")
    reprint = next(row for row in rows() if row["id"].startswith("transit")) | {
        "id": "r",
        "date": "2024-05-30",
    }
    project = Project(folder / "project")
    project.add([write(folder / "paper.jsonl", rows()), write(folder / "digest.jsonl", [reprint])])
    project.build()
    return project


@pytest.fixture
def unheld(project, tmp_path, monkeypatch):
    """A copy whose texts must be read to be compared, as those of a huge or an older build must."""
    monkeypatch.setattr(writing, "MOST_HOLDINGS", 0)
    copy = Project(shutil.copytree(project.folder, tmp_path / "copy"))
    copy.build(seed=1)
    return copy


def test_the_timeline_counts_each_text_once_in_its_month_and_keeps_the_empty_months(project):
    timeline = project.timeline()
    expected = Counter(row["date"][:7] for row in rows() if row["date"])
    assert timeline.periods == ("2023-10", "2023-11", "2023-12", *(f"2024-0{month}" for month in range(1, 6)))
    assert timeline.counts == tuple(expected[period] for period in timeline.periods)
    assert timeline.undated == 1
    for series in timeline.regions:
        listed = Counter(
            (entry.date or "")[:7] for entry in project.atlas().entries(series.region, limit=999)
        )
        assert series.counts == tuple(listed[period] for period in timeline.periods)


def test_a_search_shows_when_and_where_a_phrase_appears(project):
    whole, timeline = project.timeline(), project.timeline(Selection(PHRASE))
    expected = Counter(row["date"][:7] for row in rows() if PHRASE in row["text"])
    assert timeline.counts == tuple(expected[period] for period in whole.periods)
    assert timeline.totals == whole.counts
    within = project.timeline(Selection(PHRASE, region=timeline.regions[0].region))
    assert within.counts == timeline.regions[0].counts
    assert sum(within.counts) > expected.total() / 2


def test_a_reprint_counts_for_its_own_source(project):
    timeline = project.timeline(Selection(sources=["digest.jsonl"]))
    assert (timeline.periods, timeline.counts) == (("2024-05",), (1,))


def test_a_comparison_finds_the_planted_changes_and_no_others(project):
    comparison = project.compare(BEFORE, AFTER)
    clear = [change for change in comparison.regions if change.clear]
    assert clear == [comparison.regions[0], comparison.regions[-1]]
    topics = [project.atlas().entries(change.region)[0].id.split("-")[0] for change in clear]
    assert topics == ["transit", "football"]
    assert sum(change.after_share for change in comparison.regions) == pytest.approx(1)
    rising = {change.phrase: change for change in comparison.phrases.rising}
    assert (rising[PHRASE].new, rising[PHRASE].after) == (True, 26)
    assert not {"垂直农场", "低空"} & rising.keys()
    assert project.compare(AFTER, BEFORE).phrases.falling[0].phrase == comparison.phrases.rising[0].phrase


def test_arbitrary_halves_show_no_trend(project):
    comparison = project.compare(*(Selection(since=month, until=month) for month in ("2024-03", "2024-04")))
    assert comparison.before and comparison.after
    assert not comparison.phrases.rising and not comparison.phrases.falling
    assert not any(change.clear for change in comparison.regions)


def test_large_sides_are_sampled_and_say_so(unheld, monkeypatch):
    monkeypatch.setattr(holdings, "MOST_CHARACTERS", 10_000)
    comparison = unheld.compare(BEFORE, AFTER)
    assert 0 < comparison.phrases.read_after < comparison.after
    assert sum(change.after for change in comparison.regions) == comparison.after


def test_empty_selections_give_empty_answers(project, tmp_path):
    assert project.compare(Selection(until="1999"), AFTER).regions == ()
    assert not any(project.timeline(Selection(region=9999)).counts)
    assert not any(project.timeline(Selection("不存在的话")).counts)
    with pytest.raises(UserError, match="no map yet"):
        Project(tmp_path).timeline()


def test_news_are_the_difference_between_the_last_two_builds(project, tmp_path):
    assert project.news() is None
    grown, all_rows = Project(tmp_path / "grown"), list(rows())
    transit = [row for row in all_rows if row["id"].startswith("transit")]
    others = [row for row in all_rows if row not in transit]
    grown.add([write(tmp_path / "paper.jsonl", others)])
    grown.build()
    others[5]["text"] += "（更正）"
    grown.add([write(tmp_path / "paper.jsonl", others + transit)])
    grown.build()
    news = grown.news()
    assert (news.added, news.changed, news.removed) == (26, 1, 0)
    assert {arrival.id for arrival in news.latest} <= {row["id"] for row in transit}
    assert news.latest[0].date == "2024-05-10"
    assert PHRASE in [change.phrase for change in news.comparison.phrases.rising]
    grown.corrections.exclude([others[1]["id"]])
    assert (grown.news().added, grown.news().removed, grown.news().since) == (26, 0, news.since)


def test_trends_follow_corrections(project, tmp_path):
    edited = Project(shutil.copytree(project.folder, tmp_path / "edited"))

    def rising():
        return {change.phrase: change.after for change in edited.compare(BEFORE, AFTER).phrases.rising}

    edited.corrections.merge_phrases(PHRASE, "垂直农场")
    assert (
        rising()[PHRASE] == sum(PHRASE in row["title"] or "垂直农场" in row["title"] for row in rows()) > 26
    )
    edited.corrections.ban_phrase(PHRASE)
    assert PHRASE not in rising()
    edited.corrections.exclude(Selection(until="2023"))
    assert edited.timeline().periods[0] == "2024-03"


def redated(project, folder, dates):
    """A copy in which the documents have these dates, and the rest none."""
    project = Project(shutil.copytree(project.folder, folder / "redated"))
    project.timeline()  # what it reads now must not be kept
    with connect(project.folder) as database:
        database.execute("UPDATE documents SET date = NULL")
        database.executemany("UPDATE documents SET date = ?2 WHERE number = ?1", enumerate(dates, 1))
    return project


@pytest.mark.parametrize(
    ("dates", "first", "last", "left_out"),
    [
        (["1970-01-01"] + ["2024-01-05", "2024-06"] * 100, "2024-01", "2024-06", 1),
        (["1990-01", "2024-06"], "1990", "2024", 0),
        (["2020", "2022", "2023-05", None], "2020", "2023", 1),
    ],
)
def test_the_axis_suits_stray_distant_and_vague_dates(project, tmp_path, dates, first, last, left_out):
    timeline = redated(project, tmp_path, dates).timeline()
    assert (timeline.periods[0], timeline.periods[-1]) == (first, last)
    assert len(dates) - sum(timeline.counts) == left_out


def test_first_seen_is_the_earliest_date_however_vague_and_whichever_bar_is_chosen(project, tmp_path):
    project = redated(project, tmp_path, ["2024-06-03", "2014", "2024-07-01", "2024-08-09", "2024"])
    assert project.timeline(Selection("的")).first_seen == "2014"
    assert project.timeline(Selection("的", since="2024-07", until="2024-07", region=0)).first_seen == "2014"
    assert project.timeline(Selection("不存在的话")).first_seen is None


def test_a_bare_year_lies_in_its_year_and_in_none_of_its_months(project, tmp_path):
    project = redated(project, tmp_path, ["2024", "2024-01", "2024-01-31"])
    periods = "2024", "2024-01", "2024-01-31", "2024-01-01"
    assert [project.count(Selection(since=p, until=p)).documents for p in periods] == [3, 2, 1, 0]


def test_a_phrase_is_new_only_if_no_baseline_document_holds_it_read_or_not(unheld, monkeypatch):
    monkeypatch.setattr(holdings, "MOST_CHARACTERS", 12_000)
    project = unheld

    def change():
        rising = project.compare(BEFORE, Selection(PHRASE, since="2024")).phrases.rising
        return next(change for change in rising if change.phrase == PHRASE)

    assert change().new
    changes = []
    for document in list(project.documents(BEFORE))[:6]:
        with connect(project.folder) as database:
            place = database.execute(
                "SELECT origin, key FROM documents WHERE id = ?", (document.id,)
            ).fetchone()
            documents.put(database, *place, Document(f"{document.text}{PHRASE}。", date=document.date))
            changes.append(change())
            documents.put(database, *place, document)
    assert any(change.before == 0 for change in changes)  # the sample missed it
    assert all(not change.new and 0 < change.before_share < change.after_share for change in changes)


def test_the_statistics_agree_with_scipy():
    for before, after in np.random.default_rng(1).integers(1, 25, (40, 2)):
        table = [[before, 200 - before], [after, 300 - after]]
        counts = np.array([before]), 200, np.array([after]), 300
        expected = stats.chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic
        assert significance.strength(*counts)[0] == pytest.approx(expected, abs=1e-9)
        tail = min(stats.fisher_exact(table, side).pvalue for side in ("less", "greater"))
        assert significance.is_clear(*counts)[0] == (2 * tail <= 0.05)


def test_a_fragment_is_completed_only_by_words_that_usually_stand_beside_it():
    texts = [
        f"{opening}一个中国原则{close}" for opening in ("坚持", "恪守", "奉行") for close in ("。", "的立场")
    ]
    assert completed("中国原则", texts) == "一个中国原则"
    assert completed("一个中国原则", texts) == "一个中国原则"
