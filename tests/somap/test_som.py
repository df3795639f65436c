"""The SOM comes first: regions are cut from its nodes, and lie as it ordered them."""

from itertools import combinations

import numpy as np
import pytest
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, ward
from sklearn.metrics import adjusted_rand_score

from somap import MapSettings, Remainder, draw_map
from somap.batch import unit, winners
from somap.clustering import ward_cuts
from tests.somap.test_mapping import TOPICS, below, draw, history_of, vocabulary_of


@pytest.mark.parametrize("seed", range(8))
def test_wards_cuts_of_weighted_points_are_scipys_of_the_points_repeated(seed):
    chance = np.random.default_rng(seed)
    points, sizes = chance.normal(size=(40, 3)), chance.integers(1, 6, 40)
    tree = ward(points.repeat(sizes, axis=0))
    cuts = ward_cuts(points, sizes, 12)
    assert len(cuts) == 12
    for parts, cut in enumerate(cuts, 1):
        assert adjusted_rand_score(cut.repeat(sizes), fcluster(tree, parts, "maxclust")) == 1


@pytest.mark.parametrize("seed", range(3))
def test_adjacent_regions_are_more_alike_than_distant_ones(seed):
    """Each document is about a spot on a plane, and holds the phrases of the spots around it."""
    chance = np.random.default_rng(seed)
    spots, phrases = chance.random((900, 2)), chance.random((400, 2))
    gaps = np.linalg.norm(spots[:, None] - phrases, axis=2)
    matrix = sparse.csr_array(chance.random(gaps.shape) < np.exp(-((gaps / 0.15) ** 2)), dtype=np.float32)
    regions = below(draw_map([matrix], vocabulary_of(matrix), MapSettings(16, seed)))
    apart = {True: [], False: []}
    for one, other in combinations(regions, 2):
        gap = np.linalg.norm(spots[one.members].mean(axis=0) - spots[other.members].mean(axis=0))
        apart[other.id in one.neighbours].append(gap)
    assert np.mean(np.less.outer(apart[True], apart[False])) > 0.75  # by chance, 0.5


def test_each_cell_lies_in_one_region_and_borders_are_far_from_their_neighbours():
    topic_map = draw(TOPICS)
    som = topic_map.learnt.som
    cells = [set(som.node[region.members].tolist()) for region in below(topic_map)]
    assert sum(map(len, cells)) == len(set(som.node.tolist())) > 5 * len(cells)
    held = np.bincount(som.node, minlength=len(som.weights)) > 0
    assert topic_map.distances[~held].mean() > 1.5 * topic_map.distances[held].mean()


def test_the_basis_and_the_weights_are_enough_to_place_a_document():
    rows = np.kron(np.eye(6), np.ones((30, 10))) * (np.random.default_rng(0).random((180, 60)) < 0.6)
    matrix = sparse.csr_array(rows, dtype=np.float32)
    topic_map = draw_map([matrix], vocabulary_of(matrix), MapSettings())
    later = unit(
        topic_map.learnt.basis.project(
            [sparse.csr_array(np.kron(np.eye(6), np.ones(10)), dtype=np.float32)], 6
        )
    )
    held = np.unique(topic_map.learnt.som.node)
    nodes = held[winners(topic_map.learnt.som.weights[held], later)]
    assert [set(np.flatnonzero(topic_map.learnt.som.node == node) // 30) for node in nodes] == [
        {n} for n in range(6)
    ]


def test_what_is_set_apart_keeps_its_region_in_an_update():
    def drawn(documents, history=None):
        rows = np.zeros((documents, 700), np.float32)
        for number, row in enumerate(rows):
            own = 10 * (number % 7) + np.random.default_rng(number).choice(10, 6)
            row[100 + number if number % 50 == 1 else own] = number % 10 > 0
        silent = np.arange(0, documents, 10)
        return draw_map([sparse.csr_array(rows)], vocabulary_of(rows, silent=silent), MapSettings(), history)

    def apart(topic_map):
        return {r.remainder: (r.id, sorted(r.members)) for r in below(topic_map) if r.remainder}

    first = drawn(300)
    ids = {remainder: id for remainder, (id, _) in apart(first).items()}
    for topic_map, documents in ((first, 300), (drawn(360, history_of(first, 360)), 360)):
        assert apart(topic_map) == {
            Remainder.SILENT: (ids[Remainder.SILENT], list(range(0, documents, 10))),
            Remainder.STRAYS: (ids[Remainder.STRAYS], list(range(1, documents, 50))),
        }


def test_mixed_regions_are_one_whose_parts_stay():
    rows = np.zeros((1500, 3000), np.float32)
    for number, row in enumerate(rows):
        chance = np.random.default_rng(number)
        if number < 900:
            row[10 * (number % 6) + chance.choice(10, 6)] = 1
        else:  # two loose crowds, each with its own rare words
            row[100 + 300 * (number % 2) + chance.choice(300, 12)] = 1
    topic_map = draw_map([sparse.csr_array(rows)], vocabulary_of(rows), MapSettings())
    (mixed,) = (region for region in below(topic_map) if region.remainder == Remainder.MIXED)
    assert mixed.members.min() >= 900 and len(mixed.members) > 550
    assert sum(len(part.members) for part in below(topic_map, mixed.id)) == len(mixed.members)
