from itertools import combinations, product

import numpy as np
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
    for role, ground in product(
        [*DATA, *CLASSES, "ghost", "chosen", "hand", "slope"], ["ground", "shade"]
    ):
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


# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISIONS = {
    "usual": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
# Roles that share a plot, and the least distance between them in CIELAB. About 2 is just seen.
TOGETHER = [
    ([*CLASSES[:4], "chosen"], 20),
    (CLASSES, 10),
    (["train", "validation", "test", "fit", "chosen", "hand"], 10),
    (["bias", "variance", "noise", "test", "hand"], 10),
    (["fit", "mean_fit", "truth", "validation", "hand"], 10),
    (["fit", "slope", "chosen"], 10),
]


def distance(vision, *colours):
    rgb = np.array([list(bytes.fromhex(colour[-6:])) for colour in colours]) / 255
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    xyz = np.clip(linear @ np.transpose(VISIONS[vision]), 0, 1) @ XYZ.T / XYZ.sum(axis=1)
    x, y, z = np.subtract(*np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116))
    return np.linalg.norm([116 * y, 500 * (x - y), 200 * (y - z)])


def test_the_simulation_confuses_red_with_green():
    assert distance("usual", "#000000", "#FFFFFF") == pytest.approx(100)
    assert distance("deutan", "#D62728", "#2CA02C") < 10 < distance("usual", "#D62728", "#2CA02C")


@pytest.mark.parametrize("name", ["light", "dark"])
def test_colours_that_share_a_plot_differ_for_the_colour_blind(name):
    colour = THEMES[name].colour
    alike = [
        (vision, a, b, round(apart))
        for (roles, least), vision in product(TOGETHER, VISIONS)
        for a, b in combinations(roles, 2)
        if (apart := distance(vision, colour(a), colour(b))) < least
    ]
    assert alike == []


def test_print_is_grey_and_so_the_same_for_everyone():
    for role in (*DATA, *CLASSES, "chosen", "hand", "slope", "warning"):
        assert len(set(bytes.fromhex(THEMES["print"].colour(role)[3:]))) == 1


@pytest.mark.parametrize("name", ["light", "dark"])
def test_no_class_looks_like_trouble_or_a_winner(name):
    colour = THEMES[name].colour
    for role, other in product(CLASSES, ["warning", "chosen"]):
        assert distance("usual", colour(role), colour(other)) > 25, (role, other)


def test_in_print_dashes_tell_the_errors_apart():
    dash = THEMES["print"].dash
    assert len({dash("train"), dash("validation"), dash("test")}) == 3
    assert dash("bias") != dash("variance")
