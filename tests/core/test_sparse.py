import numpy as np
import pytest

from tickwork.core.sparse import SparseGrid


@pytest.mark.parametrize("seed", range(3))
def test_it_reads_as_an_array_does(seed):
    dice, dense = np.random.default_rng(seed), np.zeros((9, 13), np.int32)
    sparse = SparseGrid(dense.shape, np.zeros(1, np.int64), np.zeros(1, np.int32))
    for _ in range(60):
        before, then = sparse.copy(), dense.copy()
        row, column, number = dice.integers([9, 13, 4]).tolist()
        sparse.put(row, column, number)
        dense[row, column] = number
        window = tuple(slice(*dice.integers(-4, 16, 2), dice.choice([1, 2, 3, -1])) for _ in "yx")
        cells = dice.integers(9, size=5), dice.integers(13, size=5)
        for key in window, cells, (row, column), (-1, -1), row, (row, slice(None)):
            assert np.array_equal(sparse[key], dense[key])
        assert np.array_equal(before, then)
    assert np.array_equal(sparse.nonzero(), dense.nonzero())
    assert (sparse == 2).sum() == (dense == 2).sum() and sparse.tolist() == dense.tolist()
    with pytest.raises(IndexError):
        sparse[9, 0]
