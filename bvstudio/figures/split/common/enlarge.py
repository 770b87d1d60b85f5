"""Drawing a diagram larger than it was laid out."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF

from bvstudio.figures.kit.shapes import Box, OnScreen, Rule, Text

Piece = Box | Rule | Text | OnScreen


@dataclass(frozen=True)
class Enlarger:
    """Takes places measured from `corner` to the figure's units. Lines keep their weight."""

    corner: QPointF
    scale: float

    def rect(self, rect: QRectF) -> QRectF:
        return QRectF(self.corner + rect.topLeft() * self.scale, rect.size() * self.scale)

    def piece(self, piece: Piece) -> Piece:
        left, top, k = self.corner.x(), self.corner.y(), self.scale
        if isinstance(piece, OnScreen):
            return OnScreen(self.piece(piece.shape))
        if isinstance(piece, Box):
            return Box(
                self.rect(piece.rect), piece.fill, piece.outline, piece.width, k * piece.radius
            )
        if isinstance(piece, Rule):
            start = left + k * piece.x0, top + k * piece.y0
            return Rule(*start, left + k * piece.x1, top + k * piece.y1, piece.colour, piece.width)
        x, y = left + k * piece.x, top + k * piece.y
        return Text(piece.text, x, y, piece.colour, round(k * piece.size), piece.bold)
