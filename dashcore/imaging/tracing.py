"""From a mask to strokes: the centre lines of what a pen drew, and the edges of what is solid."""

from collections.abc import Iterator
from itertools import combinations

import cv2
import numpy as np

from dashcore.base import limits
from dashcore.base.arrays import Array, Floats, Mask, arc_length, closed, interpolate
from dashcore.imaging.blobs import blobs_of
from dashcore.imaging.masks import edge_length, framed, mask_within
from dashcore.imaging.polygons import without_staircase
from dashcore.imaging.thinning import thin

_STEPS_ACROSS = 130
"""Points are spaced by the longer side over this."""
_NEIGHBOURS = (1, 1j, -1, -1j, 1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j)

Branch = list[complex]


def traced(mask: Mask, is_writing: bool = False) -> list[Floats]:
    """Evenly spaced points (n, 2) along each stroke, from left to right. An edge ends where it began."""
    small = framed(mask_within(mask, 2 * limits.WORKING_SIDE), 1)
    lines, blobs = small.copy(), blobs_of(small)
    pen = max((blob.thickness for blob in blobs if blob.is_line), default=0)
    for blob in () if is_writing else blobs:
        if not blob.is_line and (blob.thickness > 2 * pen or not pen):
            cv2.drawContours(lines.view(np.uint8), [blob.contour], -1, 0, cv2.FILLED)
    strokes = [*_edges(small & ~lines), *(_centre_lines(lines) if lines.any() else ())]
    zoom, step = np.divide(mask.shape, np.subtract(small.shape, 2))[::-1], max(small.shape) / _STEPS_ACROSS
    evenly = (_evenly(stroke, step) for stroke in sorted(strokes, key=lambda each: tuple(each.min(axis=0))))
    return [(stroke - 0.5) * zoom - 0.5 for stroke in evenly]


def _evenly(line: Floats, step: float) -> Floats:
    along = arc_length(line)
    count = max(int(np.ceil(along[-1] / step)), min(len(line) - 1, 8)) + 1
    return interpolate(np.linspace(0, along[-1], count), along, line)


def _edges(solids: Mask) -> Iterator[Floats]:
    """Each starts at its farthest point, which is likely a corner."""
    for contour in cv2.findContours(solids.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
        edge = without_staircase(contour[::-1, 0].astype(float))
        yield closed(np.roll(edge, -np.linalg.norm(edge - edge.mean(axis=0), axis=1).argmax(), axis=0))


def _centre_lines(ink: Mask) -> Iterator[Floats]:
    width, skeleton = 2 * np.count_nonzero(ink) / edge_length(ink), thin(ink)
    _, parts, _, middles = cv2.connectedComponentsWithStats(ink.view(np.uint8))
    # Thinning can wear a small dot away altogether.
    yield from (middles[[part]] for part in np.setdiff1d(parts[ink], parts[skeleton]))
    branches = _branches({complex(x, y) for y, x in np.argwhere(skeleton).tolist()})
    branches = _without_bridges(_without_spurs(branches, 1.2 * width), 2.5 * width)
    for stroke in _straight_on(branches, round(3 * width) + 3):
        line = np.array(stroke if stroke[0].real <= stroke[-1].real else stroke[::-1]).view(float).reshape(-1, 2)
        line[1:-1] = cv2.GaussianBlur(line, (1, 7), 0, sigmaY=1.3, borderType=cv2.BORDER_REPLICATE)[1:-1]
        yield line


def _branches(pixels: set[complex]) -> list[Branch]:
    """The runs of pixels between ends and forks, and the closed loops."""

    def is_a_shortcut(pixel: complex, step: complex) -> bool:
        return bool(step.real and step.imag) and (pixel + step.real in pixels or pixel + 1j * step.imag in pixels)

    links = {p: [p + step for step in _NEIGHBOURS if p + step in pixels and not is_a_shortcut(p, step)] for p in pixels}
    stops = {pixel for pixel, others in links.items() if len(others) != 2}
    branches = [[pixel] for pixel in stops if not links[pixel]]
    for start in sorted(pixels, key=lambda pixel: (pixel not in stops, pixel.real, pixel.imag)):
        while links[start]:
            branch = [start]
            while links[branch[-1]] and (len(branch) == 1 or branch[-1] not in stops):
                branch.append(links[branch[-1]].pop())
                links[branch[-1]].remove(branch[-2])
            branches.append(branch)
    return branches


def _ends_at(branches: list[Branch]) -> dict[complex, list[tuple[int, int]]]:
    """For each pixel, the branches that end there, and with which end."""
    ends: dict[complex, list[tuple[int, int]]] = {}
    for place, branch in enumerate(branches):
        for end in (0, -1):
            ends.setdefault(branch[end], []).append((place, end))
    return ends


def _without_spurs(branches: list[Branch], longest: float) -> list[Branch]:
    """A spur is a short dead end at a fork, which a bump on the line's edge leaves."""
    ends = _ends_at(branches)

    def is_a_spur(branch: Branch) -> bool:
        has_a_longer = any(len(branches[n]) > longest for end in (0, -1) for n, _ in ends[branch[end]])
        return len(branch) <= longest and min(len(ends[branch[end]]) for end in (0, -1)) == 1 and has_a_longer

    return [branch for branch in branches if not is_a_spur(branch)]


def _without_bridges(branches: list[Branch], longest: float) -> list[Branch]:
    """Thinning turns a crossing into two forks with a short bridge between them. They become one again."""
    ends, middles, kept = _ends_at(branches), dict[complex, complex](), []
    for branch in sorted(branches, key=len):
        forks = {branch[0], branch[-1]}
        if len(branch) <= longest and len(forks - middles.keys()) == 2 and all(len(ends[each]) == 3 for each in forks):
            middles |= dict.fromkeys(forks, branch[len(branch) // 2])
        else:
            kept.append(branch)
    return [[middles.get(b[0], b[0]), *b[1:-1], middles.get(b[-1], b[-1])] if b[1:] else b for b in kept]


def _straight_on(branches: list[Branch], reach: int) -> Iterator[Branch]:
    """At each fork, the pen most likely went on where it had to turn least."""

    def heading(place: int, end: int) -> Array:
        inwards = branches[place][:reach] if end == 0 else branches[place][: -reach - 1 : -1]
        return np.exp(1j * np.angle(inwards[-1] - inwards[0]))

    partners: dict[tuple[int, int], tuple[int, int]] = {}
    for ends in _ends_at(branches).values():
        for first, second in sorted(combinations(ends, 2), key=lambda two: abs(heading(*two[0]) + heading(*two[1]))):
            if first not in partners and second not in partners:
                partners |= {first: second, second: first}
    unused = set(range(len(branches)))
    for start in sorted(((place, end) for place in unused for end in (0, -1)), key=partners.__contains__):
        stroke: Branch = []
        following: tuple[int, int] | None = start
        while following and following[0] in unused:
            unused.remove(place := following[0])
            stroke += (branches[place] if following[1] == 0 else branches[place][::-1])[bool(stroke) :]
            following = partners.get((place, -1 - following[1]))
        if stroke:
            yield stroke
