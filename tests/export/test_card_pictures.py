import base64
import io
import json

import pytest
from PIL import Image
from pptx import Presentation

from bvstudio.notices import UserError
from bvstudio.scenes.card_picture import card_picture
from bvstudio.scenes.file import decode, encode
from tests.export.opening import picture

GREEN = 0, 200, 0


def saved(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def lesson_with(content, **step):
    step |= {"title": {"en": "A"}, "picture": base64.b64encode(content).decode()}
    return json.dumps({"format": 2, "steps": [step]}).encode()


@pytest.mark.parametrize("name", ["a.png", "a.svg", "a.pdf", "a.pptx"])
def test_a_cards_picture_is_saved_and_reaches_every_export(export, tmp_path, name):
    work = decode(lesson_with(saved(Image.new("RGB", (40, 30), GREEN))), "a.bvs")
    (tmp_path / "card.bvs").write_bytes(encode(work))
    path = export(tmp_path / "card.bvs", name, "--size", "640x360")
    if name == "a.pptx":
        image = Image.open(io.BytesIO(Presentation(path).slides[0].shapes[1].image.blob))
    else:
        image = picture(path, 640)
    middle = image.width // 2, image.height * 5 // 9
    assert image.convert("RGB").getpixel(middle) == pytest.approx(GREEN, abs=3)


def test_a_photograph_is_stored_upright_smaller_and_without_its_record():
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "a camera"
    content = card_picture(saved(Image.new("RGB", (3840, 200)), "JPEG", exif=exif)).content
    assert Image.open(io.BytesIO(content)).size == (100, 1920)
    assert b"a camera" not in content


def test_what_is_clear_becomes_white_and_deep_grey_stays_grey():
    for image, level in (Image.new("RGBA", (2, 2)), 255), (Image.new("I;16", (2, 2), 25700), 100):
        assert card_picture(saved(image)).image().getpixel((0, 0)) == (level,) * 3


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: bytes(10_000_001), "10 MB"),
        (lambda: saved(Image.new("1", (5001, 5000))), "25 million pixels"),
        (lambda: saved(Image.effect_noise((50, 50), 50))[:900], "damaged"),
        (lambda: saved(Image.new("L", (2, 2)), "TIFF"), "PNG or JPEG"),
    ],
)
def test_a_bad_picture_is_refused_with_its_cause(make, cause):
    with pytest.raises(UserError, match=cause):
        card_picture(make())
    with pytest.raises(UserError, match=f"step 1: .*{cause}"):
        decode(lesson_with(make()), "a.bvs")
