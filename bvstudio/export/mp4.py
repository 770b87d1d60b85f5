"""Pictures to an MP4, through the ffmpeg of the optional extra."""

import subprocess
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from PySide6.QtGui import QImage

from bvstudio.engine.basics import Tick
from bvstudio.export.animation_plan import HOLD, AnimationPlan
from bvstudio.export.jobs import Job, aside
from bvstudio.export.look import Look
from bvstudio.export.picture import to_pillow
from bvstudio.export.renderer import ground_of


def write_mp4(
    paint: Callable[[int], Job[QImage]], draft: Path, look: Look, plan: AnimationPlan
) -> Job[None]:
    from imageio_ffmpeg import get_ffmpeg_exe

    # H.264 needs even sides, and players stumble over very low frame rates.
    filters = (
        f"pad=ceil(iw/2)*2:ceil(ih/2)*2:color={ground_of(look).name()},"
        "scale=out_color_matrix=bt709,format=yuv420p,"
        f"tpad=stop_mode=clone:stop_duration={HOLD},fps={max(plan.speed, 25)}"
    )
    command = [
        *(get_ffmpeg_exe(), "-y", "-loglevel", "error", "-f", "rawvideo", "-pix_fmt", "rgb24"),
        *("-s", "{}x{}".format(*look.size.pixels), "-framerate", str(plan.speed), "-i", "-"),
        *("-vf", filters, "-c:v", "libx264", "-preset", "veryfast", "-crf", "18"),
        *("-colorspace", "bt709", "-movflags", "+faststart", "-f", "mp4", str(draft)),
    ]
    # Else Windows opens a console for ffmpeg, if the program has none.
    flags = getattr(subprocess, "CREATE_NO_WINDOW", 0)
    with (
        TemporaryFile() as log,
        subprocess.Popen(
            command, bufsize=0, stdin=subprocess.PIPE, stderr=log, creationflags=flags
        ) as encoder,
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
                for index in range(len(plan.positions)):
                    yield from add((yield from paint(index)))
            yield from aside(finish)
        finally:
            encoder.kill()
        if encoder.returncode:
            log.seek(0)
            raise OSError("ffmpeg: " + log.readline().decode(errors="replace").strip())
