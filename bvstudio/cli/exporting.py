"""The commands that write files: export and worksheet."""

from pathlib import Path

from bvstudio.cli.arguments import Parser, step_of
from bvstudio.cli.display import check_drawing
from bvstudio.export.look import Look, Subject, read_size
from bvstudio.scenes.outcome import run
from bvstudio.text import tr


def export(words: list[str]) -> None:
    parser = Parser("export", tr("Write a figure to a file."))
    parser.add_what()
    parser.add_argument("-o", dest="out", type=Path, required=True)
    parser.add_argument("--size", default="16:9")
    parser.add_argument("--frame", type=int)
    parser.add_argument("--theme", choices=("light", "dark", "print"), default="light")
    args = parser.parse_args(words)
    step, look = step_of(args), Look(read_size(args.size), args.theme)
    subject = Subject.at_stop(step, 0, run(step.scene) if step.scene else None)
    if args.frame is not None:
        subject = subject.at_frame(args.frame, -1)
    check_drawing()
    from bvstudio.export.picture import export_picture

    export_picture(subject, args.out, look)
