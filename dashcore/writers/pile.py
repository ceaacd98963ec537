"""Checking a pile of files and pages, with a row for every signature and for everything that gave none."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

import pandas as pd

from dashcore.base.errors import InputError, NothingFound
from dashcore.base.progress import Progress, silent
from dashcore.base.work import map_parallel
from dashcore.reading.batch import Batch, IsATable
from dashcore.reading.naming import name_samples
from dashcore.samples.shape import Sample
from dashcore.writers.gallery import Gallery
from dashcore.writers.matchers import Approach
from dashcore.writers.verdict import NOUNS, Match, Writing

UNSIGNED, UNUSABLE = "no signature found", "not checked"
Claim = Callable[[Sample], str]
"""Whose a sample is said to be, or "" where nothing is claimed. It may raise `InputError`."""


class Check(NamedTuple):
    name: str
    part: int
    """Its place among the parts of the batch."""
    page: int | None
    sample: Sample | None = None
    claimed: str = ""
    matches: Sequence[Match] = ()
    """The claimed writer's; or, with no claim, the nearest writers'."""
    error: InputError | None = None

    @property
    def verdict(self) -> str:
        if self.matches:
            return self.matches[0].verdict
        return UNSIGNED if isinstance(self.error, NothingFound) else UNUSABLE

    @property
    def about(self) -> str:
        claim = f", said to be by {self.claimed}" if self.claimed else ""
        return self.name + claim + (f", taken as {NOUNS[self.matches[0].kind]}" if self.matches else "")

    @property
    def headline(self) -> str:
        writer = self.matches[0].writer if self.matches else ""
        return {
            ("match", True): f"Accepted: it matches the samples of {writer}",
            ("doubtful", True): f"Doubtful, so not accepted: it is only roughly like the samples of {writer}",
            ("no match", True): f"Refused: it does not match the samples of {writer}",
            ("match", False): f"Written by {writer}",
            ("doubtful", False): f"Not sure: it is most like {writer}",
            ("no match", False): "Nobody here: it is not close to anyone enrolled",
        }.get((self.verdict, bool(self.claimed)), self.verdict.capitalize())


class Inquiry(NamedTuple):
    """How samples are put to a gallery."""

    gallery: Gallery
    candidates: int = 1
    """How many of the nearest writers, for a sample that nothing claims."""
    method: Approach = "elastic"
    kind: Writing | None = None

    def matches(self, samples: Sequence[Sample], claimed: str) -> list[Match]:
        if claimed:
            return [self.gallery.verify(claimed, samples, self.method, self.kind)]
        return self.gallery.identify(samples, self.candidates, self.method, self.kind)


def check_pile(inquiry: Inquiry, batch: Batch, claim: Claim, progress: Progress = silent) -> list[Check]:

    def checked(check: Check) -> Check:
        if (sample := check.sample) is None:
            return check
        try:
            check = check._replace(claimed=claim(sample))
            return check._replace(matches=inquiry.matches([sample], check.claimed))
        except InputError as error:
            return check._replace(error=error.detached(sample.name))

    waiting = []
    for place, part in enumerate(batch.parts):
        waiting += [Check(sample.name, place, part.page, sample) for sample in part.samples]
        waiting += (
            []
            if part.samples or isinstance(part.error, IsATable)
            else [Check(part.name, place, part.page, error=part.error)]
        )
    # The first question fits the matchers, which the others then share.
    first = next((place + 1 for place, check in enumerate(waiting) if check.sample is not None), 0)
    return [*map(checked, waiting[:first]), *map_parallel(checked, waiting[first:], progress, "Checking", shared=True)]


def check_pooled(inquiry: Inquiry, samples: Sequence[Sample], claimed: str) -> Check:
    """One answer for samples that are all said to be by one hand."""
    matches = inquiry.matches(samples, claimed)
    name = samples[0].name if len(samples) == 1 else f"{len(samples)} samples"
    return Check(name, 0, None, matches[0].questioned, claimed, matches)


def claims_by_name(batch: Batch, enrolled: Collection[str]) -> Claim:
    """From a table among the files, or else from names. Names claim nothing unless one is an enrolled writer's."""
    rows, unlisted = name_samples(batch, "writer")
    spelt = {_words(writer): writer for writer in enrolled}
    paths = {sample: part.path for part in batch.parts for sample in part.samples}

    def enrolled_writer(told: str, path: str) -> str | None:
        if told in enrolled:
            return told
        # A name such as "contract Ana Silva 3.pdf" holds a writer's, and "Ana Silva" is then not "Ana".
        held = [] if batch.table else [words for words in spelt if words.strip() and words in _words(path)]
        longest = [words for words in held if not any(words != other and words in other for other in held)]
        return spelt.get(_words(told)) or (spelt[longest[0]] if len(longest) == 1 else None)

    known = {row.sample: enrolled_writer(row.writer, paths[row.sample]) for row in rows}
    are_claims = batch.table is not None or any(known.values())
    claims = {row.sample: known[row.sample] or (row.writer if are_claims else "") for row in rows}

    def claim(sample: Sample) -> str:
        if sample not in claims:
            raise next(error for error in unlisted if error.name == sample.name).detached()
        return claims[sample]

    return claim


def _words(text: str) -> str:
    return " ".join(["", *re.findall(r"[^\W_]+", text.casefold()), ""])


def pile_table(checks: Sequence[Check], ranks: int = 1) -> pd.DataFrame:
    """A row for each check, or for each of its first `ranks` matches."""
    rows: list[tuple[object, ...]] = []
    for check in checks:
        about = check.page, check.claimed
        for rank, match in enumerate(check.matches[:ranks], 1):
            rows.append(
                (check.name, rank, match.writer, round(match.score, 3), match.verdict, *about, match.kind, match.note)
            )
        if check.error:
            rows.append((check.name, None, "", None, check.verdict, *about, "", check.error.reason))
    columns = ["File", "Rank", "Writer", "Score", "Verdict", "Page", "Said to be by", "Taken as", "Note"]
    return pd.DataFrame(rows, columns=columns).astype({"Rank": "Int64", "Page": "Int64", "Score": float})


def writer_columns(checks: Sequence[Check]) -> list[str]:
    """Those of the table's two that say something."""
    is_claimed = {bool(check.claimed) for check in checks if check.sample is not None}
    return ["Said to be by"] * (True in is_claimed) + ["Writer"] * (False in is_claimed)


def pile_summary(checks: Sequence[Check]) -> str:
    counts = Counter(check.verdict for check in checks)
    verdicts = ("match", "doubtful", "no match", UNSIGNED, UNUSABLE)
    return ", ".join(f"{verdict}: {counts[verdict]:,}" for verdict in verdicts if counts[verdict]).capitalize()
