import numpy as np
import pytest
import shapely
from minisom import MiniSom

from somap.batch import batch_step, codebook, winners
from somap.grid import Grid


@pytest.mark.parametrize("seed", range(12))
def test_the_matrix_step_equals_minisoms_own(seed):
    chance = np.random.default_rng(seed)
    columns, rows, dimensions = chance.integers(2, 9, 3).tolist()
    vectors, sigma = chance.normal(size=(60, dimensions)), chance.uniform(0.5, 2)
    theirs = MiniSom(columns, rows, dimensions, sigma, learning_rate=1, topology="hexagonal", random_seed=0)
    ours = MiniSom(columns, rows, dimensions, topology="hexagonal", random_seed=0)

    for _ in range(3):
        theirs.train_batch_offline(vectors, 1)
        batch_step(ours, vectors, winners(codebook(ours), vectors), sigma)

    np.testing.assert_allclose(ours.get_weights(), theirs.get_weights(), atol=1e-10)


@pytest.mark.parametrize("height", [4, 4.5, 5, 5.5])
def test_a_node_in_the_area_has_six_neighbours_at_even_and_odd_heights(height):
    grid = Grid(shapely.box(0, 0, 6, height), 40, 1)
    assert (np.bincount(grid.edges.ravel())[grid.inside] == 6).all()
