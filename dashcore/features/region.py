"""Measures of a shape's pixels, holes and separate parts included."""

import cv2
import numpy as np
from scipy import fft

from dashcore.base.arrays import Floats, Mask
from dashcore.imaging.gradients import by_direction
from dashcore.imaging.masks import coverage

GLYPH = 32
_DIRECTIONS = 12


def miniature(box: Mask) -> Floats:
    """A cropped mask at no more than 64 pixels, with soft edges."""
    rows, columns = np.maximum(np.round(np.array(box.shape) * min(1, 64 / max(box.shape))), 1).astype(int)
    return coverage(box, columns, rows)


def _centre_and_spread(picture: Floats) -> tuple[Floats, float, float, float]:
    m = cv2.moments(picture)
    mass = m["m00"] + 1e-9
    return np.array([m["m10"], m["m01"]]) / mass, m["mu20"] / mass + 0.1, m["mu02"] / mass + 0.1, m["mu11"] / mass


def ring_waves(picture: Floats) -> Floats:
    """How the ink varies round each of eight rings about the centroid. Turning and mirroring change nothing."""
    centre, across, down, _ = _centre_and_spread(picture)
    soft = cv2.GaussianBlur(cv2.copyMakeBorder(picture, 4, 4, 4, 4, cv2.BORDER_CONSTANT), (0, 0), 1)
    flags = cv2.INTER_LINEAR + cv2.WARP_FILL_OUTLIERS
    rings = cv2.warpPolar(soft, (24, 64), (centre + 4).tolist(), 2 * np.sqrt(across + down), flags)
    return np.sqrt(np.abs(fft.rfft(rings.reshape(64, 8, 3).mean(axis=2), axis=0, norm="forward")[:11])).ravel()


def holes_and_parts(box: Mask) -> Floats:
    contours, family = cv2.findContours(box.view(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    areas, is_hole = np.array([cv2.contourArea(contour) for contour in contours]), family[0, :, 3] >= 0
    areas /= areas[~is_hole].sum() + 1
    holes, lesser_parts = areas[is_hole], np.sort(areas[~is_hole])[:-1]
    counts = [
        *((holes > least).sum() for least in (0.001, 0.005, 0.03)),
        *((lesser_parts > least).sum() for least in (0.003, 0.03)),
    ]
    return np.concatenate([np.log1p(counts), 2 * np.sqrt([holes.sum(), holes.max(initial=0)])])


def glyph(picture: Floats, squaring: float) -> Floats:
    """Centred and sized on 32×32, with its slant removed. At `squaring` 1 it is made as wide as it is tall."""
    centre, across, down, together = _centre_and_spread(picture)
    slant = min(max(together / down, -0.6), 0.6)
    spread = np.sqrt([across - 2 * slant * together + slant**2 * down, down])
    width, height = spread.max() * (spread / spread.max()) ** squaring * 2.2 / GLYPH
    linear = np.array([[width, slant * height], [0, height]])
    mapping = np.column_stack([linear, centre - linear.sum(axis=1) * (GLYPH - 0.5)])
    large = cv2.warpAffine(picture, mapping, (2 * GLYPH, 2 * GLYPH), flags=cv2.INTER_LINEAR + cv2.WARP_INVERSE_MAP)
    return cv2.GaussianBlur(cv2.resize(large, (GLYPH, GLYPH), interpolation=cv2.INTER_AREA), (0, 0), 0.8)


def edge_directions(glyphs: Floats, cells: int) -> Floats:
    """Gradient histograms (shapes, cells, cells, directions). These tell n from u, and b from d."""
    stacked = glyphs.reshape(-1, GLYPH)
    across = cv2.Sobel(stacked, cv2.CV_32F, 1, 0, ksize=1)
    down = 2 * np.gradient(glyphs, axis=1).reshape(-1, GLYPH)
    planes = by_direction(across, down, _DIRECTIONS)

    pitch = (GLYPH - 4) / cells
    middles = 1.5 + pitch * (np.arange(cells)[:, None] + 0.5)
    pool = np.exp(-2 * ((np.arange(GLYPH) - middles) / pitch) ** 2).astype(np.float32)
    by_row = (pool @ planes.reshape(len(glyphs), GLYPH, -1)).reshape(len(glyphs), cells, GLYPH, _DIRECTIONS)
    histograms = np.sqrt(np.maximum(pool @ by_row, 0))
    return histograms / (np.sqrt((histograms**2).sum(axis=(1, 2, 3), keepdims=True)) + 1e-9)


def either_way_round(histograms: Floats) -> Floats:
    """Gradient histograms that a left-right mirror does not change."""
    mirrored = histograms[:, :, ::-1][..., (_DIRECTIONS // 2 - np.arange(_DIRECTIONS)) % _DIRECTIONS]
    left = np.s_[:, :, : histograms.shape[2] // 2]
    return np.stack([(histograms + mirrored)[left], np.abs(histograms - mirrored)[left]], axis=1)
