"""One export, as the dialog or the command line asks for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bvstudio.export.animation_plan import AnimationPlan, earlier_frames, is_numbered, numbered
from bvstudio.export.code import CODE_ENDINGS, code_job
from bvstudio.export.jobs import Job
from bvstudio.export.look import Look
from bvstudio.export.series import existing
from bvstudio.export.subject import LessonPage, Subject
from bvstudio.export.written import TEXT_ENDINGS, text_job
from bvstudio.text import tr, trn


@dataclass(frozen=True)
class ExportRequest:
    """With `pages` it is a lesson, with a `reel` an animation, and else the subject alone."""

    look: Look
    subject: Subject = Subject()
    plan: AnimationPlan | None = None
    pages: Sequence[LessonPage] = ()
    title: str = ""

    def job(self, path: Path) -> Job[None]:
        """The ending picks the format. Each format's libraries load only when it is chosen."""
        ending = path.suffix.lower()
        if ending in TEXT_ENDINGS:
            return text_job(self.subject, path, self.look.captioned)
        if ending in CODE_ENDINGS:
            return code_job(self.subject, path)
        if ending == ".pptx":
            from bvstudio.export.deck import deck_job

            return deck_job(self.title, self.pages, path, self.look)
        if ending == ".html":
            from bvstudio.export.web.page import web_job

            return web_job(self.title, self.pages, path, self.look.theme)
        if self.pages:
            from bvstudio.export.pages import handout_job

            return handout_job(self.title, self.pages, path, self.look)
        if self.plan:
            from bvstudio.export.animation import animation_job

            return animation_job(self.subject, path, self.look, self.plan)
        from bvstudio.export.picture import picture_job

        return picture_job(self.subject, path, self.look)

    def replaced(self, path: Path) -> list[Path]:
        """The files that exist, and that the job would replace or remove."""
        return earlier_frames(path) if self.plan and is_numbered(path) else existing([path])

    def message(self, path: Path) -> str:
        """What to say once the files are written."""
        if not (self.plan and is_numbered(path)):
            return tr("Exported {file}.", file=path)
        return trn(
            "Exported {n} picture, {file}.",
            "Exported {n} pictures, from {file} on.",
            len(self.plan.positions),
            file=numbered(path, 1)[0],
        )
