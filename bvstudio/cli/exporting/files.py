"""bvstudio export."""

import argparse
import json
import re
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

from bvstudio.cli.arguments import Parser, lesson_of, step_of
from bvstudio.cli.exporting.running import run_watched, start_drawing
from bvstudio.cli.outputs import check_earlier_set, check_outputs
from bvstudio.cli.progress import computed
from bvstudio.demos.core.timeline import END
from bvstudio.export.animation_plan import (
    check_frame,
    earlier_frames,
    is_numbered,
    plan_animation,
    timeline_of,
)
from bvstudio.export.code import CODE_ENDINGS
from bvstudio.export.look import MAX_SIDE, MIN_SIDE, PRESETS, Look, read_size
from bvstudio.export.request import ExportRequest
from bvstudio.export.subject import Subject, pages_of
from bvstudio.export.written import TEXT_ENDINGS
from bvstudio.notices import UserError
from bvstudio.scenes.comparison import check_effect, split_values
from bvstudio.scenes.lesson import Lesson, Slide, Step, spoken
from bvstudio.scenes.outcome import run
from bvstudio.text import language, listing, shorten, tr

_PICTURE = {"frame", "stop", "panel", "transparent", "compare"}
_FILM = {"stop", "panel", "frames", "speed", "phases", "compare"}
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
    ".py": {"stop"},
    ".ipynb": {"stop"},
    ".pptx": {"frame", "stop", "every_stop", "compare"},
    ".html": set(),
}
_NUMBERED = {"stop", "panel", "frames", "phases", "transparent", "compare"}


def _export_parser() -> Parser:
    parser = Parser("export", tr("Write a figure, an animation, numbers or a lesson to a file."))
    parser.add_what()
    add = parser.add_argument
    # Every option that is not given is None, so that `_allow` can tell.
    flag = partial(add, action="store_const", const=True)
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
    compare = tr("two to six values of a setting, side by side, such as degree=0,1,3,9")
    add("--compare", metavar="KEY=A,B", help=compare)
    flag("--transparent", help=tr("leave the ground clear"))
    flag("--no-caption", help=tr("leave out the caption"))
    add("--frames", metavar="A-B", help=tr("an animation's first and last frame"))
    add("--speed", type=float, metavar="N", help=tr("an animation's pictures a second"))
    flag("--phases", help=tr("animate the phases of each frame too"))
    flag("--every-stop", help=tr("give a lesson a page for every stop"))
    parser.add_replace(tr("replace the whole of an earlier set of numbered pictures"))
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
    if args.compare is not None:
        args.set.append("compared=" + json.dumps(_comparison(args.compare)))
    check_outputs(args, [out])
    if is_numbered(out):
        check_earlier_set(args, earlier_frames(out))
    request = _order(args, look)
    if ending not in (*TEXT_ENDINGS, *CODE_ENDINGS):
        start_drawing()
    run_watched(request.job(out))
    print(request.message(out))
    if outcome := request.subject.outcome:
        for notice in outcome.result.notices:
            if notice.about_data:
                print(notice.message, file=sys.stderr)


def _comparison(text: str) -> list[str]:
    name, equals, values = text.partition("=")
    if not equals:
        raise UserError(tr("--compare takes KEY=A,B, not “{text}”.", text=shorten(text)))
    return [name.strip(), *split_values(values)]


def _chosen_step(args: argparse.Namespace, lesson: Lesson) -> Step:
    step = step_of(args, lesson)
    if step.scene and args.compare is not None:
        check_effect(step.scene)
    return step


def _order(args: argparse.Namespace, look: Look) -> ExportRequest:
    ending, lesson = args.out.suffix.lower(), lesson_of(args)
    whole = args.step is None and len(lesson.steps) > 1
    if ending == ".html":
        return _web_page(args, lesson, look, whole)
    if ending == ".pptx" or (ending == ".pdf" and (whole or args.every_stop)):
        allowed = {"every_stop"} if whole or args.every_stop else {"frame", "stop"}
        _allow(args, allowed if whole else {*allowed, "compare"}, whole)
        if not whole:
            lesson = replace(lesson, steps=(_lone_step(args, _chosen_step(args, lesson)),))
        pages = pages_of(lesson, bool(args.every_stop))
        if args.step:
            pages = [replace(page, number=args.step) for page in pages]
        return ExportRequest(look, pages=pages, title=spoken(lesson.title))
    _allow(args, _NUMBERED if is_numbered(args.out) else _OPTIONS[ending])
    subject = _subject(args, _chosen_step(args, lesson))
    if ending in (".gif", ".mp4") or is_numbered(args.out):
        plan = plan_animation(timeline_of(subject), _frames(args), args.speed, bool(args.phases))
        return ExportRequest(look, subject, plan)
    return ExportRequest(look, subject)


def _web_page(args: argparse.Namespace, lesson: Lesson, look: Look, whole: bool) -> ExportRequest:
    """It has every stop and every caption, and takes its size from the reader's screen."""
    _allow(args, _OPTIONS[".html"])
    _allow(args, set(), whole)
    if not look.captioned or look.size != Look().size:
        option = "--size" if look.captioned else "--no-caption"
        raise UserError(tr("{option} does not apply to {file}.", option=option, file=args.out.name))
    if not whole:
        lesson = replace(lesson, steps=(_chosen_step(args, lesson),))
    pages = [replace(page, number=args.step or page.number) for page in pages_of(lesson, True)]
    return ExportRequest(look, pages=pages, title=spoken(lesson.title))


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
    outcome = computed(partial(run, step.scenes[stop])) if step.scene else None
    # A demo, or work that is no lesson, is a plain figure.
    slide = step.slide(args.step or 1) if step.title or not step.scene else Slide()
    subject = Subject.at_stop(step, stop, outcome, slide)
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


def _lone_step(args: argparse.Namespace, step: Step) -> Step:
    """The step, held at the position that --stop and --frame name."""
    if args.frame is None and args.stop is None:
        return step
    subject = _subject(args, step)
    scene = replace(step.scenes[args.stop or 0], view=subject.view) if step.scene else None
    words = subject.words if scene else subject.words.partition("\n")[2]
    return replace(step, scene=scene, stops=(), caption={language(): words})
