"""The look of the widgets: palette, style sheet and icons, from the figure's theme."""

from PySide6.QtCore import QByteArray, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication, QWidget

from bvstudio.figures.kit.fonts import families
from bvstudio.figures.kit.theme import THEMES

_SHEET = """
QWidget {{ font-size: {size}px; }}
QFrame#side, QFrame#bar, QMenuBar {{ background: {side}; }}
QFrame#banner {{ background: {shade}; }}
QLabel[kind="heading"] {{ color: {muted}; font-weight: bold; }}
QFrame#question {{ background: {ground}; border: 1px solid {fit}; border-radius: 6px; }}
QLabel[kind="verdict"] {{ color: {fit}; font-weight: bold; }}
QLabel[kind="muted"] {{ color: {muted}; }}
QLabel[kind="trouble"] {{ color: {warning}; }}
QScrollArea, QScrollArea > QWidget > QWidget {{ background: transparent; border: none; }}
QPushButton {{
    background: {ground}; border: 1px solid {faint}; border-radius: 5px; padding: 4px 9px;
}}
QPushButton:hover, QPushButton:checked {{ background: {shade}; border-color: {fit}; }}
QPushButton:disabled {{ color: {faint}; border-color: {grid}; }}
QPushButton[kind="primary"], QPushButton[kind="choice"]:checked {{
    background: {fit}; border-color: {fit}; color: {ground};
}}
QPushButton[kind="primary"]:disabled {{ background: {grid}; border-color: {grid}; color: {muted}; }}
QPushButton[kind="plain"] {{ background: transparent; border-color: transparent; }}
QPushButton[kind="plain"]:hover, QPushButton[kind="plain"]:checked {{ background: {shade}; }}
QPushButton[kind="plain"]:checked {{ color: {fit}; }}
QPushButton[kind="tool"] {{ background: transparent; border-color: transparent; padding: 3px 5px; }}
QPushButton[kind="tool"]:hover {{ background: {shade}; }}
QPushButton[kind="tool"]:checked {{ background: {shade}; border-color: {fit}; }}
QPushButton[kind="link"] {{
    background: transparent; border-color: transparent; color: {fit};
    text-align: left; padding: 2px 0;
}}
QPushButton[kind="link"]:disabled {{ color: {faint}; }}
QPushButton:focus, QPushButton[kind="choice"]:checked:focus {{ border: 1px solid {ink}; }}
QTabBar#tabs::tab {{
    padding: 8px 16px; color: {muted}; border-bottom: 3px solid transparent; font-size: {large}px;
}}
QTabBar#tabs::tab:selected {{ color: {ink}; border-bottom-color: {fit}; }}
QTabBar#tabs::tab:hover, QTabBar#tabs::tab:selected:focus {{ background: {shade}; }}
QCheckBox::indicator:unchecked, QListWidget::indicator:unchecked {{
    border: 1px solid {muted}; border-radius: 2px; background: {ground};
}}
QLineEdit, QPlainTextEdit {{ border: 1px solid {faint}; border-radius: 3px; padding: 2px; }}
QLineEdit:focus, QPlainTextEdit:focus, QListWidget:focus {{ border-color: {fit}; }}
QMenu {{ border: 1px solid {faint}; }}
QSlider {{ min-height: 20px; }}
QSlider::groove:horizontal {{ height: 4px; background: {faint}; border-radius: 2px; }}
QSlider::sub-page:horizontal {{ background: {fit}; border-radius: 2px; }}
QSlider::handle:horizontal {{ width: 16px; margin: -6px 0; border-radius: 8px; background: {fit}; }}
QSlider::handle:horizontal:focus {{ background: {ink}; }}
QScrollBar:vertical {{ background: transparent; width: 10px; margin: 2px; }}
QScrollBar::handle:vertical {{ background: {faint}; border-radius: 3px; min-height: 24px; }}
QScrollBar::handle:vertical:hover {{ background: {muted}; }}
QScrollBar::add-line:vertical, QScrollBar::sub-line:vertical {{ height: 0; }}
QScrollBar::add-page:vertical, QScrollBar::sub-page:vertical {{ background: transparent; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QListWidget {{ border: 1px solid {grid}; }}
QListWidget::item {{ padding: 2px; }}
"""

