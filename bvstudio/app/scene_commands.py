"""The commands that act on the open scene, and when each is of use."""

from functools import partial

from bvstudio.app.commands import Commands
from bvstudio.app.player import Player
from bvstudio.app.store import Store
from bvstudio.data.table import Table
from bvstudio.demos import DEMOS
from bvstudio.demos.common.settings import SampleSettings
from bvstudio.demos.core.demo import MAX_SEED
from bvstudio.demos.core.timeline import END
from bvstudio.scenes.scene import declarations, new_scene


def bind_scene_commands(commands: Commands, player: Player) -> None:
    store = player.store
    commands.bind(
        undo=store.undo,
        redo=store.redo,
        # The next seed, rather than a random one, so that a class can follow along.
        resample=lambda: store.edit({"seed": (store.scene.values["seed"] + 1) % (MAX_SEED + 1)}),
        reset=partial(_reset, store),
        restore=lambda: store.go_to(store.work.place, agreed=True),
        answers=player.toggle_answers,
        play=player.toggle,
        step=partial(player.step, True),
        step_back=partial(player.step, False),
        to_start=partial(player.go, 0),
        to_end=partial(player.go, END),
        next_page=partial(_turn_page, store),
        next_demo=partial(_turn_demo, store, 1),
        previous_demo=partial(_turn_demo, store, -1),
    )


def enable_scene_commands(commands: Commands, store: Store) -> None:
    work, scene = store.work, store.scene
    live = not work.on_card
    known = declarations(scene.demo_id)
    commands.enable(
        undo=store.history.past,
        redo=store.history.future,
        resample=live and "seed" in known and scene.applies(known["seed"]),
        reset=live,
        refit=live,
        add_step=live,
        shape=live and isinstance(scene.data, Table),
        everywhere=live and isinstance(scene.data, Table),
        edit_points=live and isinstance(scene.settings, SampleSettings),
        answers=live and any(s.answer and scene.applies(s) for s in known.values()),
        next_page=live and len(scene.pages) > 1,
        restore=work.on_detour,
        close_lesson=work.lesson.steps,
    )
    if not store.busy:  # They would flicker during a drag.
        names = ("play", "step", "step_back", "to_start", "to_end")
        commands.enable(**dict.fromkeys(names, store.timeline))


def _reset(store: Store) -> None:
    """Back to the defaults. A table of the user's own stays."""
    scene = store.scene
    own = scene.data if scene.data in store.work.tables else None
    store.explore(partial(new_scene, scene.demo_id, own))


def _turn_page(store: Store) -> None:
    pages = list(store.scene.pages)
    store.edit({"page": pages[(pages.index(store.scene.now.page) + 1) % len(pages)]})


def _turn_demo(store: Store, way: int) -> None:
    demos = list(DEMOS)
    store.move(store.work.switched(demos[(demos.index(store.work.demo_id) + way) % len(demos)]))
