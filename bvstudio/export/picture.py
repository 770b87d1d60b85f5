"""One figure as PNG, SVG or PDF."""

from pathlib import Path
from typing import IO

from PIL import Image
from PySide6.QtGui import QImage

from bvstudio.export.jobs import Job, aside
from bvstudio.export.look import Look
from bvstudio.export.pdf import Pdf
from bvstudio.export.renderer import Renderer, easel_for, ground_of
from bvstudio.export.subject import Subject
from bvstudio.export.svg import finish_svg, paint_svg
from bvstudio.files import replacing


def picture_job(subject: Subject, path: Path, look: Look) -> Job[None]:
    with replacing(path) as draft, easel_for(look) as renderer:
        renderer.show(subject)
        yield 0.2
        ending = path.suffix.lower()
        if ending == ".png":
            image = renderer.image()
            yield from aside(lambda _: save_png(image, draft, look))
        elif ending == ".svg":
            content = paint_svg(renderer)
            yield from aside(lambda _: draft.write_bytes(finish_svg(content)))
        else:
            draft.write_bytes(_pdf(renderer, path.stem))


def to_pillow(image: QImage, transparent: bool = False) -> Image.Image:
    kind = QImage.Format.Format_RGBA8888 if transparent else QImage.Format.Format_RGB888
    mode, image = "RGBA" if transparent else "RGB", image.convertToFormat(kind)
    size = image.width(), image.height()
    return Image.frombytes(mode, size, bytes(image.constBits()), "raw", mode, image.bytesPerLine())


def save_png(image: QImage, file: Path | IO[bytes], look: Look) -> None:
    # Unlike Qt, Pillow says why a write failed.
    dpi = look.size.dpi
    to_pillow(image, look.transparent).save(file, "PNG", dpi=(dpi, dpi), compress_level=4)


def _pdf(renderer: Renderer, title: str) -> bytes:
    pdf = Pdf(renderer.look.size.points, title)
    with pdf.painting() as painter:
        if not renderer.look.transparent:
            painter.fillRect(pdf.rect, ground_of(renderer.look))
        renderer.paint(painter, pdf.rect)
    return pdf.content()
