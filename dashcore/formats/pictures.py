"""Picture files, known by their content."""

import io
import math
import struct
import warnings
from contextlib import suppress

import numpy as np
import pillow_heif
from PIL import Image, ImageOps, PngImagePlugin, UnidentifiedImageError

from dashcore.base import limits
from dashcore.base.arrays import Array
from dashcore.base.errors import InputError

pillow_heif.register_heif_opener()
# Our own limit on pixels applies instead.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)
# Editors leave notes of several megabytes in a PNG, and Pillow refuses the picture at one.
PngImagePlugin.MAX_TEXT_CHUNK = 16_000_000

# Pillow knows many more, and hands some of them to other programs.
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "PPM", "HEIF", "AVIF")
_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8")
_TIFF = (b"II*\0", b"MM\0*")
_FAULTS = (
    OSError,
    ValueError,
    SyntaxError,
    EOFError,
    RuntimeError,
    TypeError,
    LookupError,
    OverflowError,
    struct.error,
)
_DAMAGED = "The picture is damaged or cut short. Save or copy it again."
_SMALLER = "Save a smaller copy."


def decode_picture(data: bytes, side: int = limits.WORKING_SIDE) -> Array | None:
    """The upright picture as grey, RGB or RGBA bytes, at most `side` long; None where the data is no picture."""
    try:
        if (image := _opened(data)) is None:
            return None
        limits.check(image.width * image.height, limits.PIXELS, "pixels", _SMALLER)
        image.draft(None, (side, side))
        image.load()
        # Faulty EXIF spoils no pixel. Pillow turns the picture before it rewrites the tags, where it mostly fails.
        with suppress(*_FAULTS):
            ImageOps.exif_transpose(image, in_place=True)
        return _working_copy(image, side)
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(f"It has more than the limit of {limits.PIXELS:,} pixels. {_SMALLER}") from None
    except _FAULTS as error:
        raise InputError(_DAMAGED) from error


def array_picture(array: Array) -> Array:
    """The same for pixels that are already in an array, of any number type."""
    has_channels = array.ndim == 3 and array.shape[2] in (3, 4)
    if not (array.ndim == 2 or has_channels) or array.size == 0 or array.dtype.kind not in "buif":
        raise InputError("A picture array holds numbers in rows and columns, with 3 or 4 channels if it has colour.")
    return _working_copy(Image.fromarray(array if array.dtype == np.uint8 else _stretched(array)))


def _opened(data: bytes) -> Image.Image | None:
    try:
        return Image.open(io.BytesIO(data), formats=_FORMATS)
    except UnidentifiedImageError:
        if data.startswith(_TIFF):
            raise InputError("This TIFF is damaged, or its kind of pixel is not read. Save it as PNG.") from None
        if data.startswith(_SIGNATURES):
            raise
    except _FAULTS:
        # BMP and PNM are known by two letters, with which a table can start too: "BMI", or "P1" for a participant.
        if not data.startswith((b"BM", b"P")):
            raise
    return None


def _working_copy(image: Image.Image, side: int = limits.WORKING_SIDE) -> Array:
    if image.mode.startswith(("I", "F")):
        image = Image.fromarray(_stretched(np.asarray(image)))
    mode = "RGBA" if image.has_transparency_data else "L" if image.mode in ("1", "L") else "RGB"
    if image.mode != mode:
        image = image.convert(mode)
    if max(image.size) > side:
        if mode == "L" and image.getcolors(2):
            # Averaging would blur two close tones, such as a mask's 0 and 1, into one.
            image = ImageOps.autocontrast(image)
        image = image.reduce(math.ceil(max(image.size) / side))
    return np.asarray(image)


def _stretched(values: Array) -> Array:
    """Deep pictures seldom use their whole range, so the range that they do use is mapped onto bytes."""
    levels = values.astype(np.float32)
    if not np.isfinite(levels).all():
        raise InputError("Some of its pixels are not numbers (NaN or infinity). Replace them first.")
    lowest = levels.min() if levels.ndim == 2 else 0
    return np.round((levels - lowest) * (255 / ((levels.max() - lowest) or 1))).astype(np.uint8)
