"""Whose each file is, and whether it is a forgery, as the names of folders and files tell."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from dashcore.base.names import one_spelling
from dashcore.reading.class_names import below_the_shared, folders_of, stem_of, uncounted


def _word(pattern: str) -> re.Pattern[str]:
    """With the gap before it. It may also be set off by its capital alone, as in anaForged3."""
    return re.compile(rf"[\s_.-]*(?:(?<![^\W\d_])|(?<=[a-z])(?=[A-Z]))(?i:{pattern})(?![^\W\d_A-Z])(?![A-Z]{{2}})")


_FORGED = _word("forged|forgery|forgeries|forg|fakes?")
_GENUINE = _word("genuine|originals?|references?")
_REAL = _word("real|org|gen")
"""Also people's names, so these are marks only where a forgery's name is otherwise the same."""
_DATE = r"(?:19|20)\d\d([-_. ]?)[01]\d\1[0-3]\d|[0-3]?\d([-_.])[0-3]?\d\2(?:19|20)\d\d"
_WHEN = re.compile(rf"[\s_,-]*(?<!\d)(?:{_DATE})(?:[ _T-]+(?:at )?\d\d?[-_.:]?\d\d(?:[-_.:]?\d\d)?)?(?!\d)")
_SITTING = re.compile(
    rf"{_DATE}|(mon|tues|wednes|thurs|fri|satur|sun)day|morning|afternoon|(19|20)\d\d(-[01]\d)?"
    r"|(day|week|session|sitting|round|batch|visit)[\s_-]*\d+",
    re.IGNORECASE,
)
_NOBODY = re.compile(
    r"(img|dsc[nf]?|pxl|image|picture|photo|scan(ned)?|screenshot|page|doc(ument)?|form|card|letter|file|sample"
    r"|specimen|sig(nature)?|untitled|front|back|first|second|third|old|new|[^\W\d_]|)s?",
    re.IGNORECASE,
)
"""What devices, and people in a hurry, call a file."""
_COLLECTIONS = (
    r"(?P<writer>U\d+)S(?:(?P<forged>2[1-9]|[3-9]\d|\d{3,})|\d+)",
    r"(?:original|(?P<forged>forgeries))_(?P<writer>\d+)_\d+",
    r"c(?P<forged>f)?-(?P<writer>\d+)-\d+",
    r"(?P<writer>[BH]-S-\d+)-(?:G|(?P<forged>F))-\d+",
    r"SIGN_(?:GEN|(?P<forged>FOR))(?:_(?P<writer>[^_]+)_[^_]+)?_\d+",
)
"""The file names of SVC2004, CEDAR, GPDS, BHSig260 and MOBISIG."""
_SIGCOMP_FORGERY = re.compile(r"(^|/)(\d{3}_\d{3}_\d\d|\d{7}_\d\d|\d\d_\d{7})\.hwr$", re.IGNORECASE)
"""SigComp2011 names the forger as well as the writer."""


class Signed(NamedTuple):
    writer: str
    letter: str = ""
    forged: bool = False
    doubt: str = ""


class _Clues(NamedTuple):
    folders: list[str]
    stem: str
    """Less its marks, date and counter; or the writer, if the file is named as a public collection's are."""
    is_coded: bool
    forged: bool


def is_forgery_mark(text: str) -> bool:
    return bool(_FORGED.search(text))


def is_mark(text: str) -> bool:
    return is_forgery_mark(text) or any(word.fullmatch(text) for word in (_GENUINE, _REAL))


def writers_of(names: Sequence[str]) -> list[Signed]:
    """The first folder in which the files differ is the writer's. Where there is none, the files' names tell."""
    clues = _clues(names)
    below = below_the_shared([each.folders for each in clues])
    stems = one_spelling([each.stem for each in clues])
    if len({parts[0] for parts in below if parts}) > 1:
        return _by_folders(clues, below)
    # Ana/1.png and Ana/Ana 2.png are Ana's, while people/Ana.png and people/Bo.png are two people's.
    several = len({stem for stem in stems if stem}) > 1
    return [
        Signed(stem if several or not each.folders else _holder(each, stem), forged=each.forged)
        for each, stem in zip(clues, stems, strict=True)
    ]


def _holder(clues: _Clues, stem: str) -> str:
    return stem if stem and _NOBODY.fullmatch(clues.folders[-1]) else clues.folders[-1]


def _by_folders(clues: Sequence[_Clues], below: Sequence[tuple[str, ...]]) -> list[Signed]:
    codes: dict[tuple[str, ...], set[str]] = defaultdict(set)
    holders = defaultdict(set)
    for each, parts in zip(clues, below, strict=True):
        codes[parts[:1]] |= {each.stem} if each.is_coded else set()
        holders[parts[1:2]].add(parts[:1])

    def signed(each: _Clues, parts: tuple[str, ...]) -> Signed:
        writer, inner = (*parts, "", "")[:2]
        if each.is_coded and (len(codes[parts[:1]]) > 1 or not writer):
            twice = sum(each.stem in others for others in codes.values()) > 1
            return Signed(each.stem, "", each.forged, f"Is {each.stem} one person in every folder?" * twice)
        if len(inner) == 1 and not inner.isdigit():
            return Signed(writer, inner, each.forged)
        could_be_a_name = len(holders[parts[1:2]]) > 1 and not _NOBODY.fullmatch(uncounted(inner))
        return Signed(writer, "", each.forged, f"Is its writer “{writer}” or “{inner}”?" * could_be_a_name)

    return [signed(each, parts) for each, parts in zip(clues, below, strict=True)]


def _clues(names: Sequence[str]) -> list[_Clues]:
    folders, stems = [folders_of(name) for name in names], [_WHEN.sub("", stem_of(name)) for name in names]
    # A word in a folder that holds everything, such as "forgery study", marks no sample.
    shared = {part for part in set.intersection(*map(set, folders or [[]])) if not _FORGED.fullmatch(part)}
    folder_twins, stem_twins = (
        {_FORGED.sub("", part) for part in some if _FORGED.search(part)}
        for some in ({part for parts in folders for part in parts} - shared, map(uncounted, stems))
    )
    depths = defaultdict(set)
    for parts in folders:
        for depth, part in enumerate(parts):
            depths[depth].add(bool(_SITTING.fullmatch(part)))

    def unmarked(part: str, forged_twins: set[str]) -> str:
        plain = part if part in shared else _GENUINE.sub("", _FORGED.sub("", part))
        return (_REAL.sub("", plain) if _REAL.sub("", plain) in forged_twins else plain).strip(" _-.")

    def clues(name: str, parts: list[str], stem: str) -> _Clues:
        undated = [part for depth, part in enumerate(parts) if depths[depth] != {True}]
        kept = [name for part in undated if (name := unmarked(part, folder_twins))]
        forged = any(_FORGED.search(part) for part in [*parts, stem] if part not in shared)
        forged |= bool(_SIGCOMP_FORGERY.search(name))
        for pattern in _COLLECTIONS:
            if coded := re.fullmatch(pattern, stem, re.IGNORECASE):
                code = (coded["writer"] or "").upper()
                writer = f"Writer {code}" if code.isdigit() else code
                return _Clues(kept, writer, bool(code), forged or bool(coded["forged"]))
        plain = unmarked(uncounted(stem), stem_twins)
        return _Clues(kept, "" if _NOBODY.fullmatch(uncounted(plain)) else plain, False, forged)

    return [clues(*each) for each in zip(names, folders, stems, strict=True)]
