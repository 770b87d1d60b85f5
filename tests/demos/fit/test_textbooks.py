"""Numbers that textbooks print."""

import pytest

import bvstudio


@pytest.fixture
def computed(reference_dir):
    def compute(demo, table, **settings):
        path = reference_dir / "textbooks" / f"{table}.csv"
        return bvstudio.compute(demo, path, test_share=0, **settings)["result"]

    return compute


@pytest.mark.parametrize("number", "1234")
def test_anscombes_four_sets_share_a_line(computed, number):
    result = computed("fit.curve", "anscombe", x="X" + number, y="Y" + number)
    assert result["coefficients"] == pytest.approx([3, 0.5], abs=0.003)
    assert result["r_squared"] == pytest.approx(0.67, abs=0.005)
    assert result["standard_errors"][1] == pytest.approx(0.118, abs=0.0005)
    if number == "3":
        assert result["absolute_line"] == pytest.approx([4.01, 0.345])


def test_bishops_cubic(computed):
    result = computed("fit.curve", "bishop_curve", degree=3)
    assert result["coefficients"] == pytest.approx([0.31, 7.99, -25.43, 17.37], abs=0.005)
