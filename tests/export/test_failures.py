"""A refused, failed or cancelled export leaves no partial file and harms none that exists."""

import errno
import os
import signal
import sys

import pytest

from bvstudio.cli import main
from bvstudio.export.animation_plan import plan_animation, timeline_of
from bvstudio.export.jobs import run_out
from bvstudio.export.look import Look, Size
from bvstudio.export.request import ExportRequest
from bvstudio.export.subject import Subject, pages_of
from bvstudio.scenes.file import load
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene

TINY = "--size", "320x180"
FILMS = "a.gif", "a.mp4", "a%d.png"
FILES = "a.png", "a.svg", "a.pdf", "a.csv", "a.json", "a.tex", "a.pptx", *FILMS


def old_file(out, name):
    if name == "a.mp4":
        pytest.importorskip("imageio_ffmpeg", reason="needs the mp4 extra")
    path = out / name.replace("%d", "1")
    path.write_text("last year's")
    return path


@pytest.mark.parametrize("name", FILES)
def test_a_missing_folder_is_named(refusal, out, name):
    old_file(out, name)
    message = refusal("descent.slope", f"nowhere/{name}", *TINY)
    assert "nowhere does not exist" in message


@pytest.mark.parametrize("name", FILES)
def test_a_full_disk(refusal, out, monkeypatch, name):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    old_file(out, name)
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in refusal("descent.slope", name, *TINY, "--set", "steps=2", "--replace")


@pytest.mark.parametrize("name", [*FILMS, "lesson.pdf", "lesson.pptx"])
def test_cancelling_part_way(qapp, out, lesson, name):
    class Cancel(Exception):
        pass

    def watch(share):
        shares.append(share)
        if share > 0.3:
            raise Cancel

    old, shares, look = old_file(out, name), [], Look(Size(320, 180))
    scene = new_scene("descent.slope", None, {"steps": 15})
    subject = Subject(run(scene), scene.view)
    order = ExportRequest(look, subject, plan_animation(timeline_of(subject)))
    if name not in FILMS:
        order = ExportRequest(look, pages=pages_of(load(lesson).lesson))
    with pytest.raises(Cancel):
        run_out(order.job(out / name), watch)
    assert len(shares) > 1 and shares == sorted(shares)
    assert list(out.iterdir()) == [old] and old.read_text() == "last year's"


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_terminal_sees_progress_and_can_interrupt(qapp, out, monkeypatch, stop):
    class Terminal:
        shown = ""

        def isatty(self):
            return True

        def write(self, text):
            self.shown += text
            if "50%" in text:
                signal.raise_signal(stop)

        def flush(self):
            pass

    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    # A run in the background starts with Ctrl+C ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    words = "descent.slope", "-o", str(out / "a%d.png"), "--frames", "0-3", *TINY
    code = main(["export", *words])
    signal.signal(signal.SIGINT, before)
    assert code == 130 and "25%" in terminal.shown and not list(out.iterdir())


@pytest.mark.parametrize("name", ["a.png", "a%d.png"])
def test_a_folder_in_the_files_place(refusal, out, name):
    (out / name.replace("%d", "2")).mkdir()
    assert name.replace("%d", "2") in refusal("descent.slope", name, *TINY)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("fit.curve a.jpg", "names no format"),
        ("fit.curve a.png --size big", "WIDTHxHEIGHT"),
        ("fit.curve a.png --size 90000x90", "from 160 to 8000"),
        ("fit.curve a.png --panel nothing", "Its panels are: data"),
        ("fit.curve a.csv --transparent", "--transparent does not apply to a.csv"),
        ("fit.curve a.png --speed 3", "--speed does not apply"),
        ("split.information a.gif", "no timeline"),
        ("descent.slope a.png --frame 999", "no frame 999"),
        ("descent.slope a.gif --frames 5-2", "must not come after"),
        ("descent.slope a.gif --frames all", "such as 0-20"),
        ("descent.slope a.gif --speed nan", "speed must be"),
        ("descent.slope a.gif --size 5000x500", "at most 4096"),
        ("LESSON a.csv", "card, which has no numbers"),
        ("LESSON a.gif", "card, which has no timeline"),
        ("LESSON a.png --step 2 --stop 5", "from 0 to 1"),
        ("LESSON a.pdf --set degree=2", "needs --step"),
    ],
)
def test_a_mistake_is_named(refusal, lesson, words, cause):
    what, *rest = words.split()
    message = refusal(lesson if what == "LESSON" else what, *rest)
    assert cause in message and message.count("\n") == 1
