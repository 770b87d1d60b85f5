"""A web page's pictures, within a budget of bytes."""

import gzip
import io
import re
from base64 import b64encode

from PIL import Image

from bvstudio.export.jobs import Job, aside
from bvstudio.export.picture import to_pillow
from bvstudio.export.renderer import Renderer
from bvstudio.export.svg import finish_svg, paint_svg

# Base64 adds a third, which leaves over a megabyte of the page's 15 for its words.
BUDGET = 10_000_000
# What is kept back for each stop to come (a slider gets twice that), and the most for a picture.
_USUAL, _LARGEST = 25_000, 250_000
# The longest side and the quality of a WebP, from the best down.
_BITMAPS = (1920, 80), (1280, 70), (960, 55), (640, 40), (320, 40), (160, 40)
_COORDINATES = re.compile(rb'<(?:path|polyline) [^>]*?\b(?:d|points)="[^"]*"')
_FINE_DIGITS = re.compile(rb"(\d\d\.\d)\d+(?![\de])")


class PictureStore:
    """Each picture once. Every stop gets its own, and the sliders share what is left."""

    def __init__(self, stops: int, sliders: int) -> None:
        self.left = BUDGET
        self._stops, self._sliders = stops, sliders
        self._kept = min(_USUAL, BUDGET // (stops + 2 * sliders + 1))
        self._numbers: dict[bytes, int] = {}

    @property
    def _spare(self) -> int:
        return max(self.left - self._kept * (self._stops + 2 * self._sliders), 0)

    def room_for_stop(self) -> int:
        """Most stops need less than their share, so one may take three."""
        extra = 3 * self._spare // max(self._stops + self._sliders, 3)
        self._stops -= 1
        return self._kept + extra

    def room_for_slider(self) -> int:
        extra = self._spare // self._sliders
        self._sliders -= 1
        return 2 * self._kept + extra

    def add(self, content: bytes) -> int:
        if content not in self._numbers:
            self._numbers[content] = len(self._numbers)
            self.left -= len(content)
        return self._numbers[content]

    def encoded(self) -> list[str]:
        return [b64encode(content).decode() for content in self._numbers]


def packed_figure(renderer: Renderer, room: int) -> Job[bytes]:
    """What the renderer shows, as gzipped SVG or, if that takes too much room, as WebP."""
    painted = paint_svg(renderer)
    content = yield from aside(lambda _: _packed_svg(painted))
    if len(content) <= min(room, _LARGEST):
        return content
    image = renderer.image()
    bitmap = yield from aside(lambda _: packed_bitmap(to_pillow(image), room))
    return min(content, bitmap, key=len)


def _packed_svg(painted: bytes) -> bytes:
    # A tenth of a unit cannot be seen, and further digits do not compress.
    svg = _COORDINATES.sub(lambda tag: _FINE_DIGITS.sub(rb"\1", tag[0]), finish_svg(painted))
    return gzip.compress(svg, mtime=0)


def packed_bitmap(image: Image.Image, room: int) -> bytes:
    """The best WebP that fits, or else the smallest."""
    for side, quality in _BITMAPS:
        smaller, file = image.copy(), io.BytesIO()
        smaller.thumbnail((side, side))
        smaller.save(file, "WEBP", quality=quality, method=2)
        if file.tell() <= min(room, _LARGEST):
            break
    return file.getvalue()
