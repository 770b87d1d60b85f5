import numpy as np

from bvstudio.engine.selection.contest import leaders


def test_a_later_model_must_beat_the_leader():
    errors = np.array([[3, 1], [2, 1], [2, np.nan], [5, 0.5], [1, 0.7]])
    assert leaders(errors).T.tolist() == [[0, 1, 1, 1, 4], [0, 0, 0, 3, 3]]


def test_errors_of_rounding_change_no_leader():
    assert leaders(np.array([[1], [1e-29], [1e-31]]), 1e-22).ravel().tolist() == [0, 1, 1]
