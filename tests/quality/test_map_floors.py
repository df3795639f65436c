import pytest

from benchmarks.updates import by_a_class, by_a_tenth
from citu import BuildSettings


@pytest.mark.parametrize(
    ("name", "region_ami", "neighbours", "label_fit"),
    [
        ("abstracts", 0.445, 0.33, 0.55),
        ("news", 0.67, 0.87, 0.68),
        ("news_small", 0.78, 0.88, 0.74),
        ("traditional_news", 0.52, 0.53, 0.74),
    ],
)
def test_regions_follow_the_true_classes(labelled, name, region_ami, neighbours, label_fit):
    corpus = labelled(name)
    figures = corpus.score(corpus.mapped(BuildSettings(regions=corpus.classes)))
    assert figures["placed"] == 1
    assert figures["region_ami"] >= region_ami
    assert figures["neighbours"] >= neighbours
    assert figures["label_fit"] >= label_fit


def test_a_tenth_more_documents_keeps_the_map(labelled):
    grown = by_a_tenth(labelled("abstracts"), seed=0)
    assert grown.same_region >= 0.95
    assert grown.region_ami >= 0.44


def test_an_unseen_class_gets_a_region_of_its_own(labelled):
    grown = by_a_class(labelled("news_small"), "游戏")
    assert grown.new_regions == 1
    assert grown.in_new_region >= 0.85
