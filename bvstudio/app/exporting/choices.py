"""The export dialogs' choices, as they are remembered."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from bvstudio.app.preferences import Preferences
from bvstudio.export.look import MAX_SIDE, MIN_SIDE, PRESETS, Look, Size
from bvstudio.text import N_
from bvstudio.worksheets.sheets import MAX_STUDENTS

Side = Annotated[int, msgspec.Meta(ge=MIN_SIDE, le=MAX_SIDE)]
CUSTOM = "custom"
KINDS = {
    "figure": N_("Figure"),
    "animation": N_("Animation"),
    "numbers": N_("Numbers"),
    "working": N_("Working, as LaTeX"),
    "lesson": N_("Whole lesson"),
}
# Each kind's endings, and their names.
FORMATS = {
    "figure": {".png": "PNG", ".svg": "SVG", ".pdf": "PDF"},
    "animation": {".gif": "GIF", ".mp4": "MP4", ".png": N_("Numbered PNGs")},
    "numbers": {".csv": "CSV", ".json": "JSON"},
    "working": {".tex": "LaTeX"},
    "lesson": {".pdf": "PDF", ".pptx": "PowerPoint", ".html": N_("Web page")},
}


class ExportChoices(msgspec.Struct, frozen=True):
    kind: str = "figure"
    # The last ending chosen for each kind.
    endings: dict[str, str] = msgspec.field(default_factory=dict)
    preset: str = "16:9"
    width: Side = 1920
    height: Side = 1080
    # "" follows the window.
    theme: Literal["", "light", "dark", "print"] = ""
    transparent: bool = False
    captioned: bool = True
    phases: bool = False
    every_stop: bool = False
    folder: str = ""
    students: Annotated[int, msgspec.Meta(ge=1, le=MAX_STUDENTS)] = 30

    def look(self, window_theme: str) -> Look:
        size = Size(self.width, self.height)
        if self.preset != CUSTOM:
            size = PRESETS.get(self.preset, PRESETS["16:9"])[1]
        look = Look(size, self.theme or window_theme)
        return replace(look, transparent=self.transparent, captioned=self.captioned)

    def start_folder(self) -> Path:
        return Path(self.folder) if os.path.isdir(self.folder) else Path.home()


def recall(preferences: Preferences) -> ExportChoices:
    """A damaged choice costs only itself."""
    sound = {}
    for name, value in preferences.now.export.items():
        with suppress(msgspec.MsgspecError, UnicodeError):
            msgspec.convert({name: value}, ExportChoices)
            sound[name] = value
    return msgspec.convert(sound, ExportChoices)


def remember(preferences: Preferences, **changes: Any) -> None:
    preferences.update(export=msgspec.structs.asdict(recall(preferences)) | changes)
