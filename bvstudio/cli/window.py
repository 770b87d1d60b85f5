"""The command that opens the window."""

from pathlib import Path

from bvstudio.cli import COMMANDS
from bvstudio.cli.arguments import Parser, changed, changes_of, changes_scene, data_of, step_number
from bvstudio.cli.display import check_display
from bvstudio.data.builtin import BUILTINS
from bvstudio.data.world import Data
from bvstudio.demos import DEMOS
from bvstudio.files import expand_home
from bvstudio.notices import UserError
from bvstudio.scenes.course import LESSONS, builtin_lesson
from bvstudio.scenes.file import SUFFIX, load
from bvstudio.scenes.scene import new_scene
from bvstudio.scenes.work import Work
from bvstudio.text import listing, tr


def window(words: list[str]) -> None:
    parser = Parser(
        "",
        tr(
            "Open the window. Other commands, each with its own --help: {names}.",
            names=listing(COMMANDS),
        ),
    )
    parser.add_argument(
        "file",
        nargs="?",
        type=expand_home,
        metavar="FILE",
        help=tr("a table, a .bvs file or a built-in lesson"),
    )
    parser.add_argument("--demo", metavar="ID", help=tr("the demo to open"))
    parser.add_argument(
        "--present", action="store_true", help=tr("show the figure alone, full screen")
    )
    parser.add_argument("--study", action="store_true", help=tr("take the lesson as a student"))
    parser.add_argument("--step", type=int, metavar="N", help=tr("the lesson's step, from 1"))
    parser.add_argument("--version", action="store_true", help=tr("print the version"))
    parser.add_scene()
    args = parser.parse_args(words)
    if args.version:
        from importlib.metadata import version

        print("bvstudio", version("bvstudio"))
        return

    path = Path(args.file) if args.file and Path(args.file).suffix.lower() == SUFFIX else None
    saved = None
    if path or args.file in LESSONS:
        work = load(path) if path else builtin_lesson(args.file)
        if args.step is not None:
            saved, work = work, work.at((step_number(args, work.as_lesson()) - 1, 0))
        work = work.switched(args.demo) if args.demo else work
        if changes_scene(args):
            work = work.exploring(changed(work.scene, args))
    else:
        if args.file and args.file not in BUILTINS and not Path(args.file).exists():
            message = tr(
                "“{name}” is neither a file nor a command. The commands are: {names}.",
                name=args.file,
                names=listing(COMMANDS),
            )
            raise UserError(message)
        args.data = args.file or args.data
        work = _first_work(args.demo, data_of(args), changes_of(args))

    if args.study and args.present:
        raise UserError(tr("Give --study or --present, not both."))
    if args.study and not work.lesson.steps:
        raise UserError(
            tr("--study needs a lesson: {names}, or a .bvs file.", names=listing(LESSONS))
        )
    check_display()
    from bvstudio.app.application import run_window

    run_window(work, path, args.lang, args.present, saved, args.study)


def _first_work(demo_id: str | None, data: Data, changes: dict[str, str]) -> Work:
    """The named demo, or else the first that can use the data: a table of words suits no fit."""
    if demo_id:
        return Work.start(new_scene(demo_id, data, changes))
    try:
        return Work.start(new_scene(next(iter(DEMOS)), data, changes))
    except UserError as error:
        try:
            return Work.start(new_scene("split.node", data, changes))
        except UserError:
            raise error from None
