"""The arguments that commands share, and turning them into scenes."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from bvstudio.api import open_data
from bvstudio.cli.shaping import add_shaping, shaped
from bvstudio.data.table import Table
from bvstudio.data.world import Data
from bvstudio.demos import DEMOS
from bvstudio.files import expand_home
from bvstudio.notices import UserError
from bvstudio.scenes.columns import scene_reshaped
from bvstudio.scenes.course import LESSONS, builtin_lesson
from bvstudio.scenes.file import SUFFIX, load
from bvstudio.scenes.lesson import Lesson, Step
from bvstudio.scenes.scene import Scene, new_scene
from bvstudio.text import LANGUAGES, listing, shorten, tr

if TYPE_CHECKING:
    from bvstudio.data.reader.options import ReadOptions

_READER_FLAGS = (
    "encoding",
    "delimiter",
    "decimal",
    "header_row",
    "last_row",
    "sheet",
    "date_order",
)
_READER_LISTS = ("kind", "missing", "not_missing")


class Parser(argparse.ArgumentParser):
    def __init__(self, command: str, description: str) -> None:
        super().__init__(
            f"bvstudio {command}".strip(),
            description=description,
            allow_abbrev=False,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        self.register("type", Path, lambda typed: Path(expand_home(typed)))
        self.add_argument("--lang", choices=LANGUAGES, help=tr("the language of all text"))

    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}\n" + tr("See: {command} --help", command=self.prog))

    def add_reader(self) -> None:
        group = self.add_argument_group(tr("overruling how a table is read"))
        group.add_argument("--encoding", help=tr("such as utf-8, gb18030 or cp1252"))
        group.add_argument("--delimiter", help=tr("a character, or tab or space"))
        group.add_argument("--decimal", help=tr("the decimal mark: . or ,"))
        group.add_argument(
            "--header-row", metavar="N", help=tr("the header's line, from 1; 0 for none")
        )
        group.add_argument("--last-row", metavar="N", help=tr("the table's last line, or end"))
        group.add_argument("--sheet", help=tr("a sheet's name, or its number from 1"))
        group.add_argument("--date-order", help=tr("dmy, mdy or ymd"))
        for flag, form, text in (
            ("--kind", "COLUMN=KIND", tr("number, date or text; repeatable")),
            ("--missing", "[COLUMN=]CELL", tr("a cell that means missing; repeatable")),
            ("--not-missing", "[COLUMN=]CELL", tr("a cell such as NA that is a class; repeatable")),
        ):
            group.add_argument(flag, action="append", metavar=form, help=text)

    def add_scene(self) -> None:
        self.add_argument(
            "--data",
            type=expand_home,
            metavar="TABLE",
            help=tr("a table's path, or a built-in name"),
        )
        self.add_argument(
            "--set",
            action="append",
            default=[],
            metavar="KEY=VALUE",
            help=tr("change a setting; repeatable; a list is comma-separated"),
        )
        self.add_reader()
        add_shaping(self)

    def add_replace(self, help: str) -> None:
        self.add_argument("--replace", action="store_true", help=help)

    def add_what(self) -> None:
        self.add_argument(
            "what",
            type=expand_home,
            metavar="WHAT",
            help=tr("a demo, a built-in lesson or a .bvs file"),
        )
        self.add_argument("--step", type=int, metavar="N", help=tr("the lesson's step, from 1"))
        self.add_scene()


def read_options(args: argparse.Namespace) -> "ReadOptions | None":
    given = {name: getattr(args, name) for name in _READER_FLAGS if getattr(args, name) is not None}
    given |= {name: tuple(getattr(args, name)) for name in _READER_LISTS if getattr(args, name)}
    if not given:
        return None
    from bvstudio.data.reader.options import ReadOptions

    return ReadOptions(**given)


def data_of(args: argparse.Namespace) -> Data:
    return shaped(open_data(args.data, read_options(args)), args)


def changes_of(args: argparse.Namespace) -> dict[str, str]:
    changes = {}
    for pair in args.set:
        key, equals, value = pair.partition("=")
        if not equals:
            raise UserError(tr("--set takes KEY=VALUE, not “{text}”.", text=shorten(pair)))
        changes[key.strip()] = value
    return changes


def changes_scene(args: argparse.Namespace) -> bool:
    return args.data is not None or bool(args.set or args.shaping)


def changed(scene: Scene, args: argparse.Namespace) -> Scene:
    """The scene with --data and --set applied."""
    if args.data is not None:
        return scene.on_data(data_of(args), changes_of(args))
    if args.shaping:
        old, new = scene.data, shaped(scene.data, args)
        assert isinstance(old, Table) and isinstance(new, Table)
        scene = scene_reshaped(scene, old, new)
    return scene.edited(changes_of(args))


def lesson_of(args: argparse.Namespace) -> Lesson:
    """WHAT as a lesson. A demo is a lesson of one step, with --data and --set applied."""
    if args.what in DEMOS:
        return Lesson(steps=(Step(new_scene(args.what, data_of(args), changes_of(args))),))
    if args.what in LESSONS:
        return builtin_lesson(args.what).lesson
    path = Path(args.what)
    if path.suffix.lower() == SUFFIX:
        return load(path).as_lesson()
    raise UserError(
        tr(
            "“{name}” is not a demo, a built-in lesson or a .bvs file.\nChoose from: {names}.",
            name=shorten(args.what, 80),
            names=listing([*DEMOS, *LESSONS], 50),
        )
    )


def step_number(args: argparse.Namespace, lesson: Lesson) -> int:
    number, last = 1 if args.step is None else args.step, len(lesson.steps)
    if not 1 <= number <= last:
        raise UserError(
            tr("--step must be from 1 to {last}, not {number}.", last=last, number=number)
        )
    return number


def step_of(args: argparse.Namespace, lesson: Lesson | None = None) -> Step:
    """The step that WHAT and --step name, with --data and --set applied."""
    lesson = lesson or lesson_of(args)
    number = step_number(args, lesson)
    step = lesson.steps[number - 1]
    if args.what in DEMOS or not changes_scene(args):
        return step
    if step.scene is None:
        raise UserError(
            tr("Step {number} is a card, which has no data or settings.", number=number)
        )
    scene = changed(step.scene, args)
    # As in the window, a step's caption holds only until a setting changes.
    return replace(
        step, scene=scene, stops=(), caption=step.caption if step.caption_for(0, scene) else {}
    )
