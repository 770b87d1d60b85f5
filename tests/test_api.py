import json

import numpy as np
import pytest

import bvstudio

LINE = {"x": [1, 2, 3], "y": [3, 5, 7]}


def test_compute_is_the_only_public_name():
    assert bvstudio.__all__ == ["compute"]


def test_compute_takes_columns_and_gives_strict_json():
    answer = bvstudio.compute("fit.curve", LINE, degree=np.int64(1))
    assert list(answer) == ["demo", "settings", "result", "notices"]
    assert answer["result"]["coefficients"] == pytest.approx([1, 2])
    assert answer["result"]["test_error"] is None
    assert json.loads(json.dumps(answer, allow_nan=False)) == answer


def test_compute_takes_a_path(tmp_path):
    path = tmp_path / "line.csv"
    path.write_text("x,y\n1,3\n2,5\n3,7\n")
    for data in (path, str(path)):
        assert bvstudio.compute("fit.curve", data)["result"]["coefficients"] == pytest.approx(
            [1, 2]
        )


def test_the_settings_that_come_back_give_the_same_result():
    first = bvstudio.compute("validation.folds", "auto", folds=4)
    assert bvstudio.compute("validation.folds", "auto", **first["settings"]) == first


@pytest.mark.parametrize("counts", [[9, 5], (9, 5), "9,5", " 9, 5 ", "9，5", np.array([9, 5])])
def test_a_list_may_be_a_list_or_text(counts):
    entropy = bvstudio.compute("split.information", counts=counts)["result"]["entropy"]
    assert entropy == pytest.approx(0.940, abs=5e-4)


@pytest.mark.parametrize(
    ("demo", "arguments", "message"),
    [
        ("fit.curv", {}, "There is no demo “fit.curv”"),
        ("fit.curve", {"degre": 2}, "Did you mean degree"),
        ("fit.curve", {"degree": 16}, "degree must be a whole number from 0 to 15, not “16”"),
        ("fit.curve", {"degree": 2.5}, "whole number"),
        ("fit.curve", {"degree": True}, "whole number"),
        ("fit.curve", {"degree": None}, "whole number"),
        ("fit.curve", {"penalty": float("nan")}, "penalty must be"),
        ("fit.curve", {"penalty": "1,5"}, "penalty must be"),
        ("fit.curve", {"metric": "r2"}, "one of mse, rmse, mae, lecture"),
        ("fit.curve", {"page": "nowhere"}, "has no page"),
        ("fit.curve", {"data": "moons"}, "cannot use moons"),
        ("fit.curve", {"data": "missing.csv"}, "missing.csv"),
        ("fit.curve", {"data": 5}, "mapping of columns"),
        ("fit.curve", {"data": LINE, "x": "z"}, "z"),
        ("descent.slope", {"start": float("inf")}, "start must be"),
        ("descent.slope", {"data": "auto"}, "takes no data"),
        ("split.information", {"counts": [1] * 5000}, "at most"),
    ],
)
def test_a_mistake_raises_value_error_and_names_its_cause(demo, arguments, message):
    with pytest.raises(ValueError, match=message):
        bvstudio.compute(demo, **arguments)


def test_a_column_is_found_in_any_letter_case_unless_that_is_ambiguous():
    data = {"Size": [1, 2, 3], "PRICE": [3, 5, 7], "ab": [0, 1, 0], "AB": [1, 1, 0]}
    run = bvstudio.compute("fit.curve", data, x="size", y="price")
    assert run["result"]["coefficients"] == pytest.approx([1, 2])
    assert (run["settings"]["x"], run["settings"]["y"]) == ("Size", "PRICE")
    with pytest.raises(ValueError, match="no column “Ab”"):
        bvstudio.compute("fit.curve", data, x="Ab")
