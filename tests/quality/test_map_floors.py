from itertools import combinations

import numpy as np
import pytest

from benchmarks.updates import by_a_class, by_a_tenth, in_twenty_steps
from citu import BuildSettings


@pytest.mark.parametrize(
    ("name", "region_ami", "neighbours", "label_fit"),
    [
        ("abstracts", 0.445, 0.33, 0.42),
        ("news", 0.67, 0.87, 0.6),
        ("news_small", 0.78, 0.88, 0.55),
        ("traditional_news", 0.52, 0.53, 0.6),
        ("car_forum", 0.5, 0.76, 0.55),
        ("citizen_messages", 0.48, 0.64, 0.58),
    ],
)
def test_regions_follow_the_true_classes(labelled, name, region_ami, neighbours, label_fit):
    corpus = labelled(name)
    figures = corpus.score(corpus.mapped(BuildSettings(regions=corpus.classes)))
    assert figures["placed"] == 1
    assert figures["region_ami"] >= region_ami
    assert figures["neighbours"] >= neighbours
    assert figures["label_fit"] >= label_fit
    assert figures["weak_labels"] <= 0.02


def test_adjacent_regions_share_more_of_the_true_classes_than_distant_ones(labelled):
    corpus = labelled("abstracts")
    classes = sorted({row["category"] for row in corpus.answers})
    class_of = {row["id"]: classes.index(row["category"]) for row in corpus.answers}
    with corpus.project() as project:
        atlas = project.build()
        mix = {
            region: np.bincount([class_of[dot.id] for dot in atlas.dots(region.id)], minlength=len(classes))
            for region in atlas.children()
            if not region.remainder
        }
    alike = {True: [], False: []}
    for one, other in combinations(mix, 2):
        alike[other.id in one.neighbours].append(np.corrcoef(mix[one], mix[other])[0, 1])
    assert np.mean(np.greater.outer(alike[True], alike[False])) > 0.7  # by chance, 0.5


def test_a_tenth_more_documents_keeps_the_map(labelled):
    grown = by_a_tenth(labelled("abstracts"), seed=0)
    assert grown.same_region >= 0.95
    assert grown.region_ami >= 0.44


def test_twenty_small_updates_are_as_good_as_a_whole_build(labelled):
    corpus = labelled("abstracts")
    stepwise, whole = in_twenty_steps(corpus), corpus.score(corpus.mapped(BuildSettings(corpus.classes)))
    assert stepwise["folded_in"] == 20
    assert all(stepwise[figure] >= whole[figure] - 0.02 for figure in ("keyphrase_f1", "region_ami"))


@pytest.mark.parametrize("name", ["游戏", "彩票"])  # the second has most of its words from sport
def test_an_unseen_class_gets_a_region_of_its_own(labelled, name):
    grown = by_a_class(labelled("news_small"), name)
    assert grown.new_regions == 1
    assert grown.in_new_region >= 0.85
