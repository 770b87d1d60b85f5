import pytest
from PySide6.QtCore import Qt

from bvstudio.api import open_data
from bvstudio.app.preview.dialog import TablePreview
from bvstudio.app.preview.shaping import ShapingDialog
from bvstudio.data.roles import with_roles
from bvstudio.data.shaping import renamed
from bvstudio.scenes import editing
from bvstudio.scenes.columns import carrying, on_data, reshaped
from bvstudio.scenes.file import decode, encode
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene
from bvstudio.scenes.work import Work
from tests.app.driving import (
    LEFT,
    canvas,
    choose,
    dialog,
    drop,
    field,
    open_tab,
    press,
    push,
    regain,
    settle,
)
from tests.look import marks, texts

TEXT = """No,age,size,rooms,kind,price
1,30,10,1,a,21
2,10,20,2,a,39
3,50,30,4,b,62
4,20,40,3,b,80
5,60,50,5,a,99
6,40,60,6,b,121
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "homes.csv").write_text(TEXT)
    return tmp_path / "homes.csv"


def plotted(window):
    points = marks(canvas(window), "data")["train"]
    return list(points.x), list(points.y)


def test_the_preview_shows_roles_and_changes_them(qtbot, window, path):
    drop(window, path)
    preview = dialog(TablePreview)
    qtbot.waitUntil(preview.ok.isEnabled)
    assert (preview.roles.target.currentText(), preview.roles.ignored.text()) == ("price", "“No”")
    choose(qtbot, window, preview.roles.target, "size")
    menu = preview.roles.ignored.menu()
    menu.popup(preview.pos())
    qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[5]).center())
    assert "ignored" in preview.grid.model().headerData(5, Qt.Orientation.Horizontal)
    qtbot.mouseClick(preview.ok, LEFT)
    settle(qtbot, window)
    assert plotted(window) == ([1, 2, 4, 3, 5, 6], [10, 20, 30, 40, 50, 60])


def test_columns_chosen_once_serve_the_other_tabs(qtbot, open_window, path):
    window = open_window(Work.start(new_scene("fit.curve", open_data(path))))
    choose(qtbot, window, field(window, "x").combo, "age")
    push(qtbot, window, "Use it wherever it fits")
    open_tab(qtbot, window, 1)
    assert (window.store.scene.settings.x, window.store.scene.settings.y) == ("age", "price")
    choose(qtbot, window, field(window, "y").combo, "rooms")
    for index in (2, 3):
        open_tab(qtbot, window, index)
        assert (window.store.scene.settings.x, window.store.scene.settings.y) == ("age", "rooms")
    open_tab(qtbot, window, 4)
    assert window.store.scene.settings.label == "rooms"
    open_tab(qtbot, window, 0)
    assert plotted(window) == ([30, 10, 50, 20, 60, 40], [1, 2, 4, 3, 5, 6])


def test_shaping_is_drawn_undone_and_saved(qtbot, open_window, path):
    window = open_window(Work.start(new_scene("fit.curve", open_data(path))))
    before = plotted(window)
    push(qtbot, window, "Shape…")
    shaping = dialog(ShapingDialog)

    def enter(box, text):
        box.setFocus()
        qtbot.keyClicks(box, text)
        qtbot.keyClick(box, Qt.Key.Key_Return)

    choose(qtbot, window, shaping.old_name, "size")
    enter(shaping.new_name, "floor area")
    enter(shaping.formula, "prise")
    assert "“prise” is no column" in shaping.message.text() and shaping.isVisible()
    shaping.formula.clear()
    enter(shaping.formula, "price + 1")
    push(qtbot, window, "Sample", shaping)
    assert shaping.status.text().startswith("3 of 6 rows")
    push(qtbot, window, "Undo", shaping)
    qtbot.keyClicks(shaping.condition, "floor area > 25")
    qtbot.mouseClick(shaping.ok, LEFT)
    settle(qtbot, window)
    regain(qtbot, window)
    assert plotted(window) == ([30, 40, 50, 60], [63, 81, 100, 122])
    assert any("floor area" in text for text in texts(canvas(window)))
    again = decode(encode(window.store.work), "a.bvs")
    assert again.scene == window.store.scene and [table.rows for table in again.tables] == [6, 4]
    press(qtbot, window, "Ctrl+Z")
    assert plotted(window) == before


def test_a_step_opened_over_a_saved_change_offers_it_back(qtbot, open_window):
    work = editing.add_step(editing.add_step(Work.start()))
    saved = work.exploring(work.scene.edited({"degree": 9}))
    window = open_window(saved.at((0, 0)))
    window.store.came_from(saved)
    assert "were replaced" in window.workspace.status.text
    qtbot.mouseClick(window.workspace.status.offer, LEFT)
    assert (window.store.scene.settings.degree, window.store.work.place) == (9, (1, 0))


def both(table, first, second):
    return Work.start(new_scene(second, table)).exploring(new_scene(first, table))


def test_a_new_y_is_never_left_as_x_and_edited_points_hold_their_columns(path):
    work = both(open_data(path), "split.node", "fit.curve")
    edited = work.exploring(work.scene.edited({"label": "size"}))
    fit = carrying(edited, work.scene).scenes["fit.curve"].settings
    assert (fit.x, fit.y) == ("rooms", "size")
    held = edited.exploring(work.scenes["fit.curve"].edited({"deleted": [1]})).switched(
        "split.node"
    )
    assert carrying(held, work.scene).scenes["fit.curve"].settings.y == "price"
    assert on_data(edited, new_scene("bias.target"), work.scene.data).settings.y == "size"


@pytest.mark.parametrize("demo", ["validation.folds", "descent.training"])
def test_a_demo_of_both_tasks_turns_to_the_one_that_suits_the_chosen_column(path, demo):
    work = both(open_data(path), "split.node", demo)
    classes = carrying(work.exploring(work.scene.edited({"label": "kind"})), work.scene)
    assert run(classes.scenes[demo]).result.settings.label == "kind"
    work = classes.exploring(new_scene("fit.curve", work.scene.data, {"x": "age"}))
    amounts = carrying(work.exploring(work.scene.edited({"y": "size"})), work.scene)
    settings = run(amounts.scenes[demo]).result.settings
    assert (settings.label, settings.x, settings.y) == ("", "age", "size")


@pytest.mark.parametrize("demo", ["split.tree", "fit.boundary"])
def test_a_y_of_amounts_becomes_the_label(demo):
    table = open_data({"a": [1.5, 2.5, 4.5, 3.5], "b": [2.1, 0.3, 5.2, 7.7], "c": [*"uuvv"]})
    work = both(table, "fit.curve", demo)
    carried = carrying(work.exploring(work.scene.edited({"x": "b", "y": "a"})), work.scene)
    assert run(carried.scenes[demo]).result.settings.label == "a"


def test_a_rename_keeps_the_scene_and_new_roles_reach_every_demo(path):
    table = open_data(path)
    work = both(table, "fit.curve", "split.node")
    work = work.exploring(work.scene.edited({"x": "age"}).edited({"deleted": [1]}))
    named = reshaped(work, table, renamed(table, "age", "years"))
    assert (named.scene.settings.x, named.scene.settings.deleted) == ("years", (1,))
    assert len(named.tables) == 1
    cast = reshaped(work, table, with_roles(table, {"age": "ignored"}))
    assert cast.scene.settings.x == "size"
    assert cast.scenes["split.node"].settings.features == ("size", "rooms", "kind")


def test_other_data_gives_the_rate_that_suits_the_kept_optimizer(path):
    table, kept = open_data(path), {"optimizer": "adagrad"}
    moved = new_scene("descent.surface", None, kept).on_data(table).settings
    assert moved.rate == new_scene("descent.surface", table, kept).settings.rate
    assert moved.rate != new_scene("descent.surface", table).settings.rate
