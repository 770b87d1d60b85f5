"""Pictures to a GIF, one at a time: Pillow's own `save` would hold them all in memory."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from PIL import GifImagePlugin, Image, ImageChops
from PySide6.QtGui import QImage

from bvstudio.engine.basics import Tick
from bvstudio.export.animation_plan import HOLD, AnimationPlan
from bvstudio.export.jobs import Job, aside
from bvstudio.export.look import Look
from bvstudio.export.picture import to_pillow
from bvstudio.export.renderer import ground_of

# The palette's first entry is the ground, and its last lets the picture before show through.
_GROUND, _UNCHANGED = 0, 255


def write_gif(
    paint: Callable[[int], Job[QImage]], draft: Path, look: Look, plan: AnimationPlan
) -> Job[None]:
    last = len(plan.positions) - 1
    samples = []
    for index in sorted({min(1, last), last // 4, last // 2, 3 * last // 4, last}):
        samples.append((yield from paint(index)))
    ground = ground_of(look).red(), ground_of(look).green(), ground_of(look).blue()
    palette = yield from aside(partial(_palette, samples, ground))
    before: Image.Image | None = None

    def add(image: QImage, index: int, tick: Tick) -> None:
        nonlocal before
        whole = to_pillow(image)
        if before is None:
            box, part = (0, 0, *whole.size), _indexed(whole, palette, ground)
            file.writelines(GifImagePlugin.getheader(part, info={"loop": 0})[0])
        else:
            box = ImageChops.difference(whole, before).getbbox() or (0, 0, 1, 1)
            part = _indexed(whole.crop(box), palette, ground)
            part.paste(_UNCHANGED, mask=_same(whole.crop(box), before.crop(box)))
        before = whole
        # A GIF counts hundredths of a second. Rounding the clock keeps the speed true.
        hundredths = round(100 * (index + 1) / plan.speed) - round(100 * index / plan.speed)
        duration = 10 * hundredths + 1000 * HOLD * (index == last)
        options = {"duration": duration, "disposal": 1}
        options |= {"transparency": _UNCHANGED} if index else {}
        file.writelines(GifImagePlugin.getdata(part, box[:2], **options))

    with draft.open("wb") as file:
        for index in range(last + 1):
            yield from aside(partial(add, (yield from paint(index)), index))
        file.write(b";")


def _palette(samples: Sequence[QImage], ground: tuple[int, ...], tick: Tick) -> Image.Image:
    """One palette for all pictures, so that nothing flickers."""
    pixels = []
    for sample in samples:
        tick(0)
        for count, colour in to_pillow(sample).getcolors(1 << 20) or ():
            # The root lets a small marker keep its colour beside a wide band.
            pixels += [colour] * round(count**0.5)
    strip = Image.fromarray(np.array([pixels], dtype=np.uint8)).quantize(254, kmeans=100)
    palette = Image.new("P", (1, 1))
    palette.putpalette([*ground, *(strip.getpalette() or ())])
    return palette


def _indexed(image: Image.Image, palette: Image.Image, ground: tuple[int, ...]) -> Image.Image:
    indexed = image.quantize(palette=palette, dither=Image.Dither.NONE)
    indexed.putpalette(bytes(palette.getpalette() or ()).ljust(3 * 256, b"\0"))
    # Pillow matches colours roughly, which would leave a grey box on a white slide.
    indexed.paste(_GROUND, mask=_same(image, Image.new("RGB", image.size, ground)))
    return indexed


def _same(one: Image.Image, other: Image.Image) -> Image.Image:
    """A mask of the pixels that two pictures share."""
    gap = ImageChops.difference(one, other).point([0, *[255] * 255] * 3).convert("L")
    return gap.point([255] + [0] * 255)
