"""Comparing scanned signatures: each small piece of one's strokes is matched to the most alike piece of the other's."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from scipy.ndimage import gaussian_filter

from dashcore.base.arrays import Floats, Mask, squared_distances
from dashcore.base.memo import remembered
from dashcore.imaging.gradients import by_direction
from dashcore.imaging.masks import crop
from dashcore.imaging.polygons import without_staircase
from dashcore.imaging.printed import without_frame, without_rules
from dashcore.imaging.thinning import thin
from dashcore.samples.ink import Ink, draw_ink
from dashcore.samples.shape import Sample
from dashcore.writers.scoring import Term, own_variation

_CANVAS = np.array([288, 160])
_SPREAD = np.array([56, 26])
_DIRECTIONS = 8
_UNIT = 40

TERMS = (
    Term("Form", 7, 0.346, 1.17, 1),
    Term("Details of the strokes", 6, 0.36, 1.2, 1, veto=0.88),
    Term("Turns and loops", 3, 0.26, 1.2, 0.8),
    Term("Steadiness of the line", 4, 0.048, 1.16, 0.8, floor=0.03, least=0.8),
    Term("Width of the line", 5, 0.08, 1.48, floor=0.05, least=0.65, most=3, caution=1.06),
    Term("Size", 1, 0.07, 1.3, 0.4, floor=0.1, least=0.8, most=2),
)


@dataclass(frozen=True)
class Pattern:
    points: Floats
    """Spread along the thinned strokes, in standard size and place."""
    patches: Floats
    """(2, points, features): the directions of the strokes near each point, and farther round it."""
    sketch: Floats
    turns: Floats
    steadiness: Floats
    widths: Floats
    size: Floats
    is_drawn: bool


def strokes_of(sample: Sample) -> Mask:
    """Pen data is drawn; a scan is cleaned of printed lines."""
    return draw_ink(sample, 450, 3) if isinstance(sample, Ink) else without_frame(without_rules(sample.mask))


@remembered
def pattern(sample: Sample) -> Pattern:
    mask, _ = crop(strokes_of(sample), margin=3)
    skeleton = thin(mask)
    pixels = np.argwhere(skeleton if skeleton.any() else mask)[:, ::-1]
    centre, spread = pixels.mean(axis=0), pixels.std(axis=0) + 0.5
    # Width and height vary apart from each other, so each is mostly, but not wholly, brought to its own standard.
    scale = _SPREAD / spread
    scale = scale**0.7 * np.sqrt(scale.prod()) ** 0.3
    planes = _direction_planes(skeleton, centre, scale)

    placed = (pixels - centre) * scale + _CANVAS / 2
    points = placed[np.unique((placed // 4).astype(int) @ [1, 1000], return_index=True)[1]]
    points = points[:: -(-len(points) // 600)]
    coarse = cv2.resize(_blurred(planes, 8), (_CANVAS // 16).tolist(), interpolation=cv2.INTER_NEAREST_EXACT)
    return Pattern(
        ((points - _CANVAS / 2) / _UNIT).astype(np.float32),
        np.stack([_patches(planes, points, step) for step in (5, 11)]),
        _root_shares(coarse.ravel()),
        *_edge_turns(mask, float(np.hypot(*spread))),
        _root_shares(
            np.histogram(
                cv2.distanceTransform(mask.view(np.uint8), cv2.DIST_L2, 5)[skeleton],
                [0, 1.2, 1.7, 2.1, 2.5, 3.1, 4, 6, np.inf],
            )[0]
        ),
        np.log(spread),
        isinstance(sample, Ink),
    )


def _root_shares(amounts: Floats) -> Floats:
    """Of unit length along the last axis, so that no common value drowns the rare ones."""
    return np.sqrt(np.maximum(amounts, 0) / (amounts.sum(axis=-1, keepdims=True) + 1e-9), dtype=np.float32)


def _direction_planes(skeleton: Mask, centre: Floats, scale: Floats) -> Floats:
    """(rows, columns, directions): the standardised strokes, sorted by the way that they run."""
    mapping = 2 * np.column_stack([np.diag(scale), _CANVAS / 2 - centre * scale])
    soft = cv2.GaussianBlur(skeleton.astype(np.float32), (0, 0), max(0.8, 0.3 / scale.min()))
    large = cv2.warpAffine(soft, mapping, (2 * _CANVAS).tolist())
    picture = cv2.GaussianBlur(cv2.resize(large, _CANVAS.tolist(), interpolation=cv2.INTER_AREA), (0, 0), 0.9)
    return by_direction(cv2.Sobel(picture, -1, 1, 0), cv2.Sobel(picture, -1, 0, 1), _DIRECTIONS, np.pi)


def _blurred(planes: Floats, sigma: float) -> Floats:
    """At half the size, which loses nothing at these blurs."""
    half = cv2.resize(planes, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return cv2.GaussianBlur(half, (0, 0), sigma / 2)


def _patches(planes: Floats, points: Floats, step: int) -> Floats:
    around = points[:, None] + step * (np.indices((3, 3)).reshape(2, -1).T - 1)
    places = ((around - 0.5) / 2).astype(np.float32)
    values = cv2.remap(_blurred(planes, 0.55 * step), places[..., 0], places[..., 1], cv2.INTER_LINEAR)
    return _root_shares(values.reshape(len(points), -1))


def _edge_turns(mask: Mask, size: float) -> tuple[Floats, Floats]:
    """How often each pair of directions meets along the ink's edge, and how much that edge wavers."""
    contours = [
        each[:, 0].astype(float)
        for each in cv2.findContours(mask.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
    ]
    edges = [without_staircase(each) @ [1, 1j] for each in contours if len(each) > 20] or [np.zeros(1, complex)]

    def legs(length: int) -> tuple[Floats, Floats]:
        ahead = np.concatenate([np.angle(np.roll(edge, -length) - edge) for edge in edges])
        return ahead, np.concatenate([np.angle(edge - np.roll(edge, length)) for edge in edges])

    pairs = np.histogram2d(*legs(max(4, round(size / 8))), 24, [[-np.pi, np.pi]] * 2)[0]
    ahead, behind = legs(4)
    waver = np.histogram(np.sqrt(np.abs(np.angle(np.exp(1j * (ahead - behind))))), 12, (0, 1.78))[0]
    return _root_shares(gaussian_filter(pairs, 0.6, mode="wrap").ravel()), _root_shares(waver)


class Profile:
    """A writer's references, and how much they vary."""

    terms: Sequence[Term] = TERMS

    def __init__(self, samples: Sequence[Sample]) -> None:
        references = self._references = [pattern(sample) for sample in samples]
        self.between = np.zeros((len(references), len(references), len(TERMS)))
        for first, second in zip(*np.triu_indices(len(references), 1), strict=True):
            self.between[first, second], self.between[second, first] = _compare(references[first], references[second])
        self.variation = own_variation(self.between)

    def distances(self, sample: Sample) -> Floats:
        return np.array([_compare(pattern(sample), reference)[0] for reference in self._references])


def _match(first: Pattern, second: Pattern) -> tuple[Floats, Floats, Floats]:
    """The costs between all points as they lie, the first's points bent towards their matches, and the costs then."""
    near, far = np.sqrt(np.maximum(2 - 2 * first.patches @ second.patches.swapaxes(1, 2), 0))
    rigid = (near + far) / 2 + 0.25 * np.sqrt(squared_distances(first.points, second.points))
    ours, theirs = rigid.argmin(axis=0), rigid.argmin(axis=1)
    starts = np.concatenate([first.points, first.points[ours]])
    moves = np.concatenate([second.points[theirs], second.points]) - starts
    pull = np.exp(
        -squared_distances(first.points, starts) / 0.3 - 8 * np.concatenate([rigid.min(axis=1), rigid.min(axis=0)])
    )
    bent = first.points + pull @ moves / (pull.sum(axis=1, keepdims=True) + 1e-12)
    return rigid, bent, (near + far) / 2 + 0.8 * np.sqrt(squared_distances(bent, second.points))


def _compare(first: Pattern, second: Pattern) -> Floats:
    """(2, terms): the distances with the first as the questioned one, and with the second."""
    rigid, _, elastic = _match(first, second)
    form = (rigid.min(axis=0).mean() + rigid.min(axis=1).mean()) / 2
    # Only the reference's details are looked for: a forger misses some, while a writer's stray stroke says little.
    details = elastic.min(axis=0).mean(), elastic.min(axis=1).mean()
    # The line itself can be compared only between scans at about the same scale.
    alike = not (first.is_drawn or second.is_drawn) and abs(np.mean(first.size - second.size)) < 0.4
    turns, *line = (
        float(np.linalg.norm(getattr(first, name) - getattr(second, name)))
        for name in ("turns", "steadiness", "widths", "size")
    )
    return np.array([[form, each, turns, *(line if alike else [np.nan] * len(line))] for each in details])


def aligned(questioned: Sample, reference: Sample) -> tuple[Floats, Floats, Floats]:
    """Points of the questioned strokes, their matches, and how much they differ beside the usual."""
    ours, theirs = pattern(questioned), pattern(reference)
    _, _, costs = _match(ours, theirs)
    return ours.points, theirs.points[costs.argmin(axis=1)], costs.min(axis=1) / TERMS[1].usual
