import io
import json
import re
import sys

import pytest

from bvstudio.cli import main

LONG = "descent.surface", "--set", "steps=20000"


class Terminal(io.StringIO):
    def isatty(self):
        return True

    def shares(self, verb):
        return [int(share) for share in re.findall(rf"{verb} (\d+)%", self.getvalue())]

    def line(self):
        """What is left on the screen."""
        line = ""
        for text in self.getvalue().split("\r"):
            line = text + line[len(text) :]
        return line.strip()


def rises(shares):
    return len(set(shares)) > 2 and shares == sorted(shares) and shares[-1] <= 100


def test_compute_shows_progress_on_a_terminal_and_wipes_it(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    assert main(["compute", *LONG]) == 0
    assert rises(terminal.shares("Computing")) and terminal.line() == ""
    assert json.loads(capsys.readouterr().out)["demo"] == "descent.surface"


@pytest.mark.parametrize("name", ["a.csv", "a.json", "a.pptx"])
def test_export_shows_progress_of_computing_and_of_writing(qapp, tmp_path, monkeypatch, name):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    assert main(["export", *LONG, "--size", "320x180", "-o", str(tmp_path / name)]) == 0
    assert rises(terminal.shares("Computing")) and terminal.line() == ""
    assert name == "a.pptx" or rises(terminal.shares("Writing"))


def test_a_pipe_gets_no_progress(tmp_path, capsys):
    assert main(["compute", *LONG]) == main(["export", *LONG, "-o", str(tmp_path / "a.csv")]) == 0
    assert capsys.readouterr().err == ""
