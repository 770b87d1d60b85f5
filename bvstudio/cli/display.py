"""Checking that a window can open, because Qt aborts with a misleading message when it cannot."""

import ctypes
import os
import sys
from collections.abc import Mapping
from pathlib import Path

from bvstudio.notices import UserError
from bvstudio.text import tr

# The system libraries that Qt needs on Linux, and the Debian packages that hold them.
DRAWING = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
X11 = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}


def check_drawing() -> None:
    """Refuse, naming what to install, if Qt cannot even draw off screen."""
    if sys.platform == "linux":
        _check_libraries(DRAWING)


def check_display() -> None:
    """Refuse, saying what to install or do, if no window can open."""
    if sys.platform != "linux":
        return
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    socket = Path(os.environ.get("XDG_RUNTIME_DIR", ""), os.environ.get("WAYLAND_DISPLAY", ""))
    if platform != "xcb" and (platform or socket.is_socket()):
        check_drawing()
        return
    if os.environ.get("DISPLAY"):
        _check_libraries(DRAWING | X11)
        if _answers():
            return
    raise UserError(
        tr(
            "There is no display to open a window on (DISPLAY is “{display}”).\n"
            "Start from a desktop or with ssh -X, or use bvstudio export, which needs no display.",
            display=os.environ.get("DISPLAY", ""),
        )
    )


def missing_packages(libraries: Mapping[str, str]) -> dict[str, str]:
    missing = {}
    for library, package in libraries.items():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing[library] = package
    return missing


def _check_libraries(libraries: Mapping[str, str]) -> None:
    if missing := missing_packages(libraries):
        raise UserError(
            tr(
                "Qt needs system libraries that are missing: {libraries}.\n"
                "On Debian or Ubuntu: sudo apt install {packages}",
                libraries=", ".join(missing),
                packages=" ".join(missing.values()),
            )
        )


def _answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    if xcb.xcb_connection_has_error(connection):
        xcb.xcb_disconnect(connection)
        return False
    # The connection stays open: a bare X server resets when its last client leaves.
    return True
