"""Asking before a move or an edit in a lesson drops something that the user made."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from bvstudio.app.store import Change, Store
from bvstudio.app.widgets import Answer, Role, ask
from bvstudio.demos import title_of
from bvstudio.scenes import editing
from bvstudio.scenes.scene import Scene
from bvstudio.scenes.work import Work
from bvstudio.text import tr


def ask_about_scene(window: QWidget, store: Store, scene: Scene, change: Change) -> None:
    """`change` would drop the user's `scene`, which no step holds."""

    def update() -> None:
        if store.change_lesson(lambda work: editing.keep_scene(work.showing(scene)), agreed=True):
            store.change_lesson(change)

    def add() -> None:
        store.change_lesson(lambda work: editing.add_step(work.showing(scene)))

    def discard() -> None:
        store.commit(_without(store.work, scene))
        store.change_lesson(change)

    answers: list[Answer] = [
        (tr("Add as a new step"), Role.AcceptRole, add),
        (tr("Discard the changes"), Role.DestructiveRole, discard),
    ]
    text = tr("Your changes to “{demo}” are in no step.", demo=title_of(scene.demo_id))
    own = editing.current_step(store.work).scene
    deleting = change in (editing.delete_step, editing.delete_stop)
    if own and own.demo_id == scene.demo_id and not deleting:
        text = tr("The figure differs from step {step}.", step=store.work.place[0] + 1)
        answers.insert(0, (tr("Update the step"), Role.AcceptRole, update))
    # A click has moved the list's highlight already, and it must go back.
    ask(window, tr("Keep your changes?"), text, answers).finished.connect(store.changed)


def update_step(window: QWidget, store: Store) -> None:
    """Make the open scene what this stop shows. Another demo cannot keep the step's stops."""
    work, step = store.work, editing.current_step(store.work)
    update = partial(store.change_lesson, editing.keep_scene)
    if step.stops and step.scene and step.scene.demo_id != work.demo_id and not work.place[1]:
        answers: list[Answer] = [
            (
                tr("Add as a new step"),
                Role.AcceptRole,
                partial(store.change_lesson, editing.add_step),
            ),
            (tr("Replace"), Role.DestructiveRole, update),
        ]
        text = tr("The figure is another demo, so this step would lose its stops.")
        ask(window, tr("Replace the step?"), text, answers)
    else:
        update()


def _without(work: Work, scene: Scene) -> Work:
    if work.on_step and not work.on_card and work.demo_id == scene.demo_id:
        return work.at(work.place)
    return replace(work, explored=work.explored - {scene.demo_id})
