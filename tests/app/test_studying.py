"""A lesson in the hands of a student, and its questions in the hands of a teacher."""

from dataclasses import replace

import pytest
from PIL import Image
from PySide6.QtWidgets import QApplication, QLabel

from bvstudio.app.lessons.marked_text import MarkedText
from bvstudio.cli import window as command
from bvstudio.notices import UserError
from bvstudio.scenes import editing
from bvstudio.scenes.file import decode, encode
from bvstudio.scenes.lesson import Lesson, Section, Step
from bvstudio.scenes.scene import new_scene
from bvstudio.scenes.work import Work
from tests.app.driving import LEFT, choose, field, name_file, pixels, press, push, regain, type_in
from tests.lessons.studying import take
from tests.scenes.test_questions import documented


def lesson():
    """A choice, a number, a goal in a side topic, and a last card."""
    steps = [
        replace(step, title={"en": title}, notes={"en": "For the speaker"})
        for step, title in zip(documented().lesson.steps, ("Squares", "Rise", "Rate"), strict=True)
    ]
    last = Step(None, {"en": "Recap"}, section=Section({"en": "At last"}))
    return of_steps(*steps, last)


def of_steps(*steps):
    return replace(Work.start(), lesson=Lesson({"en": "Short"}, steps)).at((0, 0))


def readable(window):
    """All the words that show."""
    labels = [label for label in window.findChildren(QLabel) if label.isVisible()]
    words = [label.words if isinstance(label, MarkedText) else label.text() for label in labels]
    notes = window.workspace.notes.notes
    words += [notes.toPlainText()] * notes.isVisible()
    return "\n".join([*words, *window.workspace.outline.steps.texts, window.store.shown.words])


def pick_number(qtbot, name):
    menu = QApplication.activePopupWidget()
    (action,) = [action for action in menu.actions() if action.text().startswith(name + "\t")]
    qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())


def test_a_student_takes_a_lesson_and_comes_back_to_it(qtbot, open_window):
    window = open_window(lesson())
    assert "For the speaker" not in readable(window)
    push(qtbot, window, "Study it alone")
    for secret in ("For the speaker", "Rise", "Optimizers", "cancel", "Answer:", "Next:"):
        assert secret not in readable(window)
    for key in ("PgDown", "H", "H", "O"):
        press(qtbot, window, key)
        assert window.store.work.place == (0, 0) and not window.store.scene.view.show_fit
    assert QApplication.activeModalWidget() is None
    push(qtbot, window, "A")
    push(qtbot, window, "A hint")
    assert "would cancel" in readable(window) and "must count too" in readable(window)
    push(qtbot, window, "B")
    assert "Squares cannot cancel" in readable(window) and window.store.scene.view.show_fit

    push(qtbot, window, "Next")
    box, slopes = window.workspace.study.question.number, []
    for attempt in range(2):
        slopes.append(slope := window.store.outcome.result.numbers()["coefficients"][1])
        for typed, reply in ("steep", "Type one number"), (f"{-slope:.2f}", "Check the sign"):
            type_in(qtbot, window, box, typed)
            assert reply in readable(window) and "changes by" not in readable(window)
        type_in(qtbot, window, box, f"{slope:.2f}".replace(".", ","))
        assert f"Answer: {slope:.2f}" in readable(window)
        push(qtbot, window, "Next" if attempt else "Try new numbers")
    assert slopes[0] != slopes[1]

    push(qtbot, window, "Check")
    assert "Not yet." in readable(window)
    type_in(qtbot, window, field(window, "rate").box, "0.45")
    push(qtbot, window, "Check")
    assert "A rate of 0.45 is long enough" in readable(window)
    push(qtbot, window, "Try new numbers")
    push(qtbot, window, "Show the answer")
    assert "A rate of 0.04 is" in readable(window) and "Say what momentum" not in readable(window)

    again = open_window(lesson())
    assert again.store.work.place == (2, 0)
    assert "1. ✓ Squares" in readable(again)
    push(qtbot, again, "Skip this side topic →")
    assert "answered rightly: 3 of 3" in readable(again)


def test_a_class_sees_the_question_its_reveal_and_the_sections_goal(qtbot, open_window):
    window = open_window(lesson())
    push(qtbot, window, "Teach it to a class")
    assert "For the speaker" in readable(window) and "4. Recap" in readable(window)
    assert "A. The sum of residuals" in window.store.shown.words
    press(qtbot, window, "PgDown")
    assert window.store.shown.words.startswith("Answer: B.")
    for _ in range(3):
        press(qtbot, window, "PgDown")
    assert "Goal: Say what momentum adds." in readable(window)
    push(qtbot, window, "Study it")
    assert "For the speaker" not in readable(window)


