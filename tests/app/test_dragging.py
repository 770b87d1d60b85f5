from PySide6.QtCore import QPoint

from tests.app.driving import LEFT, canvas, field, press, settle


def test_the_universes_redraw_while_the_degree_slider_is_still_held(qtbot, open_window):
    window = open_window("bias.target")
    slider, seen = field(window, "degree").slider, []
    places = [QPoint(round(8 + k / 15 * (slider.width() - 16)), 10) for k in (1, 2, 3, 5)]
    qtbot.mousePress(slider, LEFT, pos=places[0])
    for place in places[1:]:
        qtbot.mouseMove(slider, place)
        settle(qtbot, window)
        seen.append(canvas(window).figure.caption.partition(":")[0])
    qtbot.mouseRelease(slider, LEFT, pos=places[-1])
    assert seen == [f"Degree {k}, in 5,000 universes" for k in (2, 3, 5)]
    press(qtbot, window, "Ctrl+Z")
    assert canvas(window).figure.caption.startswith("Degree 1,")
