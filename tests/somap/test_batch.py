import numpy as np
import pytest
from minisom import MiniSom

from somap.batch import batch_step, codebook, winners
from somap.grid import Grid


@pytest.mark.parametrize("seed", range(12))
def test_the_matrix_step_equals_minisoms_own(seed):
    chance = np.random.default_rng(seed)
    columns, rows, dimensions = chance.integers(2, 9, 3).tolist()
    vectors, sigma = chance.normal(size=(60, dimensions)), chance.uniform(0.5, 2)
    theirs = MiniSom(columns, rows, dimensions, sigma, learning_rate=1, topology="hexagonal", random_seed=0)
    ours = Grid(columns, rows).som(dimensions)

    for _ in range(3):
        theirs.train_batch_offline(vectors, 1)
        batch_step(ours, vectors, winners(codebook(ours), vectors), sigma)

    np.testing.assert_allclose(ours.get_weights(), theirs.get_weights(), atol=1e-10)


@pytest.mark.parametrize("rows", [4, 5])
def test_an_inner_node_has_six_neighbours_at_even_and_odd_heights(rows):
    degrees = Grid(6, rows).adjacency.sum(axis=1).reshape(6, rows)
    assert (degrees[1:-1, 1:-1] == 6).all()
