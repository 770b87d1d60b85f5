from bvstudio.api import open_data
from bvstudio.scenes.course import builtin_lesson
from bvstudio.scenes.scene import new_scene
from tests.app.driving import canvas, present, press


def margin_texts(window):
    shapes = next(iter(canvas(window).figure.panels.values())).shapes()
    return [getattr(shape, "text", "") for shape in shapes]


def test_the_class_sees_a_steps_title_and_number(qtbot, window):
    work = builtin_lesson("error")
    index, step = next((n, step) for n, step in enumerate(work.lesson.steps) if step.scene)
    with qtbot.waitSignal(window.store.settled):
        window.store.replace_work(work.at((index, 0)))
    assert {step.title["en"], str(index + 1)} <= set(margin_texts(window))
    present(qtbot, window)
    assert {step.title["en"], str(index + 1)} <= set(margin_texts(window))
    press(qtbot, window, "Esc")


def test_only_the_lecturer_sees_a_note_about_the_data(qtbot, window, tmp_path):
    (tmp_path / "a.csv").write_text("x,y\n1,2\n2,\n3,4\n4,9\n5,7\n6,8\n")
    with qtbot.waitSignal(window.store.settled):
        window.store.explore(lambda: new_scene("fit.curve", open_data(str(tmp_path / "a.csv"))))
    notes = window.workspace.pane.notes
    assert notes.isVisible() and "left out" in notes.text().lower()
    stage = present(qtbot, window)
    assert not stage.pane.notes.isVisible() and not stage.pane.canvas.figure.notice
    press(qtbot, window, "Esc")
