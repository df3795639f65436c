"""The files that the guide practises on give the findings that it describes."""

import csv
import io
from collections import Counter

import pytest

from citu import Project, Selection
from citu.sample import practice


def mapped(tmp_path_factory, key):
    project, (name, compose) = Project(tmp_path_factory.mktemp(key)), practice.FILES[key]
    assert all(remark.problem.is_routine for remark in project.upload(name, compose()).remarks)
    project.build()
    return project


def rows(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def rising(project, before, after):
    return [change.phrase for change in project.compare(before, after).phrases.rising]


@pytest.fixture(scope="module")
def reviews(tmp_path_factory):
    return mapped(tmp_path_factory, "reviews")


def test_the_papers_have_leading_authors_and_a_rising_topic(tmp_path_factory):
    project = mapped(tmp_path_factory, "papers")
    authors = Counter(name for row in rows(practice.papers()) for name in row["作者"].split(";"))
    assert {entry.phrase: entry.count for entry in project.views.phrases(column="作者").phrases} == authors
    assert rising(project, Selection(until="2022"), Selection(since="2023"))[0] == "人工智能"


def test_the_reviews_complain_of_lateness(reviews):
    good, bad = (Selection(columns={"评价": rating}) for rating in ("好评", "差评"))
    assert "超时" in rising(reviews, good, bad)


def test_the_reports_are_mapped_by_passage_and_turn_to_new_subjects(tmp_path_factory):
    project = mapped(tmp_path_factory, "reports")
    assert project.mapped().unit == "passage"
    assert any("数字化" in burst.phrase and burst.last == "2024" for burst in project.bursts())


def test_a_word_too_common_to_be_a_texts_own_is_listed_where_it_names_a_region(reviews):
    holding = sum("味道" in row["评论内容"] for row in rows(practice.reviews()))
    assert {entry.phrase: entry.count for entry in reviews.views.phrases().phrases}["味道"] == holding
