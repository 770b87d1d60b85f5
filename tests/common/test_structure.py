"""What import-linter and mypy cannot hold of the design."""

import re
from collections import Counter

from bvstudio.demos import load_demo
from bvstudio.figures.drawing import drawing_of
from bvstudio.scenes.scene import declarations
from tests.common.cases import every_demo
from tests.strings import SOURCE


def test_a_class_name_has_one_meaning():
    source = "\n".join(path.read_text(encoding="utf-8") for path in SOURCE.rglob("*.py"))
    names = Counter(re.findall(r"^class ([A-Z]\w*)", source, re.MULTILINE))
    assert [name for name, count in names.items() if count > 1] == []


@every_demo
def test_each_page_has_one_drawing(demo, qapp):
    assert all(callable(drawing_of(demo, page.key)) for page in load_demo(demo).pages)


@every_demo
def test_no_setting_hides_its_reads_from_the_type_checker(demo):
    for name, setting in declarations(demo).items():
        assert getattr(setting.when, "__name__", "") != "<lambda>", f"wrap {name}'s in If(…)"
