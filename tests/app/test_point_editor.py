import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from bvstudio.api import open_data
from bvstudio.app.point_editor import PointEditor
from bvstudio.app.store import Store
from bvstudio.scenes.scene import new_scene
from bvstudio.scenes.work import Work

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def store():
    made = Store(Work.start(new_scene("fit.curve", open_data("three_points"))))
    yield made
    made.stop()


@pytest.fixture
def editor(store, qtbot):
    made = PointEditor(store, None)
    qtbot.addWidget(made)
    made.show()
    return made


def cells(editor):
    model = editor.table.model()
    return [[model.index(r, c).data() for c in range(2)] for r in range(model.rowCount())]


def type_in(qtbot, editor, row, column, text):
    editor.table.setCurrentIndex(editor.table.model().index(row, column))
    qtbot.keyClick(editor.table, Qt.Key.Key_F2)
    box = editor.table.indexWidget(editor.table.currentIndex())
    assert isinstance(box, QLineEdit)
    box.selectAll()
    qtbot.keyClicks(box, text)
    qtbot.keyClick(box, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: editor.table.indexWidget(editor.table.currentIndex()) is None)


def test_typing_moves_a_point_and_undo_brings_it_back(qtbot, store, editor):
    type_in(qtbot, editor, 2, 1, "13")
    qtbot.waitUntil(lambda: store.outcome is not None)
    assert store.outcome.result.fit.coefficients == pytest.approx([-3, 5])
    store.undo()
    assert cells(editor) == [["1", "3"], ["2", "5"], ["3", "7"]]


@pytest.mark.parametrize("text", ["1,5", "nan", "1e200"])
def test_a_bad_number_is_named_and_changes_nothing(qtbot, store, editor, text):
    type_in(qtbot, editor, 0, 0, text)
    assert f"“{text}” is not a number" in editor.message.text()
    assert store.scene.settings.moved == () and editor.isVisible()


def test_adding_deleting_and_restoring(qtbot, editor):
    editor.table.selectRow(0)
    qtbot.mouseClick(editor.delete, LEFT)
    qtbot.mouseClick(editor.add, LEFT)
    assert cells(editor) == [["2", "5"], ["3", "7"], ["2.5", "6"]]
    editor.table.selectAll()
    qtbot.mouseClick(editor.delete, LEFT)
    assert "must stay" in editor.message.text()
    qtbot.mouseClick(editor.restore, LEFT)
    assert cells(editor) == [["1", "3"], ["2", "5"], ["3", "7"]]


def test_dates_are_typed_as_dates(qtbot, store, editor):
    dated = open_data({"day": ["2024-01-01", "2024-01-02"], "y": [1, 2]})
    store.commit(store.work.exploring(new_scene("fit.curve", dated)))
    type_in(qtbot, editor, 1, 0, "2024-03-01")
    assert cells(editor) == [["2024-01-01", "1"], ["2024-03-01", "2"]]


def test_it_empties_on_a_demo_without_points(store, editor):
    store.move(store.work.switched("split.information"))
    assert cells(editor) == [] and not editor.add.isEnabled()
