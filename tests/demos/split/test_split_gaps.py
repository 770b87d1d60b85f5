"""Missing values, shared among the branches as C4.5 does."""

from collections import Counter
from itertools import pairwise
from math import log2
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bvstudio import compute
from bvstudio.api import open_data
from bvstudio.demos.core.description import plain_text
from bvstudio.engine.trees import growing
from bvstudio.engine.trees.predicting import error_by_split, estimates, losses
from bvstudio.engine.trees.splits import Examples, Method
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene

SCATTERED = Path(__file__).parents[2] / "cases" / "scattered_gaps.csv"


def described(demo, data, **changes):
    scene = new_scene(demo, open_data(data), changes)
    return run(scene).describe(scene.view)


@pytest.fixture
def melons(reference_dir):
    return reference_dir / "textbooks" / "watermelon_2.0_alpha.csv"


def test_zhous_gains_and_weights(melons):
    result = compute("split.node", melons)["result"]
    gains = {
        "色泽": 0.252,
        "根蒂": 0.171,
        "敲声": 0.145,
        "纹理": 0.424,
        "脐部": 0.289,
        "触感": 0.006,
    }
    assert {n: f["gain"] for n, f in result["features"].items()} == pytest.approx(gains, abs=6e-4)
    assert result["best"] == "纹理"
    assert result["features"]["纹理"]["weights"] == pytest.approx([7 / 15, 5 / 15, 3 / 15])
    assert compute("split.node", melons, missing="drop")["result"]["rows"] == 4


def test_zhous_working_line_by_line(melons):
    lines = plain_text(described("split.node", melons, tried="色泽").working["sums"]).splitlines()
    assert lines[0].endswith("= 14/17")
    assert lines[1] == "H(D̃) = −6/14 log 6/14 − 8/14 log 8/14 = 0.9852"
    assert sorted(line.rsplit(" ", 1)[1] for line in lines[2:5]) == ["0", "0.9183", "1"]
    assert "14/17 × (0.9852 − 0.6793)" in lines[7]
    table = described("split.node", melons, path=["纹理=清晰"], page="rows").tables["rows"]
    weights = {int(row[0].text): row[1] for row in table.rows}
    assert weights == dict.fromkeys([1, 2, 3, 4, 5, 6, 15], "1") | {8: "7/15", 10: "7/15"}


def test_zhous_tree(melons):
    nodes = compute("split.tree", melons)["result"]["nodes"]
    asked = {tuple(node["path"]): node["feature"] for node in nodes}
    under = [asked[(f"纹理={value}",)] for value in ("清晰", "稍糊", "模糊")]
    assert [asked[()], *under] == ["纹理", "根蒂", "敲声", "色泽"]


def test_scattered_gaps_cost_no_row():
    answer = compute("split.node", SCATTERED)
    result = answer["result"]
    assert (result["rows"], result["best"]) == (8, "colour")
    assert result["features"]["colour"]["gain"] == pytest.approx(7 / 8 * 0.985, abs=5e-4)
    assert compute("split.node", SCATTERED, missing="drop")["result"]["rows"] == 1


def test_a_row_that_lacks_the_feature_is_answered_by_every_branch():
    words = described("split.tree", SCATTERED, max_depth=1, page="trace", row=8)
    # Red has 4 ripe rows and 4/7 of row 8, so 4/7 × 7/8 = 1/2 are ripe: a tie.
    assert "4/7 × 0.875 + 3/7 × 0 = 0.5" in plain_text(words.working["trace"])
    assert "goes down every branch" in words.caption


def test_a_feature_missing_in_a_whole_branch():
    data = {"a": list("ppppqqq"), "x": [1, 2, 3, 4, None, None, None], "y": list("AABBABA")}
    node = compute("split.node", data, label="y", path=["a=q"], tried="x<=2")["result"]
    assert (node["best"], node["tried"]["gain"]) == (None, 0)
    words = described("split.node", data, label="y", path=["a=q"], tried="x")
    assert "No row here has a value of x" in words.caption
    by_hand = [[[], "a"], [["a=q"], "x<=2"]]
    tree = compute("split.tree", data, label="y", overruled=by_hand)["result"]
    assert [node["feature"] for node in tree["nodes"][:3]] == ["a", "x", None]


