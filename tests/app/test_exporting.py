import json

import pytest
from PIL import Image
from pptx import Presentation
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLineEdit, QMessageBox

from bvstudio.api import open_data
from bvstudio.app.exporting.choices import ExportChoices, recall
from bvstudio.app.exporting.dialog import ExportDialog
from bvstudio.app.exporting.worksheets import WorksheetDialog
from bvstudio.app.preferences import Preferences
from bvstudio.cli import main
from bvstudio.export.picture import to_pillow
from bvstudio.scenes.file import decode
from bvstudio.scenes.scene import new_scene
from bvstudio.scenes.work import Work
from tests.app.driving import LEFT, choose, press, push
from tests.export.opening import FIT_BLUE, LESSON, coloured, pdf_pages, picture


class Driver:
    """An open export or worksheet dialog."""

    def __init__(self, qtbot, window, command="export"):
        self.qtbot, self.window, self.said = qtbot, window, []
        window.commands[command].trigger()
        kind = ExportDialog if command == "export" else WorksheetDialog
        (self.dialog,) = [dialog for dialog in window.findChildren(kind) if dialog.isVisible()]
        self.dialog.said.connect(self.said.append)

    def choose(self, **texts):
        for name, text in texts.items():
            choose(self.qtbot, self.window, getattr(self.dialog, name), text)

    def type(self, **values):
        for name, value in values.items():
            box = getattr(self.dialog, name)
            assert box.isVisible(), name
            box.selectAll()
            self.qtbot.keyClicks(box, str(value))

    def tick(self, box):
        assert box.isVisible()
        self.qtbot.mouseClick(box, LEFT, pos=QPoint(8, box.height() // 2))

    def push(self, text, within=None):
        push(self.qtbot, self.window, text, within or self.dialog)

    def tiny(self):
        self.choose(preset="Another size")
        self.type(across=320, down=180)

    def preview(self):
        self.qtbot.waitSignal(self.dialog.previewed, timeout=60_000).wait()
        return to_pillow(self.dialog.picture.image, transparent=True)

    def start(self, path):
        self.qtbot.mouseClick(self.dialog.go, LEFT)
        (picker,) = [p for p in self.dialog.findChildren(QFileDialog) if p.isVisible()]
        name = picker.findChild(QLineEdit, "fileNameEdit")
        name.setText(str(path))
        self.qtbot.keyClick(name, Qt.Key.Key_Return)

    def save(self, path):
        with self.qtbot.waitSignal(self.dialog.accepted, timeout=60_000):
            self.start(path)
        return path

    def question(self):
        (box,) = [box for box in self.dialog.findChildren(QMessageBox) if box.isVisible()]
        return box

    def agree(self):
        with self.qtbot.waitSignal(self.dialog.accepted, timeout=60_000):
            self.push("Yes", self.question())

    def kinds(self):
        return [key for key, _ in self.dialog.kind.entries]


@pytest.fixture
def drive(qtbot, open_window):
    def make(demo="fit.curve", command="export", **values):
        work = demo if isinstance(demo, Work) else Work.start(new_scene(demo, None, values))
        return Driver(qtbot, open_window(work), command)

    return make


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


@pytest.fixture
def lesson():
    return decode(json.dumps(LESSON).encode(), "lesson.bvs").at((0, 0))


def test_the_figure_is_the_command_lines_whatever_the_windows_size(drive, out):
    driver = drive(degree=4)
    driver.window.resize(1000, 900)
    driver.save(out / "图一")
    assert driver.said == [f"Exported {out / '图一.png'}."]
    main(["export", "fit.curve", "--set", "degree=4", "-o", str(out / "command.png")])
    assert picture(out / "图一.png").tobytes() == picture(out / "command.png").tobytes()


def test_the_preview_follows_the_choices_and_they_are_remembered(qtbot, drive, tmp_path):
    driver = drive()
    first = driver.preview()
    assert first.size == (1280, 720) and first.getpixel((1, 1)) == (255, 255, 255, 255)
    driver.choose(format="SVG", preset="Slide, 4:3", theme="Dark")
    dark = driver.preview()
    assert dark.size == (1280, 960) and dark.getpixel((1, 1)) == (0x15, 0x19, 0x1E, 255)
    driver.tick(driver.dialog.transparent)
    clear = driver.preview()
    driver.tick(driver.dialog.captioned)
    assert clear.getpixel((1, 1))[3] == 0 and driver.preview().tobytes() != clear.tobytes()
    driver.push("Cancel")
    assert recall(Preferences(tmp_path / "home")).preset == "4:3"
    again = Driver(qtbot, driver.window).dialog
    shown = [combo.currentText() for combo in (again.format, again.preset, again.theme)]
    assert shown == ["SVG", "Slide, 4:3", "Dark"]
    assert again.transparent.isChecked() and not again.captioned.isChecked()


def test_a_damaged_choice_costs_only_itself(tmp_path):
    preferences = Preferences(tmp_path)
    preferences.update(export={"width": -1, "theme": 3, "endings": [], "preset": "4:3", "x": 0})
    assert recall(preferences) == ExportChoices(preset="4:3")


def test_one_panel_for_a_papers_column(drive, out):
    driver = drive()
    driver.choose(preset="A paper's column, 89 mm")
    assert "Choose one panel" in driver.dialog.note.text()
    driver.choose(panel=driver.dialog.panel.itemText(1))
    assert driver.dialog.note.text() == "On paper the text is 7.1 points high."
    text = driver.save(out / "a.svg").read_text(encoding="utf-8")
    assert 'width="88.9mm"' in text and ">MSE<" not in text


def test_copy_from_the_window_and_from_the_dialog(qtbot, window):
    press(qtbot, window, "Ctrl+C")
    copied = to_pillow(QGuiApplication.clipboard().image())
    assert copied.size == (1920, 1080) and coloured(copied, FIT_BLUE).any()
    driver = Driver(qtbot, window)
    driver.tiny()
    driver.push("Copy to clipboard")
    assert QGuiApplication.clipboard().image().size().toTuple() == (320, 180)


def test_an_animation_takes_a_range_and_a_speed(drive, out):
    driver = drive("descent.slope")
    driver.choose(kind="Animation")
    driver.tiny()
    driver.type(first=9, last=3)
    assert "must not come after" in driver.dialog.trouble.text()
    assert not driver.dialog.go.isEnabled()
    driver.type(first=0, speed=2)
    assert driver.dialog.note.text() == "320 × 180 pixels. 4 pictures. 2.0 seconds."
    with Image.open(driver.save(out / "a.gif")) as gif:
        assert (gif.n_frames, gif.size, gif.info["duration"]) == (4, (320, 180), 500)


def test_numbered_pictures_replace_others_only_when_allowed(qtbot, drive, out):
    for name in ("f-002.png", "f-009.png"):
        (out / name).write_text("old")
    driver = drive("descent.slope", steps=2)
    driver.choose(kind="Animation", format="Numbered PNGs")
    driver.tiny()

    def answer(text):
        driver.start(out / "f.png")
        assert "f-002.png to f-009.png" in driver.question().text()
        driver.push(text, driver.question())

    answer("No")
    assert not driver.dialog.runner.busy and (out / "f-002.png").read_text() == "old"
    with qtbot.waitSignal(driver.dialog.accepted, timeout=60_000):
        answer("Yes")
    assert [picture(path).size for path in out.iterdir()] == [(320, 180)] * 3


def test_worksheets_replace_the_whole_of_an_earlier_set_when_allowed(drive, out):
    for name in ("answers.pdf", "sheet-001.pdf", "sheet-030.pdf", "notes.txt"):
        (out / name).write_text("old")
    driver = drive("bias.target", "worksheets")
    driver.type(students=1)
    driver.start(out)
    assert "3 files" in driver.question().text()
    driver.agree()
    old = {path.name: path.read_bytes() == b"old" for path in out.iterdir()}
    new = "answers.pdf", "answers.csv", "moodle.xml", "sheet-001.pdf"
    assert old == dict.fromkeys(new, False) | {"notes.txt": True}


def test_an_ending_that_is_added_to_a_name_is_asked_about(drive, out):
    (out / "a.csv").write_text("old")
    driver = drive()
    driver.choose(kind="Numbers")
    driver.start(out / "a")
    assert "a.csv exists" in driver.question().text() and (out / "a.csv").read_text() == "old"
    driver.agree()
    assert "train_error" in (out / "a.csv").read_text(encoding="utf-8")


def test_an_open_table_is_not_replaced(drive, out):
    (out / "t.csv").write_text(cells := "x,y\n1,3\n2,5\n3,7\n4,8\n5,12\n")
    driver = drive(Work.start(new_scene("fit.curve", open_data(out / "t.csv"))))
    driver.choose(kind="Numbers")
    driver.start(out / "t")
    assert "table that is open" in driver.dialog.trouble.text()
    assert not driver.dialog.runner.busy and (out / "t.csv").read_text() == cells


@pytest.mark.parametrize("way", ["Cancel", "close"])
def test_a_long_export_shows_progress_lets_timers_run_and_can_be_stopped(qtbot, drive, out, way):
    (out / "v1.2.gif").write_text("old")
    driver = drive("descent.slope", steps=60)
    dialog, seen = driver.dialog, []
    driver.choose(kind="Animation")
    driver.tiny()
    timer = QTimer(dialog, interval=0)
    timer.timeout.connect(lambda: seen.append(dialog.progress.value()))
    timer.start()
    driver.start(out / "v1.2")
    (box,) = dialog.findChildren(QMessageBox)
    driver.push("Yes", box)
    qtbot.waitSignal(dialog.runner.progressed, check_params_cb=lambda share: share > 0.15).wait()
    timer.stop()
    assert dialog.progress.isVisible() and not dialog.go.isEnabled() and len(set(seen)) > 5
    if way == "Cancel":
        driver.push("Cancel")
        assert dialog.isVisible() and dialog.go.isEnabled() and not dialog.runner.busy
    else:
        dialog.close()
    assert [path.read_text() for path in out.iterdir()] == ["old"]


def test_a_failure_is_said_in_the_dialog_which_stays_usable(qtbot, drive, out):
    driver = drive()
    (out / "v1.2.png").mkdir()
    driver.tiny()
    with qtbot.waitSignal(driver.dialog.runner.failed, timeout=60_000):
        driver.start(out / "v1.2")
        driver.push("Yes", driver.dialog.findChild(QMessageBox))
    assert "v1.2.png" in driver.dialog.trouble.text()
    assert picture(driver.save(out / "free.png")).size == (320, 180)


def test_numbers_and_working_are_previewed_as_text(qtbot, drive, out):
    driver = drive("split.information", counts=[1, 1])
    assert "animation" not in driver.kinds()
    driver.choose(kind="Working, as LaTeX")
    qtbot.waitUntil(lambda: r"\frac{1}{2}" in driver.dialog.text.toPlainText())
    driver.choose(kind="Numbers", format="JSON")
    qtbot.waitUntil(lambda: '"entropy": 1.0' in driver.dialog.text.toPlainText())
    assert not driver.dialog.preset.isVisible()
    assert json.loads(driver.save(out / "a.json").read_bytes())["result"]["entropy"] == 1


def test_a_lesson_from_one_of_its_cards(drive, lesson, out):
    driver = drive(lesson)
    assert driver.kinds() == ["figure", "lesson"]
    driver.choose(kind="Whole lesson", format="PowerPoint")
    driver.tiny()
    assert driver.dialog.note.text() == "3 pages."
    driver.tick(driver.dialog.every_stop)
    assert driver.preview().size == (320, 180)
    titles = [slide.shapes.title.text for slide in Presentation(driver.save(out / "a.pptx")).slides]
    assert titles == ["Why fit?", "Why fit?", "More bends", "More bends", "Downhill"]


def test_a_lesson_as_a_web_page(drive, out):
    card = {"title": {"en": "Why fit?"}, "stops": [{"changes": {}, "caption": {"en": "To know."}}]}
    driver = drive(decode(json.dumps({"format": 2, "steps": [card]}).encode(), "a.bvs"))
    driver.choose(kind="Whole lesson", format="Web page")
    dialog = driver.dialog
    assert not any(box.isVisible() for box in (dialog.preset, dialog.every_stop, dialog.captioned))
    assert "offline" in dialog.note.text()
    page = driver.save(out / "a.html").read_text(encoding="utf-8")
    assert page.count('class="stop"') == 2
    assert "To know." in page


def test_a_deck_has_a_slides_size_after_a_papers_figure(drive, out):
    driver = drive()
    driver.choose(preset="A paper's column, 89 mm")
    driver.choose(kind="Figure as a slide")
    driver.choose(format="PowerPoint")
    driver.save(out / "a.pptx")
    deck = Presentation(out / "a.pptx")
    assert deck.slide_width * 9 == deck.slide_height * 16


def test_worksheets_in_another_language_than_the_windows(drive, out, usual_fonts):
    driver = drive("bias.target", "worksheets")
    topics, first = driver.dialog.topics, driver.preview()
    ticked = [k.name for k, item in driver.dialog.items.items() if item.checkState(0).value]
    assert ticked == ["bias_and_variance", "scattered_fits"]

    def tick(tab):
        topics.setCurrentItem(topics.topLevelItem(tab))
        QTest.keyClick(topics, Qt.Key.Key_Space)

    tick(2)
    tick(2)
    assert not driver.dialog.go.isEnabled()
    tick(3)
    driver.type(students=2, seed=9)
    driver.choose(language="简体中文")
    assert driver.preview().tobytes() != first.tobytes()
    driver.save(out)
    assert driver.said == [f"Wrote 2 sheets and their answers in {out}."]
    assert "交叉验证" in pdf_pages(out / "sheet-002.pdf")[0]
    assert "随机种子 9" in pdf_pages(out / "answers.pdf")[0]
