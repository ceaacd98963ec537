"""Samples as they are stored in galleries, sets and model files. Changing this changes all three formats."""

import io
import json
import zlib
from dataclasses import asdict
from typing import get_args

import numpy as np
from PIL import Image

from dashcore.base import limits
from dashcore.base.arrays import Array
from dashcore.base.errors import InputError
from dashcore.formats.export import png
from dashcore.formats.pictures import DECODING_FAULTS
from dashcore.samples.ink import CHANNELS, Ink
from dashcore.samples.origin import Origin
from dashcore.samples.shape import Kind, Sample, Shape

_INK, _SHAPE = b"INK ", b"SHAPE "
DAMAGED = "This stored sample is damaged, and is not used. Delete it, and add it again."


def pack(sample: Sample) -> bytes:
    """A line that says what follows, then the numbers or the pixels.

    Ink has its channels' names, then zlib-compressed little-endian doubles. A shape has JSON, then its cut-out's mask
    and grey levels as two PNGs. The second is a single pixel where the levels are all the same.
    """
    if isinstance(sample, Ink):
        table = np.stack([sample.stroke, *sample.channels.values()]).astype("<f8")
        return _INK + " ".join(sample.channels).encode() + b"\n" + zlib.compress(table.tobytes())
    box, grey = sample.box(), sample.grey
    mask, levels = png(box), grey[box]
    header = {"kind": sample.kind, "origin": asdict(sample.origin), "mask_bytes": len(mask)}
    return _SHAPE + json.dumps(header).encode() + b"\n" + mask + png(grey if np.ptp(levels) else levels[None, :1])


def unpack(data: bytes, name: str, digest: str | None = None) -> Sample:
    """The sample, which must have the `digest`, if one is given. A bare PNG is a mask from format 1."""
    header, _, body = data.partition(b"\n")
    try:
        if header.startswith(_INK):
            sample: Sample = _ink(header.removeprefix(_INK), body, name)
        elif header.startswith(_SHAPE):
            sample = _shape(header.removeprefix(_SHAPE), body, name)
        else:
            sample = Shape(_pixels(data), name)
    except (*DECODING_FAULTS, zlib.error, Image.DecompressionBombError) as error:
        raise InputError(DAMAGED, name) from error
    if digest not in (None, sample.digest):
        raise InputError(DAMAGED, name)
    return sample


def _ink(header: bytes, body: bytes, name: str) -> Ink:
    names = header.decode().split()
    numbers = zlib.decompressobj().decompress(body, 8 * (len(CHANNELS) + 1) * limits.POINTS)
    stroke, *columns = np.frombuffer(numbers, "<f8").reshape(len(names) + 1, -1)
    return Ink.from_channels(dict(zip(names, columns, strict=True)), stroke, name)


def _shape(header: bytes, body: bytes, name: str) -> Shape:
    about = json.loads(header)
    where, mask = about["origin"], _pixels(body[: about["mask_bytes"]])
    (rows, columns), scale = map(int, where["size"]), where["mm_per_pixel"]
    matrix = tuple(map(float, where["matrix"]))
    origin = Origin((rows, columns), int(where["page"]), scale and float(scale), matrix, str(where["page_digest"]))
    if about["kind"] not in get_args(Kind) or min(origin.size) < 1 or not abs(np.linalg.det(origin.to_page)) > 0:
        raise ValueError("No shape lies there.")
    grey = np.array(np.broadcast_to(_pixels(body[about["mask_bytes"] :]), mask.shape), np.uint8)
    return Shape(mask, name, grey=grey, origin=origin, kind=about["kind"])


def _pixels(data: bytes) -> Array:
    image = Image.open(io.BytesIO(data), formats=["PNG"])
    limits.check(image.width * image.height, limits.PIXELS, "pixels", "")
    return np.asarray(image.convert("L"))
