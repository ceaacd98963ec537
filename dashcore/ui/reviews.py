"""What one picker last read, and the visitor's corrections to it."""

from dataclasses import dataclass, field, replace
from weakref import WeakKeyDictionary

from dashcore.base.progress import silent
from dashcore.finding.finder import Finder
from dashcore.finding.objects import OBJECTS, ObjectFinder, joined
from dashcore.finding.review import KnownLength, Review
from dashcore.reading.batch import Batch, Part
from dashcore.reading.sheets import Splitting, each_whole
from dashcore.reading.sources import require_shape
from dashcore.samples.page import Page
from dashcore.samples.shape import Shape


@dataclass
class Reviews:
    batch: Batch = field(default_factory=Batch)
    """As it was read. Corrections are kept by its parts, and so hold on every page, whatever is sought there."""
    proposed: Batch = field(default_factory=Batch)
    """The same parts, split into what is sought."""
    finder: Finder = OBJECTS
    splitting: Splitting = each_whole
    changed: WeakKeyDictionary[Part, Review] = field(default_factory=WeakKeyDictionary)
    lengths: WeakKeyDictionary[Part, KnownLength] = field(default_factory=WeakKeyDictionary)
    shares_lengths: bool = False
    """Whether a length that was marked on one page holds for those that have none."""
    _made: tuple[object, Batch] | None = None

    def corrected(self) -> Batch:
        """The very same samples for as long as nothing changes, so that no work on them is done twice."""
        if not (self.changed or self.lengths):
            return self.proposed
        state = self.proposed, self.splitting, [*self.changed.values()], [*self.lengths.values()], self.shares_lengths
        if self._made is None or self._made[0] != state:
            parts = map(self._corrected, self.batch.parts, self.proposed.parts)
            self._made = state, replace(self.proposed, parts=[*parts])
        return self._made[1]

    def page_at(self, place: int) -> Part | None:
        return next((part for part in self.batch.parts[place : place + 1] if part.is_a_whole_page), None)

    def review_at(self, place: int) -> Review:
        part, found = self.batch.parts[place], self.proposed.parts[place].samples
        return self.changed.get(part) or Review.of(self.finder, part.name, [*map(require_shape, found)], part.aside)

    def find_again(self, place: int, page: Page, finder: Finder) -> None:
        part, [whole] = self.batch.parts[place], finder.find(page)
        found = self.splitting(Batch([replace(part, samples=[whole], error=None)]), silent).samples
        self.changed[part] = Review.of(finder, part.name, [*map(require_shape, found)], whole.set_aside)

    def _corrected(self, read: Part, part: Part) -> Part:
        if review := self.changed.get(read):
            is_one = self.splitting is each_whole and isinstance(review.finder, ObjectFinder) and review.samples[1:]
            samples = [joined(review.samples, part.name)] if is_one else review.samples
            part = replace(part.holding(samples), labels=review.labels, aside=review.aside)
        shared = (self.lengths[each] for each in self.batch.parts if self.shares_lengths and each in self.lengths)
        if length := self.lengths.get(read) or next(shared, None):
            part = replace(part, samples=[length.applied(s) if isinstance(s, Shape) else s for s in part.samples])
        return part
