import os
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from bvstudio.demos import DEMOS
from bvstudio.export.picture import to_pillow
from tests.export.opening import (
    FIT_BLUE,
    SVG,
    coloured,
    output_of,
    pdf_pages,
    picture,
    svg_text,
    unlike,
)

HD = "--size", "1280x720"
# Every demo, and the pages that paint in ways of their own: formulas, facets, large trees.
CASES = [
    *((demo,) for demo in DEMOS),
    ("bias.target", "--set", "page=proof"),
    ("descent.surface", "--set", "page=solid"),
    ("fit.curve", "--theme", "dark", "--lang", "zh_CN"),
]
# The figures with a density or a colour map, and how many.
IMAGES = {
    "fit.boundary": 2,
    "split.ensemble": 2,
    "descent.surface": 1,
    "descent.landscape": 2,
    "bias.target": 2,
    "bias.quadrants": 4,
}


@pytest.mark.parametrize("case", CASES, ids=" ".join)
def test_svg_and_pdf_match_the_png_and_are_not_pictures_of_it(export, usual_fonts, case):
    demo, *options = case
    png, svg, pdf = (export(demo, f"a.{kind}", *HD, *options) for kind in ("png", "svg", "pdf"))
    assert unlike(picture(png), picture(svg, 1280)) <= 3
    assert unlike(picture(png), picture(pdf, 1280)) <= 3
    root = ElementTree.parse(svg)
    assert len(root.findall(f".//{SVG}image")) <= IMAGES.get(demo, 0)
    kinds = [row.split()[2] for row in output_of("pdfimages", "-list", pdf).splitlines()[2:]]
    assert kinds.count(b"image") <= IMAGES.get(demo, 0)
    assert root.findall(f".//{SVG}path")
    first_word = root.findtext(SVG + "title").split()[0]
    assert first_word in svg_text(svg) and first_word in pdf_pages(pdf)[0]


def test_the_comparison_notices_a_small_change(export):
    one, other = (export("fit.curve", f"{d}.png", *HD, "--set", f"degree={d}") for d in (2, 3))
    assert unlike(picture(one), picture(other)) > 30


@pytest.mark.parametrize("demo", ["fit.curve", "bias.target", "split.tree"])
def test_the_png_is_what_the_screen_shows(export, show, demo):
    screen = to_pillow(show(demo).grab().toImage())
    assert unlike(screen, picture(export(demo, "a.png", *HD))) == 0


def test_four_times_the_width_makes_text_lines_and_markers_four_times_larger(export):
    small = picture(export("fit.curve", "small.png", "--size", "800x450"))
    large = picture(export("fit.curve", "large.png", "--size", "3200x1800"))
    assert (small.size, large.size) == ((800, 450), (3200, 1800))
    assert unlike(small, large.reduce(4)) == 0
    ink = [(255 - np.asarray(image.convert("L"), float)).sum() for image in (small, large)]
    assert ink[1] / ink[0] == pytest.approx(16, rel=0.08)


@pytest.mark.parametrize("kind", ["png", "svg", "pdf"])
def test_a_curve_that_leaves_the_range_stops_at_the_frame(export, show, kind):
    canvas = show("fit.curve", degree=15, points=18)
    plot = canvas.figure.plots()["data"]
    assert np.nanmax(abs(plot.marks["fit"].y)) > 3 * plot.y.high
    path = export("fit.curve", f"a.{kind}", *HD, "--set", "degree=15", "--set", "points=18")
    frame = plot.inner.toRect()
    blue = coloured(picture(path, 1280), FIT_BLUE)[:, frame.left() : frame.right()]
    assert blue[frame.top() : frame.top() + 12].any()
    panel = plot.rect.toRect()
    assert not blue[: panel.top()].any() and not blue[frame.bottom() + 2 : panel.bottom()].any()


def test_small_values_keep_their_own_digits_on_the_ticks(export, table):
    data = table("x,variance\n1,0.001\n2,0.003\n3,0.002\n")
    options = "--data", data, "--set", "test_share=0", "--panel", "data", "--no-caption"
    text = svg_text(export("fit.curve", "a.svg", *options))
    assert "0.001" in text and "0.003" in text and "×" not in text


def test_one_panel_fills_the_picture(export):
    assert "MSE" in svg_text(export("fit.curve", "whole.svg"))
    path = export("fit.curve", "panel.svg", "--panel", "data", "--no-caption")
    assert "MSE" not in svg_text(path)
    assert np.ptp(coloured(picture(path, 640), FIT_BLUE).nonzero()[1]) > 500


def test_the_caption_can_be_left_out(export, lesson):
    assert "This curve has degree 1." in svg_text(export(lesson, "a.svg", "--step", 2))
    assert "degree 3." in svg_text(export(lesson, "a.svg", "--step", 2, "--stop", 1))
    assert "This curve" not in svg_text(export(lesson, "a.svg", "--step", 2, "--no-caption"))


def test_a_frame_is_shown_completed(export):
    by_option = export("descent.slope", "a.svg", "--frame", 3)
    assert svg_text(by_option) == svg_text(export("descent.slope", "b.svg", "--set", "frame=3"))
    assert svg_text(by_option) != svg_text(export("descent.slope", "c.svg"))


@pytest.mark.parametrize("kind", ["png", "svg"])
@pytest.mark.parametrize(
    ("option", "corner"),
    [
        ("--theme=light", (255, 255, 255, 255)),
        ("--theme=dark", (0x15, 0x19, 0x1E, 255)),
        ("--transparent", (0, 0, 0, 0)),
    ],
)
def test_the_ground(export, kind, option, corner):
    path = export("descent.slope", f"a.{kind}", "--size", "320x180", option)
    assert picture(path, 320).convert("RGBA").getpixel((1, 1)) == corner


@pytest.mark.parametrize(
    ("preset", "pixels", "millimetres"),
    [("16:9", (1920, 1080), 338.7), ("4:3", (1440, 1080), 254), ("column", (1400, 1050), 88.9)],
)
def test_presets_have_their_size_on_paper(export, preset, pixels, millimetres):
    with Image.open(export("descent.slope", "a.png", "--size", preset)) as image:
        assert image.size == pixels
        assert 25.4 * image.width / image.info["dpi"][0] == pytest.approx(millimetres, abs=0.1)
    width = ElementTree.parse(export("descent.slope", "a.svg", "--size", preset)).getroot()
    assert float(width.get("width").removesuffix("mm")) == pytest.approx(millimetres, abs=0.1)
    about = output_of("pdfinfo", export("descent.slope", "a.pdf", "--size", preset))
    assert f" {round(millimetres / 25.4 * 72)} x ".encode() in about


def test_the_command_needs_no_display(out):
    hidden = "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"
    environment = {key: value for key, value in os.environ.items() if key not in hidden}
    code = "import sys; from bvstudio.cli import main; sys.exit(main())"
    command = [sys.executable, "-c", code, "export", "fit.curve", "-o", out / "图一.png"]
    done = subprocess.run(command, env=environment, capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")
    assert coloured(picture(out / "图一.png"), FIT_BLUE).any()
