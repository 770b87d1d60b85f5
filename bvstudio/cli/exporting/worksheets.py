"""bvstudio worksheet."""

import re
from pathlib import Path

from bvstudio.cli.arguments import Parser, changes_of, lesson_of
from bvstudio.cli.exporting.running import run_watched, start_drawing
from bvstudio.cli.outputs import check_earlier_set
from bvstudio.demos import DEMOS
from bvstudio.notices import UserError
from bvstudio.text import language, shorten, tr
from bvstudio.worksheets.kinds import KINDS, kinds_of_demo, kinds_taught
from bvstudio.worksheets.sheets import MAX_STUDENTS, Homework, earlier_sheets


def worksheet(words: list[str]) -> None:
    parser = Parser("worksheet", tr("Write a question sheet for each student, and an answer key."))
    add = parser.add_argument
    add("what", metavar="WHAT", help=tr("a demo, a built-in lesson, a .bvs file, or all"))
    add(
        "-o",
        "--out",
        type=Path,
        required=True,
        metavar="FOLDER",
        help=tr("the folder for the sheets and their keys"),
    )
    students = tr("how many sheets, up to {most}", most=MAX_STUDENTS)
    add("--students", type=int, default=1, metavar="N", help=students)
    add("--seed", default="1", metavar="N", help=tr("the same seed gives the same sheets"))
    add("--set", action="append", default=[], metavar="seed=N", help=tr("the same as --seed"))
    parser.add_replace(tr("replace the whole of an earlier set of sheets, and its key"))
    parser.set_defaults(data=None)
    args = parser.parse_args(words)
    changes = changes_of(args)
    seed = changes.pop("seed", args.seed).strip()
    if changes:
        raise UserError(
            tr("Worksheets have one setting, seed, and no “{name}”.", name=shorten(min(changes)))
        )
    if args.what == "all":
        kinds = list(KINDS)
    else:
        kinds = kinds_of_demo(args.what) if args.what in DEMOS else kinds_taught(lesson_of(args))
    # Homework refuses −1, and says what a seed must be.
    number = int(seed) if re.fullmatch(r"\d{1,9}", seed) else -1
    homework = Homework(kinds, args.students, number, language())
    check_earlier_set(args, earlier_sheets(args.out))
    start_drawing()
    from bvstudio.worksheets.writing import worksheets_job

    run_watched(worksheets_job(homework, args.out))
    print(homework.message(args.out))
