"""What the export dialog shows of an export before it is made."""

from dataclasses import replace

from PySide6.QtGui import QImage

from bvstudio.export.jobs import Job, aside
from bvstudio.export.look import MIN_SIDE, Look
from bvstudio.export.pages import page_image
from bvstudio.export.renderer import easel_for
from bvstudio.export.request import ExportRequest
from bvstudio.export.subject import Subject
from bvstudio.export.written import TEXT_ENDINGS, pieces
from bvstudio.figures.kit.panel import Panel
from bvstudio.figures.kit.plot import Plot
from bvstudio.figures.kit.shapes import Text
from bvstudio.text import shorten, tr

_LONGEST_SIDE = 1280
_CHARACTERS = 20_000


def preview(request: ExportRequest, ending: str, step: int) -> Job[QImage | str]:
    """The start of a text, the figure, an animation's last picture, or the page of `step`."""
    if ending in TEXT_ENDINGS:
        return _text(request.subject, ending, request.look.captioned)
    if request.pages:
        page = next(page for page in reversed(request.pages) if page.number <= step)
        return page_image(page, _smaller(request.look))
    return _picture(request)


def _smaller(look: Look) -> Look:
    """A figure scales as a whole, so a small one shows the same layout."""
    width, height = look.size.pixels
    scale = min(max(_LONGEST_SIDE / max(width, height), MIN_SIDE / min(width, height)), 1)
    size = replace(look.size, width=round(width * scale), height=round(height * scale))
    return replace(look, size=size)


def _picture(request: ExportRequest) -> Job[QImage]:
    with easel_for(_smaller(request.look)) as renderer:
        renderer.show(request.subject)
        if request.plan:
            renderer.show(request.subject.at_frame(*request.plan.positions[-1]))
        yield 0.5
        return renderer.image()


def _text(subject: Subject, ending: str, captioned: bool) -> Job[str]:
    text = pieces(subject, ending, captioned)
    start = ""
    while len(start) <= _CHARACTERS and (piece := (yield from aside(lambda _: next(text, "")))):
        start += piece
    return start if len(start) <= _CHARACTERS else start[:_CHARACTERS] + "…"


def panel_names(subject: Subject) -> list[tuple[str, str]]:
    """Each panel's name, and what to call it in a list."""
    with easel_for(_smaller(Look())) as renderer:
        renderer.show(subject)
        panels = sorted(
            renderer.panels().items(), key=lambda p: (p[1].rect.left(), p[1].rect.top())
        )
        return [(name, _called(panel, n)) for n, (name, panel) in enumerate(panels, 1)]


def _called(panel: Panel, number: int) -> str:
    texts = [shape for shape in panel.shapes() if isinstance(shape, Text)]
    top = [text for text in texts if text.rect.top() < panel.rect.top() + 8]
    title = min(top, key=lambda text: text.x).text if top else ""
    if isinstance(panel, Plot) and panel.x.label and panel.y.label:
        title = tr("{y} against {x}", y=shorten(panel.y.label, 24), x=shorten(panel.x.label, 24))
    if not title:
        return tr("Panel {n}", n=number)
    return tr("Panel {n}: {title}", n=number, title=shorten(title, 60))
