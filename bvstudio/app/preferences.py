"""What the application remembers between runs."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from bvstudio.files import replacing
from bvstudio.notices import UserError

MAX_RECENT = 10
ZOOMS = (0.8, 0.9, 1.0, 1.1, 1.25, 1.4)


class Progress(msgspec.Struct, frozen=True):
    """A student's way through one lesson, by digests of its steps."""

    last: str = ""
    seen: frozenset[str] = frozenset()
    results: dict[str, Literal["right", "shown"]] = msgspec.field(default_factory=dict)


class Remembered(msgspec.Struct, frozen=True):
    # "" follows the system.
    language: Literal["", "en", "zh_CN"] = ""
    theme: Literal["light", "dark", "print"] = "light"
    zoom: Annotated[float, msgspec.Meta(ge=ZOOMS[0], le=ZOOMS[-1])] = 1.0
    # The name of the display to present on.
    display: str = ""
    geometry: bytes = b""
    recent: tuple[str, ...] = ()
    welcomed: bool = False
    # "" until the user has been asked.
    mode: Literal["", "teach", "study"] = ""
    progress: dict[str, Progress] = msgspec.field(default_factory=dict)
    # The export dialog's last choices, which it checks for itself.
    export: dict[str, Any] = msgspec.field(default_factory=dict)


class Preferences:
    """Kept in `folder`. A damaged or unwritable file costs only the memory."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._path = folder / "preferences.json"
        self.now = self._read() or Remembered()

    def update(self, **changes: Any) -> None:
        self.now = msgspec.structs.replace(self.now, **changes)
        # Another running copy may have written since, and its other choices are kept.
        merged = msgspec.structs.replace(self._read() or self.now, **changes)
        with suppress(OSError, UserError, UnicodeError):
            self.folder.mkdir(parents=True, exist_ok=True)
            with replacing(self._path) as draft:
                draft.write_bytes(msgspec.json.encode(merged))

    def recent(self) -> tuple[str, ...]:
        return (self._read() or self.now).recent[:MAX_RECENT]

    def progress(self) -> dict[str, Progress]:
        return {**self.now.progress, **(self._read() or self.now).progress}

    def remember(self, path: Path) -> None:
        name = str(path.resolve())
        if name != name.encode(errors="replace").decode():
            return  # JSON cannot hold a name that is not UTF-8.
        self.update(
            recent=(name, *(other for other in self.recent() if other != name))[:MAX_RECENT]
        )

    def _read(self) -> Remembered | None:
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=Remembered)
        except (OSError, ValueError, RecursionError, msgspec.MsgspecError):
            return None
