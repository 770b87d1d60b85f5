"""How an export is to look. No Qt, so that a command can refuse bad input early."""

import re
from dataclasses import dataclass

from bvstudio.notices import UserError
from bvstudio.text import N_, listing, shorten, tr

MIN_SIDE, MAX_SIDE = 160, 8000
PAPER_DPI = 400


@dataclass(frozen=True)
class Size:
    width: int = 1920
    height: int = 1080
    # Pixels to an inch, which gives a page its size on paper.
    dpi: int = 144
    # How much larger than usual the text of a lone panel is drawn.
    panel_zoom: float = 1.4

    def __post_init__(self) -> None:
        if not MIN_SIDE <= min(self.pixels) <= max(self.pixels) <= MAX_SIDE:
            raise UserError(
                tr(
                    "Width and height must be from {low} to {high} pixels, not {size}.",
                    low=MIN_SIDE,
                    high=MAX_SIDE,
                    size=f"{self.width}×{self.height}",
                )
            )

    @property
    def pixels(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def points(self) -> tuple[int, int]:
        return round(72 * self.width / self.dpi), round(72 * self.height / self.dpi)


PRESETS = {
    "16:9": (N_("Slide, 16:9"), Size()),
    "4:3": (N_("Slide, 4:3"), Size(1440, 1080)),
    "column": (N_("A paper's column, 89 mm"), Size(1400, 1050, PAPER_DPI, 2.0)),
    "page": (N_("A paper's full width, 183 mm"), Size(2880, 1620, PAPER_DPI)),
}


def read_size(text: str) -> Size:
    if text in PRESETS:
        return PRESETS[text][1]
    match = re.fullmatch(r"\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*", text)
    if not match:
        raise UserError(
            tr(
                "--size takes WIDTHxHEIGHT, such as 1920x1080, or one of {names}, not “{text}”.",
                names=listing(PRESETS),
                text=shorten(text),
            )
        )
    return Size(int(match[1]), int(match[2]))


@dataclass(frozen=True)
class Look:
    size: Size = Size()
    theme: str = "light"
    transparent: bool = False
    captioned: bool = True
    # The one panel that fills the picture, or "" for the whole figure.
    panel: str = ""

    @property
    def zoom(self) -> float:
        return self.size.panel_zoom if self.panel else 1.0
