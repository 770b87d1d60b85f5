"""The two strips in which the window speaks: offers at the top, messages at the bottom."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QFrame, QProgressBar, QPushButton, QWidget

from bvstudio.app.store import Store
from bvstudio.app.widgets import STRETCH, button, discard, label, row, shrinkable, tip
from bvstudio.text import tr

Offer = tuple[str, Callable[[], object]]


class Banner(QFrame):
    """An offer that waits without getting in the way. A button removes it, unless it `stays`."""

    def __init__(
        self,
        text: str,
        offers: Sequence[Offer],
        parent: QWidget,
        stays: bool = False,
        apart: bool = True,
    ) -> None:
        """With `apart`, the last offer declines the others, and stands at the far end."""
        super().__init__(parent)
        self.stays = stays
        self.setObjectName("banner")
        self.buttons = [button(name, partial(self._take, call)) for name, call in offers]
        near = len(offers) - apart
        layout = row(label(text), *self.buttons[:near], STRETCH, *self.buttons[near:])
        layout.setContentsMargins(16, 5, 12, 5)
        self.setLayout(layout)
        shrinkable(self)

    def _take(self, call: Callable[[], object]) -> None:
        # Else the focus would pass to the next button, and Space would press that.
        for made in self.buttons:
            made.clearFocus()
        if not self.stays:
            discard(self)
        call()


class StatusBar(QFrame):
    """One line: the last message, with a button if it has one, and a long job's progress."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.setObjectName("bar")
        self.store = store
        self.message, self.trouble = label(kind="muted"), label(kind="trouble")
        self.offer: QPushButton = button("", self._take_offer, "link")
        self.progress = QProgressBar(maximum=100)
        self.progress.setAccessibleName(tr("Progress"))
        self.progress.setFixedWidth(200)
        self.cancel = button(tr("Cancel"), store.cancel, "link")
        self._call: Callable[[], object] | None = None
        self._about: object = None
        self._layout = row(
            shrinkable(self.message),
            shrinkable(self.trouble),
            self.offer,
            self.progress,
            self.cancel,
            spacing=12,
        )
        self._layout.setContentsMargins(12, 0, 12, 0)
        self.setLayout(self._layout)
        self.say("")
        self._rest()
        store.progressed.connect(self._show_progress)
        store.settled.connect(self._rest)
        store.changed.connect(self._expire)
        store.refused.connect(self._complain)
        store.said.connect(self.say)
        store.replaced.connect(self._offer_back)

    @property
    def text(self) -> str:
        return self.message.text() or self.trouble.text()

    def say(self, text: str, offer: Offer | None = None, trouble: bool = False) -> None:
        """The message stays until the scene changes."""
        text = " ".join(text.split())
        for index, line in enumerate((self.message, self.trouble)):
            line.setText(text if index == trouble else "")
            line.setVisible(index == trouble)
            self._layout.setStretch(index, 1)
        self.setToolTip(tip(text))
        self.ensurePolished()
        self.setFixedHeight(self.fontMetrics().lineSpacing() + 10)
        self._call = offer[1] if offer else None
        self.offer.setText(offer[0] if offer else "")
        self.offer.setAccessibleName(self.offer.text() or tr("Offer"))
        self.offer.setVisible(offer is not None)
        self._about = self._subject()

    def _subject(self) -> object:
        return self.store.scene.inputs, self.store.work.place

    def _expire(self) -> None:
        if self.text and self._subject() != self._about:
            self.say("")

    def _complain(self, text: str, setting: str) -> None:
        self.say(text, trouble=True)

    def _offer_back(self, text: str, call: Callable[[], object]) -> None:
        self.say(text, (tr("Bring them back"), call))

    def _take_offer(self) -> None:
        call = self._call
        self.say("")
        if call:
            call()

    def _show_progress(self, share: float) -> None:
        self.progress.setValue(round(100 * share))
        self.progress.show()
        self.cancel.show()

    def _rest(self) -> None:
        self.progress.hide()
        self.cancel.hide()
