from itertools import product

import pytest

from bvstudio.figures.kit.theme import THEMES, class_role

CLASSES = [class_role(index) for index in range(8)]
DATA = ["truth", "fit", "mean_fit", "train", "validation", "test", "bias", "variance", "noise"]
every_theme = pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)


def luminance(colour):
    """Relative luminance, as WCAG 2 defines it."""
    channels = [value / 255 for value in bytes.fromhex(colour[3:])]
    r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * r + 0.7152 * g + 0.0722 * b


def contrast(theme, *roles):
    dark, light = sorted(luminance(theme.colour(role)) for role in roles)
    return (light + 0.05) / (dark + 0.05)


def test_black_on_white_has_the_greatest_contrast():
    assert contrast(THEMES["print"], "ink", "ground") == pytest.approx(21)


@every_theme
def test_every_mark_stands_out_three_to_one(theme):
    for role, ground in product([*DATA, *CLASSES, "ghost", "chosen"], ["ground", "shade"]):
        assert contrast(theme, role, ground) >= 3, (role, ground)


@every_theme
def test_text_stands_out_four_and_a_half_to_one(theme):
    for role, ground in product(["ink", "muted", "warning"], ["ground", "shade"]):
        assert contrast(theme, role, ground) >= 4.5, (role, ground)


@every_theme
def test_shape_repeats_what_colour_says(theme):
    symbols = [theme.symbol(role) for role in ("validation", "test", *CLASSES[:7])]
    assert len(set(symbols)) == 9
    assert theme.symbol("train") not in symbols[:2]
    many = [class_role(index) for index in range(56)]
    assert len({(theme.colour(role), theme.symbol(role)) for role in many}) == 56


def test_in_print_dashes_tell_the_errors_apart():
    dash = THEMES["print"].dash
    assert len({dash("train"), dash("validation"), dash("test")}) == 3
    assert dash("bias") != dash("variance")
