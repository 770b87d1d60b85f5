import numpy as np
import pytest
from PIL import Image, ImageSequence

from bvstudio.demos.core.timeline import END, Timeline
from bvstudio.export.animation_plan import plan_animation
from tests.export.opening import picture, unlike

SMALL = "--size", "480x270"


def test_a_gif_shows_each_frame_of_the_range_at_its_speed(export):
    path = export("descent.surface", "a.gif", *SMALL, "--frames", "2-5", "--speed", 4)
    with Image.open(path) as gif:
        shown = [(p.convert("RGB"), p.info["duration"]) for p in ImageSequence.Iterator(gif)]
        assert gif.info["loop"] == 0
    # The last picture stays for a second and a half more.
    assert [duration for _, duration in shown] == [250, 250, 250, 1750]
    for frame, (image, _) in enumerate(shown, 2):
        still = picture(export("descent.surface", "still.png", *SMALL, "--frame", frame))
        assert np.percentile(abs(np.asarray(image, int) - still), 99.9) < 30
        assert image.getpixel((0, 0)) == (255, 255, 255)


def test_a_speed_that_a_gif_cannot_count_is_kept_on_average(export):
    path = export("descent.slope", "a.gif", "--size", "320x180", "--frames", "0-5", "--speed", 6)
    with Image.open(path) as gif:
        assert sum(p.info["duration"] for p in ImageSequence.Iterator(gif)) == 1000 + 1500


def test_numbered_pictures_count_from_one(export, out):
    export("descent.slope", "f-%03d.png", *SMALL, "--frames", "4-6")
    assert sorted(path.name for path in out.iterdir()) == ["f-001.png", "f-002.png", "f-003.png"]
    still = export("descent.slope", "still.png", *SMALL, "--frame", 5)
    assert picture(out / "f-002.png").tobytes() == picture(still).tobytes()


def test_an_mp4_plays_the_frames_even_at_an_odd_size(export):
    ffmpeg = pytest.importorskip("imageio_ffmpeg", reason="needs the mp4 extra")
    size = "--size", "481x271"
    reader = ffmpeg.read_frames(
        str(export("descent.slope", "a.mp4", *size, "--frames", "0-3", "--speed", 2))
    )
    about = next(reader)
    assert about["size"] == (482, 272) and about["duration"] == pytest.approx(2 + 1.5, abs=0.1)
    shown = [Image.frombytes("RGB", about["size"], raw).crop((0, 0, 481, 271)) for raw in reader]
    for frame in (0, 3):
        still = picture(export("descent.slope", "still.png", *size, "--frame", frame))
        assert unlike(shown[round(about["fps"] * (frame + 0.5) / 2)], still) == 0


def test_without_its_extra_mp4_says_what_to_install(refusal, monkeypatch):
    monkeypatch.setattr("bvstudio.export.animation.find_spec", lambda name: None)
    assert "pip install imageio-ffmpeg" in refusal("descent.slope", "a.mp4")


def test_a_long_run_is_sampled_most_closely_where_it_moves():
    plan = plan_animation(Timeline(0, 100_000, str))
    frames = [frame for frame, _ in plan.positions]
    assert frames[:11] == list(range(11)) and frames[-1] == 100_000
    assert frames == sorted(set(frames)) and 100 < len(frames) <= 161
    assert plan.sampled and len(frames) / plan.speed < 15


def test_a_short_run_keeps_every_frame_and_may_show_its_phases():
    timeline = Timeline(0, 200, str, phases=2)
    assert len(plan_animation(timeline).positions) == 201 and not plan_animation(timeline).sampled
    positions = plan_animation(timeline, (3, 4), phases=True).positions
    assert positions == ((3, END), (4, 0), (4, 1), (4, END))
