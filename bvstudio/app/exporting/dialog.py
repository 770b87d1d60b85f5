"""The export dialog."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QFileDialog, QWidget

from bvstudio.app.exporting.base import JobDialog, chosen, spin_box
from bvstudio.app.exporting.choices import CUSTOM, FORMATS, KINDS, Choices, recall, remember
from bvstudio.app.exporting.clipboard import copy_picture, subject_of
from bvstudio.app.exporting.previews import panel_names, picture_preview, smaller, text_preview
from bvstudio.app.preferences import Preferences
from bvstudio.app.store import Store
from bvstudio.app.widgets import Combo, boxed, button, label, row
from bvstudio.export.animation import animation_job, check_film
from bvstudio.export.jobs import Job
from bvstudio.export.look import MAX_SIDE, MIN_SIDE, PRESETS, Look
from bvstudio.export.pages import Page, handout_job, page_image, pages_of
from bvstudio.export.picture import picture_job
from bvstudio.export.reel import (
    MAX_SPEED,
    MIN_SPEED,
    Reel,
    is_numbered,
    numbered,
    numbered_message,
    plan_reel,
)
from bvstudio.export.written import text_job
from bvstudio.figures.canvas import HEIGHT, WIDTH
from bvstudio.figures.kit.fonts import SMALL
from bvstudio.figures.kit.theme import THEMES
from bvstudio.notices import UserError
from bvstudio.scenes.lesson import spoken
from bvstudio.text import fixed, sentences, tr, trn

_PAPER = ("column", "page")
_LEAST_POINTS = 6


class ExportDialog(JobDialog):
    def __init__(self, store: Store, preferences: Preferences, parent: QWidget | None) -> None:
        super().__init__(tr("Export"), tr("Export…"), preferences, parent)
        self._store, self._kind, self._own_speed = store, "", False
        was = recall(preferences)
        self._endings = dict(was.endings)
        self.kind, self.format = Combo(tr("What")), Combo(tr("Format"))
        self.panel, self.preset = Combo(tr("Part")), Combo(tr("Size"))
        self.theme = Combo(tr("Theme"))
        sizes = {name: tr(title) for name, (title, _) in PRESETS.items()}
        sizes[CUSTOM] = tr("Another size")
        self.preset.offer(sizes.items(), was.preset if was.preset in sizes else "16:9")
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
        self._lesson, self._place = self._store.work.as_lesson(), self._store.work.place
        outcome = subject.outcome
        self._timeline = timeline = outcome.timeline(subject.view) if outcome else None
        words = outcome.describe(subject.view) if outcome else None
        offered = {
            "animation": timeline and timeline.last > timeline.first,
            "numbers": outcome,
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
                box.blockSignals(True)
                box.setRange(timeline.first, timeline.last)
                box.setValue(value)
                box.blockSignals(False)
        self._changed()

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
        moving, drawn = kind == "animation", kind in ("figure", "animation", "lesson")
        for field, shown in (
            (self.format, self.format.count() > 1),
            (self.panel, kind in ("figure", "animation") and self.panel.count() > 1),
            (self._frames, moving),
            (self._speed, moving and ending != ".png"),
            (self.phases, moving and self._timeline and self._timeline.phases),
            (self.every_stop, kind == "lesson" and any(s.stops for s in self._lesson.steps)),
            (self.preset, drawn),
            (self._pixels, drawn and chosen(self.preset) == CUSTOM),
            (self.theme, drawn),
            (self.transparent, kind == "figure" or ending == ".png"),
            (self.captioned, kind == "lesson" or (kind != "numbers" and self._subject.outcome)),
        ):
            self.form.setRowVisible(field, bool(shown))
        self.copy.setVisible(kind == "figure")
        try:
            note, trouble = self._summary(), ""
        except UserError as error:
            note, trouble = "", str(error)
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

    def _look(self) -> Look:
        look = Choices(**self._choices()).look(self.preferences.now.theme)
        return replace(
            look,
            transparent=look.transparent and self.form.isRowVisible(self.transparent),
            panel=chosen(self.panel) if self.form.isRowVisible(self.panel) else "",
        )

    def _reel(self) -> Reel:
        assert self._timeline
        speed = self.speed.value() if self._own_speed else None
        frames = self.first.value(), self.last.value()
        return plan_reel(self._timeline, frames, speed, self.phases.isChecked())

    def _lesson_pages(self) -> list[Page]:
        return pages_of(self._lesson, self.every_stop.isChecked())

    def _summary(self) -> str:
        look, ending = self._look(), chosen(self.format)
        if self._kind == "numbers":
            return tr("The whole result at full precision, with any answers that are hidden.")
        if self._kind == "working":
            return tr("A LaTeX document of this position's working and tables.")
        if self._kind == "lesson":
            return trn("{n} page.", "{n} pages.", len(self._lesson_pages()))
        size = look.size
        pixels = tr("{width} × {height} pixels.", width=size.width, height=size.height)
        if self._kind == "animation":
            check_film(ending, look)
            reel = self._reel()
            if not self._own_speed:
                self.speed.blockSignals(True)
                self.speed.setValue(reel.speed)
                self.speed.blockSignals(False)
            count = len(reel.positions)
            sampled = count <= self.last.value() - self.first.value()
            return sentences(
                pixels,
                trn("{n} picture.", "{n} pictures.", count),
                tr("{time} seconds.", time=fixed(count / reel.speed, 1)) * (ending != ".png"),
                tr("This long run is sampled, most closely at its start.") * sampled,
            )
        if chosen(self.preset) not in _PAPER:
            return pixels if ending == ".png" else tr("Lines and text stay sharp at any size.")
        points = SMALL * look.zoom * min(size.points[0] / WIDTH, size.points[1] / HEIGHT)
        return sentences(
            tr("On paper the text is {points} points high.", points=fixed(points, 1)),
            tr("Choose one panel, or the full width, to make it larger.")
            * (points < _LEAST_POINTS),
        )

    def preview_job(self) -> Job[QImage | str]:
        look = self._look()
        if self._kind in ("numbers", "working"):
            return text_preview(self._subject, chosen(self.format), look.captioned)
        if self._kind == "lesson":
            return page_image(pages_of(self._lesson)[self._place[0]], smaller(look))
        frame = self.last.value() if self._kind == "animation" else None
        return picture_preview(self._subject, look, frame)

    def _copy(self) -> None:
        copy_picture(self._subject, self._look())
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
        picker.setDefaultSuffix(ending[1:])
        picker.selectFile(name + ending)
        self.open_picker(picker, self._export)

    def _export(self, picked: Path) -> None:
        remember(self.preferences, folder=str(picked.parent))
        path, look, subject = picked, self._look(), self._subject
        # A typed ending of the same kind wins; any other is part of the name.
        if path.suffix.lower() not in FORMATS[self._kind]:
            path = path.with_name(path.name + chosen(self.format))
        ending, files = path.suffix.lower(), [path]
        message = partial(tr, "Exported {file}.", file=path.name)
        if self._kind == "figure":
            job = picture_job(subject, path, look)
        elif self._kind == "animation":
            reel = self._reel()
            if ending == ".png":
                path = path if is_numbered(path) else path.with_stem(path.stem + "-%03d")
                files = numbered(path, len(reel.positions))
                message = partial(numbered_message, path, len(files))
            job = animation_job(subject, path, look, reel)
        elif ending == ".pptx":
            from bvstudio.export.deck import deck_job

            job = deck_job(self._lesson, self._lesson_pages(), path, look)
        elif self._kind == "lesson":
            job = handout_job(self._lesson, self._lesson_pages(), path, look)
        else:
            job = text_job(subject, path, look.captioned)
        self.write(job, [file for file in files if file != picked], message)
