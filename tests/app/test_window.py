import re

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QAccessible, QGuiApplication
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QLineEdit, QSlider, QWidget
from sklearn.linear_model import LinearRegression

from bvstudio.api import open_data
from bvstudio.app import language
from bvstudio.app.help import FORMULA
from bvstudio.assets import resource
from bvstudio.demos import DEMOS
from bvstudio.figures.kit.typeset import typeset
from bvstudio.scenes.scene import new_scene
from bvstudio.scenes.work import Work
from tests.app.driving import (
    LEFT,
    canvas,
    choose,
    field,
    open_tab,
    pick,
    pixels,
    press,
    push,
    slide,
    type_in,
    wheel,
)
from tests.look import drag, marks, texts

LINE = {"x": [1, 2, 3], "y": [3, 5, 7]}


def on(demo, data=None, **values):
    return Work.start(new_scene(demo, open_data(data), values))


def shown(window):
    return " ".join(texts(canvas(window)))


def test_the_five_tabs_open_their_first_demos(qtbot, window):
    plots = []
    for index in range(5):
        open_tab(qtbot, window, index)
        plots.append(set(canvas(window).figure.plots()))
    wanted = ["errors", "map", "target", "curve", "flow"]
    assert all(name in found for name, found in zip(wanted, plots, strict=True))


def test_the_degree_box_draws_the_least_squares_curve(qtbot, open_window):
    window = open_window(on("fit.curve", "lecture"))
    type_in(qtbot, window, field(window, "degree").box, "2")
    data = marks(canvas(window), "data")
    model = LinearRegression().fit(np.vander(data["train"].x, 3), data["train"].y)
    assert data["fit"].y == pytest.approx(model.predict(np.vander(data["fit"].x, 3)), abs=1e-4)


def test_descent_steps_forwards_and_back_as_by_hand(qtbot, open_window):
    window = open_window(on("descent.surface", LINE, rate=0.01, start_w=0, start_b=0))
    buttons, path = window.workspace.pane.timeline.buttons, []
    for name in ("step", "step", "step_back"):
        qtbot.mouseClick(buttons[name], LEFT)
        now = marks(canvas(window), "map")["path0 now"]
        path += [now.x[0], now.y[0]]
    assert path == pytest.approx([0.68, 0.30, 1.1336, 0.5004, 0.68, 0.30])


def test_playing_reaches_the_end_and_is_no_work_to_save(qtbot, open_window):
    window = open_window(on("descent.surface", steps=2))
    choose(qtbot, window, window.workspace.pane.timeline.speed, "4×")
    press(qtbot, window, "P")
    qtbot.waitSignal(window.player.playing_changed, timeout=20_000).wait()
    assert len(marks(canvas(window), "map")["path0"].x) == 3
    assert not window.isWindowModified() and not window.commands["undo"].isEnabled()


def test_the_scrubber_and_the_jump_box_move_through_a_run(qtbot, open_window):
    window = open_window(on("descent.surface", steps=10))
    bar = window.workspace.pane.timeline
    slide(qtbot, window, bar.scrubber, 0.1, 0.5)
    assert len(marks(canvas(window), "map")["path0"].x) == 6
    type_in(qtbot, window, bar.jump, "8")
    assert len(marks(canvas(window), "map")["path0"].x) == 9
    type_in(qtbot, window, bar.jump, "80")
    assert "from 0 to 10" in window.workspace.status.text


def test_a_drag_of_a_slider_ends_on_its_last_value_and_is_undone_at_once(qtbot, open_window):
    window = open_window("bias.target")
    first = pixels(canvas(window))
    slide(qtbot, window, field(window, "degree").slider, 0.1, 0.3, 0.5, 0.2)
    assert "Degree 3" in shown(window)
    third = pixels(canvas(window))
    press(qtbot, window, "Ctrl+Z")
    assert pixels(canvas(window)) == first and not window.commands["undo"].isEnabled()
    press(qtbot, window, "Ctrl+Shift+Z")
    assert pixels(canvas(window)) == third


