"""Opening exported files with other people's programs."""

import io
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

SVG = "{http://www.w3.org/2000/svg}"
# On the light theme.
FIT_BLUE = 0x00, 0x72, 0xB2

LESSON = {
    "format": 1,
    "title": {"en": "Lines & curves", "zh_CN": "直线与曲线"},
    "steps": [
        {
            "title": {"en": "Why fit?", "zh_CN": "为什么拟合"},
            "caption": {"en": "- The loss is $\\sum_i (y_i - \\hat y_i)^2$"},
            "notes": {"en": "Ask first.\nThen tell.", "zh_CN": "先提问"},
            "stops": [{"changes": {}, "caption": {"en": "- Smaller is better"}}],
        },
        {
            "title": {"en": "More bends"},
            "demo": "fit.curve",
            "settings": {"degree": 1},
            "caption": {"en": "This curve has degree {degree}."},
            "notes": {"en": "Move the slider."},
            "stops": [{"changes": {"degree": 3}}],
        },
        {"title": {"en": "Downhill"}, "demo": "descent.slope", "settings": {"steps": 4}},
    ],
}


def output_of(program, *words):
    if not shutil.which(program):
        package = "librsvg2-bin" if program == "rsvg-convert" else "poppler-utils"
        pytest.skip(f"needs {program}, from {package}")
    return subprocess.run([program, *map(str, words)], check=True, capture_output=True).stdout


def picture(path, width=None, page=1):
    """A PNG as it is, or an SVG or a page of a PDF drawn this many pixels wide."""
    if path.suffix == ".png":
        return Image.open(io.BytesIO(path.read_bytes()))
    if path.suffix == ".svg":
        return Image.open(io.BytesIO(output_of("rsvg-convert", "-w", width, path)))
    options = "-f", page, "-l", page, "-scale-to-x", width, "-scale-to-y", -1
    return Image.open(io.BytesIO(output_of("pdftoppm", *options, path)))


def svg_text(path):
    return " ".join(text.text or "" for text in ElementTree.parse(path).iter(SVG + "text"))


def pdf_pages(path):
    """The text of each page."""
    pages = output_of("pdftotext", "-enc", "UTF-8", "-raw", path, "-").decode().split("\f")[:-1]
    return [" ".join(page.split()) for page in pages]


def unlike(one, other):
    """How many blocks of 8 × 8 pixels differ plainly. Smoothing differs; a lost mark shows."""
    assert one.size == other.size
    a, b = (np.asarray(image.convert("RGB").reduce(8), float) for image in (one, other))
    return int((abs(a - b).max(axis=2) > 55).sum())


def coloured(image, colour):
    """Which pixels have about this colour."""
    return (abs(np.asarray(image.convert("RGB"), int) - colour) < 30).all(axis=2)
