from contextlib import ExitStack

import pytest

from bvstudio.figures.offscreen import hidden_canvas


@pytest.fixture
def drawn(qapp):
    """drawn(draw) gives a canvas on which `draw(figure)` has run. Pass `on` to draw on it again."""
    with ExitStack() as canvases:

        def make(draw, size=(1280, 720), theme="light", zoom=1.0, on=None):
            canvas = on or canvases.enter_context(hidden_canvas(size, theme, zoom))
            with canvas.drawing("test") as figure:
                figure.arrange("a")
                draw(figure)
            return canvas

        yield make
