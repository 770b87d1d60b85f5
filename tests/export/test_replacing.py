"""What an export may replace, and what it clears away."""

import errno
import os
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from bvstudio.cli import main
from bvstudio.files import replacing

TABLE = "x,y\n1,3\n2,5\n3,7\n4,8\n5,12\n"
FRAMES = "--size", "320x180", "--frames"
SHEETS = {"command": "worksheet"}
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links or named pipes")
linux = pytest.mark.skipif(sys.platform != "linux", reason="only here is any byte a file name")


def names(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.parametrize("name", ["t.csv", "../out/t.csv"])
def test_the_table_is_not_replaced(refusal, out, name):
    (out / "t.csv").write_text(TABLE)
    assert "is an input" in refusal("fit.curve", name, "--data", out / "t.csv")


@posix
def test_a_link_does_not_lead_to_an_input(refusal, out, lesson):
    (out / "t.csv").write_text(TABLE)
    (out / "link.csv").symlink_to("t.csv")
    assert "is an input" in refusal("fit.curve", "link.csv", "--data", out / "t.csv")
    assert "is an input" in refusal("fit.curve", "t.csv", "--data", out / "link.csv")
    for name in ("a.json", "f2.png", "answers.pdf"):
        (out / name).symlink_to(lesson)
    assert "is an input" in refusal(lesson, "a.json", "--step", 2)
    assert "is an input" in refusal(lesson, "f%d.png", "--step", 3, "--replace")
    assert "is an input" in refusal(lesson, ".", "--replace", **SHEETS)


@posix
def test_a_pipe_is_not_replaced(refusal, out):
    os.mkfifo(out / "a.csv")
    assert "not a file" in refusal("fit.curve", "a.csv")


def test_one_named_file_is_replaced(export, out):
    (out / "a.json").write_text("last year's")
    assert "fit.curve" in export("fit.curve", "a.json").read_text(encoding="utf-8")


def test_worksheets_are_replaced_on_request_and_as_a_whole(export, refusal, out):
    export("bias.target", ".", "--students", 4, **SHEETS)
    (out / "sheet-003.pdf").unlink()
    others = ["notes.txt", "sheet-000.pdf", "sheet-004-marked.pdf", "sheet-4.pdf"]
    for name in others:
        (out / name).write_text("mine")
    old = (out / "sheet-001.pdf").read_bytes()
    message = refusal("fit.curve", ".", **SHEETS)
    assert "6 files" in message and "sheet-004.pdf" in message and "--replace" in message
    export("fit.curve", ".", "--replace", **SHEETS)
    assert names(out) == sorted(
        ["answers.csv", "answers.pdf", "moodle.xml", "sheet-001.pdf", *others]
    )
    assert (out / "sheet-001.pdf").read_bytes() != old


@pytest.mark.parametrize("name", ["answers.pdf", "answers.csv", "moodle.xml", "sheet-030.pdf"])
def test_any_part_of_an_earlier_set_counts(refusal, out, name):
    (out / name).write_text("old")
    assert name in refusal("fit.curve", ".", **SHEETS)


def test_frames_are_replaced_on_request_and_as_a_whole(export, refusal, out):
    export("descent.slope", "f%d.png", *FRAMES, "0-3")
    export("descent.slope", "ff%d.png", *FRAMES, "0-0")
    assert "f1.png to f4.png" in refusal("descent.slope", "f%d.png", *FRAMES, "0-1")
    export("descent.slope", "f%d.png", *FRAMES, "0-1", "--replace")
    assert names(out) == ["f1.png", "f2.png", "ff1.png"]


def test_a_disk_that_fills_part_way_leaves_the_earlier_set_whole(refusal, out, monkeypatch):
    def fsync(descriptor):
        if next(calls):
            raise OSError(errno.ENOSPC, "No space left on device")

    for n in range(1, 5):
        (out / f"f{n}.png").write_text("old")
    calls = iter(range(9))
    monkeypatch.setattr(os, "fsync", fsync)
    assert "No space" in refusal("descent.slope", "f%d.png", *FRAMES, "0-1", "--replace")


@contextmanager
def another_process_writing(path):
    code = (
        "import pathlib, sys; from bvstudio.files import replacing\n"
        "with replacing(pathlib.Path(sys.argv[1])) as draft:\n"
        "    draft.write_text('theirs'); print(flush=True); sys.stdin.read()"
    )
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", code, path], stdin=pipe, stdout=pipe) as process:
        process.stdout.readline()
        yield process


def write(path):
    with replacing(path) as draft:
        draft.write_text("ours")


def test_a_later_save_clears_the_draft_of_a_killed_one(out):
    with another_process_writing(out / "a.bvs") as process:
        process.kill()
    assert len(names(out)) == 1
    write(out / "b.bvs")
    assert names(out) == ["b.bvs"]


def test_a_draft_that_is_being_written_stays(out):
    with another_process_writing(out / "a.bvs"), replacing(out / "b.bvs"):
        write(out / "c.bvs")
    assert names(out) == ["a.bvs", "b.bvs", "c.bvs"] and (out / "a.bvs").read_text() == "theirs"


@pytest.mark.parametrize("owner", ["", "00000000-999999999-"])
def test_a_draft_whose_process_is_unknown_goes_after_a_day(out, owner):
    hours = {f".bvstudio-{owner}{'a' * 12}.bvs": 25, f".bvstudio-{owner}{'b' * 12}.bvs": 23}
    hours[".bvstudio-notes.txt"] = 25
    for name, age in hours.items():
        (out / name).touch()
        os.utime(out / name, (time.time() - 3600 * age,) * 2)
    write(out / "a.bvs")
    assert names(out) == [*list(hours)[1:], "a.bvs"]


@linux
@pytest.mark.parametrize("ending", [".json", ".csv", ".tex", ".svg", ".pdf", ".pptx", ".bvs"])
def test_names_that_are_not_utf8(qapp, out, capsysbinary, ending):
    table, path = (out / os.fsdecode(b"caf\xe9" + end.encode()) for end in (".txt", ending))
    table.write_text(TABLE + "6,\n")
    command, flag = ("compute", "--save") if ending == ".bvs" else ("export", "-o")
    assert main([command, "fit.curve", "--data", str(table), flag, str(path)]) == 0
    assert path.stat().st_size and b"\\udc" not in capsysbinary.readouterr().out
