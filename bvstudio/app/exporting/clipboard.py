"""Copying the figure."""

from PySide6.QtGui import QGuiApplication, QImage

from bvstudio.app.exporting.choices import recall
from bvstudio.app.preferences import Preferences
from bvstudio.app.store import Store
from bvstudio.export.look import Look
from bvstudio.export.renderer import easel_for
from bvstudio.export.subject import Subject


def subject_of(store: Store) -> Subject:
    shown = store.shown
    return Subject(shown.outcome, shown.view, shown.words, shown.slide)


def copy_picture(subject: Subject, look: Look) -> None:
    with easel_for(look) as renderer:
        renderer.show(subject)
        image = renderer.image()
    kind = QImage.Format.Format_ARGB32 if look.transparent else QImage.Format.Format_RGB32
    QGuiApplication.clipboard().setImage(image.convertToFormat(kind))


def copy_figure(store: Store, preferences: Preferences) -> None:
    """Put the whole figure on the clipboard, in the look that was last exported."""
    copy_picture(subject_of(store), recall(preferences).look(preferences.now.theme))
