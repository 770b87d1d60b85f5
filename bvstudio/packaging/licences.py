"""The licence notices of all that an app folder bundles."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, distribution
from pathlib import Path

from ziafont.font import Font

from bvstudio.assets import resource
from bvstudio.packaging.contents import libraries

_NOTICE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)
_QT = ("pyside6", "shiboken6")
_QT_NOTICE = """Qt, PySide6 and Shiboken6 are copyright The Qt Company Ltd. and other contributors.
They are used unchanged, under the GNU Lesser General Public License, version 3.
They are separate files in this app, which you may replace with your own build.
Their source: https://download.qt.io/official_releases/
The notices of the code that Qt includes: https://doc.qt.io/qt-6/licenses-used-in-qt.html
"""


def write_licences(folder: Path, bundled: Iterable[Path]) -> None:
    """`bundled` holds the source of each binary and data file in the app."""
    files = list(bundled)
    # PyInstaller's loader is part of each program.
    index = [_library(folder, each) for each in [*libraries()[1:], distribution("pyinstaller")]]
    index.append(_python(folder))
    index += [_font(folder, path) for path in files if path.suffix in (".ttf", ".otf")]
    index += _system_libraries(folder, files)
    _copy(resource("data", "README.md"), folder / "data")
    index.append("The built-in tables: see data/README.md")
    head = "bvstudio bundles these. Their notices are in the folders beside this file.\n"
    (folder / "README.txt").write_text("\n".join([head, *index, ""]), encoding="utf-8")


def _copy(source: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, folder / source.name)


def _standard_text(name: str) -> Path:
    return Path(str(distribution("spdx").locate_file(f"spdx/data/{name}.txt")))


def _library(folder: Path, library: Distribution) -> str:
    own = folder / library.name
    for path in library.files or ():
        if path.parts[0].endswith(".dist-info") and _NOTICE.search("/".join(path.parts[1:])):
            _copy(Path(path.locate()), own.joinpath(*path.parts[1:-1]))
    if library.name.lower().startswith(_QT):
        for name in ("LGPL-3.0", "GPL-3.0"):
            _copy(_standard_text(name), own)
        (own / "NOTICE.txt").write_text(_QT_NOTICE, encoding="utf-8")
    if not own.exists():
        # Its wheel only names its licence and its authors.
        named = library.metadata.get_all("License-Expression") or library.metadata.get_all(
            "License"
        )
        if not named or not _standard_text(named[0]).exists():
            raise SystemExit(f"{library.name} comes with no licence, so it cannot be bundled.")
        _copy(_standard_text(named[0]), own)
        (own / "METADATA.txt").write_text(library.read_text("METADATA") or "", encoding="utf-8")
    return f"{library.name} {library.version}"


def _python(folder: Path) -> str:
    places = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    notices = [path for place in places for path in place.glob("LICENSE*.txt")]
    if not notices:
        raise SystemExit("This Python comes with no licence notice, so it cannot be bundled.")
    for path in notices:
        _copy(path, folder / "Python")
    return f"Python {sys.version.split()[0]}"


def _font(folder: Path, path: Path) -> str:
    """A font holds its own notice."""
    names, own = Font(path).info.names, folder / path.stem
    own.mkdir(parents=True, exist_ok=True)
    (own / "NOTICE.txt").write_text(f"{names.copyright}\n\n{names.license}\n", encoding="utf-8")
    if "Open Font License" in names.license:
        _copy(_standard_text("OFL-1.1"), own)
    return f"The font {path.stem}"


def _system_libraries(folder: Path, files: list[Path]) -> list[str]:
    """Those of the building machine. Only Debian and Ubuntu can say whose each one is."""
    found = {path.name for path in files if "site-packages" not in path.parts}
    shared = sorted(name for name in found if re.fullmatch(r"lib.*\.(so.*|dylib)|.*\.dll", name))
    if shared and shutil.which("dpkg-query"):
        query = ["dpkg-query", "--search", *(f"*/{name}" for name in shared)]
        owners = subprocess.run(query, capture_output=True, text=True).stdout
        for package in set(re.findall(r"^([\w.+-]+):", owners, re.MULTILINE)):
            if (notice := Path("/usr/share/doc", package, "copyright")).exists():
                _copy(notice, folder / "system" / package)
        # Those notices refer to these texts.
        shutil.copytree("/usr/share/common-licenses", folder / "system" / "common-licenses")
    return [f"From the building machine's system or Python: {', '.join(shared)}"]
