import json

import pytest

from bvstudio.cli import main
from bvstudio.text import set_language
from tests.export.opening import LESSON


@pytest.fixture
def out(tmp_path):
    """An empty folder for what is written."""
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


@pytest.fixture
def export(qapp, out):
    """export(what, file name, *options) runs the command, and gives the file's path."""

    def call(what, name, *options, command="export"):
        assert main([command, str(what), "-o", str(out / name), *map(str, options)]) == 0
        set_language("en")
        return out / name

    return call


@pytest.fixture
def refusal(qapp, out, capsys):
    """As `export`, for a command that must be refused and change nothing. Gives its message."""

    def call(what, name, *options, command="export"):
        before = {path: path.is_file() and path.read_bytes() for path in out.rglob("*")}
        assert main([command, str(what), "-o", str(out / name), *map(str, options)]) == 2
        assert {path: path.is_file() and path.read_bytes() for path in out.rglob("*")} == before
        return capsys.readouterr().err

    return call


@pytest.fixture
def lesson(tmp_path):
    path = tmp_path / "lesson.bvs"
    path.write_text(json.dumps(LESSON), encoding="utf-8")
    return path


@pytest.fixture
def table(tmp_path):
    def write(text):
        (tmp_path / "table.csv").write_text(text, encoding="utf-8")
        return tmp_path / "table.csv"

    return write
