"""Samples as they are stored in galleries and model files. Changing this changes both formats."""

import zlib

import numpy as np

from dashcore.base import limits
from dashcore.base.errors import InputError
from dashcore.formats.export import png
from dashcore.formats.pictures import decode_picture
from dashcore.samples.ink import CHANNELS, Ink
from dashcore.samples.shape import Sample, Shape

_INK = b"INK "
_DAMAGED = "A stored sample is damaged. Restore the file from a copy."


def pack(sample: Sample) -> bytes:
    """A shape is a 1-bit PNG. Ink is a line of channel names, then zlib-compressed little-endian doubles."""
    if isinstance(sample, Shape):
        return png(sample.mask)
    table = np.stack([sample.stroke, *sample.channels.values()]).astype("<f8")
    return _INK + " ".join(sample.channels).encode() + b"\n" + zlib.compress(table.tobytes())


def unpack(data: bytes, name: str) -> Sample:
    if not data.startswith(_INK):
        picture = decode_picture(data, side=limits.PIXELS)
        if picture is None:
            raise InputError(_DAMAGED)
        return Shape(picture > 0, name)
    header, _, body = data.removeprefix(_INK).partition(b"\n")
    try:
        names = header.decode().split()
        numbers = zlib.decompressobj().decompress(body, 8 * (len(CHANNELS) + 1) * limits.POINTS)
        stroke, *columns = np.frombuffer(numbers, "<f8").reshape(len(names) + 1, -1)
        return Ink.from_channels(dict(zip(names, columns, strict=True)), stroke, name)
    except (ValueError, TypeError, zlib.error) as error:
        raise InputError(_DAMAGED) from error
