"""Draw a figure and list its faults: python -m tests.look fit.curve --set degree=3 -o a.png"""

import argparse
import re
from itertools import combinations

from PySide6.QtCore import QPoint, QPointF, Qt

from bvstudio.api import open_data
from bvstudio.figures.kit.fonts import SMALL
from bvstudio.figures.kit.shapes import Formula, Text
from bvstudio.figures.offscreen import hidden_canvas
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene
from bvstudio.text import set_language


def texts(canvas):
    """Every piece of text that the figure shows."""
    panels = canvas.figure.panels.values()
    return [s.text for panel in panels for s in panel.shapes() if isinstance(s, Text)]


def marks(canvas, plot):
    """What a plot shows, by key; each has x, y and role."""
    return canvas.figure.plots()[plot].marks


def faults(canvas):
    """Text that overlaps, leaves its panel, is cut short, is too small or shows a raw NaN."""
    found, placed = [], []
    for (name, _), panel in canvas.figure.panels.items():
        for shape in panel.shapes():
            if not isinstance(shape, Text | Formula):
                continue
            text = shape.text if isinstance(shape, Text) else "a formula"
            placed.append((text, shape.rect.adjusted(1, 1, -1, -1)))
            if not panel.rect.adjusted(-12, -8, 12, 8).contains(shape.rect):
                found.append(f"{text!r} leaves the panel {name!r}")
            if isinstance(shape, Text) and shape.size < SMALL:
                found.append(f"{text!r} had to shrink to {shape.size} in {name!r}")
            if re.search(r"(^|\w)…$", text):
                found.append(f"{text!r} is cut short in {name!r}")
            if re.search(r"\b(nan|inf)\b|−0(\.0+)?(?![.\d])", text):
                found.append(f"{text!r} shows a raw number")
    pairs = combinations(placed, 2)
    return found + [f"{a!r} overlaps {b!r}" for (a, ra), (b, rb) in pairs if ra.intersects(rb)]


def pixel(canvas, plot, x, y):
    """Where a plot's data point lies in the canvas's viewport."""
    at = canvas.figure.plots()[plot].place(x, y)[0] * canvas.unit
    return QPointF(*at).toPoint()


def click(qtbot, canvas, plot, x, y, button=Qt.MouseButton.LeftButton):
    qtbot.mouseClick(canvas.viewport(), button, pos=pixel(canvas, plot, x, y))


def drag(qtbot, canvas, plot, start, end):
    a, b = pixel(canvas, plot, *start), pixel(canvas, plot, *end)
    qtbot.mousePress(canvas.viewport(), Qt.MouseButton.LeftButton, pos=a)
    qtbot.mouseMove(canvas.viewport(), (a + b) / 2 + QPoint(0, 9))
    qtbot.mouseMove(canvas.viewport(), b)
    qtbot.mouseRelease(canvas.viewport(), Qt.MouseButton.LeftButton, pos=b)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("demo")
    parser.add_argument("-o", required=True)
    parser.add_argument("--data")
    parser.add_argument("--set", action="append", default=[])
    parser.add_argument("--size", default="1280x720")
    parser.add_argument("--theme", default="light")
    parser.add_argument("--lang", default="en")
    args = parser.parse_args()
    set_language(args.lang)
    scene = new_scene(args.demo, open_data(args.data), dict(s.split("=", 1) for s in args.set))
    with hidden_canvas(tuple(map(int, args.size.split("x"))), args.theme) as canvas:
        canvas.show_outcome(run(scene), scene.view)
        canvas.grab().save(args.o)
        print(*faults(canvas), sep="\n")


if __name__ == "__main__":
    main()
