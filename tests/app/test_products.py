from PySide6.QtCore import QPoint, Qt

from tests.app.driving import canvas, choose, field, press, settle
from tests.look import texts


def tick(qtbot, window, text):
    columns = field(window, "features").list
    (item,) = columns.findItems(text, Qt.MatchFlag.MatchExactly)
    columns.scrollToItem(item)
    box = columns.visualItemRect(item)
    at = QPoint(box.left() + 10, box.center().y())
    qtbot.mouseClick(columns.viewport(), Qt.MouseButton.LeftButton, pos=at)
    settle(qtbot, window)


def test_a_product_is_added_kept_and_taken_out(open_window, qtbot):
    window = open_window("fit.features")
    window.store.edit({"page": "weights", "group": ""})
    settle(qtbot, window)
    products = field(window, "features").products
    assert not products.isVisible()
    tick(qtbot, window, "hp")
    choose(qtbot, window, products, "cp × hp")
    assert "cp·hp" in texts(canvas(window))
    tick(qtbot, window, "species")
    assert window.store.scene.settings.features == ("species", "hp", "cp*hp")
    assert [text for _, text in products.entries] == ["cp × species", "species × hp"]
    tick(qtbot, window, "cp × hp")
    assert "cp·hp" not in texts(canvas(window))
    press(qtbot, window, "Ctrl+Z")
    settle(qtbot, window)
    assert "cp·hp" in texts(canvas(window))
