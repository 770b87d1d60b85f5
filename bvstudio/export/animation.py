"""A timeline as GIF, MP4 or numbered PNGs. Pictures are written as they are painted."""

import sys
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtGui import QImage

from bvstudio.export.animation_plan import AnimationPlan, earlier_frames, numbered
from bvstudio.export.gif import write_gif
from bvstudio.export.jobs import Job, aside
from bvstudio.export.look import Look
from bvstudio.export.mp4 import write_mp4
from bvstudio.export.picture import save_png
from bvstudio.export.renderer import easel_for
from bvstudio.export.series import write_all
from bvstudio.export.subject import Subject
from bvstudio.files import replacing
from bvstudio.notices import UserError
from bvstudio.text import tr

MAX_FILM_SIDE = 4096


def check_film(ending: str, look: Look) -> None:
    if ending != ".png" and max(look.size.pixels) > MAX_FILM_SIDE:
        raise UserError(tr("A GIF or MP4 is at most {most} pixels a side.", most=MAX_FILM_SIDE))
    if ending == ".mp4" and find_spec("imageio_ffmpeg") is None:
        if getattr(sys, "frozen", False):
            raise UserError(tr("The app folder has no MP4 encoder. Export a GIF instead."))
        raise UserError(tr("MP4 needs an optional package. Run: pip install imageio-ffmpeg"))


def animation_job(subject: Subject, path: Path, look: Look, plan: AnimationPlan) -> Job[None]:
    """`path` is a .gif, an .mp4, or a pattern such as frame-%03d.png."""
    ending, count = path.suffix.lower(), len(plan.positions)
    check_film(ending, look)
    if ending != ".png":
        look = replace(look, transparent=False)
    with easel_for(look) as renderer:
        # The panel is chosen where the user saw it, since an early frame may lack it.
        renderer.show(subject)
        done = 0

        def paint(index: int) -> Job[QImage]:
            nonlocal done
            yield min(done / count, 1.0)
            done += 1
            renderer.show(subject.at_frame(*plan.positions[index]))
            return renderer.image()

        def write_png(index: int, draft: Path) -> Job[None]:
            image = yield from paint(index)
            yield from aside(lambda _: save_png(image, draft, look))

        if ending == ".png":
            yield from write_all(numbered(path, count), earlier_frames(path), write_png)
        else:
            with replacing(path) as draft:
                yield from (write_gif if ending == ".gif" else write_mp4)(paint, draft, look, plan)
