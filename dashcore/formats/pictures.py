"""Picture files, known by their content."""

import io
import itertools
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

import cv2
import numpy as np
import pillow_heif
from PIL import ExifTags, Image, ImageOps, PngImagePlugin, UnidentifiedImageError

from dashcore.base import limits
from dashcore.base.arrays import Array
from dashcore.base.errors import InputError
from dashcore.formats.paged import Paged
from dashcore.samples.origin import Origin
from dashcore.samples.page import Page

pillow_heif.register_heif_opener()
# Our own limit on pixels applies instead.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)
# Editors leave notes of several megabytes in a PNG, and Pillow refuses the picture at one.
PngImagePlugin.MAX_TEXT_CHUNK = 16_000_000

# Pillow knows many more, and hands some of them to other programs.
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "PPM", "HEIF", "AVIF")
_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8")
_TIFF = (b"II*\0", b"MM\0*")
DECODING_FAULTS = (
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
_SCREEN_DPI = (72, 96)
"""Programs write these when they know no better."""


def open_picture(data: bytes) -> Paged | None:
    """None where the data is no picture. Each page of a TIFF counts, and the first frame of any other format."""
    with _decoding():
        if (image := _opened(data)) is None:
            return None
        frames = _tiff_pages(image) if image.format == "TIFF" else [image.tell()]
    return Paged(len(frames), partial(_page, image, frames))


def array_page(array: Array) -> Page:
    """The same for pixels that are already in an array, of any number type."""
    has_channels = array.ndim == 3 and array.shape[2] in (3, 4)
    if not (array.ndim == 2 or has_channels) or array.size == 0 or array.dtype.kind not in "buif":
        raise InputError("A picture array holds numbers in rows and columns, with 3 or 4 channels if it has colour.")
    limits.check(array.shape[0] * array.shape[1], limits.PIXELS, "pixels", _SMALLER)
    return Page.of_pixels(_plain_pixels(Image.fromarray(array if array.dtype == np.uint8 else _stretched(array))))


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(f"It has more than the limit of {limits.PIXELS:,} pixels. {_SMALLER}") from None
    except DECODING_FAULTS as error:
        raise InputError(_DAMAGED) from error


def _opened(data: bytes) -> Image.Image | None:
    try:
        return Image.open(io.BytesIO(data), formats=_FORMATS)
    except UnidentifiedImageError:
        if data.startswith(_TIFF):
            raise InputError("This TIFF is damaged, or its kind of pixel is not read. Save it as PNG.") from None
        if data.startswith(_SIGNATURES):
            raise
    except DECODING_FAULTS:
        # BMP and PNM are known by two letters, with which a table can start too: "BMI", or "P1" for a participant.
        if not data.startswith((b"BM", b"P")):
            raise
    return None


def _tiff_pages(image: Image.Image) -> list[int]:
    """The frames that are no thumbnails. Where the file breaks off, one more stands for the rest, and is refused."""
    frames: list[int] = []
    for frame in itertools.count():
        try:
            image.seek(frame)
        except EOFError:
            break
        except DECODING_FAULTS:
            return [*frames, frame]
        if not image.getexif().get(ExifTags.Base.NewSubfileType, 0) & 1:
            frames.append(frame)
    return frames or [0]


def _page(image: Image.Image, frames: list[int], number: int) -> Page:
    with _decoding():
        image.seek(frames[number - 1])
        limits.check(image.width * image.height, limits.PIXELS, "pixels", _SMALLER)
        # Pillow turns a TIFF as it loads, and any other format's tags may come after its pixels.
        if image.format != "TIFF":
            image.load()
        across, down, is_measured = 1.0, 1.0, False
        with suppress(*DECODING_FAULTS, ZeroDivisionError):
            across, down, is_measured = _resolution(image)
        image.load()
        # Faulty EXIF spoils no pixel. Pillow turns the picture before it rewrites the tags, where it mostly fails.
        with suppress(*DECODING_FAULTS):
            ImageOps.exif_transpose(image, in_place=True)
        pixels = _plain_pixels(image)
    finest, (rows, columns) = max(across, down), pixels.shape[:2]
    origin = Origin((rows, columns), mm_per_pixel=25.4 / finest if is_measured else None)
    if min(across, down) > 0.99 * finest:
        return Page(pixels, origin)
    width, height = round(columns * finest / across), round(rows * finest / down)
    limits.check(width * height, limits.PIXELS, "pixels", _SMALLER)
    return Page(cv2.resize(pixels, (width, height)), origin.scaled(columns / width, rows / height))


def _resolution(image: Image.Image) -> tuple[float, float, bool]:
    """The upright picture's dots an inch, across and down, and whether they measure the paper."""
    across, down = map(float, image.info["dpi"])
    if not (across > 0 and 1 / 5 < down / across < 5):
        return 1, 1, False
    tags = image.getexif()
    if tags.get(ExifTags.Base.Orientation) in (5, 6, 7, 8):
        across, down = down, across
    is_from_a_camera = ExifTags.Base.FocalLength in tags.get_ifd(ExifTags.IFD.Exif)
    return across, down, 50 <= across <= 20_000 and round(across) not in _SCREEN_DPI and not is_from_a_camera


def _plain_pixels(image: Image.Image) -> Array:
    """Grey, RGB or RGBA bytes."""
    if image.mode.startswith(("I", "F")):
        image = Image.fromarray(_stretched(np.asarray(image)))
    mode = "RGBA" if image.has_transparency_data else "L" if image.mode in ("1", "L") else "RGB"
    pixels = np.asarray(image if image.mode == mode else image.convert(mode))
    return cv2.cvtColor(pixels, cv2.COLOR_RGBA2RGB) if mode == "RGBA" and pixels[..., 3].min() == 255 else pixels


def _stretched(values: Array) -> Array:
    """Deep pictures seldom use their whole range, so the range that they do use is mapped onto bytes."""
    levels = values.astype(np.float32)
    if not np.isfinite(levels).all():
        raise InputError("Some of its pixels are not numbers (NaN or infinity). Replace them first.")
    lowest = levels.min() if levels.ndim == 2 else 0
    return np.round((levels - lowest) * (255 / ((levels.max() - lowest) or 1))).astype(np.uint8)
