"""What every figure promises."""

from contextlib import suppress

import pytest
from PySide6.QtGui import QImage

from bvstudio.data.builtin import builtin
from bvstudio.figures.kit.theme import THEMES
from bvstudio.figures.offscreen import hidden_canvas
from bvstudio.notices import UserError
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import declarations, new_scene
from bvstudio.text import set_language
from tests.common.cases import builtins_for, every_demo, other_values, pages, positions
from tests.look import faults, texts


@pytest.fixture
def canvas(qapp):
    with hidden_canvas((1280, 720)) as made:
        yield made


def draw(canvas, scene, outcome=None):
    canvas.show_outcome(outcome or run(scene), scene.view)
    return canvas


@every_demo
@pytest.mark.parametrize(
    ("lang", "size"), [("en", (1280, 720)), ("zh_CN", (1280, 720)), ("en", (1024, 768))]
)
def test_no_text_overlaps_shrinks_or_is_cut_off(demo, lang, size, usual_fonts):
    set_language(lang)
    scene = new_scene(demo)
    outcome = run(scene)
    with hidden_canvas(size) as canvas:
        for page in pages(scene):
            for position in positions(outcome, page.view):
                draw(canvas, page.edited(position), outcome)
                assert faults(canvas) == [], (page.view.page, position)


@every_demo
def test_two_canvases_paint_the_same_pixels_whatever_came_before(demo, canvas):
    scene = new_scene(demo)
    outcome = run(scene)
    for page in pages(scene):
        for position in positions(outcome, page.view):
            draw(canvas, page.edited(position), outcome)
    used = draw(canvas, scene, outcome).grab().toImage()
    with hidden_canvas((1280, 720)) as fresh:
        assert draw(fresh, scene).grab().toImage() == used


@every_demo
def test_every_theme_draws_and_print_is_grey(demo, canvas):
    scene = new_scene(demo)
    draw(canvas, scene)
    images = {}
    for theme in THEMES:
        canvas.set_look(theme)
        images[theme] = canvas.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
    assert (
        images["dark"].pixelColor(2, 2).lightness()
        < 50
        < images["light"].pixelColor(2, 2).lightness()
    )
    assert images["print"].allGray()


@every_demo
def test_every_page_draws_on_all_built_in_data(demo, canvas):
    for data in builtins_for(demo) or [None]:
        scene = new_scene(demo, data and builtin(data))
        outcome = run(scene)
        for page in pages(scene):
            draw(canvas, page, outcome)
            assert canvas.figure.caption
            assert not [fault for fault in faults(canvas) if "raw number" in fault], data


def within_the_limit_on_work(base, name, value):
    """The outcome at this value. If that is too much work, the refusal must blame another
    setting, and the least of that one must then do.
    """
    scene = base.edited({name: value})
    try:
        return run(scene)
    except UserError as error:
        known = declarations(base.demo_id)
        if value != known[name].maximum or error.setting in ("", name):
            raise
        return run(scene.edited({error.setting: known[error.setting].minimum}))


@every_demo
def test_every_setting_draws_at_its_stated_limits(demo, canvas):
    base = new_scene(demo)
    for name, setting in declarations(demo).items():
        if setting.minimum is not None:
            values = [setting.minimum, setting.maximum]
        elif setting.control == "number":
            values = [-1e300, 1e300] if setting.type is float else [-(10**9), 10**9]
        else:
            values = other_values(setting, base.values[name])
            values = [v for v in values if not setting.offers or setting.offers(base.now, v)]
        for value in values:
            try:
                outcome = within_the_limit_on_work(base, name, value)
            except UserError as error:
                # Only a number with no stated range may be refused, and then by name.
                unbounded = setting.control == "number" and setting.minimum is None
                assert unbounded and name in str(error), (name, value)
                continue
            for page in pages(outcome.scene):
                assert draw(canvas, page, outcome).figure.caption, (name, value)
                assert not [f for f in faults(canvas) if "raw number" in f], (name, value)


@every_demo
def test_every_control_that_shows_changes_the_figure(demo, canvas):
    base = new_scene(demo).edited({"frame": -1})
    outcome = run(base)

    def looks(scene):
        ready = outcome if scene.inputs == base.inputs else run(scene)
        for page in pages(scene):
            for position in positions(ready, page.view)[::-1]:
                yield draw(canvas, page.edited(position), ready).grab().toImage()

    before = list(looks(base))

    def changes(name, value):
        with suppress(UserError):
            after = looks(base.edited({name: value}))
            return any(a != b for a, b in zip(before, after, strict=False))

    for name, setting in declarations(demo).items():
        values = other_values(setting, base.values[name])
        # The brush shows in the next point that is added, which the split figures' tests check.
        if values and name != "brush" and any(page.applies(setting) for page in pages(base)):
            assert any(changes(name, value) for value in values), name


@every_demo
def test_hiding_the_answers_changes_the_words_and_breaks_nothing(demo, canvas, usual_fonts):
    scene = new_scene(demo).edited({"frame": -1})
    hidden = {name: False for name, setting in declarations(demo).items() if setting.answer}
    outcome = run(scene)
    shown = [texts(draw(canvas, page, outcome)) for page in pages(scene)]
    held = []
    for page in pages(scene.edited(hidden)):
        held.append(texts(draw(canvas, page, outcome)))
        assert faults(canvas) == [], page.view.page
    assert (held != shown) == bool(hidden)
