# PyInstaller's recipe. Run it with: python -m bvstudio.packaging
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from bvstudio.assets import resource
from bvstudio.packaging import contents
from bvstudio.packaging.licences import write_licences

found = Analysis(
    [str(Path(SPECPATH, "start.py"))],
    pathex=[str(contents.PACKAGE.parent)],
    hiddenimports=contents.modules(),
    datas=contents.data() + copy_metadata("bvstudio", recursive=True),
    excludes=contents.unwanted(),
)
bundled = [Path(source) for _, source, kind in found.binaries + found.datas if kind != "SYMLINK"]

icon = None
if sys.platform != "linux":
    icon = str(Path(workpath, "icon.png"))
    reader = QImageReader(str(resource("icons", "bvstudio.svg")))
    reader.setScaledSize(QSize(512, 512))
    reader.read().save(icon)

code = PYZ(found.pure)
programs = [
    EXE(code, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon)
    for name, console in (("bvstudio", True), ("bvstudio-app", False))
]
folder = COLLECT(*programs, found.binaries, found.datas, name="bvstudio")
write_licences(Path(DISTPATH, "bvstudio", "licences"), bundled)

if sys.platform == "darwin":
    lesson = {
        "CFBundleTypeName": "bvstudio lesson",
        "CFBundleTypeExtensions": ["bvs"],
        "CFBundleTypeRole": "Editor",
    }
    BUNDLE(
        folder,
        Tree(str(Path(DISTPATH, "bvstudio", "licences")), prefix="licences"),
        name="bvstudio.app",
        icon=icon,
        version=version("bvstudio"),
        info_plist={
            "CFBundleExecutable": "bvstudio-app",
            "CFBundleDocumentTypes": [lesson],
            "LSBackgroundOnly": False,
        },
    )
