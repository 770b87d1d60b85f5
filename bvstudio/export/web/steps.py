"""Drawing a lesson's stops and sliders, and gathering their words."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from bvstudio.demos import title_of
from bvstudio.export.jobs import Job, aside
from bvstudio.export.look import Look, Size
from bvstudio.export.pages import each_page
from bvstudio.export.renderer import Renderer, easel_for
from bvstudio.export.subject import LessonPage, Subject
from bvstudio.export.web.pictures import PictureStore, packed_bitmap, packed_figure
from bvstudio.export.web.questions import WebQuestion, web_question
from bvstudio.export.web.sliders import (
    SliderPlan,
    coarse_to_fine,
    movers,
    plan_setting,
    plan_timeline,
)
from bvstudio.figures.canvas import HEIGHT, WIDTH
from bvstudio.figures.kit.plot import Plot
from bvstudio.notices import UserError
from bvstudio.scenes.captions import fill
from bvstudio.scenes.lesson import NO_SLIDE, Section, Step
from bvstudio.scenes.markup import escaped, plain
from bvstudio.scenes.outcome import Outcome, run
from bvstudio.scenes.scene import Scene
from bvstudio.text import sentences, tr

# A picture may take this share of its slider's room, so that a slider has at least a few.
_FEWEST_PICTURES = 4
# In units: about what a slide leaves under its title and caption, which here are real text.
_HEIGHT = 620


@dataclass(frozen=True)
class WebSlider:
    name: str
    # Each position's label, picture and plain caption.
    positions: list[tuple[str, int, str]]
    home: int
    plays: bool


@dataclass
class WebStop:
    # Markup: a caption, or a card's lines.
    words: str
    picture: int | None = None
    alternative: str = ""
    sliders: list[WebSlider] = field(default_factory=list)


@dataclass
class WebStep:
    number: int
    heading: str
    is_card: bool
    section: Section | None
    stops: list[WebStop] = field(default_factory=list)
    question: WebQuestion | None = None


def web_steps(pages: Sequence[LessonPage], theme: str) -> Job[tuple[list[WebStep], PictureStore]]:
    """Every stop of the steps that `pages` name."""
    pages = [
        LessonPage(number, step, stop)
        for number, step in {page.number: page.step for page in pages}.items()
        for stop in range(len(step.stops) + 1)
    ]
    with easel_for(Look(Size(WIDTH * 3 // 2, _HEIGHT * 3 // 2), theme)) as renderer:
        renderer.canvas.set_look(theme, HEIGHT / _HEIGHT, captioned=False)
        drawer = _StepDrawer(renderer, pages)
        yield from each_page(pages, drawer.add)
    return drawer.steps, drawer.pictures


def _is_open(step: Step, stop: int) -> bool:
    return step.question is not None and stop <= step.question.stop


class _StepDrawer:
    def __init__(self, renderer: Renderer, pages: Sequence[LessonPage]) -> None:
        self.steps: list[WebStep] = []
        self.pictures = PictureStore(
            sum(bool(page.step.scene or (page.step.picture and not page.stop)) for page in pages),
            sum(len(movers(page.step, page.stop)) for page in pages),
        )
        self._renderer, self._posed = renderer, Subject()
        self._done, self._count = 0, len(pages)

    def add(self, page: LessonPage, subject: Subject) -> Job[None]:
        step, stop = page.step, page.stop
        if not stop:
            self.steps.append(WebStep(page.number, step.heading, not step.scene, step.section))
        made = self.steps[-1]
        if step.question and stop == step.question.stop:
            self._posed = subject
        elif step.question and stop == step.question.stop + 1:
            try:
                made.question = web_question(step, self._posed, subject)
            except UserError as error:
                message = tr("Step {number}: {cause}", number=page.number, cause=error)
                raise UserError(message) from error
        outcome = subject.outcome
        drawing = self._figure(step, stop, outcome) if outcome else self._card(step, stop)
        made.stops.append((yield from drawing))
        self._done += 1

    def _card(self, step: Step, stop: int) -> Job[WebStop]:
        words = step.for_student.card_at(stop).partition("\n")[2]
        if stop:
            return replace(self.steps[-1].stops[0], words=words)
        if not (picture := step.picture):
            return WebStop(words)
        room = self.pictures.room_for_stop()
        content = yield from aside(lambda _: packed_bitmap(picture.image(), room))
        return WebStop(words, self.pictures.add(content), step.heading)

    def _figure(self, step: Step, stop: int, outcome: Outcome) -> Job[WebStop]:
        scene = step.scenes[stop]
        subject = Subject.at_stop(step.for_student, stop, outcome, NO_SLIDE)
        self._renderer.show(subject)
        own = self._renderer.canvas.words.caption
        words = subject.words or escaped(own)
        # The demo's own caption may answer a question that is still open.
        said = plain(words) if _is_open(step, stop) else own
        alternative = sentences(self._plots(scene), said)
        content = yield from packed_figure(self._renderer, self.pictures.room_for_stop())
        picture, sliders = self.pictures.add(content), []
        moving = movers(step, stop)
        for index, setting in enumerate(moving):
            room = self.pictures.room_for_slider()
            plan = (
                plan_setting(scene, outcome, setting) if setting else plan_timeline(scene, outcome)
            )
            if plan:
                span = index / len(moving), 1 / len(moving)
                slider = yield from self._slider(plan, step, stop, outcome, picture, room, span)
                sliders += [slider] if len(slider.positions) > 1 else []
        return WebStop(words, picture, alternative, sliders)

    def _plots(self, scene: Scene) -> str:
        plots = [panel for panel in self._renderer.panels().values() if isinstance(panel, Plot)]
        axes = dict.fromkeys(
            tr("A plot of {y} against {x}.", y=plot.y.label, x=plot.x.label)
            for plot in plots
            if plot.x.label and plot.y.label
        )
        return sentences(tr("Figure: {name}.", name=title_of(scene.demo_id)), *axes)

    def _slider(
        self,
        plan: SliderPlan,
        step: Step,
        stop: int,
        outcome: Outcome,
        picture: int,
        room: int,
        span: tuple[float, float],
    ) -> Job[WebSlider]:
        """`span` is where its part of the stop's progress starts, and how long that is."""
        drawn = {plan.home: (plan.positions[plan.home][0], picture, "")}
        scene, floor = step.scenes[stop], self.pictures.left - room
        for done, index in enumerate(coarse_to_fine(len(plan.positions), plan.home)):
            yield (self._done + span[0] + span[1] * done / len(plan.positions)) / self._count
            label, changes = plan.positions[index]
            try:
                moved = scene.edited(changes)
                same = moved.inputs == scene.inputs
                result = outcome if same else (yield from aside(partial(run, moved)))
            except UserError:
                continue  # The app's slider refuses this value too.
            self._renderer.show(Subject(result, moved.view))
            content = yield from packed_figure(self._renderer, room // _FEWEST_PICTURES)
            if self.pictures.left - len(content) < floor:
                break
            # As in the app, the step's caption stays beside an open question while it holds.
            held = step.for_student.caption_for(stop, moved) if _is_open(step, stop) else ""
            caption = fill(held, result, moved.view) or self._renderer.canvas.words.caption
            drawn[index] = label, self.pictures.add(content), caption
        kept = sorted(drawn)
        return WebSlider(plan.name, [drawn[i] for i in kept], kept.index(plan.home), plan.plays)