# Each icon's polygons on a 10 × 10 grid, pointing forwards.
_ICONS: dict[str, list[list[tuple[float, float]]]] = {
    "play": [[(2, 0.5), (9.5, 5), (2, 9.5)]],
    "pause": [[(2, 1), (4, 1), (4, 9), (2, 9)], [(6, 1), (8, 1), (8, 9), (6, 9)]],
    "step": [[(3.5, 1), (7.5, 5), (3.5, 9), (2.5, 8), (5.5, 5), (2.5, 2)]],
    "end": [[(2, 1), (6, 5), (2, 9), (1, 8), (4, 5), (1, 2)], [(7, 1), (8.4, 1), (8.4, 9), (7, 9)]],
}
# The tools' icons, as the outlines of SVG paths on a 20 × 20 grid.
_OUTLINES = {
    "pen": "M3 17l1-4L14 3l3 3L7 16zM12 5l3 3",
    "highlighter": "M6 9l7-7 5 5-7 7zM6 9l-1 4 2 2 4-1M5 13l-2 2h4M2 18.5h16",
    "laser": "M8 10a2 2 0 1 0 4 0 2 2 0 1 0-4 0M10 2v3M10 15v3M2 10h3M15 10h3"
    "M4.5 4.5l2 2M13.5 13.5l2 2M4.5 15.5l2-2M13.5 6.5l2-2",
    "erase": "M7 17l-4.5-4.5L12 3l6 6-8 8zM6.5 8.5l6 6M10 17h8",
    "zoom": "M2.5 8.5a6 6 0 1 0 12 0 6 6 0 1 0-12 0M13 13l5 5M6 8.5h5M8.5 6v5",
    "pan": "M10 2v16M2 10h16M8 4l2-2 2 2M8 16l2 2 2-2M4 8l-2 2 2 2M16 8l2 2-2 2",
    "refit": "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4M7 12l2-3 2 2 2-3",
}


def apply_look(theme: str, zoom: float) -> None:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    # The print theme is for figures; the window stays light.
    colour = THEMES["dark" if theme == "dark" else "light"].colour
    roles = ("ground", "shade", "grid", "faint", "muted", "ink", "fit", "warning")
    colours = {role: "#" + colour(role)[3:] for role in roles}
    colours["side"] = "#1D232A" if theme == "dark" else "#F6F8FA"
    sheet = _SHEET.format(**colours, size=round(13 * zoom), large=round(15 * zoom))
    if application.styleSheet() == sheet:
        return
    if not application.styleSheet():
        application.setStyle("Fusion")
        font = application.font()
        font.setFamilies([*font.families()[:1], *families()])
        application.setFont(font)
    palette = QPalette(QColor(colours["shade"]), QColor(colours["ground"]))
    role = QPalette.ColorRole
    uses: dict[str, tuple[QPalette.ColorRole, ...]] = {
        "ground": (role.Window, role.Base, role.ToolTipBase, role.HighlightedText),
        "side": (role.AlternateBase, role.Button),
        "ink": (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        "muted": (role.PlaceholderText,),
        "fit": (role.Highlight, role.Link, role.Accent),
    }
    for name, targets in uses.items():
        for target in targets:
            palette.setColor(target, QColor(colours[name]))
    for target in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, target, QColor(colours["faint"]))
    application.setPalette(palette)
    application.setStyleSheet(sheet)


def icon(name: str, widget: QWidget, backwards: bool = False) -> QIcon:
    pixmap = QPixmap(60, 60)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setWindow(QRectF(0, 0, 10, 10).toRect())
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QApplication.palette(widget).text())
        for polygon in _ICONS.get(name, ()):
            painter.drawPolygon([QPointF(10 - x if backwards else x, y) for x, y in polygon])
        if name in _OUTLINES:
            colour = QApplication.palette(widget).text().color().name()
            svg = (
                f"<svg viewBox='0 0 20 20'><path d='{_OUTLINES[name]}' fill='none' "
                f"stroke='{colour}' stroke-width='1.5' stroke-linecap='round' "
                "stroke-linejoin='round'/></svg>"
            )
            QSvgRenderer(QByteArray(svg.encode())).render(painter, QRectF(0, 0, 10, 10))
    return QIcon(pixmap)
