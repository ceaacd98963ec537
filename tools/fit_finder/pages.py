"""The pages that the finder learns from: real ones with their signatures' boxes, and generated ones."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import pandas as pd
from numpy.random import Generator
from PIL import Image

from dashcore.base.arrays import Array, Floats, Mask
from dashcore.finding.working_copy import working_copy
from dashcore.imaging.masks import resized
from tools.fit_finder.forms import Fonts, generated_sheet, paste
from tools.fit_finder.hands import FOLDS, Hands, hands_of

PAPER, PRINT, UNSURE, UNSURE_IN_A_BOX, FILLED_IN, SIGNED = range(6)


class Lesson(NamedTuple):
    ink: Array
    """The working copy."""
    truth: Array
    """What each of its pixels is."""
    boxes: Floats
    """(signatures, 4): left, top, width and height, in its pixels."""
    source: str
    """A "real" or "generated" page or "cut-out"; a real page "altered", or with signatures "added" over its print."""
    fold: int


def real_pages(data: Path) -> Iterator[tuple[Path, Floats, int]]:
    """Each with its boxes and its fold. All pages that share a signer are in one fold."""
    table = pd.read_csv(data / "documents" / "boxes.csv")
    paths = sorted((data / "documents").glob("*.tif"))
    group = {path.name: path.name for path in paths}
    for _, rows in table.groupby("signer"):
        joined = {group[name] for name in rows.file}
        group = {name: min(joined) if each in joined else each for name, each in group.items()}
    sizes, folds = np.zeros(FOLDS), {}
    for each, count in pd.Series(group).value_counts().sort_index().sort_values(ascending=False, kind="stable").items():
        folds[each] = int(sizes.argmin())
        sizes[folds[each]] += count
    for path in paths:
        boxes = table[table.file == path.name][["left", "top", "width", "height"]].to_numpy(float)
        yield path, boxes, folds[group[path.name]]


def lessons(data: Path, font_folder: Path, generated: int = 600) -> Iterator[Lesson]:
    """`generated` pages and as many cut-outs for each fold, beside the real pages."""
    rng, fonts = np.random.default_rng(0), Fonts(font_folder)
    real = [(_told_by_boxes(path, boxes), boxes, fold) for path, boxes, fold in real_pages(data)]
    hands = [
        hands_of(data, fold)._replace(from_letters=[s for *page, its in real if its == fold for s in _clean(*page)])
        for fold in range(FOLDS)
    ]
    for truth, boxes, fold in real:
        for zoom in (1, 0.8, 1.25):
            yield _lesson(truth, boxes, "real", fold, zoom)
        for box in boxes:
            yield _lesson(*_cut_out(rng, truth, boxes, box), "real cut-out", fold)
        for _ in range(2):
            yield _lesson(*_signed_by_others(rng, truth, boxes, hands[fold]), "altered", fold)
        yield _lesson(_with_signatures_added(rng, truth, hands[fold]), boxes, "added", fold)
    for number in range(FOLDS * generated):
        fold = number % FOLDS
        truth, boxes = _scanned_sheet(rng, hands[fold], fonts)
        yield _lesson(truth, boxes, "generated", fold)
        some = boxes if len(boxes) and rng.random() < 0.85 else np.array([[*rng.uniform(100, 700, 2), 500, 200]])
        yield _lesson(*_cut_out(rng, truth, boxes, some[rng.integers(len(some))]), "generated cut-out", fold)


def _lesson(truth: Array, boxes: Floats, source: str, fold: int, zoom: float = 1) -> Lesson:
    ink = working_copy(truth > PAPER, zoom)
    shares = [
        cv2.resize((truth == kind) * np.uint8(255), ink.shape[::-1], interpolation=cv2.INTER_AREA)
        for kind in range(PRINT, SIGNED + 1)
    ]
    kinds = ((np.argmax(shares, axis=0) + PRINT) * (ink > 40)).astype(np.uint8)
    return Lesson(ink, kinds, boxes * (len(ink) / len(truth)), source, fold)


def _cut_out(rng: Generator, truth: Array, boxes: Floats, box: Floats) -> tuple[Array, Floats]:
    margins = rng.uniform(0, rng.choice([0.01, 0.15, 0.5]), 4) * box[2]
    left, top = np.maximum(box[:2] - margins[:2], 0).astype(int)
    right, bottom = (box[:2] + box[2:] + margins[2:]).astype(int)
    part, moved = np.ascontiguousarray(truth[top:bottom, left:right]), boxes - [left, top, 0, 0]
    starts, ends = np.maximum(moved[:, :2], 0), np.minimum(moved[:, :2] + moved[:, 2:], part.shape[::-1])
    mostly_inside = np.maximum(ends - starts, 0).prod(axis=1) > 0.5 * moved[:, 2:].prod(axis=1)
    return part, np.hstack([starts, ends - starts])[mostly_inside]


def _as_scanned(rng: Generator, layers: list[Array]) -> list[Mask]:
    """Blurred, grainy, lighter or darker, and at times broken, the pen's layers apart from the print's."""
    blur, grain, level = rng.uniform(0.3, 1.1), rng.choice([0, 8, 25]), rng.uniform(70, 150)
    noise = cv2.GaussianBlur(rng.standard_normal(layers[0].shape, np.float32), (0, 0), 0.7) * 2 * grain
    masks = []
    for layer in layers:
        soft = cv2.GaussianBlur(layer, (0, 0), blur)
        if rng.random() < 0.2:
            pressure = rng.uniform(0.3, 1.3, np.array(layer.shape) // rng.integers(5, 25)).astype(np.float32)
            soft = soft * cv2.resize(pressure, layer.shape[::-1])
        masks.append((soft + noise > level * rng.uniform(0.8, 1.25)) & (soft > 10))
    return masks


def _scanned_sheet(rng: Generator, hands: Hands, fonts: Fonts) -> tuple[Array, Floats]:
    sheet = generated_sheet(rng, hands, fonts)
    layers = [np.array(sheet.print), sheet.filled_in, sheet.signed]
    turn = cv2.getRotationMatrix2D((800, 1100), rng.normal(0, rng.choice([0, 0.6, 1.8])), 1)
    printed, filled_in, signed = _as_scanned(rng, [cv2.warpAffine(each, turn, sheet.print.size) for each in layers])
    dirt = np.zeros(printed.shape, np.uint8)
    for x, y in rng.integers(0, printed.shape[::-1], (rng.choice([0, 0, 30, 300]), 2)).tolist():
        cv2.circle(dirt, (x, y), int(rng.integers(3)), 1, cv2.FILLED)
    truth = np.select([signed, filled_in, printed | (dirt > 0)], [SIGNED, FILLED_IN, PRINT]).astype(np.uint8)
    boxes = np.array(sheet.boxes, float).reshape(-1, 4)
    boxes[:, :2] = (boxes[:, :2] + boxes[:, 2:] / 2) @ turn[:, :2].T + turn[:, 2] - boxes[:, 2:] / 2
    return truth, boxes


def _with_signatures_added(rng: Generator, truth: Array, hands: Hands) -> Array:
    """Real print and real handwriting that cross, with every pixel's truth known."""
    layer, unit, (rows, columns) = np.zeros_like(truth), len(truth) / 2300, np.nonzero(truth[::8, ::8] == PRINT)
    for place in rng.integers(len(rows), size=5):
        ink = hands.signature(rng, unit * rng.uniform(280, 600), unit * rng.uniform(1.8, 4.5))
        paste(layer, ink, 8 * columns[place] - ink.shape[1] / 2, 8 * rows[place] - len(ink) * rng.uniform(0, 1))
    return np.where(_as_scanned(rng, [layer])[0], np.uint8(SIGNED), truth)


