"""Generated letters, forms and cards of nonsense print, with real handwriting on them."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from dashcore.base.arrays import Array
from dashcore.generated.hand import drift
from dashcore.imaging.drawing import draw_lines
from dashcore.imaging.masks import resized
from tools.fit_finder.hands import Hands

LATIN = "eeeeeeetttttaaaaooooiiiinnnnsssshhhrrrdddllccuummwffggyppbvkjxqz"
_ALPHABETS = (
    "абвгдежзиклмнопрстуыя",
    "ابتجدرسعفقكلمنهوي",
    "אבגדהוחילמנסערשת",
    "कगचतदनपबमयरलवसह",
    "的是在有我他这中来国签名日期",
)
WIDTH, HEIGHT = 1650, 2300
"""A sheet at 200 dpi."""


class Fonts:
    def __init__(self, folder: Path) -> None:
        self._paths = sorted(folder.rglob("*.[ot]t[fc]"))
        self.by_alphabet = {
            letters: [path for path in self._paths if _has(path, letters)] for letters in (LATIN, *_ALPHABETS)
        }

    def choose(self, rng: Generator, letters: str) -> Path:
        paths = self.by_alphabet[letters]
        plain = [path for path in paths if not any(word in path.name for word in ("Ital", "Obli", "Bold", "Thin"))]
        paths = plain if plain and rng.random() < 0.7 else paths
        return paths[rng.integers(len(paths))]


@lru_cache(500)
def _font(path: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size)


def _has(path: Path, letters: str) -> bool:
    font = _font(path, 20)
    return bytes(font.getmask(letters[-1])) not in (bytes(font.getmask("\U0010fffd")), b"")


class Sheet:
    """Three layers of ink, from 0 to 255, and the box of each signature."""

    def __init__(self, rng: Generator, hands: Hands, fonts: Fonts) -> None:
        self.rng, self.hands, self.fonts = rng, hands, fonts
        self.print = Image.new("L", (WIDTH, HEIGHT))
        self.signed, self.filled_in = np.zeros((2, HEIGHT, WIDTH), np.uint8)
        self.boxes: list[tuple[int, int, int, int]] = []
        known = [letters for letters in _ALPHABETS if fonts.by_alphabet[letters]]
        self._letters = known[rng.integers(len(known))] if known and rng.random() < 0.15 else LATIN
        self._face, self._draw = fonts.choose(rng, self._letters), ImageDraw.Draw(self.print)
        self.size, self.margin = int(rng.uniform(22, 44)), rng.uniform(60, 250)
        self._rule, self.is_signed = int(rng.integers(1, 5)), rng.random() < 0.88
        self._length = rng.uniform(230, 620)

    def text(self, x: float, y: float, width: float, scale: float = 1) -> None:
        rng, size = self.rng, max(12, int(self.size * scale))
        face = self._face if rng.random() < 0.8 else self.fonts.choose(rng, self._letters)
        words: list[str] = []
        capitals = rng.random() < 0.12
        while 0.52 * size * len(" ".join(words)) < width:
            letters = "0123456789-/" if rng.random() < 0.06 else self._letters
            word = "".join(rng.choice(list(letters), rng.integers(2, 10))) + rng.choice([*[""] * 12, ",", ".", ":"])
            words.append(word.upper() if capitals else word.title() if not words or rng.random() < 0.15 else word)
        self._draw.text((x, y), " ".join(words), 255, _font(face, size))

    def rule(self, x: float, y: float, width: float) -> None:
        dash, period = (width, width + 1) if self.rng.random() < 0.8 else (self.rng.choice([2, 3, 9]), 13)
        for start in np.arange(x, x + width, period):
            self._draw.line((start, y, start + dash, y), 255, self._rule)

    def frame(self, x: float, y: float, width: float, height: float) -> None:
        radius = self.rng.choice([0, 0, 0, 15])
        self._draw.rounded_rectangle((x, y, x + width, y + height), radius, outline=255, width=self._rule)

    def sign(self, x: float, y: float, room: float = WIDTH, tallest: float = HEIGHT) -> None:
        """From `x` on, about the height `y`."""
        if self.is_signed:
            length = min(self._length * self.rng.uniform(0.75, 1.25), room)
            ink = self.hands.signature(self.rng, length, self.rng.uniform(1.8, 4.5))
            ink = resized(ink, max(tallest / len(ink), 0.55)) if len(ink) > tallest else ink
            self.boxes.append(paste(self.signed, ink, x, y - len(ink) * self.rng.uniform(0.4, 0.65)))

    def fill_in(self, x: float, y: float, room: float) -> None:
        ink = self.hands.entry(self.rng, self.rng.uniform(38, 70), self.rng.uniform(2, 4))[:, : int(room)]
        paste(self.filled_in, ink, x, y - len(ink) + self.rng.uniform(-5, 20))


def paste(layer: Array, ink: Array, x: float, y: float) -> tuple[int, int, int, int]:
    """Moved as far as is needed to fit. Returns its box."""
    ink = ink[: layer.shape[0], : layer.shape[1]]
    top, left = np.clip([y, x], 0, np.subtract(layer.shape, ink.shape)).astype(int)
    place = layer[top : top + ink.shape[0], left : left + ink.shape[1]]
    np.maximum(place, ink, out=place)
    dx, dy, width, height = cv2.boundingRect((ink > 90).view(np.uint8))
    return left + dx, top + dy, width, height


# Each block draws itself from a height on, and returns the height that it took.


def _title(sheet: Sheet, y: float) -> float:
    scale = sheet.rng.uniform(1.2, 3.2)
    sheet.text(sheet.margin + sheet.rng.choice([0, 300]), y, sheet.rng.uniform(300, 900), scale)
    return 1.8 * scale * sheet.size


def _paragraph(sheet: Sheet, y: float) -> float:
    lines, pitch = sheet.rng.integers(1, 7), sheet.size * sheet.rng.uniform(1.1, 2)
    for line in range(lines):
        full = WIDTH - 2 * sheet.margin - 150
        sheet.text(sheet.margin, y + line * pitch, full * (sheet.rng.uniform(0.2, 1) if line == lines - 1 else 1))
    return lines * pitch


def _fields(sheet: Sheet, y: float) -> float:
    rows, pitch, boxed = sheet.rng.integers(1, 5), sheet.rng.uniform(75, 130), sheet.rng.random() < 0.4
    for top in y + pitch * np.arange(rows):
        x, width = sheet.margin + 380, sheet.rng.uniform(400, 850)
        sheet.text(sheet.margin, top + 60 - sheet.size, 150)
        sheet.frame(x, top, width, 70) if boxed else sheet.rule(x, top + 60, width)
        if sheet.rng.random() < 0.6:
            sheet.fill_in(x + sheet.rng.uniform(0, 60), top + 60, width)
    return rows * pitch


def _table(sheet: Sheet, y: float) -> float:
    rows, columns, pitch = sheet.rng.integers(2, 6), sheet.rng.integers(2, 6), sheet.size * sheet.rng.uniform(1.5, 2.5)
    width = (WIDTH - 2 * sheet.margin) / columns
    for row, column in np.ndindex(rows, columns):
        sheet.frame(sheet.margin + column * width, y + row * pitch, width, pitch)
        sheet.text(sheet.margin + column * width + 10, y + row * pitch + 5, width * sheet.rng.uniform(0, 0.4))
    return rows * pitch


def _closing(sheet: Sheet, y: float) -> float:
    rng = sheet.rng
    x, gap = sheet.margin + rng.choice([0, 600]), rng.uniform(90, 300)
    sheet.text(x, y, rng.uniform(120, 280))
    sheet.sign(x + rng.uniform(-40, 80), y + sheet.size / 2 + gap / 2)
    for line in range(rng.integers(3)):
        sheet.text(x, y + gap + 1.2 * line * sheet.size, rng.uniform(150, 400))
    return gap + 120


def _signing_line(sheet: Sheet, y: float) -> float:
    rng, line = sheet.rng, y + 170
    beside, second = rng.random() < 0.35, rng.choice(["nothing", "date", "signature"])
    for x, what in zip(sheet.margin + np.array([0, 760]), rng.permutation(["signature", second]), strict=True):
        if what != "nothing":
            left, top, width = (x - 40, line - sheet.size, 30) if beside else (x, line + 10, rng.uniform(80, 450))
            sheet.text(left, top, width, 0.9)
            start = x + 150 * beside
            sheet.rule(start, line, 520)
            if what == "signature":
                sheet.sign(start + rng.uniform(0, 60), line - rng.uniform(10, 90), 560)
            elif rng.random() < 0.8:
                sheet.fill_in(start + 30, line, 400)
    return 260


def _card(sheet: Sheet, y: float) -> float:
    rng = sheet.rng
    rows, columns, pitch = int(rng.integers(1, 7)), rng.integers(1, 4), rng.uniform(230, 480)
    width, gutter = (WIDTH - 2 * sheet.margin) / columns, rng.choice([0, 30])
    framed, captioned = rng.random(2) < 0.7
    rows = max(1, min(rows, int((HEIGHT - y) / pitch)))
    for row, column in np.ndindex(rows, columns):
        x, top = sheet.margin + column * width, y + row * pitch
        if framed:
            sheet.frame(x, top, width - gutter, pitch - gutter)
        if captioned:
            sheet.text(x + 12, top + pitch - gutter - sheet.size - 5, width * 0.4, 0.8)
        sheet.sign(
            x + width * rng.uniform(0.03, 0.15), top + pitch * rng.uniform(0.3, 0.55), 0.75 * min(width, 2 * pitch)
        )
    return rows * pitch


def _one_below_another(sheet: Sheet, y: float) -> float:
    rng = sheet.rng
    x, rows, pitch, captioned = rng.uniform(100, 900), rng.integers(2, 5), rng.uniform(90, 180), rng.random() < 0.7
    for line in y + pitch * np.arange(1, rows + 1):
        sheet.sign(x + rng.uniform(0, 60), line - rng.uniform(20, 50), tallest=1.25 * pitch)
        if captioned:
            sheet.rule(x, line, 520)
            sheet.text(x, line + 6, rng.uniform(150, 450), 0.8)
    return (rows + 0.5) * pitch


def _note(sheet: Sheet, y: float) -> float:
    """Lines of handwriting, and perhaps a stroke through the page."""
    rng = sheet.rng
    x, lines, pitch = rng.uniform(50, 1000), rng.integers(1, 5), rng.uniform(60, 100)
    for line in range(1, lines + 1):
        sheet.fill_in(x + rng.uniform(0, 60), y + line * pitch, WIDTH - x)
    if rng.random() < 0.4:
        start, stroke = rng.uniform([100, y], [1200, y + 400]), rng.uniform([-200, -500], [500, -100])
        along = np.linspace(0, 1, 30)
        points = start + along[:, None] * stroke + 6 * drift(rng, along, waves=1)
        sheet.filled_in[draw_lines([points], (HEIGHT, WIDTH), 3)] = 255
    return lines * pitch + 30


def _ruled_paper(sheet: Sheet, y: float) -> float:
    pitch, squared = sheet.rng.uniform(40, 75), sheet.rng.random() < 0.3
    for top in np.arange(y, y + 500, pitch):
        for x in np.arange(0, WIDTH, pitch) if squared else [-5]:
            sheet.frame(x, top, pitch if squared else WIDTH + 10, pitch)
    sheet.sign(sheet.rng.uniform(100, 900), y + 250)
    return 600


_BLOCKS: dict[Callable[[Sheet, float], float], float] = {
    _title: 0.08,
    _paragraph: 0.27,
    _note: 0.06,
    _one_below_another: 0.06,
    _fields: 0.10,
    _table: 0.06,
    _closing: 0.12,
    _signing_line: 0.15,
    _card: 0.08,
    _ruled_paper: 0.02,
}


def generated_sheet(rng: Generator, hands: Hands, fonts: Fonts) -> Sheet:
    sheet, y, kind = Sheet(rng, hands, fonts), rng.uniform(60, 250), rng.random()
    if kind < 0.8:
        y += _title(sheet, y)
    if kind > 0.95:
        sheet.sign(rng.uniform(100, 1100), rng.uniform(150, 2100))
        return sheet
    if kind > 0.73:
        _card(sheet, y)
        return sheet
    if kind > 0.58:
        for _ in range(rng.integers(1, 4)):
            y += _paragraph(sheet, y) + rng.uniform(10, 80)
        _closing(sheet, min(y, HEIGHT - 400))
        return sheet
    end = rng.uniform(500, HEIGHT - 500)
    while y < end:
        y += list(_BLOCKS)[rng.choice(len(_BLOCKS), p=list(_BLOCKS.values()))](sheet, y) + rng.uniform(10, 80)
    if not sheet.boxes and y < HEIGHT - 350:
        (_closing if rng.random() < 0.5 else _signing_line)(sheet, y)
    return sheet
