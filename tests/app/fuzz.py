"""A seeded monkey at the real window: python -m tests.app.fuzz --actions 50000 --seed 1"""

import argparse
import ctypes
import faulthandler
import gc
import os
import random
import sys
import tempfile
import traceback
import warnings
from collections import deque
from contextlib import chdir, contextmanager
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("WAKEPY_FAKE_SUCCESS", "1")

import numpy as np
from PySide6 import QtWidgets as widgets
from PySide6.QtCore import QEvent, QEventLoop, QPoint, Qt, QTimer, qInstallMessageHandler
from PySide6.QtGui import QHelpEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from bvstudio.app.application import Collector, tune_heap
from bvstudio.app.bars import Banner
from bvstudio.app.commands import all_commands, key_sequences
from bvstudio.app.focus import take_typed
from bvstudio.app.preferences import Preferences
from bvstudio.app.window import Window
from bvstudio.figures.canvas import Canvas
from bvstudio.notices import UserError
from bvstudio.scenes.file import load, save
from bvstudio.scenes.scene import new_scene
from bvstudio.scenes.work import Work
from bvstudio.text import language
from tests.app.driving import LEFT, canvas, drop, pinch, pixels, surface, wheel
from tests.scenes.test_questions import documented

FILES = {
    "line.csv": "x,y\n1,3\n2,5\n3,7\n4,8\n5,12\n6,13\n",
    "flat.csv": "x,y,c\n1,1,a\n1,1,a\n1,1,a\n1,1,a\n",
    "one.csv": "x,y\n1,2\n",
    "huge.csv": "x,y\n" + "".join(f"{k}e100,{k * k}e-90\n" for k in range(1, 9)),
    "words.csv": "天气,<b>x</b>,a&b\n晴,是,=1+1\n雨,否,{0}\n晴,是,\n阴,是,{0}\n",
    "mixed.csv": "day;v;w;kind\n"
    + "".join(
        f"2024-03-{k:02};{k % 7},5;{'NA' if k == 9 else k * k};{'pqr'[k % 3]}\n"
        for k in range(1, 29)
    ),
    "empty.csv": "",
    "broken.bvs": '{"format": 1, "steps": [',
}
TEXTS = [
    *(
        "0",
        "1",
        "2",
        "3",
        "7",
        "15",
        "40",
        "-1",
        "0.5",
        "1e-9",
        "1e6",
        "1e300",
        "nan",
        "",
        "1,2,5",
        "2-4",
    ),
    *("x^2", "1/x", "log(w)", "exp(99*x)", "w^3", "((", "<b>{loss}</b>", "$\\frac{$", "- $x^2$"),
]
MORE_KEYS = ("Tab", "Space", "Up", "Right", "PgUp", "Ctrl+Z", *["PgDown"] * 4)
CONTROLS = (
    widgets.QAbstractButton,
    widgets.QSlider,
    widgets.QComboBox,
    widgets.QLineEdit,
    widgets.QPlainTextEdit,
    widgets.QTabBar,
    widgets.QListWidget,
    widgets.QTableView,
)
# A job that takes longer is cancelled, as an impatient user would.
PATIENCE_MS = 400


