"""Reading an uploaded picture, and encoding it anew so that nothing but its pixels is kept."""

from dataclasses import dataclass
from io import BytesIO

from django.utils.translation import gettext_noop as _
from PIL import Image, ImageOps

from gameplay.rules.refusal import Refusal

MAX_MEGABYTES, MAX_MEGAPIXELS = 8, 25
MAX_BYTES = MAX_MEGABYTES * 2**20
FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
SMALL, LARGE = (240, 96), (1200, 630)


@dataclass(frozen=True)
class Picture:
    """A picture as WebP, in two sizes."""

    small: bytes
    large: bytes


def read_picture(data: bytes) -> Picture:
    if len(data) > MAX_BYTES:
        raise Refusal("file_too_large", _("The file is larger than %(most)s MB."), most=MAX_MEGABYTES)
    try:
        image = Image.open(BytesIO(data), formats=FORMATS)
        if image.width * image.height > MAX_MEGAPIXELS * 10**6:
            raise _too_many_pixels()
        upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal(
            "bad_picture", _("This is not a picture that can be read. Use a PNG, JPEG, WebP or GIF.")
        ) from None
    large = _encode(upright, LARGE)
    return Picture(_encode(upright, SMALL), large)


def _too_many_pixels() -> Refusal:
    return Refusal("picture_too_large", _("The picture has more than %(most)s million pixels."), most=MAX_MEGAPIXELS)


def _encode(image: Image.Image, size: tuple[int, int]) -> bytes:
    """Shrink the image in place to fit `size`, and return it as WebP."""
    image.thumbnail(size)
    image.info.clear()
    output = BytesIO()
    image.save(output, "WEBP", quality=80)
    return output.getvalue()
