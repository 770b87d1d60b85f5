"""The commands that print: demos, lessons, compute and table."""

import json
import sys
from pathlib import Path
from typing import Any

from bvstudio.api import open_data
from bvstudio.cli.arguments import Parser, read_options, step_of
from bvstudio.cli.outputs import work_to_save
from bvstudio.cli.progress import computed
from bvstudio.cli.shaping import add_shaping, shaped
from bvstudio.data.roles import roles_of
from bvstudio.data.table import Table
from bvstudio.demos import DEMOS, title_of
from bvstudio.demos.core.settings import Setting, declared
from bvstudio.export.numbers import json_pieces
from bvstudio.files import expand_home
from bvstudio.notices import UserError
from bvstudio.scenes.course import LESSONS, builtin_lesson
from bvstudio.scenes.file import save
from bvstudio.scenes.outcome import plain, report
from bvstudio.scenes.scene import Scene, new_scene
from bvstudio.text import tr, trn


def _print(value: object) -> None:
    sys.stdout.writelines(json_pieces(value))


def _entry(setting: Setting, default: object) -> dict[str, Any]:
    entry = {"default": plain(default), "help": tr(setting.help)}
    if setting.minimum is not None:
        entry |= {"minimum": setting.minimum, "maximum": setting.maximum}
    if setting.control == "choice":
        entry["choices"] = list(setting.choices)
    return entry


def _settings(scene: Scene) -> dict[str, Any]:
    known = declared(type(scene.settings))
    return {name: _entry(known[name], value) for name, value in vars(scene.settings).items()}


def demos(words: list[str]) -> None:
    parser = Parser("demos", tr("List the demos and their settings."))
    parser.add_argument("--json", action="store_true", help=tr("print JSON"))
    as_json = parser.parse_args(words).json
    scenes = [new_scene(demo_id) for demo_id in DEMOS]
    if as_json:
        _print(
            [
                {"id": s.demo_id, "title": title_of(s.demo_id), "settings": _settings(s)}
                for s in scenes
            ]
        )
        return
    for scene in scenes:
        print(f"{scene.demo_id}  {title_of(scene.demo_id)}")
        for name, setting in declared(type(scene.settings)).items():
            default = json.dumps(plain(scene.values[name]), ensure_ascii=False)
            print(f"    {name} = {default}  ({setting.wanted()})\n        {tr(setting.help)}")
        print()


def lessons(words: list[str]) -> None:
    parser = Parser("lessons", tr("List the built-in lessons."))
    parser.add_argument("--json", action="store_true", help=tr("print JSON"))
    as_json = parser.parse_args(words).json
    counts = {name: len(builtin_lesson(name).lesson.steps) for name in LESSONS}
    if as_json:
        _print([{"id": name, "title": tr(LESSONS[name]), "steps": n} for name, n in counts.items()])
        return
    for name, count in counts.items():
        print(f"{name:12}{tr(LESSONS[name])} ({trn('{n} step', '{n} steps', count)})")


def compute(words: list[str]) -> None:
    parser = Parser("compute", tr("Print a demo's numbers as JSON."))
    parser.add_what()
    parser.add_argument("--save", type=Path, metavar="OUT.bvs", help=tr("also save the scene"))
    parser.add_replace(tr("let --save replace a lesson, or other saved work"))
    args = parser.parse_args(words)
    scene = step_of(args).scene
    if scene is None:
        if args.save:
            raise UserError(tr("This step is a card, so there is no scene to save."))
        notice = {"code": "card", "message": tr("This step is a card, which has no numbers.")}
        _print({"demo": None, "settings": {}, "result": {}, "notices": [notice]})
        return
    if args.save:
        work_to_save(args, scene)  # A refusal should not wait for a long computation.
    numbers = computed(
        lambda tick: report(scene, scene.demo.compute(scene.data, scene.settings, tick))
    )
    if args.save:
        # The file is read again, since a window may have saved it meanwhile.
        save(work_to_save(args, scene), args.save)
    _print(numbers)


def table(words: list[str]) -> None:
    from bvstudio.data.reader import summary

    parser = Parser("table", tr("Print how a table is read, as JSON."))
    parser.add_argument(
        "file", type=expand_home, metavar="FILE", help=tr("a table's path, or a built-in name")
    )
    parser.add_reader()
    add_shaping(parser)
    args = parser.parse_args(words)
    data = shaped(open_data(args.file, read_options(args)), args)
    if not isinstance(data, Table):
        raise UserError(tr("{name} is a simulated world, not a table.", name=args.file))
    printed = summary(data)
    for column, role in zip(printed["columns"], roles_of(data).values(), strict=True):
        column["role"] = role
    _print(printed)
