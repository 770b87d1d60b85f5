"""The export dialog."""

import os
import re
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QFileDialog, QWidget

from bvstudio.app.exporting.base import JobDialog, chosen, spin_box
from bvstudio.app.exporting.choices import CUSTOM, FORMATS, KINDS, ExportChoices, recall, remember
from bvstudio.app.exporting.clipboard import copy_picture, subject_of
from bvstudio.app.exporting.previews import panel_names, preview
from bvstudio.app.exporting.summary import summary
from bvstudio.app.preferences import Preferences
from bvstudio.app.store import Store
from bvstudio.app.widgets import Combo, boxed, button, label, row
from bvstudio.export.animation import check_film
from bvstudio.export.animation_plan import MAX_SPEED, MIN_SPEED, is_numbered, plan_animation
from bvstudio.export.jobs import Job
from bvstudio.export.look import MAX_SIDE, MIN_SIDE, PAPER_DPI, PRESETS, Look
from bvstudio.export.request import ExportRequest
from bvstudio.export.subject import pages_of
from bvstudio.figures.kit.theme import THEMES
from bvstudio.notices import UserError
from bvstudio.scenes.lesson import spoken
from bvstudio.text import tr


class ExportDialog(JobDialog):
    def __init__(self, store: Store, preferences: Preferences, parent: QWidget | None) -> None:
        super().__init__(tr("Export"), tr("Export…"), preferences, parent)
        self._store, self._kind, self._own_speed = store, "", False
        was = recall(preferences)
        self._endings = dict(was.endings)
        self.kind, self.format = Combo(tr("What")), Combo(tr("Format"))
        self.panel, self.preset = Combo(tr("Part")), Combo(tr("Size"))
        self.theme = Combo(tr("Theme"))
        self._offer_sizes(was.preset)
        themes = [(name, tr(theme.title)) for name, theme in THEMES.items()]
        self.theme.offer(themes, was.theme or preferences.now.theme)
        self.across = spin_box(tr("Width in pixels"), MIN_SIDE, MAX_SIDE, was.width)
        self.down = spin_box(tr("Height in pixels"), MIN_SIDE, MAX_SIDE, was.height)
        self.first = spin_box(tr("First frame"), 0, 0, 0)
        self.last = spin_box(tr("Last frame"), 0, 0, 0)
        self.speed = QDoubleSpinBox(decimals=1, minimum=MIN_SPEED, maximum=MAX_SPEED)
        self.speed.setAccessibleName(tr("Pictures a second"))
        self.transparent = QCheckBox(tr("Transparent ground"))
        self.captioned = QCheckBox(tr("With the caption"))
        self.phases = QCheckBox(tr("Show the phases of each frame"))
        self.every_stop = QCheckBox(tr("A page for every stop"))
        self.copy = button(tr("Copy to clipboard"), self._copy)
        self._pixels = boxed(row(self.across, label("×"), self.down))
        self._frames = boxed(row(self.first, label("–"), self.last))
        self._speed = boxed(row(self.speed, label(tr("pictures a second"))))
        for title, field in (
            *((combo.accessibleName(), combo) for combo in (self.kind, self.format, self.panel)),
            (tr("Frames"), self._frames),
            (tr("Speed"), self._speed),
            ("", self.phases),
            ("", self.every_stop),
            (tr("Size"), self.preset),
            (tr("Pixels"), self._pixels),
            (tr("Theme"), self.theme),
            ("", self.transparent),
            ("", self.captioned),
        ):
            self.form.addRow(title, field)
        self.lay_out(self.copy)
        for name in ("transparent", "captioned", "phases", "every_stop"):
            getattr(self, name).setChecked(getattr(was, name))
            getattr(self, name).toggled.connect(self._changed)
        for combo in (self.kind, self.format, self.panel, self.preset, self.theme):
            combo.activated.connect(self._changed)
        for box in (self.across, self.down, self.first, self.last):
            box.valueChanged.connect(self._changed)
        self.speed.valueChanged.connect(self._speed_changed)
        self._take(was.kind)
        if store.busy:
            store.settled.connect(self._take, Qt.ConnectionType.SingleShotConnection)

    def _take(self, kind: str = "") -> None:
        """Take what the window shows now."""
        self._subject = subject = subject_of(self._store)
        self._lesson, self._step = self._store.work.as_lesson(), self._store.work.place[0] + 1
        outcome = subject.outcome
        self._timeline = timeline = outcome.timeline(subject.view) if outcome else None
        single = outcome and not outcome.comparing(subject.view)
        words = outcome.describe(subject.view) if outcome and single else None
        offered = {
            "animation": timeline and timeline.last > timeline.first,
            "numbers": single,
            "working": words and (words.working or words.tables),
        }
        kinds = {name: tr(title) for name, title in KINDS.items() if offered.get(name, True)}
        if not self._store.work.lesson.steps:
            kinds["lesson"] = tr("Figure as a slide")
        kind = kind or self._kind
        self.kind.offer(kinds.items(), kind if kind in kinds else "figure")
        panels = panel_names(subject)
        self.panel.offer([("", tr("Whole figure")), *(panels if len(panels) > 1 else ())], "")
        if timeline:
            for box, value in ((self.first, timeline.first), (self.last, timeline.last)):
                with QSignalBlocker(box):
                    box.setRange(timeline.first, timeline.last)
                    box.setValue(value)
        self._changed()

    def _offer_sizes(self, wanted: str, deck: bool = False) -> None:
        """A deck never takes a paper's size, which an earlier figure may have left chosen."""
        sizes = {
            name: tr(title)
            for name, (title, size) in PRESETS.items()
            if not (deck and size.dpi == PAPER_DPI)
        }
        sizes[CUSTOM] = tr("Another size")
        self.preset.offer(sizes.items(), wanted if wanted in sizes else "16:9")

    def _speed_changed(self) -> None:
        self._own_speed = True
        self._changed()

    def _changed(self) -> None:
        """Show the controls that matter now, and what they will give."""
        kind = chosen(self.kind)
        if kind != self._kind:
            self._kind, formats = kind, FORMATS[kind]
            ending = self._endings.get(kind, "")
            names = [(name, tr(title)) for name, title in formats.items()]
            self.format.offer(names, ending if ending in formats else next(iter(formats)))
        self._endings[kind] = ending = chosen(self.format)
        self._offer_sizes(chosen(self.preset), deck=ending == ".pptx")
        moving, drawn = kind == "animation", kind in ("figure", "animation", "lesson")
        web = ending == ".html"
        stops = any(step.stops for step in self._lesson.steps)
        captioned = kind == "lesson" or (kind != "numbers" and self._subject.outcome)
        for field, shown in (
            (self.format, self.format.count() > 1),
            (self.panel, kind in ("figure", "animation") and self.panel.count() > 1),
            (self._frames, moving),
            (self._speed, moving and ending != ".png"),
            (self.phases, moving and self._timeline and self._timeline.phases),
            (self.every_stop, kind == "lesson" and stops and not web),
            (self.preset, drawn and not web),
            (self._pixels, drawn and not web and chosen(self.preset) == CUSTOM),
            (self.theme, drawn),
            (self.transparent, kind == "figure" or ending == ".png"),
            (self.captioned, captioned and not web),
        ):
            self.form.setRowVisible(field, bool(shown))
        self.copy.setVisible(kind == "figure")
        try:
            request = self._order()
        except UserError as error:
            note, trouble = "", str(error)
        else:
            note, trouble = summary(request, ending), ""
            if request.plan:
                with QSignalBlocker(self.speed):
                    self.speed.setValue(request.plan.speed)
        self.note.setText(note)
        self.complain(trouble)
        self.go.setEnabled(not trouble and not self.runner.busy)
        self.refresh_preview()

    def _choices(self) -> dict[str, Any]:
        theme = chosen(self.theme)
        return {
            "kind": self._kind,
            "endings": self._endings,
            "preset": chosen(self.preset),
            "width": self.across.value(),
            "height": self.down.value(),
            "theme": "" if theme == self.preferences.now.theme else theme,
            "transparent": self.transparent.isChecked(),
            "captioned": self.captioned.isChecked(),
            "phases": self.phases.isChecked(),
            "every_stop": self.every_stop.isChecked(),
        }

    def _order(self) -> ExportRequest:
        look = ExportChoices(**self._choices()).look(self.preferences.now.theme)
        look = replace(
            look,
            transparent=look.transparent and self.form.isRowVisible(self.transparent),
            panel=chosen(self.panel) if self.form.isRowVisible(self.panel) else "",
        )
        if chosen(self.format) == ".html":
            look = Look(theme=look.theme)
        if self._kind == "lesson":
            pages = pages_of(self._lesson, self.every_stop.isChecked())
            return ExportRequest(look, pages=pages, title=spoken(self._lesson.title))
        if self._kind == "animation" and self._timeline:
            check_film(chosen(self.format), look)
            speed = self.speed.value() if self._own_speed else None
            frames = self.first.value(), self.last.value()
            plan = plan_animation(self._timeline, frames, speed, self.phases.isChecked())
            return ExportRequest(look, self._subject, plan)
        return ExportRequest(look, self._subject)

    def preview_job(self) -> Job[QImage | str]:
        return (yield from preview(self._order(), chosen(self.format), self._step))

    def _copy(self) -> None:
        copy_picture(self._subject, self._order().look)
        self.said.emit(tr("Copied."))
        self.accept()

    def done(self, result: int) -> None:
        remember(self.preferences, **self._choices())
        super().done(result)

    def ask_where(self) -> None:
        ending, outcome = chosen(self.format), self._subject.outcome
        name = outcome.scene.demo_id.replace(".", "-") if outcome else "card"
        if self._kind == "lesson":
            name = re.sub(r"\W+", "-", spoken(self._lesson.title)).strip("-")[:60] or name
        folder = str(recall(self.preferences).start_folder())
        picker = QFileDialog(self, tr("Export"), folder, f"{self.format.currentText()} (*{ending})")
        picker.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        # No default suffix: some systems' pickers add it after they have asked about replacing.
        picker.selectFile(name + ending)
        self.open_picker(picker, self._export)

    def _export(self, picked: Path) -> None:
        remember(self.preferences, folder=str(picked.parent))
        path, request = picked, self._order()
        # A typed ending of the same kind wins; any other is part of the name.
        if path.suffix.lower() not in FORMATS[self._kind]:
            path = path.with_name(path.name + chosen(self.format))
        if request.plan and path.suffix.lower() == ".png" and not is_numbered(path):
            path = path.with_stem(path.stem + "-%03d")
        replaced = request.replaced(path)
        # A table does not remember its folder, so any file of its name may be the one.
        tables = {table.name.casefold() for table in self._store.work.tables}
        for file in replaced:
            if tables & {file.name.casefold(), Path(os.path.realpath(file)).name.casefold()}:
                message = tr(
                    "{file} may be a table that is open, which is never replaced. "
                    "Choose another name.",
                    file=file.name,
                )
                self.complain(message)
                return
        unasked = [file for file in replaced if file != picked]
        self.write(request.job(path), unasked, partial(request.message, path))
