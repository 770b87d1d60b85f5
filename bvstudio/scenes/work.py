"""All that a window holds, as one frozen value: a scene for each demo, tables and a lesson."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from bvstudio.data.table import Table
from bvstudio.demos import DEMOS
from bvstudio.demos.core.timeline import END
from bvstudio.scenes.lesson import Lesson, Place, Step
from bvstudio.scenes.scene import Scene, new_scene

# Moving through a result is looking, not work: it is neither undone nor asked about on closing.
POSITION = {"frame": END, "phase": END, "page": ""}


@dataclass(frozen=True)
class Work:
    scenes: Mapping[str, Scene]
    demo_id: str
    # The demos whose scenes the user has changed.
    explored: frozenset[str] = frozenset()
    tables: tuple[Table, ...] = ()
    lesson: Lesson = field(default_factory=Lesson)
    place: Place = (0, 0)
    # False while the user has left the lesson's step for another demo.
    on_step: bool = False
    # Which try at the step's question a student is on, from 0.
    attempt: int = 0

    @staticmethod
    def start(scene: Scene | None = None) -> "Work":
        scene = scene or new_scene(next(iter(DEMOS)))
        return Work({}, scene.demo_id).showing(scene)

    @property
    def scene(self) -> Scene:
        return self.scenes[self.demo_id]

    @cached_property
    def step(self) -> Step | None:
        """The step that shows, perhaps with changes."""
        return self.lesson.steps[self.place[0]].on_try(self.attempt) if self.on_step else None

    @property
    def on_card(self) -> bool:
        return self.step is not None and self.step.scene is None

    @property
    def on_detour(self) -> bool:
        """Whether what shows differs from the lesson's current stop."""
        if self.step is None:
            return bool(self.lesson.steps)
        return not self.on_card and self.step.scenes[self.place[1]] != self.scene

    @property
    def content(self) -> object:
        """Differs between two works when one has something that the other would lose."""
        scenes = {name: self.scenes[name].with_values(POSITION) for name in self.explored}
        return self.lesson, scenes, self.tables

    @property
    def screen(self) -> object:
        """Differs between two works when the window shows something else."""
        return self.place, self.on_step, None if self.on_card else self.scene

    def displaced(self, after: "Work") -> Scene | None:
        """A scene of the user's, in no step, that `after` replaces or whose step it leaves."""
        for name in sorted(self.explored, key=lambda name: (name != self.demo_id, name)):
            scene = self.scenes[name]
            left = self.on_step and not self.on_card and name == self.demo_id
            left = left and (after.on_card or after.demo_id != name)
            if left or not _alike(scene, after.scenes[name]):
                steps = (*self.lesson.steps, *after.lesson.steps)
                if not any(_alike(scene, held) for step in steps for held in step.scenes):
                    return scene
        return None

    def showing(self, scene: Scene) -> "Work":
        """With this scene open, as when the position moves."""
        stays = self.step is not None and not self.on_card and scene.demo_id == self.demo_id
        scenes = {**self.scenes, scene.demo_id: scene}
        return replace(self, scenes=scenes, demo_id=scene.demo_id, on_step=stays).holding(
            scene.data
        )

    def exploring(self, scene: Scene) -> "Work":
        """With this scene open as the user's own."""
        return replace(self.showing(scene), explored=self.explored | {scene.demo_id})

    def switched(self, demo_id: str) -> "Work":
        return self.showing(self.scenes.get(demo_id) or new_scene(demo_id))

    def holding(self, data: object) -> "Work":
        """With an opened table among the choices of data."""
        if isinstance(data, Table) and not data.builtin and data not in self.tables:
            return replace(self, tables=(*self.tables, data))
        return self

    def at(self, place: Place) -> "Work":
        """Exactly at a stop of the lesson, or the nearest that it has."""
        if not self.lesson.steps:
            return replace(self, place=(0, 0), on_step=False)
        index = min(max(place[0], 0), len(self.lesson.steps) - 1)
        attempt = self.attempt if index == self.place[0] else 0
        step = self.lesson.steps[index].on_try(attempt)
        stop = min(place[1], len(step.stops))
        # The old place may be gone from the lesson, so nothing here may look at it.
        work = replace(self, on_step=False, attempt=attempt)
        if step.scene:
            work = work.showing(step.scenes[stop])
            work = replace(work, explored=work.explored - {work.demo_id})
        return replace(work, place=(index, stop), on_step=True)

    def as_lesson(self) -> Lesson:
        """What is saved and exported: the lesson, or else the open scene as its one step."""
        return self.lesson if self.lesson.steps else Lesson(steps=(Step(self.scene),))


def _alike(one: Scene, other: Scene) -> bool:
    return one.inputs == other.inputs and one.with_values(POSITION) == other.with_values(POSITION)
