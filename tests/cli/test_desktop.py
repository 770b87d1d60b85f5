"""Starting from a desktop, and what Windows does differently."""

import shutil
import subprocess
import sys

import pytest

import bvstudio
from bvstudio.cli import main
from bvstudio.cli.windowed import windowed
from bvstudio.files import expand_home

TABLE = "x,y\n1,3\n2,5\n3,7\n4,8\n5,12\n"


@pytest.fixture
def home(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE", "BVSTUDIO_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    (tmp_path / "t.csv").write_text(TABLE)
    return tmp_path


def test_a_tilde_is_the_home_folder(home):
    assert main(["compute", "fit.curve", "--data=~/t.csv", "--save", "~/a.bvs"]) == 0
    assert (home / "a.bvs").exists()
    assert main(["compute", "~/a.bvs"]) == main(["table", "~/t.csv"]) == 0
    assert bvstudio.compute("fit.curve", "~/t.csv") == bvstudio.compute("fit.curve", home / "t.csv")


@pytest.mark.parametrize("name", ["~$book.xlsx", "~root", "a/~/b"])
def test_a_tilde_within_a_name_stays(name):
    assert expand_home(name) == name


def test_commands_run_with_no_console(home, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert main(["compute", "fit.curve", "--save", "~/a.bvs"]) == 0
    assert (home / "a.bvs").exists() and main(["compute", "nothing"]) == 2


def test_a_reader_may_close_the_pipe():
    code = "import sys; from bvstudio.cli import main; sys.stdin.read(); sys.exit(main(['demos']))"
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [sys.executable, "-c", code], stdin=pipe, stdout=pipe, stderr=pipe
    ) as run:
        run.stdout.close()
        run.stdin.close()
        assert (run.stderr.read(), run.wait()) == (b"", 0)


def test_a_file_that_another_program_holds_stays_whole(home, capsys):
    path = home / "a.json"
    path.write_text("old")
    with path.open() as held:
        code = main(["export", "fit.curve", "-o", str(path)])
        assert held.read() == "old"
    # Only Windows refuses to replace an open file.
    refused = sys.platform == "win32"
    assert (code, "Excel" in capsys.readouterr().err) == (2 * refused, refused)
    assert not list(home.glob(".bvstudio-*"))


def test_without_a_console_a_mistake_is_shown_in_a_box(qtbot, home, monkeypatch):
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    def read():
        box = QApplication.activeModalWidget()
        shown.append(box.text())
        box.accept()

    shown = []
    (home / "damaged.bvs").write_text("{")
    monkeypatch.setattr(sys, "argv", ["bvstudio-app", str(home / "damaged.bvs")])
    QTimer.singleShot(0, read)
    assert windowed() == 2 and "damaged.bvs" in shown[0]


def test_the_window_opens_the_file_that_macos_hands_over(qapp, home):
    assert main(["compute", "split.node", "--save", "~/a.bvs"]) == 0
    code = """
import sys
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication
from bvstudio.app.application import open_window
from bvstudio.scenes.work import Work
window = open_window(Work.start(), None, "en")
QApplication.sendEvent(QApplication.instance(), QFileOpenEvent(sys.argv[1]))
print(window.documents.title, window.store.work.demo_id)
window.close_now()
"""
    done = subprocess.run([sys.executable, "-c", code, home / "a.bvs"], capture_output=True)
    assert (done.returncode, done.stdout.split()) == (0, [b"a.bvs", b"split.node"]), done.stderr


if sys.platform == "linux":

    def test_the_desktop_starts_the_app_for_a_lesson_until_that_is_undone(home, monkeypatch):
        if not (shutil.which("gio") and shutil.which("update-mime-database")):
            pytest.skip("needs libglib2.0-bin and shared-mime-info")

        def gio(*words):
            return subprocess.run(["gio", *words], capture_output=True, text=True).stdout

        app = home / 'my "$apps" 100'
        app.mkdir()
        (app / "bvstudio-app").write_text('#!/bin/sh\necho "opened $1"\n')
        (app / "bvstudio-app").chmod(0o755)
        (lesson := home / "week 1.bvs").write_text("{}")
        monkeypatch.setattr(sys, "frozen", True, raising=False)
        monkeypatch.setattr(sys, "executable", str(app / "bvstudio"))
        monkeypatch.setenv("XDG_DATA_HOME", str(home))
        entry = home / "applications" / "bvstudio.desktop"

        assert main(["associate"]) == 0
        assert "application/x-bvstudio" in gio("info", lesson)
        assert gio("launch", entry, lesson) == f"opened {lesson}\n"
        assert main(["associate", "--remove"]) == 0
        assert "application/x-bvstudio" not in gio("info", lesson) and not entry.exists()


if sys.platform == "win32":
    import winreg

    @pytest.fixture
    def registry(monkeypatch):
        """An empty key stands in for the user's own, which a test must not change."""

        def delete(parent, name):
            with winreg.OpenKey(parent, name) as key:
                while winreg.QueryInfoKey(key)[0]:
                    delete(key, winreg.EnumKey(key, 0))
            winreg.DeleteKey(parent, name)

        user, name = winreg.HKEY_CURRENT_USER, r"Software\bvstudio-test"
        with winreg.CreateKey(user, name) as key:
            monkeypatch.setattr(winreg, "HKEY_CURRENT_USER", key)
            yield lambda path: winreg.QueryValue(key, rf"Software\Classes\{path}")
        delete(user, name)

    def test_the_registry_names_the_app_for_a_lesson_until_that_is_undone(registry, monkeypatch):
        monkeypatch.setattr(sys, "frozen", True, raising=False)
        monkeypatch.setattr(sys, "executable", r"C:\my apps\bvstudio.exe")
        assert main(["associate"]) == 0
        kind = registry(".bvs")
        assert registry(rf"{kind}\shell\open\command") == r'"C:\my apps\bvstudio-app.exe" "%1"'
        assert main(["associate", "--remove"]) == 0
        assert registry(".bvs") == ""
        with pytest.raises(FileNotFoundError):
            registry(kind)
