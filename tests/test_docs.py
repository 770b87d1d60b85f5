import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

import bvstudio
from bvstudio.cli import main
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


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)])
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


def test_the_python_example_prints_what_it_shows():
    (example,) = blocks("commands.md", "pycon")
    test = doctest.DocTestParser().get_doctest(example, {}, "commands.md", None, 0)
    assert doctest.DocTestRunner().run(test).failed == 0


def test_the_example_lesson_opens():
    (example,) = blocks("format.md", "json")
    step = decode(example.encode(), "example").lesson.steps[1]
    scene = step.scenes[1]
    assert fill(step.caption_at(1), run(scene), scene.view) == "Its slope is 2.67."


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


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    folder = ROOT if page == "README.md" else ROOT / "docs"
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", re.sub("`[^`\n]*`", "", PAGES[page]))
    assert [target for target in targets if not (folder / target).exists()] == []
