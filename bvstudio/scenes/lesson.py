"""A lesson: a list of steps, each a scene or a card, with its words and stops."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from bvstudio.demos import title_of
from bvstudio.demos.core.scene_values import Changes
from bvstudio.scenes.card_picture import CardPicture
from bvstudio.scenes.question import Question, Variant
from bvstudio.scenes.scene import Scene, declarations
from bvstudio.scenes.texts import Texts as Texts
from bvstudio.scenes.texts import spoken as spoken
from bvstudio.text import tr

MAX_STEPS = 500
MAX_STOPS = 100
MAX_TITLE = 200
MAX_WORDS = 10_000

# A step and a stop in it, from 0. Stop 0 is the step as it opens.
Place = tuple[int, int]


@dataclass(frozen=True)
class Section:
    """It runs from the step that holds it to the next section. A side topic can be skipped."""

    title: Texts = field(default_factory=dict)
    goal: Texts = field(default_factory=dict)
    side_topic: bool = False


@dataclass(frozen=True)
class Slide:
    """What a step shows at every stop. The title is plain text, and the number counts from 1."""

    title: str = ""
    number: int = 0
    picture: CardPicture | None = None


NO_SLIDE = Slide()


@dataclass(frozen=True)
class Stop:
    """One press of the clicker: what changes from the stop before. With no caption, that stays."""

    changes: Changes
    caption: Texts = field(default_factory=dict)


@dataclass(frozen=True)
class Step:
    """With no scene the step is a card, which shows its title, caption and picture."""

    scene: Scene | None
    title: Texts = field(default_factory=dict)
    caption: Texts = field(default_factory=dict)
    notes: Texts = field(default_factory=dict)
    stops: tuple[Stop, ...] = ()
    # The settings and layers that students see, or None for all.
    controls: tuple[str, ...] | None = None
    section: Section | None = None
    question: Question | None = None
    picture: CardPicture | None = None

    def slide(self, number: int) -> Slide:
        return Slide(self.heading, number, self.picture)

    @property
    def heading(self) -> str:
        return spoken(self.title) or (title_of(self.scene.demo_id) if self.scene else tr("Card"))

    @cached_property
    def scenes(self) -> tuple[Scene, ...]:
        """The scene at each stop. A card has none."""
        scenes = [self.scene] if self.scene else []
        for stop in self.stops if self.scene else ():
            scenes.append(scenes[-1].with_values(stop.changes))
        return tuple(scenes)

    def caption_at(self, stop: int) -> str:
        """The caption in force at a stop, with its placeholders unfilled. May be empty."""
        caption = next(filter(None, reversed(self._words(stop))), "")
        return "\n".join(filter(None, [caption, self.asked_at(stop)]))

    def asked_at(self, stop: int) -> str:
        """The question with its choices, at the stop that asks it."""
        if self.question is None or stop != self.question.stop:
            return ""
        options = ("\u2003" if self.scene else "\n").join(self.question.options)
        return "\n".join(filter(None, [spoken(self.question.prompt), options]))

    def _words(self, stop: int) -> list[str]:
        """What each stop says, up to this one. A reveal with no caption explains the answer."""
        words = [spoken(self.caption), *(spoken(entry.caption) for entry in self.stops[:stop])]
        if (question := self.question) and stop > question.stop and not words[question.stop + 1]:
            lines = question.answer_line, spoken(question.explanation)
            words[question.stop + 1] = "\n".join(filter(None, lines))
        return words

    def card_at(self, stop: int) -> str:
        """A card's text. Each of its stops adds lines, so that points can appear one by one."""
        return "\n".join(
            [
                " ".join(self.heading.splitlines()),
                *filter(None, [*self._words(stop), self.asked_at(stop)]),
            ]
        )

    @property
    def has_new_numbers(self) -> bool:
        """Whether another try at the question differs from the first."""
        if not (self.question and self.scene):
            return False
        seeded = self.question.new_seed and "seed" in self.scene.values
        return seeded or bool(self.question.variants)

    @cached_property
    def for_student(self) -> "Step":
        """The step as its figure shows to a student, who has the question beside it."""
        return replace(self, question=None)

    def on_try(self, attempt: int) -> "Step":
        """The step with the numbers of another try, counted from 0.

        It has no captions, since they were written for the first numbers.
        """
        question = self.question
        if not (attempt and question and self.scene and self.has_new_numbers):
            return self
        variants = (Variant({}), *question.variants)
        variant = variants[attempt % len(variants)]
        changes = dict(variant.changes)
        if question.new_seed and "seed" in self.scene.values:
            seeds = int(declarations(self.scene.demo_id)["seed"].maximum or 2**32)
            seed = changes.get("seed", self.scenes[question.stop].values["seed"])
            changes["seed"] = (seed + attempt) % seeds
        stops = [
            Stop({name: value for name, value in stop.changes.items() if name not in changes})
            if index < question.stop
            else Stop({**stop.changes, **(variant.solution if index == question.stop else {})})
            for index, stop in enumerate(self.stops)
        ]
        right = question.right if variant.right is None else variant.right
        return replace(
            self,
            scene=self.scene.with_values(changes),
            caption={},
            stops=tuple(stops),
            question=replace(question, right=right),
        )

    def caption_for(self, stop: int, scene: Scene) -> str:
        """`caption_at`, or "" once the scene differs so that those words might not be true."""
        if not self.scene:
            return ""
        own = self.scenes[stop]
        if own.inputs != scene.inputs or own.now.page != scene.now.page:
            return ""
        answers = (name for name, setting in declarations(own.demo_id).items() if setting.answer)
        hidden = any(getattr(own.view, name) > getattr(scene.view, name) for name in answers)
        return "" if hidden else self.caption_at(stop)


@dataclass(frozen=True)
class Lesson:
    title: Texts = field(default_factory=dict)
    steps: tuple[Step, ...] = ()

    def section_of(self, index: int) -> range:
        """The steps of a step's section. Those before the first section count as one."""
        starts = [n for n, step in enumerate(self.steps) if step.section]
        first = max((n for n in starts if n <= index), default=0)
        return range(first, min((n for n in starts if n > index), default=len(self.steps)))

    def after(self, place: Place) -> Place:
        """Where the clicker goes next. At the end it stays."""
        step, stop = place
        if stop < len(self.steps[step].stops):
            return step, stop + 1
        return (step + 1, 0) if step + 1 < len(self.steps) else place

    def before(self, place: Place) -> Place:
        step, stop = place
        if stop > 0:
            return step, stop - 1
        return (step - 1, len(self.steps[step - 1].stops)) if step else place
