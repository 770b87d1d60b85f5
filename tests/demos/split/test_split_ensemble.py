import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingRegressor

from bvstudio import compute
from bvstudio.notices import UserError


def ensemble(data=None, **settings):
    return compute("split.ensemble", data, **settings)["result"]


def test_li_hangs_stumps(reference_dir):
    table = reference_dir / "textbooks/lihang_boosting.csv"
    result = ensemble(table, model="boosting", trees=6, shrinkage=1)
    assert result["cuts"] == [6.5, 3.5, 6.5, 4.5, 6.5, 2.5]
    assert result["squares"] == pytest.approx([1.930, 0.801, 0.478, 0.306, 0.229, 0.172], abs=5e-4)


def test_the_help_pages_stumps():
    table = {"x": [1, 2, 3], "y": [1, 3, 8]}
    result = ensemble(table, label="y", model="boosting", trees=2, shrinkage=1)
    assert (result["cuts"], result["squares"]) == ([2.5, 1.5], pytest.approx([2, 0.5]))
    assert result["test_error"] == result["oob_error"] == [None, None]


def test_boostings_errors_and_importance_are_the_librarys():
    random = np.random.RandomState(0)
    x = random.rand(200, 2).astype(np.float32).astype(float)
    y = x @ [2, 1] + 0.2 * random.randn(200)
    table = {"a": x[:, 0], "b": x[:, 1], "y": y}
    result = ensemble(
        table, label="y", model="boosting", trees=12, max_depth=2, test_rows="151-200"
    )
    library = GradientBoostingRegressor(n_estimators=12, max_depth=2).fit(x[:150], y[:150])
    squares = (np.array([*library.staged_predict(x)]) - y) ** 2
    assert result["train_error"] == pytest.approx(squares[:, :150].mean(axis=1))
    assert result["test_error"] == pytest.approx(squares[:, 150:].mean(axis=1))
    assert [*result["importance"].values()] == pytest.approx(library.feature_importances_)


def test_the_opening_forest_beats_its_first_tree():
    result = ensemble()
    assert len(result["oob_error"]) == 25
    assert result["test_error"][-1] < result["test_error"][0]
    assert result["train_error"][-1] < result["oob_error"][-1]


def test_boosting_classes_and_too_much_work_are_refused():
    with pytest.raises(UserError, match="Boosting predicts numbers"):
        ensemble(model="boosting")
    with pytest.raises(UserError, match="too much work"):
        ensemble({"x": np.arange(80_000) % 97, "y": np.arange(80_000) % 2}, label="y", trees=500)
