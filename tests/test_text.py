import re
import string
from collections import Counter

import polib
import pytest

from bvstudio.assets import resource
from bvstudio.text import (
    aligned,
    brief,
    catalogue,
    exact,
    fixed,
    num,
    percent,
    sentences,
    shorten,
    shorten_among,
    spans,
    speaking,
    tr,
    trn,
)
from tests.strings import marked, table_words

MARKED = marked()


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.25, "0.250"),
        (-188.4, "−188"),
        (12345.6, "12,346"),
        (0.00266, "0.00266"),
        (2.66e-6, "2.66×10⁻⁶"),
        (999.7, "1000"),
        (1e7, "1.00×10⁷"),
        (-0.0, "0"),
        (float("nan"), "—"),
        (None, "—"),
        (float("-inf"), "−∞"),
    ],
)
def test_a_readout_has_three_digits(value, text):
    assert num(value) == text


def test_other_number_formats():
    assert [exact(v) for v in (0.68, 100.0, 1e-7, 1.1336)] == ["0.68", "100", "10⁻⁷", "1.1336"]
    assert [fixed(v) for v in (0.9403, -1e-17, -0.5)] == ["0.940", "0.000", "−0.500"]
    assert (percent(9 / 16, 1), fixed(5 / 16), num(-1.125)) == ("56.3%", "0.313", "−1.13")
    assert spans([2, 5, 6, 7, 9]) == "2, 5–7, 9"
    assert shorten("a\n  b" + "c" * 9, 6) == "a bcc…"


def test_users_text_is_never_a_template():
    assert tr("Saved {file}.", file="{0.__class__}") == "Saved {0.__class__}."


def test_counts_and_sentences_follow_the_language():
    assert [trn("{n} row", "{n} rows", n) for n in (1, 2000)] == ["1 row", "2,000 rows"]
    with speaking("zh_CN"):
        assert trn("{n} row", "{n} rows", 2000) == "2,000 行"
        assert sentences("甲。", "", "乙。") == "甲。乙。"
    assert sentences("A.", "", "B.") == "A. B."


def fields(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name}


def test_every_string_has_its_chinese_with_the_same_fields():
    chinese = catalogue("zh_CN")
    assert [text for text in MARKED if text not in chinese] == []
    # A singular may say "one" where Chinese gives the count.
    differing = [text for text in MARKED if fields(text) - {"n"} != fields(chinese[text]) - {"n"}]
    assert differing == []


def test_no_translation_is_unused_or_given_twice():
    files = resource("translations", "zh_CN").glob("*.po")
    counts = Counter(entry.msgid for file in files for entry in polib.pofile(str(file)))
    assert [text for text, count in counts.items() if count > 1] == []
    assert sorted(counts.keys() - MARKED.keys() - table_words()) == []


def test_sentences_are_not_left_in_english():
    wordy = (text for text in MARKED if len(re.findall(r"(?<![{\w])[a-z]{3,}", text)) > 3)
    assert [text for text in wordy if not re.search("[一-鿿]", catalogue("zh_CN")[text])] == []


@pytest.mark.parametrize("most", [8, 16, 40])
@pytest.mark.parametrize(
    "names",
    [
        tuple(f"How satisfied were you with the lectures of week {n}" for n in range(1, 13)),
        tuple("您对本学期课程的满意程度如何" * 4 + end for end in ("", "上", "下")),
        tuple(f"{'word ' * 9}{a} {'word ' * 9}{b}" for a in "xy" for b in "xy"),
        ("same  name", "same name"),
    ],
)
def test_names_side_by_side_are_shortened_to_different_words(names, most):
    short = [shorten_among(name, names, most) for name in names]
    assert len(set(short)) == len(names)
    assert max(map(len, short)) <= most


def test_a_short_exact_value_stays_whole_and_any_other_has_three_digits():
    assert [brief(value) for value in (1.1336, 83, 2 / 3, 1.0003172)] == [
        "1.1336",
        "83",
        "0.667",
        "1.00",
    ]


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([-18.8691, 0.31327, 0], "−18.87 0.31 0.00"),
        ([0.68, 1.1336, 1], "0.6800 1.1336 1.0000"),
        ([3, 5, 7], "3 5 7"),
        ([673_654.2, 9000.4], "673,654 9,000"),
        ([2.5, 1.23456e-7], "2.5 1.235×10⁻⁷"),
    ],
)
def test_a_column_is_rounded_at_one_place_unless_its_sizes_are_unlike(values, expected):
    assert aligned(values) == expected.split()
