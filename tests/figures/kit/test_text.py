"""Worked lines, tables and cards."""

import pytest

from bvstudio.demos.core.description import Fraction, Grid, Words, Working
from bvstudio.figures.kit.fonts import SMALL, text_width
from bvstudio.figures.kit.lines import set_lines, tokens
from bvstudio.figures.kit.shapes import Box, Formula, Text
from bvstudio.figures.kit.theme import THEMES
from bvstudio.figures.offscreen import hidden_canvas
from bvstudio.text import set_language
from tests.figures.kit.pixels import darkness
from tests.look import faults, texts

PROSE = {
    "en": "A model that fits the data of today can still predict badly tomorrow. " * 2,
    "zh_CN": "一个在今天的数据上拟合得很好的模型，明天仍可能预测得很差。" * 2,
}


def shapes(canvas, kind):
    return [s for p in canvas.figure.panels.values() for s in p.shapes() if isinstance(s, kind)]


@pytest.fixture
def card(qapp):
    with hidden_canvas((1280, 720)) as canvas:

        def show(*lines):
            canvas.show_card("\n".join(lines))
            return canvas

        yield show


def test_chinese_breaks_between_characters_but_punctuation_stays_by_its_own():
    assert tokens("偏差（大），a b") == ["偏", "差", "（大），", "a ", "b"]


def test_mathematics_moves_to_the_next_row_whole(qapp):
    width = text_width("The sum is 1 + 2 + 3") - 5
    block = set_lines([[Words("The sum is "), "1 + 2 + 3"]], width, SMALL, THEMES["light"])
    rows = [[piece.text for piece, _ in row.pieces] for row in block.rows]
    assert rows == [["The sum is "], ["1 + 2 + 3"]]


def test_a_name_stays_by_its_value():
    assert tokens("at λ = 0.1 it") == ["at ", "λ = 0.1 ", "it"]


def test_a_calculation_hangs_and_prose_does_not(qapp):
    lines = [[Words(PROSE["en"])], ["1 + " * 30 + "1"]]
    prose, calculation = (set_lines([line], 400, SMALL, THEMES["light"]).rows for line in lines)
    assert prose[1].indent == 0 < calculation[1].indent


def test_a_last_word_is_not_left_alone(qapp):
    text = PROSE["en"] + "Yes."
    block = set_lines([[Words(text)]], text_width(text) - 5, SMALL, THEMES["light"])
    assert block.rows[1].pieces[0][0].text.endswith("tomorrow. Yes.")


def test_a_long_name_in_a_table_is_cut_short_rather_than_its_numbers(drawn):
    grid = Grid("", [], [["name " * 60, "1.234"]])
    _, name, number = shapes(drawn(lambda figure: figure.table("a", grid)), Text)
    assert (name.text[-1], number.text, number.size) == ("…", "1.234", SMALL)


@pytest.mark.parametrize(("count", "whole"), [(3, True), (20, False)])
def test_a_long_name_takes_two_rows_if_the_table_has_the_height(drawn, count, whole):
    names = [f"{row} " + "name " * 40 + "end" for row in range(count)]
    grid = Grid("", [], [[name, "1.234"] for name in names])
    shown = texts(drawn(lambda figure: figure.table("a", grid)))
    assert shown.count("1.234") == count
    assert (names[0] in " ".join(shown)) == whole


def test_a_fraction_is_stacked_about_one_centre(drawn):
    canvas = drawn(lambda figure: figure.working("a", Working("", [[Fraction("9", "160")]])))
    top, bottom = (text.rect for text in shapes(canvas, Text))
    assert top.center().x() == pytest.approx(bottom.center().x())
    assert top.bottom() < bottom.top()


def test_working_that_cannot_fit_ends_in_an_ellipsis(drawn):
    working = Working("", [[f"line {n}"] for n in range(500)])
    shown = texts(drawn(lambda figure: figure.working("a", working)))
    assert shown == [*(f"line {n}" for n in range(len(shown) - 1)), "…"]


