import json
import os
import subprocess
import sys

import pytest

from bvstudio.cli import main
from bvstudio.demos import DEMOS

linux = pytest.mark.skipif(
    sys.platform != "linux", reason="only Linux lacks displays and libraries"
)


@pytest.fixture
def printed(capsys):
    def call(*words):
        assert main([str(word) for word in words]) == 0
        return json.loads(capsys.readouterr().out)

    return call


def start(*words, **environment):
    kept = {k: v for k, v in os.environ.items() if k not in ("QT_QPA_PLATFORM", "WAYLAND_DISPLAY")}
    code = "import sys; from bvstudio.cli import main; sys.exit(main())"
    command = [sys.executable, "-X", "importtime", "-c", code, *words]
    done = subprocess.run(
        command, env=kept | environment, capture_output=True, text=True, timeout=120
    )
    lines = done.stderr.splitlines()
    said = [line for line in lines if not line.startswith("import time:")]
    return done.returncode, "\n".join(said), {line.split("|")[-1].strip() for line in lines}


def test_demos_lists_each_setting_with_its_limits(printed):
    listed = {demo["id"]: demo["settings"] for demo in printed("demos", "--json")}
    assert list(listed) == list(DEMOS)
    degree = listed["fit.curve"]["degree"]
    assert (degree["minimum"], degree["maximum"]) == (0, 15)
    assert listed["fit.curve"]["metric"]["choices"] == ["mse", "rmse", "mae", "lecture"]
    assert all(setting["help"] for demo in listed.values() for setting in demo.values())


def test_lessons_lists_the_course_in_either_language(printed):
    lessons = printed("lessons", "--json", "--lang", "zh_CN")
    assert [lesson["id"] for lesson in lessons] == [
        "regression",
        "error",
        "selection",
        "features",
        "classification",
        "trees",
    ]
    assert lessons[0]["title"] == "回归"


def test_compute_saves_a_scene_that_computes_alike(printed, tmp_path):
    file = tmp_path / "a.bvs"
    first = printed(
        "compute", "fit.curve", "--data", "lecture", "--set", "metric=lecture", "--save", file
    )
    assert round(first["result"]["train_error"], 1) == 31.9
    assert printed("compute", file) == first
    assert round(printed("compute", file, "--set", "degree=2")["result"]["train_error"], 1) == 15.4


def test_table_prints_how_a_file_is_read(printed, tmp_path):
    file = tmp_path / "a.csv"
    file.write_text("x;name\n1,5;a\n;b\n")
    table = printed("table", file)
    assert table["rows"] == 2
    assert table["columns"][0] == {
        "name": "x",
        "kind": "number",
        "missing": 1,
        "first": [1.5, None],
        "role": "input",
    }


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("compute", "WHAT"),
        ("compute fit.curv", "not a demo"),
        ("compute fit.curve --set degree", "KEY=VALUE"),
        ("compute fit.curve --set degree=x", "degree must be"),
        ("compute fit.curve --data missing.csv", "missing.csv"),
        ("compute fit.curve --step 2", "from 1 to 1"),
        ("compute fit.curve --lang fr", "fr"),
        ("compute missing.bvs", "missing.bvs"),
        ("compute fit.curve --save nowhere/a.bvs", "nowhere"),
        ("table formula", "not a table"),
        ("compte", "neither a file nor a command"),
        ("--demo nothing", "There is no demo"),
        ("regression --step 99", "--step must be from 1"),
    ],
)
def test_a_mistake_exits_with_2_and_names_its_cause(line, cause, capsys):
    assert main(line.split()) == 2
    out, error = capsys.readouterr()
    assert not out and cause in error and len(error.splitlines()) <= 2


def test_compute_never_imports_qt():
    code, _, modules = start("compute", "bias.target", "--set", "universes=10")
    assert code == 0 and "numpy" in modules and not {"PySide6", "pyqtgraph"} & modules


@linux
def test_without_a_display_it_says_what_to_do():
    code, said, _ = start(DISPLAY="")
    assert code == 2 and "no display" in said and "bvstudio export" in said


@linux
@pytest.mark.parametrize(
    ("library", "package", "line"),
    [
        ("libxcb-cursor.so.0", "libxcb-cursor0", ""),
        ("libEGL.so.1", "libegl1", "export fit.curve -o a.png"),
    ],
)
def test_without_a_system_library_it_says_what_to_install(tmp_path, library, package, line):
    (tmp_path / library).touch()
    code, said, _ = start(*line.split(), DISPLAY="unused", LD_LIBRARY_PATH=str(tmp_path))
    assert code == 2 and "sudo apt install" in said and package in said
