"""The buttons and scrubber under a figure that has a timeline."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from bvstudio.app.commands import Commands
from bvstudio.app.controls.slider import Slider
from bvstudio.app.look import icon
from bvstudio.app.player import Player
from bvstudio.app.widgets import ActionButton, Combo, ValueBox, label, row, tip
from bvstudio.demos.core.timeline import Timeline
from bvstudio.text import shorten, tr

_LONG_NOTCHES = 1000
# With the gaps around it.
_LEAST_SCRUBBER = 110
_SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0)
# Each button's command, icon, and whether the icon points backwards.
_BUTTONS = (
    ("to_start", "end", True),
    ("step_back", "step", True),
    ("play", "play", False),
    ("step", "step", False),
    ("to_end", "end", False),
)


class TimelineBar(QWidget):
    def __init__(self, player: Player, commands: Commands) -> None:
        super().__init__()
        self.player = player
        self._timeline: Timeline | None = None
        self._frame: int | None = None
        self.buttons = {name: ActionButton(commands[name], "", "plain") for name, _, _ in _BUTTONS}
        self.scrubber = Slider(tr("Position"))
        self.scrubber.valueChanged.connect(self._scrubbed)
        self.jump = ValueBox()
        self.jump.setAccessibleName(tr("Jump to"))
        self.jump.setToolTip(tip(tr("Jump to")))
        self.jump.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.jump.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 10))
        self.jump.returnPressed.connect(self._jumped)
        self.jump.escaped.connect(lambda: self.jump.setText(str(self._frame)))
        self.readout = label()
        self.speed = Combo(tr("Speed"))
        self.speed.setMinimumContentsLength(4)
        self.speed.offer(((speed, f"{speed:g}×") for speed in _SPEEDS), player.speed)
        self.speed.activated.connect(self._set_speed)
        buttons = row(*self.buttons.values(), spacing=0)
        layout = row(
            buttons, self.scrubber, self.readout, self.jump, self.speed, margin=6, spacing=10
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)
        # Beside the lesson's editor, the bar must not push the window off a small display.
        self.setMinimumWidth(1)
        player.playing_changed.connect(self._paint_icons)
        self._paint_icons()

    def follow(self, timeline: Timeline, frame: int) -> None:
        old, self._timeline = self._timeline, timeline
        if old is None or old.label(old.last) != timeline.label(timeline.last):
            # The widest text sets the width, so that the scrubber holds still.
            texts = (timeline.label(timeline.first), timeline.label(timeline.last))
            self.readout.setFixedWidth(
                min(max(map(self.fontMetrics().horizontalAdvance, texts)) + 12, 320)
            )
        notches = _LONG_NOTCHES if timeline.long else timeline.last - timeline.first
        self.scrubber.blockSignals(True)
        self.scrubber.setMaximum(notches)
        self.scrubber.blockSignals(False)
        # Several notches of a long timeline mean one frame, and a key must get past them.
        if not notches or timeline.at_share(self.scrubber.value() / notches) != frame:
            self.scrubber.follow(round(timeline.share(frame) * notches))
        self.readout.setText(timeline.label(frame))
        self._fit()
        if frame != self._frame:
            self._frame = frame
            self.jump.setText(str(frame))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """The speed gives way to the scrubber first, and then the readout."""
        room = self.width() - self.jump.width() - _LEAST_SCRUBBER
        room -= sum(made.sizeHint().width() for made in self.buttons.values())
        room -= self.readout.minimumWidth()
        self.readout.setVisible(room >= 0)
        self.speed.setVisible(room >= self.speed.sizeHint().width())

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange):
            self._timeline = None
            self._paint_icons()

    def _paint_icons(self) -> None:
        for name, shape, backwards in _BUTTONS:
            shape = "pause" if name == "play" and self.player.playing else shape
            self.buttons[name].setIcon(icon(shape, self, backwards))

    def _scrubbed(self, notch: int) -> None:
        if self._timeline:
            self.player.go(self._timeline.at_share(notch / max(self.scrubber.maximum(), 1)))

    def _jumped(self) -> None:
        text, timeline = self.jump.text().replace(",", "").strip(), self._timeline
        if (
            timeline
            and text.isdecimal()
            and len(text) < 12
            and timeline.first <= int(text) <= timeline.last
        ):
            self.player.go(int(text))
            self.jump.clearFocus()
        elif timeline:
            message = tr(
                "The position must be a whole number from {first} to {last}, not “{text}”.",
                first=timeline.first,
                last=timeline.last,
                text=shorten(text),
            )
            self.player.store.refused.emit(message, "")

    def _set_speed(self, index: int) -> None:
        self.player.speed = _SPEEDS[index]