def test_a_teacher_writes_each_kind_of_question_and_can_undo_it_all(qtbot, open_window):
    scene = new_scene("descent.slope", None, {"function": "w^2", "rate": 0.01, "steps": 10})
    window = open_window(of_steps(*[Step(scene)] * 3))
    before = window.store.work.lesson
    press(qtbot, window, "Ctrl+Shift+L")
    editor = window.workspace.editor
    editor.tabs.setCurrentIndex(2)
    editor.section.starts.click()
    qtbot.keyClicks(editor.section.title, "Rates")
    qtbot.keyClicks(editor.section.goal, "Choose one")
    editor.tabs.setCurrentIndex(1)
    form = editor.question

    choose(qtbot, window, form.kind, "Choose an answer")
    qtbot.keyClicks(form.prompt, "Which way?")
    for line, text in zip(form.choices.rows, ("Up", "Down"), strict=True):
        qtbot.keyClicks(line.text, text)
    qtbot.keyClicks(form.choices.rows[0].reason, "That raises the loss.")
    form.choices.rows[1].right.click()
    push(qtbot, window, "Add a hint")
    qtbot.keyClicks(form.hints.rows[0], "Descend")

    window.store.go_to((1, 0))
    choose(qtbot, window, form.kind, "Type a number")
    qtbot.mouseClick(form.answer, LEFT)
    pick_number(qtbot, "Weight w after the first step")
    type_in(qtbot, window, form.tolerance, "0,02")

    window.store.go_to((2, 0))
    choose(qtbot, window, form.kind, "Reach a goal")
    push(qtbot, window, "Add a condition…")
    pick_number(qtbot, "Loss after the last step")
    type_in(qtbot, window, form.conditions.rows[0].value, "1e-3")
    assert form.state.text() == "This figure does not reach the goal."
    type_in(qtbot, window, field(window, "rate").box, "0.4")
    assert form.state.text() == "This figure reaches the goal."
    push(qtbot, window, "Keep the figure as the solution")
    type_in(qtbot, window, field(window, "rate").box, "0.02")
    push(qtbot, window, "Add this figure")
    push(qtbot, window, "Show it")
    type_in(qtbot, window, field(window, "rate").box, "0.5")
    push(qtbot, window, "Keep the figure as its solution")

    written = decode(encode(window.store.work), "a.bvs").lesson
    assert written == window.store.work.lesson
    assert written.steps[0].section == Section({"en": "Rates"}, {"en": "Choose one"})
    choice, number, *goals = take(written)
    assert choice == [
        "Which way?\nA. Up\u2003B. Down",
        "Descend",
        "That raises the loss.",
        "Answer: B. Down",
    ]
    # w starts at −1.5, and −1.5 − 0.01 × 2 × (−1.5) = −1.47.
    assert number == ["Answer: −1.47"] and len(goals) == 2
    assert written.steps[1].question.tolerance == 0.02
    while window.commands["undo"].isEnabled():
        window.commands["undo"].trigger()
    assert window.store.work.lesson == before


def test_a_long_lesson_leaves_the_editor_its_controls_and_a_card_takes_a_picture(
    qtbot, open_window, tmp_path
):
    window = open_window(of_steps(*[Step(new_scene("fit.curve"))] * 40))
    press(qtbot, window, "Ctrl+Shift+L")
    editor = window.workspace.editor
    pixels(window)
    assert window.workspace.controls.height() > 300 and editor.caption.width() > 320
    low = editor.caption.height()
    editor.caption.setPlainText("Many words. " * 50)
    assert editor.caption.height() > 2 * low
    push(qtbot, window, "Add a card")
    Image.new("RGB", (8, 6), "red").save(tmp_path / "a.png")
    (tmp_path / "b.png").write_text("no picture")
    for name in ("b.png", "a.png"):
        assert window.store.shown.slide.picture is None
        push(qtbot, window, "Add a picture…")
        name_file(qtbot, window, tmp_path / name)
        regain(qtbot, window)
    assert window.store.shown.slide.picture.image().size == (8, 6)
    push(qtbot, window, "Remove the picture")
    assert window.store.shown.slide.picture is None


def test_sections_and_questions_keep_their_places_through_edits():
    a, b = Section({"en": "A"}), Section({"en": "B"})
    cards = [Step(None, {"en": str(n)}, section={0: a, 2: b}.get(n)) for n in range(4)]

    def order(work):
        return "".join(
            (s.section.title["en"] if s.section else "") + s.heading for s in work.lesson.steps
        )

    work = of_steps(*cards)
    assert order(editing.delete_step(work)) == "A1B23"
    assert order(editing.move_step(work, 1)) == "A10B23"
    assert order(editing.move_step(work.at((1, 0)), 2)) == "A0B123"
    assert order(editing.move_step(work.at((2, 0)), 1)) == "A012B3"

    work = editing.add_reveal(lesson().at((1, 0)), "show_fit")
    assert [stop.changes for stop in work.step.stops] == [{"show_fit": True}]
    work = editing.delete_stop(work)
    assert len(work.step.stops) == 1 and work.step.question.stop == 0


def test_the_command_asks_for_study_only_with_a_lesson(monkeypatch):
    opened = []
    monkeypatch.setattr("bvstudio.cli.window.check_display", lambda: None)
    monkeypatch.setattr("bvstudio.app.application.run_window", lambda *given: opened.extend(given))
    command.window(["trees", "--study"])
    assert opened[-1] is True
    with pytest.raises(UserError, match="needs a lesson"):
        command.window(["--study"])
