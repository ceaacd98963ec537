"""The form of handwriting, whatever its words, resolution, tilt and pen.

Its centre lines are levelled, set upright and brought to a standard size. Then the directions that follow each other
along them are counted, as in the hinge features of Bulacu and Schomaker (2007).
"""

import math
import zlib
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple
from weakref import WeakKeyDictionary

import cv2
import numpy as np
from scipy.ndimage import maximum_filter1d

from dashcore.base.arrays import Array, Floats, Mask
from dashcore.base.errors import InputError
from dashcore.base.histograms import between, directions, histogram
from dashcore.imaging.masks import resized
from dashcore.imaging.script import LINE_A_LETTER, Loops, tilt_of
from dashcore.imaging.thinning import thin
from dashcore.samples.ink import Ink, draw_ink
from dashcore.samples.motion import writing_height
from dashcore.samples.shape import Sample
from dashcore.writers.matchers.habits import Habits, weighted

HEIGHT = 24
"""Of a small letter, in the pixels of a standard picture."""
HISTOGRAMS = {"letter_forms": 6**4, "small_turns": 8**3, "long_strokes": 8**3, "zones": 500, "room": 192}
MEANS = ("slant", "narrowness", "roundness", "spacing", "size")
NO_WRITING = "This is only a dot or a line. Write a few words."
_MOST_PIXELS = 16_000_000
_STEPS = 8
"""Points to a height."""
_MARGIN = 3 * _STEPS
_LAYOUT = {"letters": 1} | HISTOGRAMS | dict.fromkeys(MEANS, 2)
_ENDS = np.cumsum([*_LAYOUT.values()])
_EDITION = b"form 1\n"
"""Raise it with any change to what is counted."""
_known: WeakKeyDictionary[Sample, Floats] = WeakKeyDictionary()


class Standard(NamedTuple):
    grey: Array
    centre_lines: Mask
    height: float
    """Of a small letter, in the sample's own units."""


