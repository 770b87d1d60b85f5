"""Painting a figure onto anything: an image, an SVG or a page."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QTransform
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem

from bvstudio.export.look import Look
from bvstudio.export.subject import Subject
from bvstudio.figures.canvas import Canvas
from bvstudio.figures.kit.panel import Panel
from bvstudio.figures.kit.theme import THEMES
from bvstudio.figures.offscreen import hidden_canvas
from bvstudio.notices import UserError
from bvstudio.scenes.lesson import Slide
from bvstudio.text import listing, shorten, tr

import pyqtgraph as pg  # isort: skip

Flag = QGraphicsItem.GraphicsItemFlag
Hint = QPainter.RenderHint


@contextmanager
def painting(painter: QPainter) -> Iterator[QPainter]:
    with painter:
        painter.setRenderHints(
            Hint.Antialiasing
            | Hint.TextAntialiasing
            | Hint.SmoothPixmapTransform
            | Hint.LosslessImageRendering
        )
        yield painter


def ground_of(look: Look) -> QColor:
    return QColor(THEMES[look.theme].colour("ground"))


def blank_image(look: Look) -> QImage:
    # With an alpha channel Qt never tints the edges of text for one kind of screen.
    image = QImage(*look.size.pixels, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(QColor(Qt.GlobalColor.transparent) if look.transparent else ground_of(look))
    return image


class Renderer:
    def __init__(self, canvas: Canvas, look: Look) -> None:
        self.canvas, self.look = canvas, look

    def show(self, subject: Subject, as_page: bool = False) -> None:
        """Only a lesson's page keeps its title and number when its caption is left out."""
        canvas, panel = self.canvas, self.look.panel
        slide = subject.slide if as_page or self.look.captioned else Slide()
        if subject.outcome is None:
            canvas.show_card(subject.words, subject.slide)
        else:
            view = replace(subject.view, compared_panel=panel) if panel else subject.view
            canvas.show_outcome(subject.outcome, view, subject.words, slide)
        if panel and canvas.figure.only != panel:
            names = canvas.comparison.choices if canvas.comparison else list(self.panels())
            if panel not in names:
                raise UserError(
                    tr(
                        "This figure has no panel “{name}”. Its panels are: {names}.",
                        name=shorten(panel),
                        names=listing(names),
                    )
                )
            if not canvas.comparison:
                canvas.figure.only = panel
                canvas.redraw()

    def panels(self) -> dict[str, Panel]:
        """The panels that show, by name. Those of a comparison cannot stand alone."""
        if self.canvas.comparison:
            return {}
        panels = self.canvas.figure.panels.items()
        return {name: panel for (name, _), panel in panels if panel.showing and name != "margins"}

    def paint(self, painter: QPainter, target: QRectF) -> None:
        """The figure without its ground. `target` is in the device's own pixels."""
        source = self.canvas.sceneRect()
        across, down = target.width() / source.width(), target.height() / source.height()
        onto = QTransform(across, 0, 0, down, target.left(), target.top())
        # Markers are sized in the canvas's pixels, and are bitmaps unless told of the export.
        options = {"antialias": True, "resolutionScale": across / self.canvas.unit}
        touching = Qt.ItemSelectionMode.IntersectsItemBoundingRect
        # The scene's own `render` nests clips, and Qt's SVG then never leaves the inner one.
        for item in self.canvas.scene().items(source, touching, Qt.SortOrder.AscendingOrder):
            layer = item.parentItem()
            if layer is None or item.flags() & Flag.ItemHasNoContents:
                continue
            if isinstance(item, pg.ScatterPlotItem):
                item.setExportMode(True, options)
            painter.save()
            if layer.flags() & Flag.ItemClipsChildrenToShape:
                painter.setTransform(layer.sceneTransform() * onto)
                painter.setClipPath(layer.shape())
            painter.setTransform(item.sceneTransform() * onto)
            item.paint(painter, QStyleOptionGraphicsItem(), None)
            painter.restore()

    def image(self) -> QImage:
        image = blank_image(self.look)
        with painting(QPainter(image)) as painter:
            self.paint(painter, QRectF(image.rect()))
        return image


@contextmanager
def easel_for(look: Look) -> Iterator[Renderer]:
    with hidden_canvas(look.size.pixels, look.theme, look.zoom, look.captioned) as canvas:
        # Nobody sees the canvas itself, so the event loop need not paint it too.
        canvas.setUpdatesEnabled(False)
        yield Renderer(canvas, look)
