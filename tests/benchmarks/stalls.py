"""How long the window stops answering while it computes, reads, saves or exports."""

import tempfile
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, Qt, QTimer

from bvstudio.app.exporting.runner import ExportRunner
from bvstudio.app.preview.dialog import TablePreview
from bvstudio.demos.core.timeline import END
from bvstudio.export.animation_plan import plan_animation
from bvstudio.export.look import Look
from bvstudio.export.request import ExportRequest
from bvstudio.export.subject import Subject, pages_of
from bvstudio.figures.kit.typeset import load_typesetter, typeset
from bvstudio.scenes.course import builtin_lesson
from bvstudio.worksheets.kinds import KINDS
from bvstudio.worksheets.sheets import Homework
from bvstudio.worksheets.writing import worksheets_job
from tests.benchmarks.rig import check_pixels, opened, settle
from tests.benchmarks.timing import Lap, at_most, milliseconds, table
from tests.data.reader.measure import plain

# Each demo at or near its limits. split.information has no heavy job.
HEAVY = {
    "fit.curve": {"points": 10_000, "test_points": 10_000, "degree": 15},
    "fit.features": {"points": 10_000, "test_points": 10_000, "degree": 8},
    "fit.boundary": {"points": 20_000, "degree": 6},
    "descent.surface": {"steps": 1_000_000, "optimizer": "adam"},
    "descent.slope": {"steps": 1_000_000, "rate": 1e-6},
    "descent.landscape": {"steps": 200_000, "optimizer": "adam"},
    "descent.training": {"steps": 25_000, "points": 10_000, "degree": 15},
    "bias.target": {"universes": 100_000, "points": 100, "degree": 15},
    "bias.tradeoff": {"universes": 100_000, "points": 20, "max_degree": 15},
    "bias.quadrants": {"universes": 100_000},
    "bias.estimators": {"universes": 100_000, "other_points": 500},
    "validation.folds": {"points": 10_000, "folds": 10_000, "max_degree": 15},
    "validation.leaderboard": {"models": 1000, "universes": 200},
    "validation.choose_k": {"universes": 10_000},
    "validation.leakage": {"points": 200, "columns": 10_000},
    "split.node": {"points": 100_000},
    "split.tree": {"points": 100_000, "max_depth": 12},
    "split.prune": {"points": 5000},
    "split.ensemble": {"points": 5000},
}
COLUMNS = ["job, ms", "stall, ms", "baseline, ms", "ratio", "target", ""]


def stall(plan, baseline, job, before=lambda: None, turns=3):
    """A row's figures: the longest wait between the ticks of a 1 ms timer while `job` runs."""
    longest, jobs, theirs = [], [], []
    for _ in range(1 if plan.quick else turns):
        before()
        theirs += plan.race(8, baseline)[0].times
        ticks = [plan.now()]
        timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(lambda ticks=ticks: ticks.append(plan.now()))
        timer.start()
        job()
        timer.stop()
        longest.append(np.diff([*ticks, plan.now()]).max())
        jobs.append(plan.now() - ticks[0])
    ours, theirs = Lap(longest), Lap(theirs)
    return [milliseconds(Lap(jobs).median), ours, theirs, *at_most(ours.median / theirs.median, 10)]


def edit(window, changes):
    window.store.edit(changes)
    settle(window)
    # A refused job would have gone back to the scene before.
    assert changes.items() <= window.store.scene.values.items()


def stalls(plan):
    rows = []
    for demo in plan.picks(HEAVY):
        with opened(demo, "blobs" if demo == "split.node" else None) as (window, baseline):
            changes = dict.fromkeys(islice(HEAVY[demo], 1), 30) if plan.quick else HEAVY[demo]
            light = {name: window.store.scene.values[name] for name in changes} | {"frame": END}
            job, before = (partial(edit, window, values) for values in (changes, light))
            names = " ".join(f"`{name}={value}`" for name, value in changes.items())
            rows.append([f"`{demo}`", names, *stall(plan, baseline, job, before)])
            check_pixels(window)
    return table("The longest stall during a heavy job", ["demo", "job", *COLUMNS], rows)


def wait_for(*signals):
    loop = QEventLoop()
    for signal in signals:
        signal.connect(loop.quit)
    loop.exec()


def export(window, make_job, path):
    runner = ExportRunner(window)
    runner.start(make_job(path))
    wait_for(runner.finished, runner.failed)
    assert path.exists(), path


def loaded(window):
    if window.documents.loader.busy:
        wait_for(window.documents.loader.done)
    settle(window)


def read(window, path, rows):
    window.documents.open(path)
    (preview,) = [found for found in window.findChildren(TablePreview) if found.isVisible()]
    wait_for(preview.settled)
    preview.accept()
    loaded(window)
    assert window.store.outcome.scene.data.rows == rows


def save(window):
    window.documents.save()
    assert not window.store.unsaved


def reopen(window):
    work = window.store.work
    window.documents.open(window.documents.path)
    loaded(window)
    assert window.store.work is not work


def first_formula():
    """As in a run of the command: the typesetter loads while the window is idle."""
    thread, loop, timer = load_typesetter(), QEventLoop(), QTimer(interval=5)
    timer.timeout.connect(lambda: thread.is_alive() or loop.quit())
    timer.start()
    loop.exec()
    assert typeset(r"L = \frac{1}{N} \sum_n (y_n - \hat y_n)^2", 25, "#000000")


def files(plan):
    rows, students, pages, last = (20, 1, 2, 1) if plan.quick else (200_000, 30, None, 30)
    with opened("descent.surface") as (window, baseline), tempfile.TemporaryDirectory() as name:
        folder, store = Path(name), window.store
        plain(folder / "a.csv", rows)
        window.documents.path = folder / "a.bvs"
        figure = Subject(store.outcome, store.scene.view)
        film = ExportRequest(Look(), figure, plan_animation(store.timeline, (0, last)))
        lesson = ExportRequest(Look(), pages=pages_of(builtin_lesson("error").lesson)[:pages])
        sheets = partial(worksheets_job, Homework(KINDS, students))
        exports = {
            f"A GIF of {last + 1} frames": (film.job, "a.gif"),
            "The lesson `error` as a PDF": (lesson.job, "a.pdf"),
            "The same as a deck": (lesson.job, "a.pptx"),
            f"Worksheets for {students} students": (sheets, "sheets"),
        }
        jobs = {
            name: partial(export, window, job, folder / file)
            for name, (job, file) in exports.items()
        } | {
            f"Opening a CSV of {rows:,} rows": partial(read, window, folder / "a.csv", rows),
            "Saving work that holds it": partial(save, window),
            "Opening that work": partial(reopen, window),
        }
        found = [["The first formula", *stall(plan, baseline, first_formula, turns=1)]]
        found += [[name, *stall(plan, baseline, job)] for name, job in jobs.items()]
    return table("The longest stall while files are read or written", ["job", *COLUMNS], found)