def standard(sample: Sample) -> Standard:
    if isinstance(sample, Ink):
        height, size = writing_height(sample), np.ptp(sample.points, axis=0)
        scale = _scale(height, *size)
        grey = ~draw_ink(sample, round(size.max() * scale) + 8, 2) * np.uint8(255)
        ink = ~grey
    else:
        height = Loops.round(box := sample.box()).height
        scale = _scale(height, *box.shape)
        grey, ink = resized(sample.grey, scale), resized(box * np.uint8(255), scale)
    soft = cv2.GaussianBlur(ink, (0, 0), 0.7)
    # Half the darkness nearby keeps even a hairline.
    return Standard(grey, thin((soft > 25) & (soft >= cv2.dilate(soft, np.ones((3, 3), np.uint8)) // 2)), height)


def _scale(height: float, *sides: float) -> float:
    longest = max(*sides, 1e-9)
    return min(
        HEIGHT / max(height, longest / 1000), math.sqrt(_MOST_PIXELS / longest / max(min(sides), longest / 1000))
    )


def form_of(sample: Sample) -> Habits:
    if sample not in _known:
        counted = _counted(sample)
        _known[sample] = np.concatenate([counted[name] for name in _LAYOUT]).astype("<f4")
    return dict(zip(_LAYOUT, np.split(_known[sample], _ENDS[:-1]), strict=True))


def packed_form(sample: Sample) -> bytes:
    return _EDITION + zlib.compress(np.concatenate([*form_of(sample).values()]).tobytes(), 1)


def recall_form(sample: Sample, packed: bytes) -> None:
    """Spares measuring it again, unless what was packed is damaged or was measured in another way."""
    if packed.startswith(_EDITION) and sample not in _known:
        with suppress(zlib.error):
            if len(numbers := zlib.decompress(packed.removeprefix(_EDITION))) == 4 * _ENDS[-1]:
                _known[sample] = np.frombuffer(numbers, "<f4")


def _counted(sample: Sample) -> Habits:
    _, centre_lines, height = standard(sample)
    if not (loops := Loops.round(centre_lines)).height:
        raise InputError(NO_WRITING, sample.name)
    loops, slant, narrowness = _upright(loops.moved_to(loops.points * np.exp(-1j * tilt_of(loops.points, 2))))
    loops = loops.moved_to(loops.points * (_STEPS / loops.height)).evenly(1)
    if not (letters := len(loops.points) / 2 / _STEPS / LINE_A_LETTER):
        raise InputError(NO_WRITING, sample.name)
    at = {steps: loops.ahead(steps) for steps in (-8, -6, -3, -2, -1, 0, 1, 2, 3, 6, 7)}
    heading, turn = at[1] - at[-1], np.angle((at[2] - at[0]) * np.conj(at[0] - at[-2]))
    places = at[0] - complex(at[0].real.min(), at[0].imag.min()) + _MARGIN * (1 + 1j)
    picture = np.zeros((int(places.imag.max()) + _MARGIN, int(places.real.max()) + _MARGIN), np.uint8)
    picture[_cells(places)] = 1

    def legs(bins: int, *steps: int) -> Floats:
        return histogram(*(directions(at[end] - at[start], bins) for start, end in pairwise(steps)))

    hinge = directions(at[-3] - at[0], 10), directions(at[3] - at[0], 10)
    bend, room = between(np.tanh(turn / 1.2), -1, 1, 4), between(np.log2(_room(picture, places, heading)), 1, 4.6, 6)
    millimetres = math.nan if isinstance(sample, Ink) else height * (sample.mm_per_pixel or math.nan)
    return {
        "letters": np.array([letters]),
        "letter_forms": legs(6, -6, -3, 0, 3, 6),
        "small_turns": legs(8, -3, -1, 1, 3),
        "long_strokes": legs(8, -8, -3, 2, 7),
        "zones": histogram(*hinge, between(_depth(picture, places), -5, 5, 5)),
        "room": histogram(directions(heading, 8), bend, room),
        "slant": weighted(slant, letters),
        "narrowness": weighted(narrowness, letters),
        "roundness": weighted(float(np.mean((np.abs(turn) > 0.25) & (np.abs(turn) < 1.3))), letters),
        "spacing": _gaps(picture) * [math.exp(-narrowness) / _STEPS, 1],
        "size": np.nan_to_num(weighted(millimetres, letters * (millimetres > 0))),
    }


def _upright(loops: Loops) -> tuple[Loops, float, float]:
    """Also as far across as it goes up and down. And its lean to the right, and the logarithm of that widening."""
    leaning, lean = loops.ahead(3) - loops.ahead(-3), 0.0
    for _ in range(8):
        steps = leaning + lean * leaning.imag
        length = np.abs(steps) + 1e-9
        steepness = np.abs(steps.imag / length) ** 6 / length
        # Plain sums: how BLAS rounds a dot product depends on its threads, and could move a point to another cell.
        lean -= np.sum(steepness * steps.real * steps.imag) / (np.sum(steepness * steps.imag**2) + 1e-9)
    across = np.abs(leaning.real + lean * leaning.imag).sum()
    widening = float(np.clip(np.abs(leaning.imag).sum() / (across + 1e-9), 0.25, 4))
    x, y = loops.points.real, loops.points.imag
    return loops.moved_to((x + np.clip(lean, -3, 3) * y) * widening + 1j * y), lean, math.log(widening)


def _cells(places: Array) -> tuple[Array, Array]:
    return (places.imag + 0.5).astype(int), (places.real + 0.5).astype(int)


def _depth(picture: Array, places: Array) -> Floats:
    """How far each point lies below the middle of its line of writing."""
    ink, rows = picture.astype(np.float32), np.arange(len(picture), dtype=np.float32)[:, None]
    mass, moment = (
        cv2.GaussianBlur(each, (81, 41), 2 * _STEPS, sigmaY=7)[_cells(places)] for each in (ink, ink * rows)
    )
    return places.imag - moment / mass


def _room(picture: Array, places: Array, heading: Array) -> Floats:
    """The free way to the next line, straight to one side."""
    reaches, walls = np.arange(2, 20), cv2.dilate(picture, np.ones((2, 2), np.uint8)).view(bool)
    sideways = (-1j * heading / (np.abs(heading) + 1e-9)).astype(np.complex64)
    met = walls[_cells((places + 0.5 + 0.5j).astype(np.complex64)[:, None] + sideways[:, None] * reaches.astype("f"))]
    return np.where(met.any(axis=1), reaches[met.argmax(axis=1)], 24.0)


def _gaps(picture: Array) -> Floats:
    """The sum and the number of the widths between words, along the rows that have most ink."""
    rows, lines = picture.sum(axis=1), cv2.dilate(picture, np.ones((2 * _STEPS, 1), np.uint8))
    is_a_middle = (rows == maximum_filter1d(rows, 3 * _STEPS)) & (rows > 0.3 * rows.max())
    gaps = np.concatenate([np.diff(np.flatnonzero(line)) for line in lines[is_a_middle]])
    gaps = gaps[(gaps > 0.9 * _STEPS) & (gaps < 10 * _STEPS)]
    return np.array([gaps.sum(), len(gaps)], float)