@pytest.mark.parametrize(("lang", "note"), [("en", "of 1,000"), ("zh_CN", "共 1,000 行")])
def test_a_long_table_shows_the_rows_round_the_current_one(drawn, lang, note):
    set_language(lang)
    grid = Grid("", ["row"], [[str(n)] for n in range(1, 1001)], current=499)
    canvas = drawn(lambda figure: figure.table("a", grid))
    _, *rows, last = texts(canvas)
    assert rows[len(rows) // 2] == "500"
    assert f"{rows[0]}–{rows[-1]}" in last
    assert last.endswith(note)
    assert faults(canvas) == []


def test_no_text_is_markup(drawn):
    cells = ["<b>a</b>", "$x^2$", "&amp;", "{0}"]
    assert texts(drawn(lambda figure: figure.table("a", Grid("", [], [cells])))) == cells


def test_chinese_has_glyphs_of_its_own(drawn, usual_fonts):
    # A missing glyph is the same box for every character.
    pictures = [
        darkness(drawn(lambda f, name=name: f.board("a", title=name), (640, 360)))
        for name in "天气是否"
    ]
    assert len({picture.tobytes() for picture in pictures}) == 4


@pytest.mark.parametrize("prose", PROSE.values(), ids=PROSE)
def test_on_a_card_prose_is_flush_and_a_point_hangs(card, prose, usual_fonts):
    title, *rows = shapes(card("Title", prose), Text)
    assert [row.x for row in rows] == [title.x] * 2
    _, first, second = shapes(card("Title", "- " + prose), Text)
    assert first.x == second.x > title.x


def test_a_numbered_point_hangs_beside_its_number(card, usual_fonts):
    _, number, first, second = shapes(card("Title", "12. " + PROSE["en"]), Text)
    assert (number.text, number.y) == ("12.", first.y)
    assert number.rect.right() < first.x == second.x


def test_a_further_point_moves_none_before_it(card):
    before = shapes(card("Title", "- one"), Text)
    assert shapes(card("Title", "- one", "- two"), Text)[:2] == before


def test_a_question_to_the_class_stands_on_a_band(card):
    canvas = card("Title", "Why?", "为什么？", "Because.", "- Or not?", r"So\?")
    bands = [box.rect for box in shapes(canvas, Box) if box.fill == THEMES["light"].colour("shade")]
    _, *rows = shapes(canvas, Text)
    banded = [row.text for row in rows if any(band.contains(row.rect) for band in bands)]
    assert banded == ["Why?", "为什么？"]


def test_a_formula_alone_is_centred(card):
    (formula,) = shapes(card("Title", "$a^2 + b^2$"), Formula)
    assert formula.rect.center().x() == pytest.approx(640)


def test_prices_and_faulty_latex_stay_text(card):
    canvas = card("Title", "$5 and $10", r"$\frac{1$")
    assert texts(canvas) == ["Title", "$5 and $10", r"\frac{1"]


def test_no_row_starts_with_the_punctuation_after_a_formula(card):
    for count in range(30, 42):
        canvas = card("Title", "字" * count + "$x$，然后继续写下去。")
        (formula,) = shapes(canvas, Formula)
        comma = next(text for text in shapes(canvas, Text) if text.text.startswith("，"))
        assert comma.x == pytest.approx(formula.rect.right())


def test_a_full_card_shrinks_and_an_overfull_one_ends_in_an_ellipsis(card):
    points = [f"- point {n}" for n in range(60)]
    canvas = card("Title", *points[:12])
    assert (len(texts(canvas)), faults(canvas)) == (13, [])
    assert texts(card("Title", *points))[-1] == "…"
    assert shapes(canvas, Text)[-1].rect.bottom() < 720


@pytest.mark.parametrize("prose", PROSE.values(), ids=PROSE)
def test_a_long_notice_is_shown_whole_and_moves_no_panel(qapp, usual_fonts, prose):
    def shown(notice):
        with hidden_canvas((1280, 720)) as canvas:
            with canvas.drawing("test", notice=notice) as figure:
                figure.arrange("a")
                room = figure.board("a").rect
            assert not [fault for fault in faults(canvas) if "shrink" not in fault]
            return room, "".join(texts(canvas)).replace(" ", "")

    assert shown(2 * prose) == (shown("")[0], 2 * prose.replace(" ", ""))
