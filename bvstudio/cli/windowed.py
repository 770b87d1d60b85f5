"""The entry point for shortcuts and double-clicked files, where nobody sees a console."""

import sys

from bvstudio.cli import main
from bvstudio.cli.display import check_display
from bvstudio.notices import UserError


def windowed() -> int:
    return main(tell=_show_mistake)


def _show_mistake(text: str) -> None:
    print(f"bvstudio: {text}", file=sys.stderr)
    try:
        check_display()
    except UserError:
        return
    from PySide6.QtCore import Qt
    from PySide6.QtWidgets import QApplication, QMessageBox

    if QApplication.instance() is None:
        QApplication(["bvstudio"])
    box = QMessageBox(QMessageBox.Icon.Warning, "bvstudio", text)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.exec()


if __name__ == "__main__":
    raise SystemExit(windowed())
