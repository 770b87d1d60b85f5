"""A lesson: a list of steps, each a scene or a card, with its words and stops."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from bvstudio.demos import title_of
from bvstudio.demos.core.scene_values import Changes
from bvstudio.scenes.scene import Scene, declarations
from bvstudio.text import language, tr

MAX_STEPS = 500
MAX_STOPS = 100
MAX_TITLE = 200
MAX_WORDS = 10_000

# One text in each language that it was written in.
Texts = Mapping[str, str]
# A step and a stop in it, from 0. Stop 0 is the step as it opens.
Place = tuple[int, int]


def spoken(texts: Texts) -> str:
    """The text in the current language, or else in one that it has."""
    return texts.get(language()) or next((text for text in texts.values() if text), "")


def rewritten(texts: Texts, text: str) -> Texts:
    """The texts with this one for the current language."""
    return {code: words for code, words in {**texts, language(): text}.items() if words}


@dataclass(frozen=True)
class Stop:
    """One press of the clicker: what changes from the stop before. With no caption, that stays."""

    changes: Changes
    caption: Texts = field(default_factory=dict)


@dataclass(frozen=True)
class Step:
    """With no scene the step is a card, which shows its title and caption."""

    scene: Scene | None
    title: Texts = field(default_factory=dict)
    caption: Texts = field(default_factory=dict)
    notes: Texts = field(default_factory=dict)
    stops: tuple[Stop, ...] = ()
    # The settings and layers that students see, or None for all.
    controls: tuple[str, ...] | None = None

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
        captions = [self.caption, *(entry.caption for entry in self.stops[:stop])]
        return next((spoken(caption) for caption in reversed(captions) if spoken(caption)), "")

    def card_at(self, stop: int) -> str:
        """A card's text. Each of its stops adds lines, so that points can appear one by one."""
        texts = [self.caption, *(entry.caption for entry in self.stops[:stop])]
        return "\n".join([self.heading, *filter(None, map(spoken, texts))])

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
