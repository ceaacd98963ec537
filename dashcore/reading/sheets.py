"""Whether a picture is one sample, or a sheet of them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from statistics import median
from typing import TypeAlias

from dashcore.base.errors import InputError
from dashcore.base.progress import Progress, silent
from dashcore.base.work import map_parallel
from dashcore.finding.objects import split_shape
from dashcore.reading.batch import Batch, Part
from dashcore.reading.class_names import label_paths
from dashcore.samples.shape import Aside, Sample, Shape, as_shape

Splitting: TypeAlias = Callable[[Batch, Progress], Batch]
"""Gives the same parts in the same order, each with what is sought in it as its samples."""

_MOST_PARTS_OF_A_SIGN = 3
"""As ÷ has."""


def each_whole(batch: Batch, progress: Progress = silent) -> Batch:
    """A single dot of a pen has no shape, and is refused."""
    return split_with(_whole, batch, {})


def every_object(batch: Batch, progress: Progress = silent) -> Batch:
    """Pen samples stay whole, since their strokes would be lost."""
    pictures = [sample for sample in batch.samples if isinstance(sample, Shape)]
    return split_with(lambda sample, objects: objects or _whole(sample, ()), batch, objects_of(pictures, progress))


def objects_of(samples: Sequence[Sample], progress: Progress) -> dict[Sample, Sequence[Shape] | InputError]:
    """Of each sample that shows several."""
    return dict(zip(samples, map_parallel(_objects, samples, progress, "Finding the objects"), strict=True))


def split_with(
    choose: Callable[[Sample, Sequence[Shape]], Sequence[Sample]],
    batch: Batch,
    objects: Mapping[Sample, Sequence[Shape] | InputError],
) -> Batch:
    """With what `choose` makes of each sample and its separate objects."""

    def chosen(sample: Sample) -> Sequence[Sample]:
        if isinstance(found := objects.get(sample, ()), InputError):
            raise found
        return choose(sample, found)

    def settled(part: Part) -> Part:
        try:
            return replace(part, samples=[each for sample in part.samples for each in chosen(sample)])
        except InputError as error:
            return replace(part, samples=(), error=error.detached(part.name))

    return replace(batch, parts=[*map(settled, batch.parts)])


def sheets_as_objects(batch: Batch, progress: Progress = silent) -> Batch:
    """For a set. A picture in several parts is told from a sheet by the other pictures of its class."""
    split = every_object(batch, progress)
    labels = label_paths([part.path for part in batch.parts])
    counts = [_comparable(part.samples) for part in split.parts]
    by_class: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
    for label, count in zip(labels, counts, strict=True):
        by_class[label] += [count] * bool(count)
    parts = [
        apart if apart.error or _is_a_sheet(apart, count, by_class[label]) else whole
        for whole, apart, label, count in zip(batch.parts, split.parts, labels, counts, strict=True)
    ]
    return replace(batch, parts=parts)


def aside_in_words(aside: Iterable[Aside]) -> str:
    counts: Counter[str] = Counter()
    for each in aside:
        counts[each.what] += each.number
    return ", ".join(f"{count:,} {what}{'s' * (count > 1)}" for what, count in counts.items())


def _whole(sample: Sample, _: Sequence[Shape]) -> Sequence[Sample]:
    as_shape(sample)
    return [sample]


def _objects(sample: Sample) -> Sequence[Shape] | InputError:
    try:
        objects = split_shape(as_shape(sample))
    except InputError as error:
        return error.detached()
    return objects if objects[1:] else ()


def _comparable(objects: Sequence[Sample]) -> int:
    """How many are more than the crumbs of another."""
    sizes = [max(each.box_size) if isinstance(each, Shape) else 1 for each in objects]
    return len(sizes) if len(sizes) > 10 else sum(size > 0.2 * max(sizes) for size in sizes)


def _is_a_sheet(part: Part, count: int, counts_in_class: Sequence[int]) -> bool:
    if len(part.samples) < 2 or any(each.what in ("ruler", "label") for each in part.aside):
        return len(part.samples) > 1
    if median(counts_in_class) == 1:
        return count > _MOST_PARTS_OF_A_SIGN + 1
    is_a_sign = len(counts_in_class) > 1 and min(counts_in_class) == max(counts_in_class) <= _MOST_PARTS_OF_A_SIGN
    return not is_a_sign
