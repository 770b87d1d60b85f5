import pytest

from bvstudio import compute
from bvstudio.assets import resource

SINE = {"truth": "sin(pi*x)", "noise": 0.3, "points": 10, "design": "fixed"}
EXAMPLES = {
    "bias.target": (
        SINE | {"degree": 1},
        {("variance",): "0.0164", ("bias_squared",): "0.223", ("total",): "0.330"},
    ),
    "bias.tradeoff": (
        SINE,
        {
            (key, degree): text
            for key, texts in {
                "bias_squared": ("0.2235", "0.0066", "0.0000"),
                "variance": ("0.0164", "0.0299", "0.0469"),
                "total": ("0.330", "0.127", "0.137"),
            }.items()
            for degree, text in zip((1, 3, 5), texts, strict=True)
        },
    ),
    "bias.quadrants": (
        SINE | {"truth": "x^2", "points": 3, "many_points": 10},
        {("bias_squared", 3): "0.200", ("variance", 3): "0.045"},
    ),
    "bias.estimators": (
        {"distribution": "die", "points": 4},
        {("true_variance",): "2.917", ("variance_of_means",): "0.729", ("mean_of_s2",): "2.19"},
    ),
}


@pytest.mark.parametrize("demo", EXAMPLES)
def test_the_help_pages_numbers_are_the_demos(demo):
    settings, numbers = EXAMPLES[demo]
    result = compute(demo, universes=50_000, **settings)["result"]
    pages = [resource("help", code, f"{demo}.md").read_text("utf-8") for code in ("en", "zh_CN")]
    for (key, *index), text in numbers.items():
        found = result[key][index[0]] if index else result[key]
        assert found == pytest.approx(float(text), rel=0.015, abs=5e-5)
        assert all(text in page for page in pages)
