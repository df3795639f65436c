"""The ranker, fitted anew and cross-validated."""

import pytest

from benchmarks.keyphrases import measure


@pytest.fixture(scope="module")
def measured(data):
    return measure(data)


@pytest.mark.parametrize(
    ("name", "figure", "least"),
    [
        ("abstracts", "keyphrase_f1", 0.295),
        ("blog_posts", "keyphrase_f1", 0.285),
        ("news_tagged", "names_found", 0.79),
    ],
)
def test_the_cross_validated_trees_find_keywords_and_names(measured, name, figure, least):
    assert measured[True][name][figure] >= least


@pytest.mark.parametrize(
    ("name", "figure", "most"),
    [
        ("news_tagged", "ill_formed", 0.055),
        ("news_tagged", "cut_names", 0.025),
        ("news_tagged", "repeats", 0.01),
        ("car_forum", "repeats", 0.01),
    ],
)
def test_phrases_are_whole_and_distinct_by_cross_validation(measured, name, figure, most):
    assert measured[True][name][figure] <= most


def test_it_is_the_removal_that_keeps_repeats_out(measured):
    assert measured[False]["news_tagged"]["repeats"] >= 0.05
