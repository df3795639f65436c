"""Maps of made-up documents: each topic has ten phrases, and each of its four sub-topics ten more."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest
import shapely
from scipy import sparse

from somap import FRAME, History, MapSettings, PastRegion, Vocabulary, draw_map, neighbours
from somap.batch import unit

SIZES = [400, 200, 120, 80, 60, 40, 30]
TOPICS = np.repeat(np.arange(len(SIZES)), SIZES)
PHRASES = 600


def vocabulary_of(holds, about=None, silent=()):
    documents, phrases = holds.shape
    return Vocabulary(
        [f"<{phrase}>" for phrase in range(phrases)],
        sparse.csr_array(holds),
        sparse.csr_array(holds if about is None else about, dtype=np.float32),
        sparse.eye_array(phrases, dtype=np.float32, format="csr"),
        np.ones(phrases),
        np.isin(np.arange(documents), silent),
    )


def draw(topics, history=None, regions=None, seed=0):
    rows = np.zeros((len(topics), PHRASES), np.float32)
    for number, topic in enumerate(topics):
        chance = np.random.default_rng(number)
        rows[number, 50 * topic + chance.choice(10, 6)] = 1
        rows[number, 50 * topic + 10 * chance.integers(1, 5) + chance.choice(10, 3)] = 1
        rows[number, chance.choice(PHRASES, 2)] = 1
    matrix = sparse.csr_array(rows)
    vocabulary = vocabulary_of(matrix)
    return draw_map([matrix], vocabulary, MapSettings(regions, seed), history)


def shape(region):
    return shapely.Polygon(region.outline[0], region.outline[1:])


def below(topic_map, parent=None):
    return [region for region in topic_map.regions if region.parent == parent]


def history_of(topic_map, documents):
    history = History.blank(documents)
    history.points[: len(topic_map.points)] = topic_map.points
    for region in topic_map.regions:
        history.region[region.members] = region.id
    pasts = [PastRegion(r.id, r.parent, r.colour, r.outline, (), r.remainder) for r in topic_map.regions]
    return History(pasts, history.region, history.points, len(pasts))


@pytest.fixture(scope="module")
def topic_map():
    return draw(TOPICS)


def test_the_number_of_regions_comes_from_the_data(topic_map):
    assert [Counter(TOPICS[region.members]) for region in below(topic_map)] == [
        {t: n} for t, n in enumerate(SIZES)
    ]


def test_a_larger_topic_has_a_larger_region(topic_map):
    areas = [shape(region).area for region in below(topic_map)]
    assert areas == sorted(areas, reverse=True)
    assert sum(areas) == pytest.approx(FRAME[0] * FRAME[1], rel=0.01)


def test_only_regions_of_over_a_hundred_documents_open(topic_map):
    for region in topic_map.regions:
        children = below(topic_map, region.id)
        assert bool(children) == (len(region.members) > 100)
        if children:
            assert sorted(np.concatenate([child.members for child in children])) == sorted(region.members)
            assert sum(shape(child).area for child in children) == pytest.approx(shape(region).area, rel=0.01)


@pytest.mark.parametrize(("seed", "regions"), [(0, None), (1, 1), (2, 3), (3, 40), (4, 150)])
def test_each_dot_lies_in_its_regions_and_neighbours_differ_in_colour(seed, regions):
    topic_map = draw(TOPICS, regions=regions, seed=seed)
    assert len(below(topic_map)) == (regions or len(SIZES))
    assert len(np.unique(topic_map.points, axis=0)) == len(TOPICS)
    for region in topic_map.regions:
        assert shapely.contains_xy(shape(region), *topic_map.points[region.members].T).all()
        assert shape(region).contains(shapely.Point(region.label_point))
    for one, other in combinations(below(topic_map), 2):
        assert shape(one).intersection(shape(other)).area < 0.05
        assert shape(one).distance(shape(other)) > 1e-3 or one.colour != other.colour


def test_labels_are_the_topics_own_phrases_and_differ_from_level_to_level(topic_map):
    for topic, region in enumerate(below(topic_map)):
        assert {phrase // 10 for phrase in region.label.phrases} == {5 * topic}
        for child in below(topic_map, region.id):
            assert child.label.phrases and not set(child.label.phrases) & set(region.label.phrases)
    labels = [frozenset(region.label.phrases) for region in topic_map.regions]
    assert len(set(labels)) == len(labels)


def test_documents_with_the_same_key_phrases_are_told_apart_by_what_else_they_hold():
    holds = np.zeros((300, 9), np.float32)
    holds[:, :3] = holds[np.arange(300), 3 + np.arange(300) % 6] = 1
    about = holds * (np.arange(9) < 3)
    vocabulary = vocabulary_of(holds, about)
    regions = draw_map([sparse.csr_array(holds)], vocabulary, MapSettings(regions=1)).regions
    assert len(regions) > 3
    assert all(region.label.phrases for region in regions)


def test_a_remainder_of_unrelated_documents_is_called_mixed():
    rows = np.zeros((260, PHRASES), np.float32)
    for number, row in enumerate(rows):
        chance = np.random.default_rng(number)
        row[10 * (number % 4) + chance.choice(10, 8) if number < 200 else chance.integers(40, PHRASES, 8)] = 1
    matrix = sparse.csr_array(rows)
    vocabulary = vocabulary_of(matrix)
    regions = draw_map([matrix], vocabulary, MapSettings(regions=5)).regions
    assert [bool(region.remainder) for region in regions] == [
        bool(np.median(region.members) >= 200) for region in regions
    ]
    assert any(region.remainder for region in regions)
    assert not any(region.label.phrases for region in regions if region.remainder)


def test_more_of_the_same_moves_nothing_old(topic_map):
    topics = np.concatenate([TOPICS, TOPICS[::20]])
    grown = draw(topics, history_of(topic_map, len(topics)))
    assert [(r.id, r.colour, r.outline) for r in below(grown)] == [
        (r.id, r.colour, r.outline) for r in below(topic_map)
    ]
    assert all(len(set(topics[region.members])) == 1 for region in below(grown))
    assert np.mean((grown.points[: len(TOPICS)] == topic_map.points).all(axis=1)) > 0.75
    assert not grown.learnt.drifted and not any(region.new for region in grown.regions)


def test_a_new_topic_gets_a_new_region_and_the_old_ones_stay_near(topic_map):
    topics = np.concatenate([TOPICS, np.full(50, 9)])
    grown = draw(topics, history_of(topic_map, len(topics)))
    *old, new = below(grown)
    assert new.new and sorted(new.members) == list(range(len(TOPICS), len(topics)))
    assert new.id not in {region.id for region in topic_map.regions}
    for before, after in zip(below(topic_map), old, strict=True):
        assert (before.id, before.colour) == (after.id, after.colour)
        assert shape(before).centroid.distance(shape(after).centroid) < 0.25 * FRAME[0]


def test_regions_that_no_longer_fit_their_documents_are_reported(topic_map):
    assert draw(
        np.random.default_rng(0).permutation(TOPICS), history_of(topic_map, len(TOPICS))
    ).learnt.drifted


@pytest.mark.parametrize("documents", [1, 2, 3, 5, 30])
def test_a_handful_of_documents_is_mapped(documents):
    assert np.isfinite(draw(TOPICS[:: len(TOPICS) // documents][:documents]).points).all()


@pytest.mark.parametrize(("exact_up_to", "least_recall"), [(5000, 0.999), (100, 0.95)])
def test_neighbours_agree_with_a_full_sort(exact_up_to, least_recall, monkeypatch):
    monkeypatch.setattr(neighbours, "EXACT_UP_TO", exact_up_to)
    monkeypatch.setattr(neighbours, "CELL", 50)
    vectors = unit(np.random.default_rng(0).normal(size=(2000, 6)).astype(np.float32))
    expected = np.argsort(-vectors @ vectors.T, axis=1)[:, :8]
    assert (neighbours.nearest_neighbours(vectors, 8, 0) == expected).mean() >= least_recall
