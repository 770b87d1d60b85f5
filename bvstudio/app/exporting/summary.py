"""The line under the preview, which says what an export will give."""

from bvstudio.export.look import PAPER_DPI
from bvstudio.export.request import ExportRequest
from bvstudio.export.written import TEXT_ENDINGS
from bvstudio.figures.canvas import HEIGHT, WIDTH
from bvstudio.figures.kit.fonts import SMALL
from bvstudio.text import fixed, sentences, tr, trn

_LEAST_POINTS = 6


def summary(request: ExportRequest, ending: str) -> str:
    if ending == ".tex":
        return tr("A LaTeX document of this position's working and tables.")
    if ending in TEXT_ENDINGS:
        return tr("The whole result at full precision, with any answers that are hidden.")
    if ending == ".html":
        return tr(
            "One file that works offline and on a phone, with every stop, the questions and "
            "sliders, but no speaker's notes. A long lesson takes some minutes."
        )
    if request.pages:
        return trn("{n} page.", "{n} pages.", len(request.pages))
    size = request.look.size
    pixels = tr("{width} × {height} pixels.", width=size.width, height=size.height)
    if plan := request.plan:
        count = len(plan.positions)
        return sentences(
            pixels,
            trn("{n} picture.", "{n} pictures.", count),
            tr("{time} seconds.", time=fixed(count / plan.speed, 1)) * (ending != ".png"),
            tr("This long run is sampled, most closely at its start.") * plan.sampled,
        )
    if size.dpi != PAPER_DPI:
        return pixels if ending == ".png" else tr("Lines and text stay sharp at any size.")
    points = SMALL * request.look.zoom * min(size.points[0] / WIDTH, size.points[1] / HEIGHT)
    return sentences(
        tr("On paper the text is {points} points high.", points=fixed(points, 1)),
        tr("Choose one panel, or the full width, to make it larger.") * (points < _LEAST_POINTS),
    )