def impurity(rows, criterion):
    """The total for rows (x, kind, y, weight)."""
    total, by_y = sum(row[3] for row in rows), Counter()
    for *_, y, weight in rows:
        by_y[y] += weight
    if criterion == "squares":
        mean = sum(y * w for y, w in by_y.items()) / total
        return sum(w * (y - mean) ** 2 for y, w in by_y.items())
    return sum(
        w * (1 - w / total if criterion == "gini" else -log2(w / total)) for w in by_y.values()
    )


def plain_tree(rows, method, depth):
    """The weights of the leaves that hold rows, a node at a time with no cleverness."""
    total, offers = sum(row[3] for row in rows), []
    for f in (0, 1):
        known = [row for row in rows if row[f] is not None]
        values = sorted({row[f] for row in known})
        ways = [[row[f] <= low for row in known] for low, _ in pairwise(values)]
        if f and len(values) > 1:
            ways = [[row[f] == v for row in known] for v in values]
            ways = ways if method.binary else [[row[f] for row in known]]
        scored = []
        for way in ways:
            parts = [[r for r, b in zip(known, way, strict=True) if b == one] for one in {*way}]
            if min(map(len, parts)) >= method.min_leaf:
                after = sum(impurity(part, method.criterion) for part in parts)
                scored.append(((impurity(known, method.criterion) - after) / total, parts))
        if scored:
            fall, parts = max(scored, key=lambda offer: round(offer[0], 9))
            lacking = [row for row in rows if row[f] is None]
            sizes = [sum(row[3] for row in part) for part in (*parts, lacking) if part]
            if method.criterion == "gain_ratio":
                fall /= -sum(n / total * log2(n / total) for n in sizes)
            offers.append((round(fall, 9), parts, lacking))
    if not (depth and offers and len({row[2] for row in rows}) > 1 and total > 1 + 1e-9):
        return [total]
    _, parts, lacking = max(offers, key=lambda offer: offer[0])
    leaves, known = [], sum(row[3] for part in parts for row in part)
    for part in parts:
        share = sum(row[3] for row in part) / known
        leaves += plain_tree(part + [(*r[:3], r[3] * share) for r in lacking], method, depth - 1)
    return leaves


VALUE = st.sampled_from([0, 1, 2, 3, None])


@settings(max_examples=150)
@given(
    st.lists(st.tuples(VALUE, VALUE, st.integers(0, 2)), min_size=1, max_size=16),
    st.builds(
        Method,
        st.sampled_from(["gain", "gain_ratio", "gini", "squares"]),
        st.booleans(),
        st.integers(1, 2),
    ),
)
def test_a_tree_with_gaps_follows_the_definitions(rows, method):
    *x, y = np.array(rows, dtype=float).T
    data = Examples(np.array(x), y, np.array([True, False]), 3 * (method.criterion != "squares"))
    tree = growing.grow(data, method, 3)
    leaves = tree.tally.weights[tree.questions.branches == 0]
    expected = plain_tree([(*row, 1) for row in rows], method, 3)
    assert sorted(leaves[leaves > 0]) == pytest.approx(sorted(expected))
    last = losses(estimates(tree, data.x)[0], y, data.classes).mean()
    assert error_by_split(tree, data)[-1] == pytest.approx(last, abs=1e-9)


def test_too_much_sharing_is_refused_with_the_depth_that_works(monkeypatch):
    monkeypatch.setattr(growing, "MAX_FURTHER_COPIES", 0)
    random = np.random.RandomState(0)
    data = {name: np.where(random.rand(300) < 0.7, np.nan, random.rand(300)) for name in "abc"}
    data["y"] = random.choice(["A", "B"], 300).tolist()
    given = {"label": "y", "features": ["a", "b", "c"], "page": "depth"}
    with pytest.raises(ValueError, match=r"allows a depth of \d at most"):
        compute("split.tree", data, **given, max_depth=15)
    assert "With depth up to 2" in described("split.tree", data, **given, max_depth=2).caption
