"""Opening and saving: tables, lessons, recent files, and asking before work is lost."""

import hashlib
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QMenu, QMessageBox, QWidget

from bvstudio.app.commands import Commands, add_choice
from bvstudio.app.focus import take_typed
from bvstudio.app.loading import Loader, is_large
from bvstudio.app.preferences import Preferences
from bvstudio.app.recovery import Recovery
from bvstudio.app.store import Store
from bvstudio.app.widgets import Answer, Role, ask, open_dialog
from bvstudio.data.shaping import own_copy
from bvstudio.data.table import Table
from bvstudio.demos import DEMOS
from bvstudio.notices import UserError
from bvstudio.scenes.columns import on_data, reshaped
from bvstudio.scenes.course import LESSONS, builtin_lesson
from bvstudio.scenes.file import SUFFIX, load, save
from bvstudio.scenes.lesson import Lesson, spoken
from bvstudio.scenes.scene import Scene
from bvstudio.scenes.work import Work
from bvstudio.text import sentences, shorten, tr, trn

_TABLES = "*.csv *.tsv *.txt *.dat *.tab *.arff *.xlsx *.xlsm *.xls *.ods"
Then = Callable[[], object]


def _digest(path: Path) -> bytes | None:
    """By content, since a memory stick keeps coarse times and a synced folder changes them."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").digest()
    except OSError:
        return None


class Documents(QObject):
    # A message, and a button's text and deed, or None.
    said = Signal(str, object)
    # `recovery_offers` has changed.
    offered = Signal()

    def __init__(
        self, window: QWidget, store: Store, commands: Commands, preferences: Preferences
    ) -> None:
        super().__init__(window)
        self.window, self.store, self.preferences = window, store, preferences
        self.path: Path | None = None
        # The file's bytes when this window last read or wrote it.
        self._digest: bytes | None = None
        self.loader = Loader(store)
        self.recovery = Recovery(store, preferences.folder / "recovery", self)
        self.recovery.worker.failed.connect(self._recovery_failed)
        store.columns_chosen.connect(self._offer_columns)
        commands.bind(
            new=lambda: self.start(Work.start),
            open=self._choose,
            save=self.save,
            save_as=self.save_as,
            paste=self._paste,
            shape=self._shape,
            everywhere=self._use_everywhere,
            close_lesson=self.close_lesson,
        )
        commands.fillers.update(recent=self._fill_recent, lessons=self._fill_lessons)

    @property
    def title(self) -> str:
        return self.path.name if self.path else shorten(spoken(self.store.work.lesson.title))

    def open(self, path: Path) -> None:
        if path.suffix.lower() == SUFFIX:
            self.start(partial(load, path), path)
        else:
            self._preview(path)

    def opened(self, path: Path) -> None:
        """Note that this file holds the work as it is now."""
        self.path, self._digest = path, _digest(path)
        self.preferences.remember(path)
        self.store.mark_saved(self.store.work)

    def open_lesson(self, lesson_id: str) -> None:
        self.start(partial(builtin_lesson, lesson_id))

    def start(
        self, read: Callable[[], Work], path: Path | None = None, then: Then | None = None
    ) -> None:
        """Replace the work, if the new one can be read and the user lets the old one go."""

        store = self.store

        def load(use: Callable[[Work], object]) -> None:
            self.loader.load(read, is_large(path), use, store.refuse)

        def replace_work(given_up: object, work: Work) -> None:
            if store.unsaved and store.work.content != given_up:
                # The user went on working while a large file was read.
                self.start(read, path, then)
                return
            self.path = None
            store.replace_work(work)
            if path:
                self.opened(path)
            if then:
                then()

        def go_on() -> None:
            # Read again, since answering Save may just have written this very file.
            load(partial(replace_work, store.work.content))

        take_typed()
        if store.unsaved:
            load(lambda work: self.ask_to_save(go_on))
        else:
            go_on()

    def close_lesson(self) -> None:
        """Go on exploring from the scenes that are open."""
        self.start(lambda: replace(self.store.work, lesson=Lesson()).at((0, 0)))

    def ask_to_save(self, then: Then) -> None:
        if not self.store.unsaved:
            then()
            return
        buttons = QMessageBox.StandardButton
        box = QMessageBox(
            QMessageBox.Icon.Question,
            tr("Unsaved work"),
            tr("Save your work first?"),
            buttons.Save | buttons.Discard | buttons.Cancel,
            self.window,
        )
        box.setDefaultButton(buttons.Save)
        answers: dict[int, Then] = {
            buttons.Save.value: partial(self.save, then),
            buttons.Discard.value: then,
        }
        box.finished.connect(lambda answer: answers[answer]() if answer in answers else None)
        open_dialog(box)

    def save(self, then: Then | None = None) -> None:
        if self.path:
            self._write(then, str(self.path))
        else:
            self.save_as(then)

    def save_as(self, then: Then | None = None) -> None:
        dialog = self._file_dialog(tr("Save as"), tr("Lessons") + f" (*{SUFFIX})")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(SUFFIX[1:])
        name = re.sub(r"\W+", "-", spoken(self.store.work.lesson.title)).strip("-")[:60]
        if self.path:
            name = self.path.stem + ("-2" if self._changed_on_disk(self.path) else "")
        dialog.selectFile((name or tr("lesson")) + SUFFIX)
        dialog.fileSelected.connect(partial(self._write, then))
        open_dialog(dialog)

    def recovery_offers(self) -> list[tuple[str, list[tuple[str, Then]]]]:
        """A text and its buttons for each piece of work that a crash left behind."""
        offers = []
        for copy in self.recovery.orphans()[:3]:
            when = datetime.fromtimestamp(copy.stat().st_mtime).strftime("%Y-%m-%d %H:%M")
            restore = partial(self.start, partial(load, copy), None, partial(self._restored, copy))
            buttons: list[tuple[str, Then]] = [
                (tr("Restore it"), restore),
                (tr("Discard it"), partial(self._forget, copy)),
            ]
            offers.append((tr("Unsaved work from {when} was kept.", when=when), buttons))
        return offers

    def use_table(self, table: Table) -> None:
        """Give a table to the open demo. Even if it does not fit, others can then choose it."""
        store, before = self.store, self.store.work

        def use(scene: Scene) -> None:
            if (store.scene.inputs, store.work.content) != (before.scene.inputs, before.content):
                self.use_table(table)
                return
            store.commit(store.work.exploring(scene))
            self.announce(table)
            store.tell_lost_points(before)

        def keep(error: UserError) -> None:
            store.commit(store.work.holding(table))
            self._offer_everywhere(str(error), table)

        self.loader.load(partial(on_data, before, before.scene, table), is_large(table), use, keep)

    def announce(self, table: Table, *notes: str) -> None:
        text = trn(
            "Opened {name}: {n} row.",
            "Opened {name}: {n} rows.",
            table.rows,
            name=shorten(table.name),
        )
        self._offer_everywhere(sentences(text, *notes), table)

    def _offer_everywhere(self, text: str, table: Table) -> None:
        self.said.emit(text, (tr("Use it wherever it fits"), partial(self._use_everywhere, table)))

    def _offer_columns(self) -> None:
        work, table = self.store.work, self.store.scene.data
        if isinstance(table, Table) and sum(s.data == table for s in work.scenes.values()) == 1:
            self._offer_everywhere(tr("Other demos can use this table with these columns."), table)

    def _use_everywhere(self, table: object = None) -> None:
        work, table = self.store.work, table or self.store.scene.data
        if not isinstance(table, Table):
            return
        fitted = []
        for demo_id in DEMOS:
            with suppress(UserError):
                scene = work.switched(demo_id).scene
                work = work.exploring(
                    scene if scene.data == table else on_data(self.store.work, scene, table)
                )
                fitted.append(demo_id)
        before, here = self.store.work, self.store.work.demo_id
        text = trn("{n} demo now uses this table.", "{n} demos now use this table.", len(fitted))
        self.store.commit(work.switched(here if here in fitted or not fitted else fitted[0]))
        self.said.emit(text, None)
        self.store.tell_lost_points(before)

    def _restored(self, copy: Path) -> None:
        self.recovery.adopt(copy)
        self.store.mark_saved(None)
        self.offered.emit()

    def _forget(self, copy: Path) -> None:
        self.recovery.forget(copy)
        self.offered.emit()

    def _recovery_failed(self, error: Exception, job: object) -> None:
        self.said.emit(tr("No copy can be kept against a crash. {cause}", cause=error), None)

    def _write(self, then: Then | None, name: str) -> None:
        path = Path(name if name.lower().endswith(SUFFIX) else name + SUFFIX)
        if str(path) != str(Path(name)) and path.exists():
            text = tr(
                "{file} exists already. Choose it by its full name to replace it.", file=path.name
            )
            self.store.refuse(UserError(text))
        elif self._changed_on_disk(path):
            answers: list[Answer] = [
                (tr("Save as…"), Role.AcceptRole, partial(self.save_as, then)),
                (tr("Replace"), Role.DestructiveRole, partial(self._replace, then, path)),
            ]
            text = tr(
                "{file} has changed since this window opened or saved it. "
                "Replacing it loses those changes.",
                file=path.name,
            )
            ask(self.window, tr("The file has changed"), text, answers)
        else:
            self._replace(then, path)

    def _changed_on_disk(self, path: Path) -> bool:
        own = self.path is not None and path.resolve() == self.path.resolve()
        return own and _digest(path) not in (None, self._digest)

    def _replace(self, then: Then | None, path: Path) -> None:
        try:
            save(self.store.work, path)
        except UserError as error:
            self.store.refuse(error)
            return
        self.opened(path)
        self.recovery.keep()
        text, work = tr("Saved {file}.", file=path.name), self.store.work
        if work.on_step and work.on_detour:
            note = tr("The figure differs from step {step}.", step=work.place[0] + 1)
            text = sentences(text, note, tr("Both are kept."))
        self.said.emit(text, None)
        if then:
            then()

    def _choose(self) -> None:
        filters = f"{tr('Tables and lessons')} ({_TABLES} *{SUFFIX});;{tr('All files')} (*)"
        dialog = self._file_dialog(tr("Open"), filters)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(self._chosen)
        open_dialog(dialog)

    def _chosen(self, name: str) -> None:
        self.open(Path(name))

    def _file_dialog(self, title: str, filters: str) -> QFileDialog:
        near = self.path or next(map(Path, self.preferences.recent()), None)
        return QFileDialog(self.window, title, str(near.parent) if near else "", filters)

    def _paste(self) -> None:
        if text := QGuiApplication.clipboard().text():
            self._preview(text)
        else:
            self.store.refuse(
                UserError(tr("The clipboard holds no cells. Copy some in a spreadsheet."))
            )

    def _preview(self, source: Path | str) -> None:
        from bvstudio.app.preview.dialog import TablePreview

        dialog = TablePreview(source, self.window)

        def accepted() -> None:
            if isinstance(source, Path):
                self.preferences.remember(source)
            assert dialog.table
            self.use_table(dialog.table)

        dialog.accepted.connect(accepted)
        open_dialog(dialog)

    def _shape(self) -> None:
        from bvstudio.app.preview.shaping import ShapingDialog

        store, table = self.store, self.store.scene.data
        assert isinstance(table, Table)

        def use(shaped: Table) -> None:
            if shaped != own_copy(table):
                before = store.work
                store.commit(reshaped(before, table, shaped))
                store.tell_lost_points(before)

        open_dialog(ShapingDialog(own_copy(table), use, self.window))

    def _fill_recent(self, menu: QMenu) -> None:
        for name in self.preferences.recent():
            add_choice(menu, name, partial(self._chosen, name))
        if menu.isEmpty():
            menu.addAction(tr("Nothing yet")).setEnabled(False)

    def _fill_lessons(self, menu: QMenu) -> None:
        for number, (lesson_id, title) in enumerate(LESSONS.items(), 1):
            add_choice(menu, f"{number}. {tr(title)}", partial(self.open_lesson, lesson_id))