def _signed_by_others(rng: Generator, truth: Array, boxes: Floats, hands: Hands) -> tuple[Array, Floats]:
    """A real page with other signatures in the places of its own, and perhaps notes where it is blank."""
    truth = np.where((truth == SIGNED) | (truth == UNSURE_IN_A_BOX), np.uint8(PAPER), truth)
    (signed, noted), unit, moved = np.zeros((2, *truth.shape), np.uint8), len(truth) / 2300, []
    for left, top, width, height in boxes:
        ink = hands.signature(rng, unit * rng.uniform(230, 620), unit * rng.uniform(1.8, 4.5))
        ink = resized(
            ink, min(1, max(1.3 * height / len(ink), 0.6), 1.3 * width / ink.shape[1] if len(boxes) > 1 else 1)
        )
        moved.append(paste(signed, ink, left + unit * rng.normal(0, 20), top + (height - len(ink)) / 2))
    for x, y in (rng.uniform([0, 0], [0.8, 0.95], (rng.choice([0, 3, 6]), 2)) ** [1, 2] * truth.shape[::-1]).astype(
        int
    ):
        ink = hands.entry(rng, unit * rng.uniform(40, 80), unit * rng.uniform(2, 4))
        around = np.s_[max(y - 30, 0) : y + len(ink) + 30, max(x - 30, 0) : x + ink.shape[1] + 30]
        if not (truth[around] | signed[around] | noted[around]).any():
            paste(noted, ink, x, y)
    truth = np.select(_as_scanned(rng, [signed, noted]), [np.uint8(SIGNED), np.uint8(FILLED_IN)], truth)
    return truth, np.array(moved, float).reshape(-1, 4)


