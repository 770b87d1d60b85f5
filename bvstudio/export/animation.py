"""A timeline as GIF, MP4 or numbered PNGs. Pictures are written as they are painted."""

import subprocess
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryFile

import numpy as np
from PIL import GifImagePlugin, Image, ImageChops
from PySide6.QtGui import QImage

from bvstudio.engine.basics import Tick
from bvstudio.export.easel import easel_for, ground_of
from bvstudio.export.jobs import Job, aside
from bvstudio.export.look import Look, Subject
from bvstudio.export.picture import save_png, to_pillow
from bvstudio.export.reel import Reel, numbered
from bvstudio.export.series import write_all
from bvstudio.files import replacing
from bvstudio.notices import UserError
from bvstudio.text import tr

MAX_FILM_SIDE = 4096
# Seconds for which the last picture stays.
_HOLD = 1.5

Paint = Callable[[int], Job[QImage]]


def check_film(ending: str, look: Look) -> None:
    if ending != ".png" and max(look.size.pixels) > MAX_FILM_SIDE:
        raise UserError(tr("A GIF or MP4 is at most {most} pixels a side.", most=MAX_FILM_SIDE))
    if ending == ".mp4" and find_spec("imageio_ffmpeg") is None:
        raise UserError(
            tr('MP4 needs an optional extra. In a clone of bvstudio, run: pip install ".[mp4]"')
        )


def animation_job(subject: Subject, path: Path, look: Look, reel: Reel) -> Job[None]:
    """`path` is a .gif, an .mp4, or a pattern such as frame-%03d.png."""
    ending, count = path.suffix.lower(), len(reel.positions)
    check_film(ending, look)
    if ending != ".png":
        look = replace(look, transparent=False)
    with easel_for(look) as easel:
        # The panel is chosen where the user saw it, since an early frame may lack it.
        easel.show(subject)
        done = 0

        def paint(index: int) -> Job[QImage]:
            nonlocal done
            yield min(done / count, 1.0)
            done += 1
            easel.show(subject.at_frame(*reel.positions[index]))
            return easel.image()

        def write_png(index: int, draft: Path) -> Job[None]:
            image = yield from paint(index)
            yield from aside(lambda _: save_png(image, draft, look))

        if ending == ".png":
            yield from write_all(numbered(path, count), write_png)
        else:
            with replacing(path) as draft:
                yield from (_gif if ending == ".gif" else _mp4)(paint, draft, look, reel)


def _gif(paint: Paint, draft: Path, look: Look, reel: Reel) -> Job[None]:
    last = len(reel.positions) - 1
    samples = []
    for index in sorted({min(1, last), last // 4, last // 2, 3 * last // 4, last}):
        samples.append((yield from paint(index)))
    ground = ground_of(look).red(), ground_of(look).green(), ground_of(look).blue()
    palette = yield from aside(lambda tick: _palette(samples, ground, tick))
    before: Image.Image | None = None

    def encode(image: QImage, index: int) -> list[bytes]:
        """Only the box that changed. Pillow's own `save` would hold every picture in memory."""
        nonlocal before
        whole = to_pillow(image)
        box = (0, 0, *whole.size)
        if before:
            box = ImageChops.difference(whole, before).getbbox() or (0, 0, 1, 1)
        before, part = whole, _indexed(whole.crop(box), palette, ground)
        # A GIF counts hundredths of a second. Rounding the clock keeps the speed true.
        hundredths = round(100 * (index + 1) / reel.speed) - round(100 * index / reel.speed)
        duration = 10 * hundredths + 1000 * _HOLD * (index == last)
        header = [] if index else GifImagePlugin.getheader(part, info={"loop": 0})[0]
        return header + GifImagePlugin.getdata(part, box[:2], duration=duration, disposal=1)

    with draft.open("wb") as file:

        def add(image: QImage, index: int) -> Job[None]:
            yield from aside(lambda _: file.writelines(encode(image, index)))

        for index in range(last + 1):
            yield from add((yield from paint(index)), index)
        file.write(b";")


def _palette(samples: Sequence[QImage], ground: tuple[int, ...], tick: Tick) -> Image.Image:
    """One palette for all pictures, so that nothing flickers. Its first entry is the ground."""
    pixels = []
    for sample in samples:
        tick(0)
        for count, colour in to_pillow(sample).getcolors(1 << 20) or ():
            # The root lets a small marker keep its colour beside a wide band.
            pixels += [colour] * round(count**0.5)
    strip = Image.fromarray(np.array([pixels], dtype=np.uint8)).quantize(255, kmeans=100)
    palette = Image.new("P", (1, 1))
    palette.putpalette([*ground, *(strip.getpalette() or ())])
    return palette


def _indexed(image: Image.Image, palette: Image.Image, ground: tuple[int, ...]) -> Image.Image:
    indexed = image.quantize(palette=palette, dither=Image.Dither.NONE)
    # Pillow matches colours roughly, which would leave a grey box on a white slide.
    gap = ImageChops.difference(image, Image.new("RGB", image.size, ground)).convert("L")
    indexed.paste(0, mask=gap.point([255] + [0] * 255))
    return indexed


def _mp4(paint: Paint, draft: Path, look: Look, reel: Reel) -> Job[None]:
    from imageio_ffmpeg import get_ffmpeg_exe

    # H.264 needs even sides, and players stumble over very low frame rates.
    filters = (
        f"pad=ceil(iw/2)*2:ceil(ih/2)*2:color={ground_of(look).name()},"
        "scale=out_color_matrix=bt709,format=yuv420p,"
        f"tpad=stop_mode=clone:stop_duration={_HOLD},fps={max(reel.speed, 25)}"
    )
    command = [
        *(get_ffmpeg_exe(), "-y", "-loglevel", "error", "-f", "rawvideo", "-pix_fmt", "rgb24"),
        *("-s", "{}x{}".format(*look.size.pixels), "-framerate", str(reel.speed), "-i", "-"),
        *("-vf", filters, "-c:v", "libx264", "-preset", "veryfast", "-crf", "18"),
        *("-colorspace", "bt709", "-movflags", "+faststart", "-f", "mp4", str(draft)),
    ]
    with (
        TemporaryFile() as log,
        subprocess.Popen(command, bufsize=0, stdin=subprocess.PIPE, stderr=log) as encoder,
    ):
        pipe = encoder.stdin
        assert pipe

        def add(image: QImage) -> Job[None]:
            yield from aside(lambda _: pipe.write(to_pillow(image).tobytes()))

        def finish(tick: Tick) -> None:
            pipe.close()
            while encoder.poll() is None:
                tick(1)
                with suppress(subprocess.TimeoutExpired):
                    encoder.wait(0.03)

        try:
            with suppress(BrokenPipeError):  # The log says why.
                for index in range(len(reel.positions)):
                    yield from add((yield from paint(index)))
            yield from aside(finish)
        finally:
            encoder.kill()
        if encoder.returncode:
            log.seek(0)
            raise OSError("ffmpeg: " + log.readline().decode(errors="replace").strip())
