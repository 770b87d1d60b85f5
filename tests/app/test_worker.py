import threading

import pytest

from bvstudio.app.worker import Worker


@pytest.fixture
def worker(qapp):
    worker = Worker()
    worker.results = []
    worker.done.connect(worker.results.append)
    yield worker
    worker.stop()


def endless(started):
    def work(tick):
        started.set()
        while True:
            tick(0.5)

    return work


def test_work_runs_off_the_gui_thread(qtbot, worker):
    with qtbot.waitSignal(worker.done):
        worker.submit(lambda tick: threading.get_ident())
    assert worker.results != [threading.get_ident()]


def test_only_the_newest_waiting_job_runs(qtbot, worker):
    started, release = threading.Event(), threading.Event()
    worker.submit(lambda tick: (started.set(), release.wait(), "first")[-1])
    started.wait()
    worker.submit(lambda tick: "second")
    worker.submit(lambda tick: "third")
    with qtbot.waitSignal(worker.done, check_params_cb=lambda result: result == "third"):
        release.set()
    assert worker.results == ["first", "third"] and not worker.busy


def test_a_stale_long_job_gives_way(qtbot, worker):
    started = threading.Event()
    worker.submit(endless(started))
    started.wait()
    with qtbot.waitSignal(worker.done):
        worker.submit(lambda tick: "next")
    assert worker.results == ["next"]


def test_stopping_cancels_and_joins(worker):
    started = threading.Event()
    worker.submit(endless(started))
    started.wait()
    worker.stop()
    assert worker.isFinished() and not worker.busy
