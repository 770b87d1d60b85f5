"""Each test starts its own process, since the displays are fixed when Qt starts."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bvstudio.scenes.file import load, save
from bvstudio.scenes.work import Work

ROOT = Path(__file__).parents[2]

PRESENT = """
import json
from bvstudio.app.application import open_window
from bvstudio.scenes.course import builtin_lesson
from PySide6.QtWidgets import QApplication

window = open_window(builtin_lesson("trees").at((0, 0)), None, "en")
window.presenter.start()
QApplication.processEvents()
stage, notes = window.presenter.stage, window.workspace.notes
print(json.dumps([
    stage.screen().name(), stage.size().toTuple(), window.screen().name(),
    notes.isVisible() and bool(notes.notes.toPlainText()), notes.coming.text()[:4],
]))
window.close_now()
"""


def test_with_two_displays_the_laptop_keeps_the_notes(qapp, tmp_path):
    screens = [
        {"name": "laptop", "x": 0, "y": 0, "width": 1920, "height": 1080},
        {"name": "projector", "x": 1920, "y": 0, "width": 1024, "height": 768},
    ]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    platform = {"QT_QPA_PLATFORM": "offscreen:configfile=screens.json"}
    environment = os.environ | platform | {"BVSTUDIO_HOME": str(tmp_path), "PYTHONPATH": str(ROOT)}
    printed = subprocess.check_output(
        [sys.executable, "-c", PRESENT], env=environment, cwd=tmp_path, timeout=120
    )
    assert json.loads(printed) == ["projector", [1024, 768], "laptop", True, "Next"]


@pytest.fixture
def real_display(qapp, tmp_path):
    """The environment for a program on an X server of the test's own."""
    from bvstudio.cli.display import X11, missing_packages

    missing = [name for name in ("Xvfb", "xdotool") if not shutil.which(name)]
    if missing := missing or list(missing_packages(X11).values()):
        pytest.skip(f"needs {', '.join(missing)}")
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        display = ":" + server.stdout.readline().strip()
        yield os.environ | {
            "DISPLAY": display,
            "QT_QPA_PLATFORM": "xcb",
            "BVSTUDIO_HOME": str(tmp_path),
        }
        server.terminate()


def test_real_keys_resample_save_and_quit(real_display, tmp_path):
    path = tmp_path / "mine.bvs"
    save(Work.start(), path)
    with subprocess.Popen([sys.executable, ROOT / "main.py", path], env=real_display) as app:
        try:
            find = "search --sync --onlyvisible --name mine.bvs windowfocus --sync"
            for command in (find, "key ctrl+r ctrl+r ctrl+s ctrl+q"):
                subprocess.run(
                    ["xdotool", *command.split()], env=real_display, check=True, timeout=120
                )
            assert app.wait(120) == 0
        finally:
            app.kill()
    assert load(path).scene.settings.seed == 3
