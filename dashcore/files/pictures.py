"""Picture files, known by their content."""

import io
import struct
import warnings

import numpy as np
import pillow_heif
from PIL import Image, ImageOps, UnidentifiedImageError

from dashcore.arrays import Array
from dashcore.errors import InputError
from dashcore.files import limits

pillow_heif.register_heif_opener()
# Our own limit on pixels applies instead.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)

# Pillow knows many more, and hands some of them to other programs.
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "PPM", "HEIF", "AVIF")
_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*")
_DAMAGED = "The picture is damaged or cut short. Save or copy it again."
_SMALLER = "Save a smaller copy."


def decode_picture(data: bytes) -> Array | None:
    """The upright picture as grey, RGB or RGBA bytes at the working size; None where the data is no picture."""
    try:
        image = Image.open(io.BytesIO(data), formats=_FORMATS)
        limits.check(image.width * image.height, limits.PIXELS, "pixels", _SMALLER)
        image.draft(None, (limits.WORKING_SIDE, limits.WORKING_SIDE))
        ImageOps.exif_transpose(image, in_place=True)
        return _working_copy(image)
    except InputError:
        raise
    except UnidentifiedImageError:
        if data.startswith(_SIGNATURES):
            raise InputError(_DAMAGED) from None
        return None
    except Image.DecompressionBombError:
        raise InputError(f"It has more than the limit of {limits.PIXELS:,} pixels. {_SMALLER}") from None
    except (
        OSError,
        ValueError,
        SyntaxError,
        EOFError,
        RuntimeError,
        TypeError,
        LookupError,
        OverflowError,
        struct.error,
    ) as error:
        raise InputError(_DAMAGED) from error


def array_picture(array: Array) -> Array:
    """The same for pixels that are already in an array, of any number type."""
    has_channels = array.ndim == 3 and array.shape[2] in (3, 4)
    if not (array.ndim == 2 or has_channels) or array.size == 0 or array.dtype.kind not in "buif":
        raise InputError("A picture array holds numbers in rows and columns, with 3 or 4 channels if it has colour.")
    return _working_copy(Image.fromarray(array if array.dtype == np.uint8 else _stretched(array)))


def _working_copy(image: Image.Image) -> Array:
    if image.mode.startswith(("I", "F")):
        image = Image.fromarray(_stretched(np.asarray(image)))
    mode = "RGBA" if image.has_transparency_data else "L" if image.mode in ("1", "L") else "RGB"
    if image.mode != mode:
        image = image.convert(mode)
    if max(image.size) > limits.WORKING_SIDE:
        if mode == "L" and image.getcolors(2):
            # Averaging would blur two close tones, such as a mask's 0 and 1, into one.
            image = ImageOps.autocontrast(image)
        image = image.reduce(-(-max(image.size) // limits.WORKING_SIDE))
    return np.asarray(image)


def _stretched(values: Array) -> Array:
    """Deep pictures seldom use their whole range, so the range that they do use is mapped onto bytes."""
    levels = values.astype(np.float32)
    if not np.isfinite(levels).all():
        raise InputError("Some of its pixels are not numbers (NaN or infinity). Replace them first.")
    lowest = levels.min() if levels.ndim == 2 else 0
    return np.round((levels - lowest) * (255 / ((levels.max() - lowest) or 1))).astype(np.uint8)
