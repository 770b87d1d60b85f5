"""What the export dialog shows of an export before it is made."""

from dataclasses import replace
from itertools import islice

from PySide6.QtGui import QImage

from bvstudio.export.easel import easel_for
from bvstudio.export.jobs import Job, aside
from bvstudio.export.look import MIN_SIDE, Look, Subject
from bvstudio.export.written import pieces
from bvstudio.figures.kit.panel import Panel
from bvstudio.figures.kit.plot import Plot
from bvstudio.figures.kit.shapes import Text
from bvstudio.text import shorten, tr

_LONGEST_SIDE = 1280
_PIECES, _CHARACTERS = 300, 20_000


def smaller(look: Look) -> Look:
    """A figure scales as a whole, so a small one shows the same layout."""
    width, height = look.size.pixels
    scale = min(max(_LONGEST_SIDE / max(width, height), MIN_SIDE / min(width, height)), 1)
    size = replace(look.size, width=round(width * scale), height=round(height * scale))
    return replace(look, size=size)


def picture_preview(subject: Subject, look: Look, frame: int | None = None) -> Job[QImage]:
    with easel_for(smaller(look)) as easel:
        easel.show(subject)
        if frame is not None:
            easel.show(subject.at_frame(frame))
        yield 0.5
        return easel.image()


def text_preview(subject: Subject, ending: str, captioned: bool) -> Job[str]:
    text = pieces(subject, ending, captioned)
    start = yield from aside(lambda _: "".join(islice(text, _PIECES)))
    whole = len(start) <= _CHARACTERS and next(text, None) is None
    return start if whole else start[:_CHARACTERS] + "…"


def panel_names(subject: Subject) -> list[tuple[str, str]]:
    """Each panel's name, and what to call it in a list."""
    with easel_for(smaller(Look())) as easel:
        easel.show(subject)
        panels = sorted(easel.panels().items(), key=lambda p: (p[1].rect.left(), p[1].rect.top()))
        return [(name, _called(panel, n)) for n, (name, panel) in enumerate(panels, 1)]


def _called(panel: Panel, number: int) -> str:
    heads = (s for s in panel.shapes() if isinstance(s, Text) and s.bold)
    title = next((s.text for s in heads if s.rect.top() < panel.rect.top() + 4), "")
    if isinstance(panel, Plot) and panel.x.label and panel.y.label:
        title = tr("{y} against {x}", y=shorten(panel.y.label, 24), x=shorten(panel.x.label, 24))
    if not title:
        return tr("Panel {n}", n=number)
    return tr("Panel {n}: {title}", n=number, title=shorten(title, 60))
