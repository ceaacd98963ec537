"""A set's measurements, its mean outlines and a map of its outlines. Nothing here is a score."""

import io
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import fft

from dashcore.base.arrays import Array, Floats, resample_loops
from dashcore.base.progress import Progress, silent
from dashcore.base.work import map_chunks
from dashcore.features import contour
from dashcore.features.sizes import size_table
from dashcore.formats.export import png
from dashcore.recognition.overview import FlatMap, principal_plane
from dashcore.samples.labelled import Example
from dashcore.samples.shape import Sample, as_shape
from dashcore.storage.writing import safe_file_name

UNLABELLED = "no class"
_ROUNDS = 4


@dataclass(frozen=True, eq=False)
class Specimens:
    examples: Sequence[Example]
    sizes: pd.DataFrame
    contours: Floats
    """Evenly spaced points (examples, points, 2) of each outline, where it lay, in the unit of its sizes."""

    @classmethod
    def measured(cls, examples: Sequence[Example], progress: Progress = silent) -> "Specimens":
        sizes, contours = zip(*map_chunks(_measure, [e.sample for e in examples], progress, "Measuring"), strict=True)
        return cls(examples, pd.concat(sizes, ignore_index=True), np.concatenate(contours))

    @cached_property
    def labels(self) -> Array:
        return np.array([example.label or UNLABELLED for example in self.examples])

    @cached_property
    def table(self) -> pd.DataFrame:
        known = pd.DataFrame({"File": [example.name for example in self.examples], "Class": self.labels})
        return known.join(self.sizes)

    @property
    def by_class(self) -> pd.DataFrame:
        """Counts and means. Pixels and millimetres are never averaged together."""
        groups = self.table.drop(columns="File").groupby(["Class", "Unit"])
        return (
            groups.size()
            .to_frame("Count")
            .join(groups.mean().add_prefix("Mean ").rename(columns=str.capitalize))
            .reset_index()
        )

    @cached_property
    def aligned(self) -> Array:
        """Each outline as x + iy, moved, scaled, turned and if need be flipped onto its class's mean."""
        loops = contour.loops(self.contours).astype(complex)
        order = np.argsort([example.digest for example in self.examples], kind="stable")
        classes = [order[self.labels[order] == label] for label in dict.fromkeys(self.labels[order])]
        means = np.array([_consensus(loops[rows]) for rows in classes])
        for rows, mean in zip(classes, _laid_on(means, _upright(_consensus(means))), strict=True):
            loops[rows] = _laid_on(loops[rows], mean)
        return loops

    @property
    def mean_outlines(self) -> dict[str, Array]:
        return {label: self.aligned[self.labels == label].mean(axis=0) for label in sorted({*self.labels.tolist()})}

    @cached_property
    def map(self) -> FlatMap:
        return principal_plane(self.aligned.view(float))

    def outlines(self) -> pd.DataFrame:
        """Evenly spaced points of each outline where it lay, in the unit of its row in the table."""
        count, (x, y) = contour.POINTS, self.contours[:, ::2].reshape(-1, 2).round(3).T
        rows = self.table.loc[self.table.index.repeat(count), ["File", "Class", "Unit"]]
        return rows.assign(Point=np.tile(np.arange(1, count + 1), len(self.examples)), x=x, y=y)

    def cut_outs(self) -> bytes:
        """A ZIP of grey PNGs on a transparent ground, in a folder for each class, which reads back as a set."""
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for number, (example, label) in enumerate(zip(self.examples, self.labels, strict=True), 1):
                shape = example.shape
                pixels = np.pad(np.dstack([shape.grey, shape.box() * np.uint8(255)]), [(4, 4), (4, 4), (0, 0)])
                name = f"{safe_file_name(label)}/{number} {safe_file_name(example.name)}.png"
                archive.writestr(zipfile.ZipInfo(name), png(pixels, shape.mm_per_pixel))
        return buffer.getvalue()


def _measure(samples: Sequence[Sample]) -> tuple[pd.DataFrame, Floats]:
    shapes = [as_shape(sample) for sample in samples]
    placed = [(shape.contour + shape.bounds[:2]) * (shape.mm_per_pixel or 1) for shape in shapes]
    return size_table(shapes), resample_loops(placed, 2 * contour.POINTS)


def _consensus(loops: Array) -> Array:
    """The mean after generalised Procrustes analysis (Gower 1975), with the starting point left free."""
    mean = loops[0]
    for _ in range(_ROUNDS):
        mean = _laid_on(loops, mean).mean(axis=0)
    return mean


def _laid_on(loops: Array, target: Array) -> Array:
    """One Fourier transform tries every starting point."""
    both = np.stack([loops, np.conj(loops[:, ::-1])], axis=1)
    fits = fft.ifft(fft.fft(both) * np.conj(fft.fft(target))).reshape(len(loops), -1)
    rows, best = np.arange(len(loops)), np.abs(fits).argmax(axis=1)
    sides, starts = np.divmod(best, len(target))
    rolled = np.take_along_axis(both[rows, sides], (starts[:, None] + np.arange(len(target))) % len(target), axis=1)
    return rolled * np.exp(-1j * np.angle(fits[rows, best]))[:, None]


def _upright(loop: Array) -> Array:
    return loop * 1j * np.exp(-0.5j * np.angle(np.sum(loop**2)))
