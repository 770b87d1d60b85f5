"""python -m tests.app_folder FOLDER uses a built app folder, with no Python in its reach."""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from openpyxl import Workbook

from bvstudio.demos import DEMOS


def check(app, scratch):
    kept = {name: os.environ[name] for name in ("SYSTEMROOT", "TEMP", "HOME") if name in os.environ}

    def run(*words, program="bvstudio"):
        environment = kept | {"PATH": str(scratch), "BVSTUDIO_HOME": str(scratch)}
        out, errors = scratch / "out.txt", scratch / "errors.txt"
        # Not pipes: Wine's desktop starts with the first program that draws, and keeps them open.
        with out.open("wb") as stdout, errors.open("wb") as stderr:
            done = subprocess.run(
                [app / program, *words],
                cwd=scratch,
                env=environment,
                stdout=stdout,
                stderr=stderr,
                # The windowed program shows a mistake in a box, and would wait for ever.
                timeout=300,
            )
        assert done.returncode == 0, (words, errors.read_text("utf-8", "replace"))
        return out.read_bytes()

    assert [demo["id"] for demo in json.loads(run("demos", "--json"))] == list(DEMOS)

    book = Workbook()
    for row in (("x", "价格"), (1, 3), (2, 5), (3, 7)):
        book.active.append(row)
    book.save(scratch / "表.xlsx")
    for program in ("bvstudio", "bvstudio-app"):
        columns = json.loads(run("table", "表.xlsx", program=program))["columns"]
        assert {c["name"]: c["first"] for c in columns} == {"x": [1, 2, 3], "价格": [3, 5, 7]}
    (scratch / "t.csv").write_bytes("城市,人口\n北京,2189\n上海,2487\n广州,1868\n".encode("gbk"))
    assert json.loads(run("table", "t.csv"))["columns"][0]["name"] == "城市"

    run("export", "regression", "--step", "3", "--lang", "zh_CN", "-o", "a.png")
    assert (scratch / "a.png").read_bytes().startswith(b"\x89PNG")
    run("export", list(DEMOS)[-1], "-o", "a.pptx")
    assert (scratch / "a.pptx").read_bytes().startswith(b"PK")
    # These load their templates and modules late, where PyInstaller cannot see it.
    run("export", "regression", "--step", "3", "-o", "a.html")
    assert b"data-picture" in (scratch / "a.html").read_bytes()
    run("export", "fit.curve", "-o", "a.ipynb")
    assert b"import numpy" in (scratch / "a.ipynb").read_bytes()
    run("worksheet", "fit.curve", "--students", "1", "-o", "homework")
    assert b'type="numerical"' in (scratch / "homework" / "moodle.xml").read_bytes()

    for library in ("numpy", "Python", "pyinstaller", "STIXTwoMath-Regular", "shiboken6"):
        assert any((app / "licences" / library).iterdir()), library
    assert not list(app.glob("_internal/scipy*"))


if __name__ == "__main__":
    # Wine's desktop may still hold the output files.
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        check(Path(sys.argv[1]).resolve(), Path(folder))
