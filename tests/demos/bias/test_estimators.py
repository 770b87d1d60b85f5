import pytest

from bvstudio import compute

# Mean, variance and fourth central moment.
MOMENTS = {"die": (3.5, 35 / 12, 707 / 48), "normal": (0, 1, 3), "skewed": (1, 1, 9)}


@pytest.mark.parametrize("name", MOMENTS)
@pytest.mark.parametrize("n", [2, 5, 50])
def test_simulation_is_within_four_standard_errors_of_theory(name, n):
    mean, variance, fourth = MOMENTS[name]
    count = 20_000
    found = compute("bias.estimators", distribution=name, points=n, universes=count)["result"]
    assert (found["true_mean"], found["true_variance"]) == pytest.approx((mean, variance))

    def near(value, variance_of_one):
        return pytest.approx(value, abs=4 * (variance_of_one / count) ** 0.5)

    fourth_of_mean = (fourth + 3 * (n - 1) * variance**2) / n**3
    of_corrected = (fourth - (n - 3) / (n - 1) * variance**2) / n
    shrink = (n - 1) / n
    assert found["mean_of_means"] == near(mean, variance / n)
    assert found["variance_of_means"] == near(variance / n, fourth_of_mean - (variance / n) ** 2)
    assert found["mean_of_s2"] == near(shrink * variance, shrink**2 * of_corrected)
    assert found["mean_of_corrected_s2"] == near(variance, of_corrected)
    assert found["mean_of_draws"] == near(mean, variance)
    assert found["other"]["mean_of_means"] == near(mean, variance / 20)


def test_one_draw_has_no_corrected_variance():
    found = compute("bias.estimators", points=1)["result"]
    assert (found["mean_of_s2"], found["mean_of_corrected_s2"]) == (0, None)
