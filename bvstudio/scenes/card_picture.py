"""A card's picture: made from a file's bytes, and stored in the lesson."""

import io
import warnings
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from bvstudio.notices import UserError
from bvstudio.text import tr

if TYPE_CHECKING:
    from PIL.Image import Image

PICTURE_ENDINGS = (".png", ".jpg", ".jpeg")
MAX_PICTURE_MEGABYTES = 10
MAX_MEGAPIXELS = 25
# In pixels. A larger picture is stored at this size, which fills a full-HD slide.
MAX_SIDE = 1920


@dataclass(frozen=True)
class CardPicture:
    """A PNG or JPEG that is known to decode within the limits."""

    content: bytes = field(repr=False)

    def image(self) -> "Image":
        return _decoded(self.content)[0]


def card_picture(content: bytes) -> CardPicture:
    """From a file's bytes. It is written afresh, which drops a camera's record of place and time.

    Raises UserError if it is no PNG or JPEG, is damaged, or is past a limit.
    """
    image, kind = _decoded(content)
    stored = io.BytesIO()
    image.info.clear()
    image.save(stored, kind, quality=90)
    if stored.tell() > MAX_PICTURE_MEGABYTES * 1e6:
        stored = io.BytesIO()
        image.save(stored, "JPEG", quality=90)
    return CardPicture(stored.getvalue())


def stored_picture(content: bytes) -> CardPicture:
    """From a lesson file: checked in the same way, but kept as it is."""
    _decoded(content)
    return CardPicture(content)


def _decoded(content: bytes) -> tuple["Image", str]:
    """The picture upright, in RGB on white and within MAX_SIDE, and the format to store it in."""
    from PIL import Image, ImageOps

    if len(content) > MAX_PICTURE_MEGABYTES * 1e6:
        raise UserError(
            tr("The picture is too large: the limit is {most} MB.", most=MAX_PICTURE_MEGABYTES)
        )
    too_many = UserError(
        tr("The picture is too large: the limit is {most} million pixels.", most=MAX_MEGAPIXELS)
    )
    try:
        with warnings.catch_warnings(action="ignore"):
            opened = Image.open(io.BytesIO(content), formats=("PNG", "JPEG"))
            if opened.width * opened.height > MAX_MEGAPIXELS * 1e6:
                raise Image.DecompressionBombError
            upright = ImageOps.exif_transpose(opened)
        if upright.mode == "I;16":  # Converting would clip it to white.
            upright = upright.point(lambda value: value / 257)
        image = upright.convert("RGBA")
    except Image.DecompressionBombError as error:
        raise too_many from error
    except (OSError, ValueError, SyntaxError) as error:
        raise UserError(tr("The picture is damaged, or is not a PNG or JPEG.")) from error
    image.thumbnail((MAX_SIDE, MAX_SIDE))
    # A diagram's black lines would be lost on the dark theme's ground.
    flat = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
    return flat.convert("RGB"), "PNG" if opened.format == "PNG" else "JPEG"
