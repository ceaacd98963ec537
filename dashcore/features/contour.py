"""Measures along outlines, for many shapes at once.

A loop is a row of complex numbers x + iy, evenly spaced clockwise round an outline. Unless a function says
otherwise, position, size, turning, mirroring and the starting point change nothing.
"""

from collections.abc import Sequence

import numpy as np
from scipy import fft

from dashcore.base.arrays import Array, Floats, resample_loops

POINTS = 128
ARC_STEPS = (1, 2, 4, 8, 16, 32)
_HARMONICS = 12
_QUANTILES = 9
_EDGE_BANDS = [1, 4, 8, 12, 17, 24, 34, 48, 68, 96, 136]


def loops(outlines: Sequence[Floats] | Floats, points: int = POINTS) -> Array:
    """(shapes, points), centred and of unit root mean square radius."""
    fine = resample_loops(outlines, 2 * points).view(complex)[..., 0]
    smooth = (2 * fine[:, ::2] + fine[:, 1::2] + np.roll(fine[:, 1::2], 1, axis=1)) / 4
    smooth -= smooth.mean(axis=1, keepdims=True)
    return (smooth / (np.sqrt(np.mean(np.abs(smooth) ** 2, axis=1, keepdims=True)) + 1e-12)).astype(np.complex64)


def tangents(loop: Array, reach: int = 1) -> Array:
    chord = np.roll(loop, -reach, axis=-1) - np.roll(loop, reach, axis=-1)
    return chord / (np.abs(chord) + 1e-9)


def arcs(loop: Array, steps: Sequence[int] = ARC_STEPS) -> tuple[Floats, Floats, Floats]:
    """The chord, height and lean (shapes, steps, points) of the arc that reaches each number of steps to both sides."""
    places, reach = np.arange(loop.shape[1]), np.array(steps)[:, None]
    before, after = (loop.take(places + side, axis=1, mode="wrap") for side in (-reach, reach))
    step = np.abs(loop - np.roll(loop, 1, axis=1)).mean(axis=1)
    half_arc = step[:, None, None] * reach.astype(np.float32) + 1e-9
    chord = after - before
    length = np.abs(chord) + 1e-9
    apex, scale = (2 * loop[:, None] - before - after) * np.conj(chord), 0.5 / (length * half_arc)
    return length / (2 * half_arc), apex.imag * scale, apex.real * scale


def widths(loop: Array) -> Floats:
    """(shapes, 3, points / 2): the largest circles that touch from inside and outside, and the mean reach.

    The circles hardly change when a limb bends.
    """
    # A circle that touches at one point and passes through another has curvature 2·height / distance².
    points, normal = (np.stack([each.real, each.imag], axis=2) for each in (loop[:, ::2], 1j * tangents(loop)[:, ::2]))
    others = np.stack([loop.real, loop.imag], axis=1)
    squared = np.abs(loop[:, None] - loop[:, ::2, None]) ** 2
    curvature = (normal @ others - (normal * points).sum(axis=2, keepdims=True)) / (squared + np.float32(1e-4))
    inner, outer = 2 * curvature.max(axis=2), np.maximum(-2 * curvature.min(axis=2), 0)
    return np.stack([np.maximum(inner, 0.5) ** -0.5, (1 + outer / 2) ** -0.5, np.sqrt(squared).mean(axis=2)], axis=1)


def summary(signals: Floats) -> Floats:
    """The strength of the slowest waves in each signal (shapes, signals, points), and the spread of its values."""
    waves = np.sqrt(np.abs(fft.rfft(signals, norm="forward")[..., :_HARMONICS]))
    spread = np.sort(signals)[..., np.linspace(0, signals.shape[2] - 1, _QUANTILES).round().astype(int)]
    return np.concatenate([waves, spread], axis=2).reshape(len(signals), -1)


def bends(loop: Array) -> Floats:
    chord, height, _ = arcs(loop)
    return summary(np.concatenate([chord, height, np.abs(loop)[:, None]], axis=1))


def fine_edge(loop: Array) -> Floats:
    """How large and how frequent the teeth of a finely sampled loop are."""
    _, height, _ = arcs(loop, (1, 2, 4, 8))
    spread = np.sort(height)[..., (np.array([0.02, 0.1, 0.25, 0.5, 0.75, 0.9, 0.98]) * loop.shape[1]).astype(int)]
    bands = np.add.reduceat(np.abs(fft.rfft(height[:, :2], norm="forward")) ** 2, _EDGE_BANDS, axis=2) ** 0.25
    return np.hstack([spread.reshape(len(loop), -1), bands.reshape(len(loop), -1)])


def layout(loop: Array) -> Floats:
    """Which way the outline runs in each part of a grid, for loops that lie along their principal axes.

    An axis has no front or back, so only the magnitudes of the parts that are even and odd under flips are kept.
    """
    grid, turns = np.linspace(-1.3, 1.3, 6, dtype=np.float32), np.arange(8)
    across, down = (np.exp(-0.5 * ((axis[..., None] - grid) / 0.3) ** 2) for axis in (loop.real, loop.imag))
    heading = np.exp(4 * ((tangents(loop)[..., None] * np.exp(-0.25j * np.pi * turns).astype(np.complex64)).real - 1))
    cells = (across[..., None] * down[:, :, None]).reshape(len(loop), -1, 36)
    counts = np.sqrt(cells.swapaxes(1, 2) @ heading).reshape(-1, 6, 6, 8)
    flipped_x = counts[:, ::-1][..., -turns]
    parts = [
        half + sign * half[:, :, ::-1][..., (4 - turns) % 8]
        for half in (counts + flipped_x, counts - flipped_x)
        for sign in (1, -1)
    ]
    return np.abs(np.stack(parts, axis=1)[:, :, :3, :3]).reshape(len(loop), -1)