def test_a_drag_in_the_figure_is_undone_at_once(qtbot, open_window):
    window = open_window(on("fit.curve", LINE))
    with qtbot.waitSignal(window.store.settled):
        drag(qtbot, canvas(window), "data", (2, 5), (2, 6.5))
    assert marks(canvas(window), "data")["train"].y[1] == pytest.approx(6.5, abs=0.05)
    press(qtbot, window, "Ctrl+Z")
    assert list(marks(canvas(window), "data")["train"].y) == [3, 5, 7]


def test_resample_shows_its_seed_and_reset_goes_back(qtbot, window):
    first = marks(canvas(window), "data")["train"].x.copy()
    push(qtbot, window, "Resample")
    assert field(window, "seed").box.text() == "2"
    assert not np.array_equal(marks(canvas(window), "data")["train"].x, first)
    push(qtbot, window, "Reset")
    assert np.array_equal(marks(canvas(window), "data")["train"].x, first)


def test_the_data_box_and_the_columns_choose_what_is_plotted(qtbot, window):
    choose(qtbot, window, window.workspace.controls.data.combo, "The lecture's ten points")
    assert marks(canvas(window), "data")["train"].x.max() == 606
    choose(qtbot, window, field(window, "x").combo, "y")
    assert marks(canvas(window), "data")["train"].x.max() == 1591


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("steps", "many", "whole number"),
        ("function", "w +* 2", ""),
        ("function", "import os", "import"),
    ],
)
def test_a_wrong_entry_is_named_beside_its_box_and_the_picture_stays(
    qtbot, open_window, name, text, cause
):
    window = open_window("descent.slope")
    before, control = pixels(canvas(window)), field(window, name)
    type_in(qtbot, window, control.box, text)
    assert control.trouble.isVisible() and cause in control.trouble.text()
    assert control.box.text() == text and pixels(canvas(window)) == before


def test_a_stray_wheel_turn_changes_nothing(window):
    before = window.store.scene
    for widget in (
        field(window, "degree").slider,
        field(window, "sweep").combo,
        canvas(window).viewport(),
    ):
        wheel(widget, QPoint(100, 10), -120)
    assert window.store.scene == before


@pytest.mark.parametrize(
    ("demo", "name", "text"),
    [("descent.surface", "steps", "1000000"), ("bias.target", "universes", "100000")],
)
def test_a_long_job_shows_progress_and_can_be_cancelled(
    qtbot, open_window, monkeypatch, demo, name, text
):
    monkeypatch.setattr("bvstudio.app.worker._PROGRESS_AFTER", 0)
    window = open_window(demo)
    push(qtbot, window, "▸ More")
    before, box, status = pixels(canvas(window)), field(window, name).box, window.workspace.status
    old = box.text()
    bars = []

    def cancel():
        bars.append(status.progress.isVisible())
        qtbot.mouseClick(status.cancel, LEFT)

    window.store.progressed.connect(cancel)
    type_in(qtbot, window, box, text)
    assert bars == [True] and not status.progress.isVisible()
    assert box.text() == old and pixels(canvas(window)) == before


def test_the_language_switches_without_losing_the_scene(qtbot, usual_fonts, open_window):
    window = open_window(on("bias.target", degree=3))
    darts = marks(canvas(window), "target")["darts"].x.copy()
    pick(qtbot, window, "languages", "Chinese")
    assert "方差" in shown(window) and window.workspace.tabs.tabText(0) == "拟合"
    assert np.array_equal(marks(canvas(window), "target")["darts"].x, darts)
    assert "方差" in shown(open_window("bias.target", lang=None))


def test_without_a_chinese_font_it_says_so_in_english(qtbot, window, monkeypatch):
    monkeypatch.setattr(language, "has_chinese_font", lambda: False)
    pick(qtbot, window, "languages", "Chinese")
    assert "No Chinese font" in window.workspace.status.text and "Degree" in shown(window)


def test_themes_and_zoom_change_the_figure(qtbot, window):
    pick(qtbot, window, "themes", "Dark")
    assert pixels(canvas(window)).pixelColor(2, 2).lightness() < 60
    pick(qtbot, window, "themes", "Print")
    assert pixels(canvas(window)).allGray()
    unit = canvas(window).unit
    press(qtbot, window, "Ctrl+=")
    QApplication.processEvents()
    assert canvas(window).zoom == 1.1 and canvas(window).unit > unit


