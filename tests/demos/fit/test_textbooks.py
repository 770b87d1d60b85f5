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


def test_sales_on_tv_and_with_a_product(computed):
    """James et al., Tables 3.1 and 3.9."""
    result = computed("fit.features", "advertising", x="TV", y="Sales")
    assert result["weights"] == pytest.approx({"intercept": 7.0326, "TV": 0.0475}, abs=5e-5)
    assert result["standard_errors"] == pytest.approx({"intercept": 0.4578, "TV": 0.0027}, abs=5e-5)
    assert result["r_squared"] == pytest.approx(0.6119, abs=5e-5)
    result = computed("fit.features", "advertising", x="TV", y="Sales", features="Radio,TV*Radio")
    expected = {"intercept": 6.7502, "TV": 0.0191, "Radio": 0.0289, "TV*Radio": 0.0011}
    assert result["weights"] == pytest.approx(expected, abs=5e-5)
    assert result["r_squared"] == pytest.approx(0.9678, abs=5e-5)


def test_the_lasso_on_the_prostate_data(computed, reference_dir):
    """Hastie et al., Table 3.3."""
    lines = (reference_dir / "textbooks" / "prostate.csv").read_text().split()[1:]
    rows = [row for row, line in enumerate(lines, 1) if line.endswith("T")]
    features = "lweight,age,lbph,svi,lcp,gleason,pgg45"
    model = {"x": "lcavol", "y": "lpsa", "features": features, "train_rows": rows}
    assert computed("fit.features", "prostate", **model)["test_error"] == pytest.approx(
        0.521, abs=5e-4
    )
    lasso = computed("fit.features", "prostate", **model, penalty=28.03, penalty_kind="lasso")
    assert (
        lasso["test_error"] == pytest.approx(0.479, abs=5e-4) and lasso["standard_errors"] is None
    )
    kept = {name: w for name, w in lasso["weights"].items() if w and name != "intercept"}
    expected = {"lcavol": 0.452054, "lweight": 0.395520, "lbph": 0.001481, "svi": 0.226096}
    assert kept == pytest.approx(expected, abs=1e-6)
