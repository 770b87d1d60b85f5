"""The commands that write files: export and worksheet."""

import argparse
import re
import signal
import sys
from dataclasses import replace
from pathlib import Path

from bvstudio.cli.arguments import Parser, changes_of, lesson_of, step_of
from bvstudio.cli.display import check_drawing
from bvstudio.demos import DEMOS, TABS, tab_of
from bvstudio.demos.timeline import END
from bvstudio.export.jobs import Job, run_out
from bvstudio.export.look import MAX_SIDE, MIN_SIDE, PRESETS, Look, Subject, read_size
from bvstudio.export.reel import (
    check_frame,
    is_numbered,
    numbered_message,
    plan_reel,
    timeline_of,
)
from bvstudio.notices import UserError
from bvstudio.scenes.lesson import Lesson, Step
from bvstudio.scenes.outcome import run
from bvstudio.text import language, listing, shorten, tr

_PICTURE = {"frame", "stop", "panel", "transparent"}
_FILM = {"stop", "panel", "frames", "speed", "phases"}
# Each ending, and those options that it takes which not all do.
_OPTIONS = {
    ".png": _PICTURE,
    ".svg": _PICTURE,
    ".pdf": _PICTURE,
    ".gif": _FILM,
    ".mp4": _FILM,
    ".csv": {"frame", "stop"},
    ".json": {"frame", "stop"},
    ".tex": {"frame", "stop"},
    ".pptx": {"frame", "stop", "every_stop"},
}
_NUMBERED = {"stop", "panel", "frames", "phases", "transparent"}


def _export_parser() -> Parser:
    parser = Parser("export", tr("Write a figure, an animation, numbers or a lesson to a file."))
    parser.add_what()
    add = parser.add_argument
    endings = listing([*_OPTIONS, "frame-%%03d.png"], 20)
    out = tr("the file, whose ending picks the format: {endings}", endings=endings)
    add("-o", "--out", type=Path, required=True, metavar="OUT", help=out)
    size = tr(
        "WIDTHxHEIGHT, each from {low} to {high}, or one of {names}",
        low=MIN_SIDE,
        high=MAX_SIDE,
        names=listing(PRESETS),
    )
    add("--size", default="1920x1080", help=size)
    add("--theme", choices=("light", "dark", "print"), default="light", help=tr("the colours"))
    add("--frame", type=int, metavar="N", help=tr("this frame of the timeline, completed"))
    add("--stop", type=int, metavar="N", help=tr("the step after N presses of the clicker"))
    add("--panel", metavar="NAME", help=tr("only this plot or table of the figure"))
    add("--transparent", action="store_const", const=True, help=tr("leave the ground clear"))
    add("--no-caption", action="store_true", help=tr("leave out the caption"))
    add("--frames", metavar="A-B", help=tr("an animation's first and last frame"))
    add("--speed", type=float, metavar="N", help=tr("an animation's pictures a second"))
    add(
        "--phases",
        action="store_const",
        const=True,
        help=tr("animate the phases of each frame too"),
    )
    add(
        "--every-stop",
        action="store_const",
        const=True,
        help=tr("give a lesson a page for every stop"),
    )
    return parser


def export(words: list[str]) -> None:
    args = _export_parser().parse_args(words)
    out, ending = args.out, args.out.suffix.lower()
    if ending not in _OPTIONS:
        message = tr(
            "The ending of “{file}” names no format. Choose from: {endings}.",
            file=shorten(out.name),
            endings=listing(_OPTIONS, 20),
        )
        raise UserError(message)
    look = Look(
        read_size(args.size),
        args.theme,
        bool(args.transparent),
        not args.no_caption,
        args.panel or "",
    )
    lesson = lesson_of(args)
    many = args.step is None and len(lesson.steps) > 1
    if ending in (".pdf", ".pptx") and (many or args.every_stop or ending == ".pptx"):
        _run(_lesson_job(args, lesson, look, many))
    else:
        _allow(args, _NUMBERED if is_numbered(out) else _OPTIONS[ending])
        subject = _subject(args, step_of(args, lesson))
        if ending in (".csv", ".json", ".tex"):
            from bvstudio.export.written import text_job

            _run(text_job(subject, out, look.captioned))
        elif ending in (".gif", ".mp4") or is_numbered(out):
            reel = plan_reel(timeline_of(subject), _frames(args), args.speed, bool(args.phases))
            _start_drawing()
            from bvstudio.export.animation import animation_job

            _run(animation_job(subject, out, look, reel))
            if is_numbered(out):
                print(numbered_message(out, len(reel.positions)))
                return
        else:
            _start_drawing()
            from bvstudio.export.picture import picture_job

            _run(picture_job(subject, out, look))
    print(tr("Exported {file}.", file=out))


