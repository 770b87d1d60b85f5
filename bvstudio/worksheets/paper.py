"""Setting sheets and their key on A4 paper."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from bvstudio.demos.core.description import Line, Words
from bvstudio.export.renderer import painting
from bvstudio.figures.kit.fonts import text_width
from bvstudio.figures.kit.lines import set_lines
from bvstudio.figures.kit.shapes import Box, Rule, Shape, Text
from bvstudio.figures.kit.theme import THEMES
from bvstudio.text import speaking, tr
from bvstudio.worksheets.chart import CHART_SIZE, PlacedChart
from bvstudio.worksheets.question import Exercise, Table, letter
from bvstudio.worksheets.sheets import Homework

A4 = 595, 842
# The page in units. Text of 18 units is about 11 points.
WIDTH, HEIGHT = 1000, 1415
_LEFT, _RIGHT, _TOP, _BOTTOM = 90, 910, 80, 1340
_SIZE, _INDENT = 18, 32
_THEME = THEMES["print"]
_INK, _MUTED = _THEME.colour("ink"), _THEME.colour("muted")


@dataclass
class PaperPage:
    """Shapes from the top down. `y` is where the next will start."""

    shapes: list[Shape] = field(default_factory=list)
    y: float = _TOP

    def write(self, lines: Sequence[Line], indent: float = 0, size: int = _SIZE) -> None:
        block = set_lines(lines, _RIGHT - _LEFT - indent, size, _THEME, 0.3, 0)
        self.shapes += block.shapes(QRectF(_LEFT + indent, self.y, WIDTH, block.height))
        self.y += block.height + 8

    def item(self, index: int, lines: Sequence[Line]) -> None:
        first = set_lines(lines[:1], _RIGHT - _LEFT - 2 * _INDENT, _SIZE, _THEME).rows[0]
        label = f"({letter(index)})"
        self.shapes.append(Text(label, _LEFT + _INDENT, self.y + first.above, _INK, _SIZE))
        self.write(lines, 2 * _INDENT + 2)

    def table(self, rows: Table) -> None:
        head = max(text_width(row[0], _SIZE) for row in rows) + 32
        width = max(36, *(text_width(cell, _SIZE) for row in rows for cell in row[1:])) + 22
        for row in rows:
            x = float(_LEFT + _INDENT)
            for column, text in enumerate(row):
                cell = QRectF(x, self.y + 2, width if column else head, 32)
                start = cell.center().x() - text_width(text, _SIZE) / 2
                self.shapes += [
                    Box(cell, "" if column else _THEME.colour("shade"), _MUTED, 1),
                    Text(text, start, cell.center().y(), _INK, _SIZE),
                ]
                x = cell.right()
            self.y += 32
        self.y += 16

    def ask(self, number: int, question: Exercise, key: bool) -> None:
        self.write([[Words(f"{number}.   {question.title}", bold=True)]], size=20)
        self.write([[Words(question.text)]], _INDENT)
        if question.table:
            self.table(question.table)
        if question.chart:
            place = QRectF(_LEFT + _INDENT, self.y, *CHART_SIZE)
            self.shapes.append(PlacedChart(question.chart, place))
            self.y = place.bottom()
        for index, task in enumerate(question.tasks):
            asked = [Words(task, "muted" if key else "ink")]
            self.item(index, [asked, *question.working[index]] if key else [asked])
        if question.hint and not key:
            self.write([[Words(tr("You may use: {hint}", hint=question.hint), "muted")]], _INDENT)
        self.y += 22 if key else 28 * question.room

    def paint(self, painter: QPainter, width: float) -> None:
        painter.save()
        painter.scale(width / WIDTH, width / WIDTH)
        for shape in self.shapes:
            shape.paint(painter)
        painter.restore()


def lay_out(
    questions: Sequence[Exercise], student: int, seed: int | None = None
) -> list[PaperPage]:
    """A student's sheet; with a `seed`, its key. A sheet omits the seed, which gives the key."""
    key = seed is not None
    title = tr("Answers to sheet {n}", n=student) if key else tr("Sheet {n}", n=student)
    page = PaperPage()
    page.write([[Words(title, bold=True)]], size=30)
    label = tr("Seed {seed}", seed=seed) if key else tr("Name:")
    start = _RIGHT - text_width(label) - (0 if key else 320)
    page.shapes.append(Text(label, start, _TOP + 22, _INK))
    if not key:
        page.shapes.append(Rule(_RIGHT - 310, _TOP + 32, _RIGHT, _TOP + 32, _MUTED))
    page.shapes.append(Rule(_LEFT, page.y + 6, _RIGHT, page.y + 6, _INK, 1.5))
    page.y += 30
    pages, waiting = [], list(enumerate(questions, 1))
    while waiting:
        # A question stays on one page, and a sheet shares out the room that is left.
        trial, count, spare = PaperPage(y=page.y), 0, 0.0
        for number, question in waiting:
            trial.ask(number, question, key)
            if trial.y > _BOTTOM and count:
                break
            count, spare = count + 1, _BOTTOM - trial.y
        for number, question in waiting[:count]:
            page.ask(number, question, key)
            page.y += 0 if key else spare / count
        pages.append(page)
        page, waiting = PaperPage(), waiting[count:]
    for index, page in enumerate(pages, 1):
        foot = tr("{title}, page {page} of {pages}", title=title, page=index, pages=len(pages))
        page.shapes.append(Text(foot, (WIDTH - text_width(foot, 15)) / 2, HEIGHT - 55, _MUTED, 15))
    return pages


def first_pages(homework: Homework) -> QImage:
    """The first page of the first sheet, beside that of its key."""
    image = QImage(2 * WIDTH + 20, HEIGHT, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(QColor(_THEME.colour("faint")))
    with speaking(homework.language), painting(QPainter(image)) as painter:
        questions = next(homework.sheets())
        for seed in (None, homework.seed):
            painter.fillRect(0, 0, WIDTH, HEIGHT, QColor(_THEME.colour("ground")))
            lay_out(questions, 1, seed)[0].paint(painter, WIDTH)
            painter.translate(WIDTH + 20, 0)
    return image