def test_every_control_has_a_name_and_is_reached_by_tab(qtbot, window):
    for _ in DEMOS:
        controls = [
            w
            for w in window.findChildren(QWidget)
            if w.isVisible()
            and w.isEnabled()
            and isinstance(w, QAbstractButton | QLineEdit | QSlider)
        ]
        names = [
            QAccessible.queryAccessibleInterface(w).text(QAccessible.Text.Name) for w in controls
        ]
        assert all(names) and len(names) > 8
        assert all(w.focusPolicy() & Qt.FocusPolicy.TabFocus for w in controls)
        press(qtbot, window, "Ctrl+Tab")


def test_walking_the_demos_leaks_no_widget(qtbot, window):
    counts = []
    for _ in range(2):
        for _ in DEMOS:
            press(qtbot, window, "Ctrl+Tab")
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        counts.append(len(QApplication.allWidgets()))
    assert counts[0] == counts[1]


def test_f1_shows_the_demos_page_and_the_question_mark_the_keys(qtbot, window):
    press(qtbot, window, "F1")
    document = window._help.browser.document()
    assert "$" not in document.toPlainText() and 'src="formula:0"' in document.toHtml()
    window.commands["keys"].trigger()
    assert "Blank the screen" in document.toPlainText()
    window.commands["glossary"].trigger()
    assert "irreducible error\n不可约误差" in document.toPlainText()


def test_the_glossary_pairs_the_same_terms_in_both_languages():
    english, chinese = (
        re.findall(r"\| \*\*(.+?)\*\* \| (.+?) \| .+", page.read_text("utf-8"))
        for page in (resource("help", code, "glossary.md") for code in ("en", "zh_CN"))
    )
    assert len(english) > 17 and english == [pair[::-1] for pair in chinese]


@pytest.mark.parametrize("code", ["en", "zh_CN"])
def test_every_formula_in_the_help_can_be_typeset(qapp, code):
    pages = [page.read_text("utf-8") for page in resource("help", code).glob("*.md")]
    formulas = {
        (match[1] or match[2]).strip() for page in pages for match in FORMULA.finditer(page)
    }
    assert len(formulas) > 14
    assert [latex for latex in formulas if typeset(latex, 16, "#000000", True) is None] == []


def test_an_unexpected_error_is_logged_and_the_window_goes_on(qtbot, window, monkeypatch, tmp_path):
    with monkeypatch.context() as patch:
        patch.setitem(vars(window.store.scene.demo), "compute", lambda *arguments: 1 / 0)
        type_in(qtbot, window, field(window, "degree").box, "4")
    assert "ZeroDivisionError" in window.workspace.status.text and "Degree 1" in shown(window)
    push(qtbot, window, "Copy the details")
    assert "Traceback" in QGuiApplication.clipboard().text()
    assert "Traceback" in (tmp_path / "home" / "errors.log").read_text()
    type_in(qtbot, window, field(window, "degree").box, "2")
    assert "Degree 2" in shown(window)


def test_the_first_start_offers_the_lessons_once(qtbot, open_window):
    def offered(window):
        return any(
            "New here" in label.text() for label in window.findChildren(QLabel) if label.isVisible()
        )

    window = open_window()
    assert offered(window)
    push(qtbot, window, "Information and trees")
    assert window.workspace.outline.steps.count() >= 15 and not offered(window)
    assert not offered(open_window())


def test_a_click_elsewhere_takes_the_value_being_typed(qtbot, window):
    box, tabs = field(window, "degree").box, window.workspace.tabs
    box.setFocus()
    box.selectAll()
    qtbot.keyClicks(box, "4")
    qtbot.mouseClick(window.windowHandle(), LEFT, pos=tabs.mapTo(window, tabs.tabRect(2).center()))
    open_tab(qtbot, window, 0)
    assert canvas(window).figure.caption.startswith("Degree 4")


def test_a_half_typed_value_never_reaches_another_demo(qtbot, window):
    box = field(window, "degree").box
    box.setFocus()
    box.selectAll()
    qtbot.keyClicks(box, "4")
    press(qtbot, window, "Ctrl+Tab")
    assert canvas(window).outcome.scene == new_scene("fit.features")