class Monkey:
    """`faults` gathers errors, Qt warnings, stale pictures and lost work, with the last actions."""

    def __init__(self, seed, folder):
        self.random, self.folder = random.Random(seed), folder
        self.faults, self.trail, self.demos = [], deque(maxlen=8), set()
        self.keys = [key_sequences(c)[0] for c in all_commands() if c.keys and c.name != "quit"]
        self.keys += map(QKeySequence, MORE_KEYS)
        for name, text in FILES.items():
            (folder / name).write_text(text, encoding="utf-8")
        self.open()

    def open(self, lang="en"):
        self.window = Window(Work.start(), Preferences(self.folder / "home"), lang)
        self.window.store.crashed.connect(self.crashed)
        self.window.showNormal()
        self.window.resize(1280, 720)

    def close(self):
        self.window.close_now()
        self.window.deleteLater()
        pump()

    def fault(self, text):
        scene = self.window.store.scene
        usual = new_scene(scene.demo_id).values
        changed = {name: value for name, value in scene.values.items() if value != usual[name]}
        where = f"{scene.demo_id} on {scene.data and scene.data.name}: {changed}"
        self.faults.append("\n".join([text, " | ".join(self.trail), where]))

    def crashed(self, error):
        self.fault("".join(traceback.format_exception(error)))

    def act(self):
        deeds = {self.control: 45, self.point: 20, self.key: 22, self.menu: 4, self.file: 2}
        deeds |= {self.tab: 5, self.resize: 0.5, self.reopen: 0.15}
        deeds |= {self.draw: 3, self.zoom: 3, self.compare_values: 2, self.jump: 1}
        deeds |= {self.add_step: 1, self.save_and_reopen: 0.5, self.kill_and_restore: 0.5}
        deeds |= {self.study: 0.7, self.answer: 8 * self.window.store.studying, self.ask: 1.5}
        popup, dialog = QApplication.activePopupWidget(), QApplication.activeModalWidget()
        if popup:
            self.answer_popup(popup)
        elif dialog:
            self.answer_dialog(dialog)
        else:
            if QApplication.activeWindow() not in (self.window, self.window.presenter.stage):
                self.front().activateWindow()
            self.random.choices(list(deeds), list(deeds.values()))[0]()
        pump()
        # Mostly the next action comes while the worker is still busy.
        if self.random.random() < 0.4:
            self.settle()
            self.check()

    def front(self):
        return self.window.presenter.stage or self.window

    def note(self, *words):
        self.trail.append(" ".join(map(str, words)))

    def spot(self, widget):
        return QPoint(
            self.random.randrange(max(widget.width(), 1)),
            self.random.randrange(max(widget.height(), 1)),
        )

    def control(self, within=None):
        found = (within or self.front()).findChildren(widgets.QWidget)
        found = [w for w in found if isinstance(w, CONTROLS) and w.isVisible() and w.isEnabled()]
        if not found:
            self.key()
            return
        widget = self.random.choice(found)
        self.note(type(widget).__name__, widget.accessibleName())
        if isinstance(widget, widgets.QLineEdit | widgets.QPlainTextEdit):
            text = self.random.choice(TEXTS)
            self.note("types", text)
            widget.setFocus()
            widget.selectAll()
            QTest.keyClicks(widget, text)
            if self.random.random() < 0.8:
                QTest.keyClick(widget, Qt.Key.Key_Tab if within else Qt.Key.Key_Return)
        elif isinstance(widget, widgets.QSlider):
            self.drag(widget, self.spot(widget))
        elif isinstance(widget, widgets.QAbstractItemView):
            QTest.mouseClick(widget.viewport(), LEFT, pos=QPoint(10, self.spot(widget).y()))
        elif isinstance(widget, widgets.QAbstractButton):
            QTest.mouseClick(widget, LEFT, pos=QPoint(8, widget.height() // 2))
        else:
            QTest.mouseClick(widget, LEFT, pos=self.spot(widget))

    def drag(self, widget, start):
        QTest.mousePress(widget, LEFT, pos=start)
        for _ in range(self.random.randint(1, 3)):
            end = self.spot(widget) * self.random.choice([1, 1, 1, 2])
            QTest.mouseMove(widget, end)
        QTest.mouseRelease(widget, LEFT, pos=end)

    def point(self):
        """Click or drag in the figure, more often than not on one of its marks."""
        figure = canvas(self.window)
        at = self.spot(figure)
        marks = [
            (p, m) for p in figure.figure.plots().values() for m in p.marks.values() if len(m.x)
        ]
        if marks and self.random.random() < 0.6:
            plot, mark = self.random.choice(marks)
            index = self.random.randrange(len(mark.x))
            x, y = plot.place(mark.x[index], mark.y[index])[0] * figure.unit
            at = QPoint(round(x), round(y)) if abs(x) + abs(y) < 1e4 else at
        deed = self.random.choice(
            ["click", "click", "double", "right", "drag", "drag", "hover", "wheel"]
        )
        self.note(deed, at.toTuple())
        view = surface(self.window)
        if deed == "drag":
            self.drag(view, at)
        elif deed == "double":
            QTest.mouseDClick(view, LEFT, pos=at)
            QTest.mouseRelease(view, LEFT, pos=at)
        elif deed == "hover":
            QTest.mouseMove(view, at)
            QApplication.sendEvent(view, QHelpEvent(QEvent.Type.ToolTip, at, at))
        elif deed == "wheel":
            wheel(
                view,
                at,
                self.random.choice([-600, -120, 120, 600]),
                Qt.KeyboardModifier.ControlModifier,
            )
        else:
            QTest.mouseClick(view, Qt.MouseButton.RightButton if deed == "right" else LEFT, pos=at)

    def take(self, *tools):
        tool = self.random.choice(tools)
        self.note("takes", tool)
        if not self.window.commands[tool].isChecked():
            self.window.commands[tool].trigger()
        return surface(self.window)

    def put_down(self):
        if self.random.random() < 0.8:
            self.window.commands["put_down"].trigger()

    def draw(self):
        self.window.player.pause()
        # A half-typed value would be taken when its box loses the focus.
        take_typed()
        before, view = self.window.store.work, self.take("pen", "highlighter", "laser")
        self.drag(view, self.spot(view))
        if self.window.store.work is not before:
            self.fault("Drawing changed the work.")
        self.put_down()

    def zoom(self):
        view = self.take("zoom", "pan")
        if self.random.random() < 0.3:
            pinch(view, self.spot(view), self.random.choice([-2, -0.3, 0.3, 50]))
        else:
            self.drag(view, self.spot(view))
        self.put_down()

    def compare_values(self):
        """The dialog's own suggestions, which random typing would seldom equal."""
        self.window.commands["compare"].trigger()
        if dialog := QApplication.activeModalWidget():
            index = self.random.randrange(dialog.setting.count())
            dialog.setting.setCurrentIndex(index)
            dialog.setting.activated.emit(index)
            self.note("compare", dialog.setting.currentText(), dialog.typed.text())
            QTest.keyClick(dialog, Qt.Key.Key_Return)

    def jump(self):
        number = self.random.randrange(len(self.window.store.work.lesson.steps) + 3)
        self.note("jump", number)
        self.window.commands["present"].trigger()
        pump()
        QTest.keyClicks(QApplication.focusWidget() or self.front(), f"{number}\r")

    def study(self):
        self.note("study")
        self.window.commands["leave"].trigger()
        self.window.commands["edit_lesson"].setChecked(False)
        self.window.student.choose(True)
        if not any(step.question for step in self.window.store.work.lesson.steps):
            save(documented(), self.folder / "questions.bvs")
            drop(self.window, self.folder / "questions.bvs")

    def answer(self):
        self.control(self.window.workspace.study)

    def ask(self):
        """Write at a question or a section, which lie too deep for chance to reach often."""
        self.note("ask")
        self.window.commands["edit_lesson"].setChecked(True)
        editor = self.window.workspace.editor
        editor.tabs.setCurrentIndex(self.random.choice([1, 1, 1, 2]))
        if editor.question.isVisible() and editor.question.kind.currentIndex() == 0:
            editor.question.kind.activated.emit(self.random.randrange(editor.question.kind.count()))
        for _ in range(4):
            pump()
            if not (QApplication.activePopupWidget() or QApplication.activeModalWidget()):
                self.control(self.window.workspace.editor.form)

    def check_secrets(self):
        store, student = self.window.store, self.window.student
        question = store.studying and store.work.step and store.work.step.question
        if store.studying and self.window.workspace.notes.isVisible():
            self.fault("A student sees the speaker's notes.")
        revealed = question and store.work.place[1] > question.stop
        if revealed and not student.result(store.work.place[0]):
            self.fault("A student sees the answer to an open question.")

    def key(self):
        keys = self.random.choice(self.keys)
        self.note("key", keys.toString())
        target = QApplication.focusWidget() or self.front()
        QTest.keyClick(target, keys[0].key(), keys[0].keyboardModifiers())

    def menu(self):
        menu = self.random.choice(self.window.menuBar().actions()).menu()
        action = self.random.choice(menu.actions())
        if submenu := action.menu():
            submenu.aboutToShow.emit()
            action = self.random.choice(submenu.actions())
        if action.objectName() != "quit":
            self.note("menu", action.text())
            action.trigger()

    def tab(self):
        self.note("tab")
        tabs = self.window.workspace.tabs
        QTest.mouseClick(tabs, LEFT, pos=tabs.tabRect(self.random.randrange(5)).center())

    def file(self):
        path = self.some_file()
        self.note("drop", path.name)
        drop(self.window, path)

    def some_file(self):
        return self.folder / self.random.choice([*FILES, "saved.bvs", "saved.bvs"])

    def resize(self):
        self.note("resize")
        self.window.resize(self.random.randint(500, 1700), self.random.randint(400, 1000))

    def reopen(self):
        self.note("close while busy")
        self.control()
        self.close()
        self.open()

    def add_step(self):
        self.note("add a step")
        self.window.commands["add_step"].trigger()

    def save_and_reopen(self):
        self.note("save and reopen")
        before, path = self.at_rest(), self.folder / "reopened.bvs"
        path.unlink(missing_ok=True)
        self.window.documents.save_as()
        dialog = QApplication.activeModalWidget()
        dialog.fileSelected.emit(str(path))
        dialog.reject()
        self.close()
        self.open(language())
        drop(self.window, path)
        self.compare(before)

    def kill_and_restore(self):
        self.note("kill and restore")
        before, recovery = self.at_rest(), self.window.documents.recovery
        if not self.window.store.unsaved:
            return
        # As its timer would.
        recovery.keep()
        while recovery.worker.busy:
            pump()
        # What a kill leaves is the copy without a living owner.
        recovery.copy.with_name("killed.bvs").write_bytes(recovery.copy.read_bytes())
        self.close()
        self.open(language())
        self.window.findChild(Banner).buttons[0].click()
        self.compare(before)

    def at_rest(self):
        """The work, and the figure's words if they have been computed."""
        take_typed()
        self.window.player.pause()
        if self.window.store.wants_study:
            # A student's window opens where they left off, and with other words.
            self.window.student.choose(False)
        self.settle()
        store = self.window.store
        return store.work, store.shown.words if store.outcome or store.work.on_card else None

    def compare(self, before):
        (work, words), opened = before, self.window.store.work
        self.compare_work(work, opened)
        now = self.at_rest()[1]
        if None not in (words, now) and words != now:
            self.fault(f"The words {words!r} came back as {now!r}.")

    def compare_work(self, work, again):
        def parts(of):
            return {
                "lesson": of.lesson,
                "tables": of.tables,
                "place": (of.place, of.on_step),
                "open scene": None if of.on_card else of.scene,
                **{name: name in of.explored and of.scenes[name] for name in work.explored},
            }

        for (name, was), now in zip(parts(work).items(), parts(again).values(), strict=True):
            if was != now:
                self.fault(f"The {name} did not come back: {was!r:.900}\nbecame {now!r:.900}")

    def check_file(self):
        """Far cheaper than a new window, so it can follow many more actions."""
        work, path = self.window.store.work, self.folder / "checked.bvs"
        try:
            save(work, path)
            self.compare_work(work, load(path))
        except UserError as error:
            self.fault(f"The work cannot be saved and opened: {error}")

    def answer_popup(self, popup):
        self.note("popup")
        target = popup.findChild(widgets.QAbstractItemView) or popup
        for _ in range(self.random.randrange(6)):
            QTest.keyClick(
                target, self.random.choice([Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Up])
            )
        QTest.keyClick(target, Qt.Key.Key_Return)
        if QApplication.activePopupWidget() is popup:
            popup.close()

    def answer_dialog(self, dialog):
        self.note("dialog", type(dialog).__name__)
        chance = self.random.random()
        if chance < 0.2:
            dialog.reject()
        elif isinstance(dialog, widgets.QFileDialog):
            # The monkey never browses, so it touches nothing outside its own folder.
            if dialog.fileMode() == dialog.FileMode.ExistingFile:
                dialog.fileSelected.emit(str(self.some_file()))
            elif dialog.defaultSuffix() == "bvs":
                dialog.fileSelected.emit(str(self.folder / "saved.bvs"))
            dialog.reject()
        elif chance < 0.6 and (box := dialog.findChild(widgets.QDialogButtonBox)):
            QTest.mouseClick(self.random.choice(box.buttons()), LEFT)
        else:
            self.control(dialog)

    def settle(self):
        store = self.window.store
        if store.busy:
            loop = QEventLoop()
            store.settled.connect(loop.quit)
            QTimer.singleShot(PATIENCE_MS, loop, loop.quit)
            loop.exec()
            store.settled.disconnect(loop.quit)
            store.cancel()

    def check(self):
        store, figure = self.window.store, canvas(self.window)
        self.demos.add(store.work.demo_id)
        self.check_file()
        self.check_secrets()
        if store.busy or store.outcome is None or not figure.isVisible():
            return
        if figure.outcome is not store.outcome or figure.view != store.outcome.settle(
            store.scene.view
        ):
            self.fault("The figure shows another scene.")
        elif self.random.random() < 0.05:
            # First, since this lets a layout that is due resize the figure.
            seen = pixels(figure.viewport())
            fresh = Canvas()
            fresh.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
            fresh.setFixedSize(figure.size())
            fresh.show()
            fresh.set_look(figure.theme, figure.zoom)
            fresh.show_outcome(
                store.outcome, store.scene.view, store.shown.words, store.shown.slide
            )
            if differ(pixels(fresh.viewport()), seen):
                self.fault("The figure differs from one drawn afresh.")
            fresh.close()
            fresh.deleteLater()


def differ(*images):
    """Where a repainted part ends, Qt may round a shade the other way."""
    a, b = (np.frombuffer(image.constBits(), np.uint8).astype(np.int16) for image in images)
    return np.abs(a - b).max() > 2


def pump():
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@contextmanager
def monkey_in(folder, seed):
    with chdir(folder):
        monkey = Monkey(seed, folder)
        try:
            yield monkey
        finally:
            monkey.close()


def megabytes():
    """The memory in use, without mapped files or what the allocator only keeps for later."""
    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)
    return int(Path("/proc/self/status").read_text().split("RssAnon:")[1].split()[0]) / 1024


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--actions", type=int, default=50_000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    tune_heap()
    application = QApplication([])
    Collector(application)
    faulthandler.enable()
    with tempfile.TemporaryDirectory() as folder, monkey_in(Path(folder), args.seed) as monkey:

        def warn(kind, context, text):
            if "This plugin does not support" not in text:
                monkey.fault(f"Qt: {text}\n{''.join(traceback.format_stack(limit=6))}")

        qInstallMessageHandler(warn)
        warnings.simplefilter("error", RuntimeWarning)
        sys.excepthook = lambda kind, error, trace: monkey.crashed(error)
        found = 0
        for count in range(1, args.actions + 1):
            faulthandler.dump_traceback_later(30, exit=True)
            monkey.act()
            while monkey.faults:
                found += 1
                print(f"FAULT at {count}: {monkey.faults.pop(0)}\n", flush=True)
            if count % 1000 == 0:
                held = f"{megabytes():.0f} MB, {len(application.allWidgets())} widgets"
                print(f"{count} actions, {found} faults, {held}", flush=True)
        qInstallMessageHandler(None)
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
