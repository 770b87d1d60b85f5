"""The key for machines: every answer as CSV, and a question bank in Moodle's XML format."""

import base64
import csv
import io
from collections.abc import Sequence
from html import escape
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from bvstudio.demos.core.description import Fraction, Line, Part, Typeset
from bvstudio.export.picture import to_pillow
from bvstudio.text import sentences, tr
from bvstudio.worksheets.chart import CHART_SIZE, chart_image
from bvstudio.worksheets.question import TOLERANCE, Chart, Exercise, Table, letter, typed
from bvstudio.worksheets.sheets import Homework

QUIZ_START, QUIZ_END = '<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n', "</quiz>\n"
_PLOT = "plot.png"
_CELL = "border: 1px solid #888; padding: 2px 10px; text-align: center"


def write_answers(homework: Homework, sheets: Sequence[Sequence[Exercise]], path: Path) -> None:
    # Without the mark at its start, Excel would misread Greek and Chinese.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        table = csv.writer(file)
        table.writerow(["sheet", "question", "kind", "part", "name", "answer", "tolerance"])
        for student, questions in enumerate(sheets, 1):
            for index, (kind, question) in enumerate(zip(homework.kinds, questions, strict=True)):
                for task, answer in question.answers:
                    value = answer.value
                    marked = (
                        (value, "") if isinstance(value, str) else (typed(value), answer.tolerance)
                    )
                    table.writerow(
                        [student, index + 1, kind.name, letter(task), answer.name, *marked]
                    )


def moodle_category(question: Exercise, seed: int) -> str:
    """The questions that follow go into it. Another seed's stay apart, as another week's work."""
    entry = Element("question", type="category")
    path = "$course$", "top", "bvstudio", tr("Seed {seed}", seed=seed), question.title
    _text(entry, "category", "/".join(path))
    return _written(entry)


def moodle_question(question: Exercise, student: int) -> str:
    """A numerical question takes one number, so it has the tasks that lead up to that one."""
    last, answer = question.answers[question.quizzed]
    assert not isinstance(answer.value, str)
    request = tr("Enter only this number: {name}.", name=answer.name)
    if answer.tolerance == TOLERANCE:
        request = sentences(request, tr("If it is not exact, give three decimals."))
    tasks = [escape(task) for task in question.tasks[: last + 1]]
    asked = [f"<p>{escape(question.text)}</p>", _table(question.table)]
    if chart := question.chart:
        about = escape(tr("A plot of {y} against {x}", x=chart.x.label, y=chart.y.label))
        asked.append(
            f'<p><img src="@@PLUGINFILE@@/{_PLOT}" alt="{about}" width="{CHART_SIZE[0]}"'
            ' style="max-width: 100%"></p>'
        )
    asked.append(_list(tasks))
    if question.hint:
        asked.append(f"<p>{escape(tr('You may use: {hint}', hint=question.hint))}</p>")
    asked.append(f"<p><strong>{escape(request)}</strong></p>")
    working = [
        task + "".join(map(_line, lines))
        for task, lines in zip(tasks, question.working, strict=False)
    ]
    entry = Element("question", type="numerical")
    _text(entry, "name", f"{question.title} {student:03d}")
    text = _text(entry, "questiontext", "".join(asked), format="html")
    if chart:
        SubElement(text, "file", name=_PLOT, path="/", encoding="base64").text = _png(chart)
    _text(entry, "generalfeedback", _list(working), format="html")
    SubElement(entry, "defaultgrade").text = "1"
    right = _text(entry, "answer", typed(answer.value), fraction="100")
    SubElement(right, "tolerance").text = typed(answer.tolerance)
    return _written(entry)


def _text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    made = SubElement(parent, tag, attributes)
    SubElement(made, "text").text = text
    return made


def _written(entry: Element) -> str:
    indent(entry)
    return tostring(entry, "unicode") + "\n"


def _png(chart: Chart) -> str:
    file = io.BytesIO()
    # Sixteen greys keep a class's plots within what Moodle lets a teacher upload.
    greys = to_pillow(chart_image(chart)).convert("L").point(lambda grey: round(grey / 17))
    greys.putpalette([17 * level for level in range(16) for _ in "RGB"])
    greys.save(file, "PNG", bits=4)
    return base64.b64encode(file.getvalue()).decode()


def _list(items: Sequence[str]) -> str:
    return '<ol type="a">' + "".join(f"<li>{item}</li>" for item in items) + "</ol>"


def _table(rows: Table) -> str:
    body = "".join(
        f'<tr><th scope="row" style="{_CELL}">{escape(name)}</th>'
        + "".join(f'<td style="{_CELL}">{escape(cell)}</td>' for cell in cells)
        + "</tr>"
        for name, *cells in rows
    )
    return body and f'<table style="border-collapse: collapse; margin-bottom: 1em">{body}</table>'


def _line(line: Line) -> str:
    return f"<p>{''.join(map(_part, line))}</p>"


def _part(part: Part) -> str:
    assert not isinstance(part, Typeset)
    if isinstance(part, Fraction):
        # On one line, which needs no filter for mathematics.
        top, bottom = (f"({side})" if " " in side else side for side in (part.top, part.bottom))
        return escape(f"{top}/{bottom}")
    if isinstance(part, str):
        return escape(part)
    return f"<strong>{escape(part.text)}</strong>" if part.bold else escape(part.text)
