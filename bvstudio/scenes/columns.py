"""Columns that the user chose on their own table, carried to other demos and to its new shape."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from bvstudio.data.roles import holds_amounts, holds_classes, roles_of
from bvstudio.data.shaping import own_copy
from bvstudio.data.table import Table
from bvstudio.data.world import Data
from bvstudio.demos.common.columns import can_be_label
from bvstudio.demos.core.scene_values import Changes
from bvstudio.notices import UserError
from bvstudio.scenes.scene import Scene, declarations, new_scene
from bvstudio.scenes.work import Work

_PREDICTED = ("y", "label")


def on_data(work: Work, scene: Scene, data: Data) -> Scene:
    """The scene on other data, with the columns that other demos have been given on it."""
    moved = scene.on_data(data)
    others = [other for other in work.scenes.values() if other.data == data and _own(data)]
    # The open demo comes last, and so has the last word.
    for other in sorted(others, key=lambda other: other.demo_id == work.demo_id):
        moved = _following(moved, other, _chosen(other))
    return moved


def changed_columns(before: Scene, after: Scene) -> dict[str, Any]:
    """What an edit changed of the columns of the user's own table."""
    old = _columns(before) if _own(after.data) else {}
    return {key: after.values[key] for key in old if after.values[key] != old[key]}


def carrying(work: Work, before: Scene) -> Work:
    """After an edit of the open scene, the other demos on its table take the changed columns."""
    scene, changes = work.scene, changed_columns(before, work.scene)
    if not changes:
        return work
    # Features that merely came with a new label are no choice.
    if changes.keys() & {"x", *_PREDICTED} and "features" not in _chosen(scene):
        changes.pop("features", None)
    for name, other in work.scenes.items():
        # A lesson's scene stays as written, and other columns would drop points edited by hand.
        fixed = other.has_edited_points or (work.lesson.steps and name not in work.explored)
        if name != work.demo_id and other.data == scene.data and not fixed:
            work = _with_scene(work, _following(other, scene, changes))
    return work


def reshaped(work: Work, old: Table, new: Table) -> Work:
    """Every demo that shows `old` now shows `new`.

    The old table stays a choice if rows were dropped, or if a step or a demo still needs it.
    """
    for name, scene in work.scenes.items():
        ours = _own(old) and (name in work.explored or not work.lesson.steps)
        if scene.data == old and (ours or name == work.demo_id):
            try:
                work = _with_scene(work, scene_reshaped(scene, old, new))
            except UserError:
                if name == work.demo_id:
                    raise
    scenes = (*work.scenes.values(), *(step.scene for step in work.lesson.steps))
    if new.rows < old.rows or any(scene and scene.data == old for scene in scenes):
        return work
    return replace(work, tables=tuple(table for table in work.tables if table != old))


def scene_reshaped(scene: Scene, old: Table, new: Table) -> Scene:
    """The scene keeps its columns, unless the roles have changed in a way that bears on them."""
    # Shaping never moves or removes a column.
    names = {a: b for a, b in zip(old.names(), new.names(), strict=False) if a != b}

    def renamed(value: Any) -> Any:
        return names.get(value, value) if isinstance(value, str) else tuple(map(renamed, value))

    before = {renamed(name): role for name, role in roles_of(own_copy(old)).items()}
    roles = roles_of(new)
    changed = {name for name, role in roles.items() if role != before.get(name, "input")}
    retargeted = any("target" in (roles[name], before.get(name)) for name in changed)
    dropped = {name for name in changed if roles[name] != "input"}
    kept: dict[str, Any] = {}
    chosen = _chosen(scene)
    for key, value in _columns(scene).items():
        value = renamed(value)
        if key == "features" and key not in chosen:
            continue
        if not isinstance(value, str):
            kept[key] = tuple(name for name in value if name not in dropped)
        elif value not in dropped and not (retargeted and (key in _PREDICTED or key not in chosen)):
            kept[key] = value
    moved = scene.on_data(new, kept)
    same = _columns(moved) == {key: renamed(value) for key, value in _columns(scene).items()}
    if same and new.rows == old.rows:
        # The numbers are as they were, so the rate, the zoom and edited points still hold.
        values = scene.values | _columns(moved)
        return moved.with_values(values | ({"path": ()} if names and "path" in values else {}))
    return moved


def _own(data: Data) -> bool:
    return isinstance(data, Table) and not data.builtin


def _with_scene(work: Work, scene: Scene) -> Work:
    if scene == work.scenes[scene.demo_id]:
        return work
    scenes = {**work.scenes, scene.demo_id: scene}
    return replace(work, scenes=scenes, explored=work.explored | {scene.demo_id}).holding(
        scene.data
    )


def _columns(scene: Scene) -> dict[str, Any]:
    known = declarations(scene.demo_id)
    return {k: v for k, v in scene.values.items() if known[k].control in ("column", "columns")}


def _chosen(scene: Scene) -> dict[str, Any]:
    """The columns that differ from those which the demo would take by itself."""
    columns = _columns(scene)
    given: dict[str, Any] = {}
    for keys in (_PREDICTED, ("x",), tuple(columns)):
        try:
            usual = new_scene(scene.demo_id, scene.data, given).values
        except UserError:
            return columns
        given |= {key: columns[key] for key in keys if columns.get(key) != usual.get(key)}
    return given


def _predicted(scene: Scene) -> str:
    """Some demos have both settings, and classify only while they have a label."""
    return "label" if scene.values.get("label") else "y"


def _following(scene: Scene, source: Scene, changes: Changes) -> Scene:
    """The scene with those of another demo's changes of columns that it can take."""
    table, known = scene.data, declarations(scene.demo_id)
    assert isinstance(table, Table)
    # A regression's features stand beside its x, and a classifier's are all that it has.
    own, theirs = _predicted(scene), _predicted(source)
    alike = own == theirs
    wanted = {key: value for key, value in changes.items() if alike and key in known}
    if changes.get(theirs):
        column = table.column(changes[theirs])
        amount = column.kind == "number" and not holds_classes(column)
        suited = "y" if theirs == "y" or holds_amounts(column) else "label"
        if {"y", "label"} <= known.keys() and own != suited:
            # A demo that can do either turns to the task that suits the column.
            given = {suited: column.name} | ({"x": source.values["x"]} if theirs == "y" else {})
            with suppress(UserError):
                return scene.on_data(table, given)
        if not alike and own in known and (amount or (own == "label" and can_be_label(column))):
            wanted[own] = column.name
    for key, value in wanted.items():
        offered = table.names(*known[key].kinds)
        if not isinstance(value, str):
            wanted[key] = tuple(name for name in value if name in offered)
    if all(scene.values[key] == value for key, value in wanted.items()):
        return scene
    with suppress(UserError):
        return scene.edited({**wanted, **_made_way(scene, wanted)})
    return scene


def _made_way(scene: Scene, wanted: Changes) -> Changes:
    """What else must change, since no column can be predicted from itself."""
    if _predicted(scene) == "label":
        return {}
    now = scene.values | dict(wanted)
    changes = {}
    if now.get("x") == now.get("y") and (key := "x" if "y" in wanted else "y") not in wanted:
        changes[key] = new_scene(scene.demo_id, scene.data, wanted).values[key]
    taken = {(now | changes).get(key) for key in ("x", "y")}
    if taken & set(now.get("features", ())):
        changes["features"] = tuple(name for name in now["features"] if name not in taken)
    return changes
