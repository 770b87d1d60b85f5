"""Remake the manual's pictures and its page of settings: uv run docs/regenerate.py"""

import inspect
import json
import os
import tempfile
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from statistics import mode
from typing import NamedTuple

from PIL import Image

from bvstudio.cli import main
from bvstudio.demos import DEMOS, load_demo
from bvstudio.demos.core.demo import View
from bvstudio.demos.core.settings import declared
from bvstudio.scenes.scene import Scene, new_scene

DOCS = Path(__file__).parent
PICTURES = DOCS / "pictures"
HEAD = """# Settings

The keys of `--set` and `bvstudio.compute`. A demo takes the shared settings that it names, and
those in its own table, which also repeats a shared one whose range or meaning differs there.
Defaults are those on the demo's opening data. Any list can also be written in JSON, as in
`--set 'moved=[[3,0.5,1.2]]'`. `uv run docs/regenerate.py` writes this page from the declarations.
"""
VIEW = """## View

These keys of `--set` change how a result is shown, and not its numbers. Every demo has them,
and names its pages and its further view keys below.
"""
# The heading for the settings that each of these classes introduces.
SHARED = {
    "Seeded": "Seed",
    "WorldSettings": "Simulated points",
    "SampleSettings": "Regression data",
    "LabelledSettings": "Labelled data",
    "HoldoutSettings": "Test set",
    "MetricSettings": "Metric",
    "FamilySettings": "Model",
    "ModelSettings": "Degree",
    "PenaltySettings": "Penalty",
    "SweepSettings": "Sweep",
    "DescentSettings": "Steps",
    "OptimizerSettings": "Optimizer",
    "BatchSettings": "Batches",
    "UniverseSettings": "Universes",
    "SplitSettings": "Splits",
}


class Row(NamedTuple):
    key: str
    default: str
    allowed: str
    meaning: str


def rows_of(values: object) -> list[Row]:
    return [
        Row(
            f"`{name}`",
            f"`{json.dumps(getattr(values, name), ensure_ascii=False)}`",
            setting.wanted(),
            setting.help,
        )
        for name, setting in declared(type(values)).items()
    ]


def table(rows: Iterable[Row]) -> str:
    lines = [Row._fields, *rows]
    head, *body = ("| " + " | ".join(c.replace("|", "\\|") for c in line) + " |" for line in lines)
    return "\n".join([head, "|---|---|---|---|", *body, ""])


def grouped(settings: object) -> list[tuple[str | None, Row]]:
    """Each setting's row, with the heading under which it is shared, if it is."""
    groups = {
        name: SHARED.get(owner.__name__)
        for owner in type(settings).__mro__
        for name in inspect.get_annotations(owner)
    }
    rows = zip(declared(type(settings)), rows_of(settings), strict=True)
    return [(groups[name], row) for name, row in rows]


def shared_rows(scenes: Iterable[Scene]) -> dict[str, dict[str, Row]]:
    """Under each heading, every setting with the default, range and meaning that most demos use."""
    uses = defaultdict(lambda: defaultdict(list))
    for scene in scenes:
        for group, row in grouped(scene.settings):
            uses[group][row.key].append(row)
    return {
        group: {key: Row(*map(mode, zip(*rows, strict=True))) for key, rows in uses[group].items()}
        for group in SHARED.values()
    }


def demo_section(demo: str, scene: Scene, shared: dict[str, dict[str, Row]]) -> list[str]:
    own, defaults, groups = [], [], set()
    for group, row in grouped(scene.settings):
        groups.add(group)
        usual = shared[group][row.key] if group else None
        if not usual or row._replace(default=usual.default) != usual:
            own.append(row)
        elif row != usual:
            defaults.append(f"{row.key} = {row.default}")
    lists = {
        "Shared": [f"[{g}](#{g.lower().replace(' ', '-')})" for g in shared if g in groups],
        "Other defaults": defaults,
        "Pages": [f"`{page.key}`" for page in load_demo(demo).pages if page.key],
        "View": [f"`{name}`" for name in declared(type(scene.view)) if name not in declared(View)],
    }
    points = "".join(f"- {name}: {', '.join(items)}\n" for name, items in lists.items() if items)
    return [f"### {demo}\n", points, *([table(own)] if own else [])]


def settings_page() -> str:
    scenes = {demo: new_scene(demo) for demo in DEMOS}
    shared = shared_rows(scenes.values())
    parts = [HEAD, "## Shared settings\n"]
    for group, rows in shared.items():
        parts += [f"### {group}\n", table(rows.values())]
    parts += [VIEW, table(rows_of(View())), "## Each demo\n"]
    for demo, scene in scenes.items():
        parts += demo_section(demo, scene, shared)
    return "\n".join(parts)


def export(line: str, name: str) -> None:
    if main(["export", *line.split(), "-o", str(PICTURES / name)]):
        raise SystemExit(1)


def screenshot(name: str) -> None:
    from PySide6.QtWidgets import QApplication

    from bvstudio.app.preferences import Preferences
    from bvstudio.app.window import Window
    from bvstudio.scenes.work import Work

    with tempfile.TemporaryDirectory() as home:
        preferences = Preferences(Path(home))
        preferences.update(welcomed=True)
        window = Window(Work.start(new_scene("bias.target")), preferences, "en")
        window.showNormal()
        window.resize(1280, 760)
        while window.store.busy:
            QApplication.processEvents()
        QApplication.processEvents()
        window.grab().save(str(PICTURES / name))
        window.close_now()


def regenerate() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    (DOCS / "settings.md").write_text(settings_page(), encoding="utf-8")
    PICTURES.mkdir(exist_ok=True)
    for demo in DEMOS:
        export(f"{demo} --size 800x450", f"{demo}.png")
    export("descent.surface --size 800x450 --frames 0-16 --speed 3", "descent.gif")
    screenshot("window.png")
    # A palette makes each picture a third of the size.
    for path in PICTURES.glob("*.png"):
        with Image.open(path) as picture:
            small = picture.convert("RGB").quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
        small.save(path, optimize=True)


if __name__ == "__main__":
    regenerate()
