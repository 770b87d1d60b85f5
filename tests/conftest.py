import json
import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if sys.platform == "win32":
    # There the offscreen platform looks for fonts in this folder alone.
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["SYSTEMROOT"], "Fonts")))
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Presenting in a test must not speak to the desktop.
os.environ.setdefault("WAKEPY_FAKE_SUCCESS", "1")

from bvstudio.text import set_language
from tests.skipping import pytest_addoption, pytest_sessionfinish  # noqa: F401

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def english():
    set_language("en")
    yield
    set_language("en")


@pytest.fixture(scope="session")
def reference_dir():
    folder = os.environ.get("BVSTUDIO_REFERENCE_DATA")
    if not folder:
        pytest.skip("BVSTUDIO_REFERENCE_DATA does not name the folder of reference tables")
    return Path(folder)


@pytest.fixture(scope="session")
def reference(reference_dir):
    return json.loads((reference_dir / "reference.json").read_text(encoding="utf-8"))


@pytest.fixture
def show(qtbot):
    """show(demo, data=None, **values) gives a 1280 × 720 canvas that applies its own edits.

    The canvas's `current` is its scene.
    """
    from bvstudio.api import open_data
    from bvstudio.figures.canvas import Canvas
    from bvstudio.scenes.outcome import run
    from bvstudio.scenes.scene import new_scene

    def make(demo, data=None, **values):
        canvas = Canvas()
        qtbot.addWidget(canvas)
        canvas.setFixedSize(1280, 720)
        canvas.show()

        def draw(scene):
            canvas.current = scene
            canvas.show_outcome(run(scene), scene.view)

        canvas.edited.connect(lambda changes: draw(canvas.current.edited(changes)))
        canvas.acted.connect(lambda act: draw(canvas.current.after(act, canvas.outcome.picture)))
        draw(new_scene(demo, open_data(data), values))
        return canvas

    return make


@pytest.fixture
def usual_fonts(qapp):
    """For tests of layout, which depends on the widths of letters."""
    from bvstudio.figures.kit.fonts import families, has_chinese_font

    if not {"Arial", "Liberation Sans"} & set(families()) or not has_chinese_font():
        pytest.skip("needs Arial or fonts-liberation2, and a Chinese font such as fonts-noto-cjk")
