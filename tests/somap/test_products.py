import numpy as np
import pytest
from scipy import sparse

from somap.products import times


@pytest.mark.parametrize("seed", range(10))
def test_the_shared_product_equals_numpys(seed):
    chance = np.random.default_rng(seed)
    matrix = (chance.random((40, 30)) * (chance.random((40, 30)) < chance.random() / 4)).astype(np.float32)
    dense, used = chance.random((30, 7), np.float32), np.flatnonzero(chance.random(30) < 0.5)
    np.testing.assert_allclose(times(sparse.csr_array(matrix), dense), matrix @ dense, atol=1e-5)
    np.testing.assert_allclose(
        times(sparse.csr_array(matrix), dense[used], used), matrix[:, used] @ dense[used], atol=1e-5
    )