def _allow(args: argparse.Namespace, allowed: set[str], whole: bool = False) -> None:
    """Refuse an option that would be ignored."""
    special = {"every_stop", *_PICTURE, *_FILM, *(("data", "set") if whole else ())}
    for name in sorted(special - allowed):
        if getattr(args, name) not in (None, []):
            option = "--" + name.replace("_", "-")
            if whole and name not in ("frames", "speed", "phases"):
                raise UserError(tr("{option} needs --step to name one step.", option=option))
            raise UserError(
                tr("{option} does not apply to {file}.", option=option, file=args.out.name)
            )


def _subject(args: argparse.Namespace, step: Step) -> Subject:
    stop = args.stop or 0
    if not 0 <= stop <= len(step.stops):
        message = tr(
            "--stop must be from 0 to {last}, not {number}.", last=len(step.stops), number=stop
        )
        raise UserError(message)
    subject = Subject.at_stop(step, stop, run(step.scenes[stop]) if step.scene else None)
    if args.frame is None:
        return subject
    timeline = timeline_of(subject)
    check_frame(timeline, args.frame)
    if timeline.clamp(subject.view.frame, subject.view.phase) == (args.frame, END):
        return subject
    return subject.at_frame(args.frame)


def _frames(args: argparse.Namespace) -> tuple[int, int] | None:
    if args.frames is None:
        return None
    if match := re.fullmatch(r"\s*(\d{1,9})\s*[-–:]\s*(\d{1,9})\s*", args.frames):
        return int(match[1]), int(match[2])
    raise UserError(
        tr("--frames takes a range such as 0-20, not “{text}”.", text=shorten(args.frames))
    )


def _lesson_job(args: argparse.Namespace, lesson: Lesson, look: Look, whole: bool) -> Job[None]:
    _allow(args, {"every_stop"} if whole or args.every_stop else {"frame", "stop"}, whole)
    if not whole:
        step = step_of(args, lesson)
        if args.frame is not None or args.stop is not None:
            subject, stop = _subject(args, step), args.stop or 0
            scene = replace(step.scenes[stop], view=subject.view) if step.scene else None
            words = subject.words if scene else subject.words.partition("\n")[2]
            step = replace(step, scene=scene, stops=(), caption={language(): words})
        lesson = replace(lesson, steps=(step,))
    _start_drawing()
    from bvstudio.export.pages import handout_job, pages_of

    pages = pages_of(lesson, bool(args.every_stop))
    if args.out.suffix.lower() == ".pdf":
        return handout_job(lesson, pages, args.out, look)
    from bvstudio.export.deck import deck_job

    return deck_job(lesson, pages, args.out, look)


def worksheet(words: list[str]) -> None:
    from bvstudio.export.worksheets.sheets import MAX_STUDENTS, Homework, tabs_of

    parser = Parser("worksheet", tr("Write a question sheet for each student, and an answer key."))
    add = parser.add_argument
    add("what", metavar="WHAT", help=tr("a demo, a built-in lesson, a .bvs file, or all"))
    add(
        "-o",
        "--out",
        type=Path,
        required=True,
        metavar="FOLDER",
        help=tr("the folder for the PDFs"),
    )
    students = tr("how many sheets, up to {most}", most=MAX_STUDENTS)
    add("--students", type=int, default=1, metavar="N", help=students)
    add("--seed", default="1", metavar="N", help=tr("the same seed gives the same sheets"))
    add("--set", action="append", default=[], metavar="seed=N", help=tr("the same as --seed"))
    parser.set_defaults(data=None)
    args = parser.parse_args(words)
    changes = changes_of(args)
    seed = changes.pop("seed", args.seed).strip()
    if changes:
        raise UserError(
            tr("Worksheets have one setting, seed, and no “{name}”.", name=shorten(min(changes)))
        )
    if args.what == "all":
        tabs = tuple(TABS)
    else:
        tabs = (tab_of(args.what),) if args.what in DEMOS else tabs_of(lesson_of(args))
    # Homework refuses −1, and says what a seed must be.
    number = int(seed) if re.fullmatch(r"\d{1,9}", seed) else -1
    homework = Homework(tabs, args.students, number, language())
    _start_drawing()
    from bvstudio.export.worksheets.paper import worksheets_job

    _run(worksheets_job(homework, args.out))
    print(homework.message(args.out))


def _start_drawing() -> None:
    check_drawing()
    from bvstudio.figures.kit.fonts import has_chinese_font
    from bvstudio.figures.offscreen import ensure_application

    ensure_application()
    if language() == "zh_CN" and not has_chinese_font():
        warning = tr(
            "No installed font has Chinese characters. Install one, such as fonts-noto-cjk."
        )
        print(f"bvstudio: {warning}", file=sys.stderr)


def _run(job: Job[None]) -> None:
    watched = sys.stderr.isatty()

    def progress(share: float) -> None:
        if watched:
            print(f"\r{share:4.0%}", end="", file=sys.stderr, flush=True)

    # Being told to end should clear the drafts away, as Ctrl+C does.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        run_out(job, progress)
    finally:
        signal.signal(signal.SIGTERM, before)
        if watched:
            print("\r    \r", end="", file=sys.stderr)
