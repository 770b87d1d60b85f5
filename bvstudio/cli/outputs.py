"""What a command may replace."""

import argparse
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from bvstudio.cli.arguments import step_number
from bvstudio.data.builtin import BUILTINS
from bvstudio.export.series import earlier_message
from bvstudio.files import check_replaceable, same_file
from bvstudio.notices import UserError
from bvstudio.scenes.file import SUFFIX, load
from bvstudio.scenes.scene import Scene
from bvstudio.scenes.work import Work
from bvstudio.text import sentences, shorten, tr


def check_outputs(args: argparse.Namespace, outputs: Sequence[Path]) -> None:
    """Refuse to write over WHAT or --data."""
    _check_apart([*_lesson_file(args), *_table_file(args)], outputs)


def check_earlier_set(args: argparse.Namespace, earlier: Sequence[Path]) -> None:
    check_outputs(args, earlier)
    for path in earlier:
        check_replaceable(path)
    if earlier and not args.replace:
        advice = tr("Choose another place, or add --replace to replace the whole set.")
        raise UserError(sentences(earlier_message(earlier), advice))


def work_to_save(args: argparse.Namespace, scene: Scene) -> Work:
    """What --save writes: the scene alone, or else WHAT's own file with just that scene changed."""
    path = args.save
    if path.suffix.lower() != SUFFIX:
        raise UserError(tr("--save takes a .bvs file, not “{file}”.", file=shorten(path.name)))
    _check_apart(_table_file(args), [path])
    check_replaceable(path)
    if any(same_file(path, own) for own in _lesson_file(args)):
        return _with_scene(load(path), args, scene)
    if not args.replace and _holds_more_than_a_scene(path):
        message = tr(
            "{file} exists, and is not just one scene. Choose another name, or add --replace.",
            file=path,
        )
        raise UserError(message)
    return Work.start(scene)


def _lesson_file(args: argparse.Namespace) -> list[Path]:
    return [Path(args.what)] if Path(args.what).suffix.lower() == SUFFIX else []


def _table_file(args: argparse.Namespace) -> list[Path]:
    return [] if args.data is None or args.data in BUILTINS else [Path(args.data)]


def _check_apart(inputs: Sequence[Path], outputs: Sequence[Path]) -> None:
    for path in outputs:
        if any(same_file(path, source) for source in inputs):
            raise UserError(
                tr("{file} is an input, which is never replaced. Choose another name.", file=path)
            )


def _with_scene(work: Work, args: argparse.Namespace, scene: Scene) -> Work:
    if not work.lesson.steps:
        return work.exploring(scene)
    steps, index = list(work.lesson.steps), step_number(args, work.lesson) - 1
    steps[index] = replace(steps[index], scene=scene)
    changed = replace(work, lesson=replace(work.lesson, steps=tuple(steps))).holding(scene.data)
    # A screen that showed the step as it was must not come back as a change to it.
    return changed if work.on_detour else changed.at(work.place)


def _holds_more_than_a_scene(path: Path) -> bool:
    if not os.path.exists(path) or not os.path.getsize(path):
        return False
    try:
        work = load(path)
    except UserError:
        return True
    spare_tables = [table for table in work.tables if table != work.scene.data]
    lesson = work.lesson
    return bool(lesson.steps or lesson.title or spare_tables or work.explored - {work.demo_id})
