import doctest
import json
import re
import shlex
import shutil
from fractions import Fraction
from pathlib import Path

import pytest

import bvstudio
from bvstudio.cli import main
from bvstudio.data.builtin import BUILTINS
from bvstudio.demos import DEMOS
from bvstudio.scenes.captions import fill
from bvstudio.scenes.file import decode
from bvstudio.scenes.outcome import run
from docs.regenerate import settings_page

ROOT = Path(__file__).parents[1]
PAGES = {
    path.name: path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
}


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", PAGES[page], re.S | re.M)


def commands(page):
    return re.findall(r"^\$ (.*)", "".join(blocks(page, "console")), re.M)


@pytest.mark.parametrize("page", [p for p in PAGES if commands(p) and p != "textbooks.md"])
def test_the_commands_run(page, tmp_path, monkeypatch, request, capsys):
    monkeypatch.chdir(tmp_path)
    for line in commands(page):
        program, *words = shlex.split(line, comments=True)
        if "pokemon_go.csv" in words:
            shutil.copy(request.getfixturevalue("reference_dir") / "pokemon_go.csv", tmp_path)
        if words[0] in ("export", "worksheet"):
            request.getfixturevalue("usual_fonts")
        if line.endswith(".mp4") or ".mp4 " in line:
            pytest.importorskip("imageio_ffmpeg")
        assert (program, main(words)) == ("bvstudio", 0), f"{line}\n{capsys.readouterr().err}"


# A command, and the rows of the table under it.
EXAMPLES = re.findall(r"^\$ (.*)\n```\n\n.*\n.*\n((?:\|.*\n)+)", PAGES["textbooks.md"], re.M)


def part(result, key):
    first, _, rest = key.partition(".")
    if first == "*":
        return {name: part(item, rest) for name, item in result.items() if rest in item}
    found = result[int(first) if isinstance(result, list) else first]
    return part(found, rest) if rest else found


def stated(value, room):
    """A number as the page prints it. A whole number or a fraction is exact."""
    decimals = len(value.partition(".")[2])
    rounding = 0.5 * 10**-decimals if decimals else 1e-12
    return pytest.approx(float(Fraction(value.replace("−", "-"))), abs=float(room or rounding))


def test_every_textbook_command_has_its_values():
    assert [line for line, _ in EXAMPLES] == commands("textbooks.md") != []


@pytest.mark.parametrize(("line", "rows"), EXAMPLES, ids=[line.split()[2] for line, _ in EXAMPLES])
def test_the_textbook_examples_give_their_values(line, rows, request, capsys):
    _, *words = shlex.split(line)
    if "--data" in words:
        at = words.index("--data") + 1
        (words[at],) = map(str, request.getfixturevalue("reference_dir").rglob(words[at]))
    results = {}
    for row in rows.splitlines():
        changes, keys, values = row.split("|")[1:-1]
        if changes not in results:
            more = [f"--set={change}" for change in re.findall("`(.+?)`", changes)]
            assert main(words + more) == 0, capsys.readouterr().err
            results[changes] = json.loads(capsys.readouterr().out)["result"]
        found = [part(results[changes], key) for key in re.findall("`(.+?)`", keys)]
        items = [
            re.fullmatch(r"(?:([^±]+) )?([−\d./]+)(?: ± (.+))?", item).groups()
            for item in values.strip().replace("\\", "").split(", ")
        ]
        if isinstance(found[0], dict):
            numbers = [found[0][name] for name, _, _ in items]
        else:
            numbers = [n for one in found for n in (one if isinstance(one, list) else [one])]
        assert numbers == [stated(value, room) for _, value, room in items], row


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")])
def test_the_python_example_prints_what_it_shows(page):
    (example,) = blocks(page, "pycon")
    test = doctest.DocTestParser().get_doctest(example, {}, page, None, 0)
    assert doctest.DocTestRunner().run(test).failed == 0


def test_the_example_lesson_opens():
    example = blocks("format.md", "json")[0]
    step = decode(example.encode(), "example").lesson.steps[1]
    scene = step.scenes[1]
    assert fill(step.caption_at(1), run(scene), scene.view) == "Its slope is 2.67."


def test_the_example_section_and_questions_open():
    _, section, questions = blocks("format.md", "json")
    steps = json.loads(questions)
    steps[0] |= json.loads("{" + section + "}")
    lesson = decode(json.dumps({"format": 2, "steps": steps}).encode(), "example").lesson
    assert lesson.steps[0].section.side_topic
    assert [bool(step.question) for step in lesson.steps] == [True] * 3


def test_the_documented_result_keys_exist():
    gallery = PAGES["demos.md"].partition("\n## Fit\n")[2]
    rows = [line for line in gallery.splitlines() if re.fullmatch(r"[|`\w., ]+` \|", line)]
    cells = [[re.findall(r"`(.+?)`", cell) for cell in row.split("|")[1:-1]] for row in rows]
    rows = [row for row, line in zip(cells, rows, strict=True) if line.startswith("| `")]
    keys = {
        d: k
        for head, foot in zip(rows[::2], rows[1::2], strict=True)
        for (d,), k in zip(head, foot, strict=True)
    }
    assert keys.keys() == DEMOS.keys()
    for demo, names in keys.items():
        assert set(names) <= bvstudio.compute(demo)["result"].keys(), demo


def test_the_page_of_settings_is_current():
    assert PAGES["settings.md"] == settings_page(), "run docs/regenerate.py"


@pytest.mark.parametrize(
    ("demo", "name", "english", "chinese"),
    [
        ("split.information", "counts", "whole numbers with commas", "用逗号分隔的整数"),
        ("descent.slope", "starts", "numbers with commas", "用逗号分隔的数"),
        ("descent.landscape", "starts", "[[number, number], …]", "[[数值, 数值], …]"),
    ],
)
def test_a_bad_list_is_told_its_form(demo, name, english, chinese, capsys):
    assert english in PAGES["settings.md"].partition(f"### {demo}\n")[2].partition("###")[0]
    for language, form in (("en", english), ("zh_CN", chinese)):
        assert main(["compute", demo, "--set", f"{name}=a,b", "--lang", language]) == 2
        assert form in capsys.readouterr().err


def test_the_gallery_shows_every_demo():
    assert sorted(re.findall(r"pictures/(.+?)\.png", PAGES["demos.md"])) == sorted(DEMOS)


def test_the_pages_name_every_lesson_and_built_in_table():
    lessons = [path.stem for path in (ROOT / "resources" / "lessons").glob("*.bvs")]
    for page, names in (
        ("teaching.md", lessons),
        ("README.zh_CN.md", lessons),
        ("data.md", BUILTINS),
    ):
        assert [name for name in names if f"`{name}`" not in PAGES[page]] == [], page


def anchors(path):
    headings = re.findall(r"^#+ (.*)", PAGES[path.name], re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    folder = ROOT if page == "README.md" else ROOT / "docs"
    prose = re.sub("`[^`\n]*`", "", PAGES[page])
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = folder / (name or page)
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"
