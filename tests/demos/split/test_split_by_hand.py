"""Random small tables, against the definitions worked out with no cleverness."""

from collections import Counter
from itertools import pairwise
from math import log2

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bvstudio import compute

ROWS = st.tuples(st.integers(-3, 4), st.sampled_from("pqrs"), st.sampled_from("ABC"))


def entropy(labels):
    return -sum(n / len(labels) * log2(n / len(labels)) for n in Counter(labels).values())


def gini(labels):
    return 1 - sum((n / len(labels)) ** 2 for n in Counter(labels).values())


def scored(branches, labels):
    """`branches` names each row's branch."""
    parts = [[y for b, y in zip(branches, labels, strict=True) if b == one] for one in {*branches}]
    after = sum(len(part) * entropy(part) for part in parts) / len(labels)
    gain, information = entropy(labels) - after, entropy(branches)
    return {
        "conditional_entropy": after,
        "gain": gain,
        "split_information": information,
        "gain_ratio": gain / information if information else None,
        "gini": sum(len(part) * gini(part) for part in parts) / len(labels),
    }


def merit(scores, criterion):
    return round(-scores["gini"] if criterion == "gini" else scores[criterion], 10)


@given(
    st.lists(ROWS, min_size=1, max_size=14),
    st.sampled_from(["gain", "gain_ratio", "gini"]),
    st.sampled_from(["multiway", "binary"]),
)
def test_every_score_and_the_winner_follow_the_definitions(rows, criterion, branching):
    x, kind, y = map(list, zip(*rows, strict=True))
    ways = {
        "x": [[v <= (a + b) / 2 for v in x] for a, b in pairwise(sorted({*x}))] or [x],
        "kind": [[v == one for v in kind] for one in dict.fromkeys(kind)],
    }
    if branching == "multiway":
        ways["kind"] = [kind]
    within = "gini" if criterion == "gini" else "gain"
    expected = {
        name: max((scored(way, y) for way in each), key=lambda scores: merit(scores, within))
        for name, each in ways.items()
    }
    data, settings = (
        {"x": x, "kind": kind, "y": y},
        {"criterion": criterion, "branching": branching},
    )
    result = compute("split.node", data, features=list(ways), **settings)["result"]
    for name, scores in expected.items():
        assert {key: result["features"][name][key] for key in scores} == pytest.approx(scores)

    able = [name for name in ways if expected[name]["split_information"] and len({*y}) > 1]
    best = max(able, key=lambda name: merit(expected[name], criterion), default=None)
    assert result["best"] == best
    tree = compute("split.tree", data, features=list(ways), **settings)["result"]
    assert tree["nodes"][0]["feature"] == best
    # A whole tree errs only on rows that no feature can tell apart.
    alike = [Counter(row[2] for row in rows if row[:2] == cell) for cell in {r[:2] for r in rows}]
    right = sum(max(classes.values()) for classes in alike)
    assert tree["train_accuracy"] == pytest.approx(right / len(rows))