def _clean(truth: Array, boxes: Floats) -> Iterator[Mask]:
    for left, top, width, height in boxes.astype(int):
        part = truth[top : top + height, left : left + width]
        if np.sum(part == UNSURE_IN_A_BOX) < 0.08 * np.sum(part == SIGNED):
            yield part == SIGNED


def _told_by_boxes(path: Path, boxes: Floats) -> Array:
    """What a box makes sure. Print within a box, and handwritten notes outside one, are not marked in the data set."""
    ink = np.array(Image.open(path).convert("L")) < 128
    unit = len(ink) / 125  # About the height of a small letter.
    _, parts, measures, _ = cv2.connectedComponentsWithStats(ink.view(np.uint8))
    width, height, area = measures[:, 2:].T
    is_glyph = (height > 0.55 * unit) & (height < 1.7 * unit) & (area > 0.25 * width * height)
    is_loose = (np.minimum(width, height) > 1.7 * unit) & (area < 0.25 * width * height) & (width < 50 * unit)
    is_glyph[0] = is_loose[0] = False

    def along(operation: int, mask: Mask, across: float, down: float = 0) -> Mask:
        kernel = np.ones((int(down * unit) | 1, int(across * unit) | 1), np.uint8)
        return cv2.morphologyEx(mask.view(np.uint8), operation, kernel).view(bool)

    is_letter_sized = (
        (height > 0.45 * unit) & (height < 2.1 * unit) & (width < 4 * unit) & (area > 0.17 * width * height)
    )
    lines = along(cv2.MORPH_OPEN, along(cv2.MORPH_CLOSE, is_glyph[parts], 1.6), 3.5, 0.4)
    likely_lines = along(cv2.MORPH_OPEN, along(cv2.MORPH_CLOSE, is_letter_sized[parts], 2.2), 2.6, 0.35)
    rules = along(cv2.MORPH_DILATE, along(cv2.MORPH_OPEN, along(cv2.MORPH_DILATE, ink, 0, 0.13), 7), 3, 0.15)
    near_lines = along(cv2.MORPH_DILATE, lines | likely_lines, 8, 0.8)
    in_a_line = is_glyph & (np.bincount(parts[lines], minlength=len(area)) > 0.4 * area)
    boxed = np.zeros_like(ink)
    for left, top, across, down in boxes.astype(int):
        boxed[top : top + down, left : left + across] = True
    reaches_in = (is_loose & (np.bincount(parts[boxed], minlength=len(area)) > 0.3 * area))[parts]
    near_notes = along(cv2.MORPH_DILATE, is_loose[parts] & ~reaches_in, 4, 2)
    cases = {
        PAPER: ~ink,
        PRINT: in_a_line[parts] & ~near_notes,
        UNSURE_IN_A_BOX: (boxed | reaches_in) & (near_lines | rules | (area < 0.06 * unit**2)[parts]),
        SIGNED: boxed | reaches_in,
        UNSURE: near_notes,
    }
    return np.select(list(cases.values()), list(cases), PRINT).astype(np.uint8)
