"""The command that makes the desktop open .bvs files with bvstudio, for this user alone."""

import ctypes
import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from bvstudio.assets import resource
from bvstudio.cli.arguments import Parser
from bvstudio.files import cause_of
from bvstudio.notices import UserError
from bvstudio.scenes.file import SUFFIX
from bvstudio.text import tr

_MIME = "application/x-bvstudio"
_MIME_FILE = f"""<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="{_MIME}">
    <comment>bvstudio lesson</comment>
    <comment xml:lang="zh_CN">bvstudio 课程</comment>
    <glob pattern="*{SUFFIX}"/>
  </mime-type>
</mime-info>
"""
_ASSOCIATIONS_CHANGED = 0x08000000


def associate(words: list[str]) -> None:
    parser = Parser("associate", tr("Open .bvs files with bvstudio, for this user alone."))
    parser.add_argument("--remove", action="store_true", help=tr("undo it"))
    remove = parser.parse_args(words).remove
    if sys.platform == "darwin":
        raise UserError(
            tr(
                "On macOS, Finder opens .bvs files with bvstudio.app "
                "for as long as that is in an Applications folder."
            )
        )
    try:
        _register(remove)
    except OSError as error:
        message = tr("Could not change what opens .bvs files: {cause}.", cause=cause_of(error))
        raise UserError(message) from error
    print(
        tr(".bvs files no longer open with bvstudio.")
        if remove
        else tr(".bvs files now open with bvstudio.")
    )


def _launcher() -> list[str]:
    program = Path(sys.executable)
    if getattr(sys, "frozen", False):
        return [str(program.with_stem("bvstudio-app"))]
    if sys.platform == "win32":
        program = program.with_stem("pythonw")
    # Without -P, a Python file that lies beside the lesson could be imported.
    return [str(program), "-P", "-m", "bvstudio.cli.windowed"]


if sys.platform == "win32":
    import winreg

    def _register(remove: bool) -> None:
        kind = "bvstudio.lesson"
        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, r"Software\Classes") as classes:
            if remove:
                for key in (r"\shell\open\command", r"\shell\open", r"\shell", ""):
                    with suppress(FileNotFoundError):
                        winreg.DeleteKey(classes, kind + key)
                with suppress(FileNotFoundError):
                    # Another program may have taken the ending since.
                    if winreg.QueryValue(classes, SUFFIX) == kind:
                        winreg.SetValue(classes, SUFFIX, winreg.REG_SZ, "")
            else:
                program, *flags = _launcher()
                command = " ".join([f'"{program}"', *flags, '"%1"'])
                winreg.SetValue(classes, kind, winreg.REG_SZ, tr("bvstudio lesson"))
                winreg.SetValue(classes, kind + r"\shell\open\command", winreg.REG_SZ, command)
                winreg.SetValue(classes, SUFFIX, winreg.REG_SZ, kind)
        ctypes.windll.shell32.SHChangeNotify(_ASSOCIATIONS_CHANGED, 0, None, None)

else:

    def _register(remove: bool) -> None:
        shared = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
        files = {
            shared / "mime/packages/bvstudio.xml": _MIME_FILE,
            shared / "applications/bvstudio.desktop": _desktop_entry(),
        }
        for path, text in files.items():
            if remove:
                path.unlink(missing_ok=True)
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text, encoding="utf-8", errors="surrogateescape")
        # The system's programs must not load the app folder's libraries.
        environment = {**os.environ, "LD_LIBRARY_PATH": ""}
        for program, folder in (
            ("update-mime-database", shared / "mime"),
            ("update-desktop-database", shared / "applications"),
        ):
            if shutil.which(program) and folder.is_dir():
                subprocess.run([program, folder], env=environment, capture_output=True)


def _desktop_entry() -> str:
    # The format escapes twice: within quotes, and then as any value.
    quoted = ('"' + re.sub(r'["`$\\]', r"\\\g<0>", word) + '"' for word in _launcher())
    command = " ".join(quoted).replace("\\", "\\\\").replace("%", "%%")
    return f"""[Desktop Entry]
Type=Application
Name=bvstudio
Exec={command} %f
Icon={resource("icons", "bvstudio.svg")}
MimeType={_MIME};
Categories=Education;Science;
"""
