"""Remake the manual's pictures and its page of settings: uv run docs/regenerate.py"""

import json
import os
import tempfile
from pathlib import Path

from PIL import Image

from bvstudio.cli import main
from bvstudio.demos import DEMOS
from bvstudio.demos.core.settings import declared
from bvstudio.scenes.scene import new_scene

DOCS = Path(__file__).parent
PICTURES = DOCS / "pictures"
HEAD = """# Settings

The keys of `--set` and `bvstudio.compute`, with their defaults on each demo's opening data.
`uv run docs/regenerate.py` writes this page from the declarations.
"""


def settings_page() -> str:
    lines = [HEAD]
    for demo in DEMOS:
        scene = new_scene(demo)
        lines += [f"## {demo}\n", "| key | default | allowed | meaning |", "|---|---|---|---|"]
        for name, setting in declared(type(scene.settings)).items():
            default = json.dumps(scene.values[name], ensure_ascii=False)
            cells = (f"`{name}`", f"`{default}`", setting.wanted(), setting.help)
            lines.append("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |")
        lines.append("")
    return "\n".join(lines)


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
