from dataclasses import replace

import numpy as np
import pytest

from bvstudio.data.table import Table
from bvstudio.data.world import FORMULA
from bvstudio.demos.common.sample import (
    add_point,
    default_columns,
    delete_points,
    load_sample,
    move_point,
)
from bvstudio.demos.common.settings import HoldoutSettings, row_list
from bvstudio.notices import UserError
from bvstudio.scenes.scene import new_scene

TABLE = Table.of("t", {"name": ["a"] * 20, "u": np.arange(20.0), "v": np.arange(20.0) ** 2})


def sample_of(data=TABLE, **settings):
    return load_sample(data, HoldoutSettings(**{"x": "u", "y": "v"} | settings))


def test_row_lists():
    assert row_list("4, 12,20 - 22，4") == [4, 12, 20, 21, 22]
    assert row_list("") == []


@pytest.mark.parametrize("text", ["0", "5-3", "1.5", "a", "-2", "1-999999999", "1-200000," * 9])
def test_bad_row_lists_are_refused(text):
    with pytest.raises(UserError, match="not a row"):
        row_list(text)


def test_unnamed_columns_are_the_first_numbers_not_chosen():
    assert default_columns(TABLE, {}) == {"x": "u", "y": "v"}
    assert default_columns(TABLE, {"y": "u"}) == {"x": "v", "y": "u"}
    with pytest.raises(UserError, match="two columns of numbers"):
        default_columns(Table.of("t", {"u": np.zeros(3)}), {})


def test_a_share_is_held_out_by_the_seed():
    first, second = sample_of(), sample_of(seed=2)
    assert (len(first.train), len(first.test)) == (15, 5)
    assert sorted([*first.train.rows, *first.test.rows]) == list(range(1, 21))
    assert list(first.test.rows) != list(second.test.rows)


def test_listed_rows_count_from_one_and_the_other_list_holds_the_rest():
    assert list(sample_of(train_rows="1-18", test_share=0).test.x) == [18, 19]
    assert list(sample_of(test_rows="3-20").train.x) == [0, 1]
    both = sample_of(train_rows="2", test_rows="4")
    assert (list(both.train.y), list(both.test.y)) == ([1], [9])


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"train_rows": "1-3", "test_rows": "3"}, "both train and test: 3"),
        ({"test_rows": "21"}, "row 21, but the table has 20"),
        ({"test_rows": "1-20"}, "No row is left"),
        ({"x": "name"}, "holds text"),
        ({"moved": ((0, 1.0, 1.0),)}, "out of range"),
    ],
)
def test_refusals_name_the_cause(settings, words):
    with pytest.raises(UserError, match=words):
        sample_of(**settings)


def test_noise_rescales_the_same_draws_and_test_points_leave_training_alone():
    one, two = sample_of(FORMULA, noise=1), sample_of(FORMULA, noise=2, test_points=7)
    truth = one.truth(one.train.x)
    assert two.train.y - truth == pytest.approx(2 * (one.train.y - truth))


def test_edits_lie_over_their_source():
    settings = HoldoutSettings(points=3, design="fixed", truth="x", noise=0)
    source = load_sample(FORMULA, settings)
    settings = replace(settings, **move_point(settings, 2, 0.5, 7.0))
    settings = replace(settings, **add_point(source, settings, 2.0, 3.0))
    settings = replace(settings, **delete_points(settings, [1]))
    for test_points in (0, 100, 500):
        sample = load_sample(FORMULA, replace(settings, test_points=test_points))
        assert (list(sample.train.x), list(sample.train.y)) == ([0.5, 1, 2], [7, 1, 3])
        assert list(sample.source.y) == [-1, 0, 1]


def test_a_new_draw_forgets_edits_and_a_new_degree_keeps_them():
    scene = new_scene("fit.curve", changes={"deleted": [1]})
    assert scene.edited({"degree": 4}).settings.deleted == (1,)
    assert scene.edited({"seed": 2}).settings.deleted == ()
