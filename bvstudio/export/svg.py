"""A figure as SVG, with real paths and text."""

from xml.etree import ElementTree

from PySide6.QtCore import QBuffer, QRectF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator

from bvstudio.export.renderer import Renderer, ground_of, painting
from bvstudio.figures.kit.fonts import FAMILIES

_SVG = "http://www.w3.org/2000/svg"
_GROUP, _TEXT = f"{{{_SVG}}}g", f"{{{_SVG}}}text"
ElementTree.register_namespace("", _SVG)
ElementTree.register_namespace("xlink", "http://www.w3.org/1999/xlink")


def paint_svg(renderer: Renderer) -> bytes:
    """Qt's own SVG, for `finish_svg`."""
    size, figure = renderer.look.size, renderer.canvas.figure
    rect = QRectF(0, 0, *size.pixels)
    buffer = QBuffer()
    # The default, SVG Tiny, cannot clip a curve to its frame.
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(buffer)
    generator.setSize(QSize(*size.pixels))
    generator.setViewBox(rect)
    generator.setResolution(size.dpi)
    generator.setTitle("".join(filter(str.isprintable, " ".join(figure.caption.split()))))
    with painting(QPainter(generator)) as painter:
        if not renderer.look.transparent:
            painter.fillRect(rect, ground_of(renderer.look))
        renderer.paint(painter, rect)
    return bytes(buffer.data().data())


def finish_svg(content: bytes) -> bytes:
    """Name every fallback font, keep spaces, and drop the empty groups that Qt leaves."""
    root = ElementTree.fromstring(content)
    families = ", ".join(f"'{family}'" for family in FAMILIES) + ", sans-serif"
    for element in reversed(list(root.iter())):
        element[:] = [
            child
            for child in element
            if (len(child) or child.tag != _GROUP) and child.tag != f"{{{_SVG}}}desc"
        ]
        if element.tag == _GROUP:
            element.attrib = {k: v for k, v in element.items() if not k.startswith("font-")}
        elif element.tag == _TEXT:
            element.set("font-family", families)
            element.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
    return bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True))
