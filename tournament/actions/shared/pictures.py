"""Reads an uploaded picture's pixels, so that nothing else in the file is ever stored or served."""

import base64
from io import BytesIO
from typing import Annotated

from django.utils.translation import gettext as _
from PIL import Image, ImageOps
from pydantic import Field

from tournament.refusal import Malformed

_MOST_PIXELS = 25_000_000

Picture = Annotated[str, Field(max_length=7_000_000)]  # 5 MB, in base64


def pixels_of(encoded: str, within: tuple[int, int]) -> Image.Image:
    """Returns the picture upright, in RGBA, and no larger than `within`."""
    try:
        with Image.open(BytesIO(base64.b64decode(encoded, validate=True)), formats=("PNG", "JPEG", "WEBP")) as image:
            if image.width * image.height > _MOST_PIXELS:
                raise ValueError
            picture = ImageOps.exif_transpose(image).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise Malformed("not_an_image", _("Use a PNG, JPEG or WebP picture of up to 25 megapixels.")) from error
    picture.thumbnail(within)
    picture.info.clear()  # Pillow would write a colour profile or a comment out again
    return picture
