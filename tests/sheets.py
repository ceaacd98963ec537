"""Generated sheets of specimens, with what people lay beside them."""

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from dashcore.generated.handwriting import handwriting
from dashcore.imaging.masks import mask_within
from dashcore.samples.ink import draw_ink

RULERS = ("boxed", "line", "wooden", "chequered")
LABELS = ("printed", "boxed", "handwritten")


def sheet(masks, ruler="boxed", label="printed", cell=300, columns=5, ink=40, paper=250):
    """Grey pixels, with the masks in rows above a ruler of 100 mm, which is 1,000 pixels long, and a label."""
    rows = -(-len(masks) // columns)
    pixels = np.full((rows * cell + 420, max(columns * cell, 1300) + 80), paper, np.uint8)
    for number, mask in enumerate(masks):
        small = mask_within(mask, cell - 40)
        top, left = 50 + number // columns * cell, 50 + number % columns * cell
        pixels[top : top + len(small), left : left + small.shape[1]][small] = ink
    image = Image.fromarray(pixels)
    _ruler(ImageDraw.Draw(image), ruler, 100, rows * cell + 90)
    _label(image, label, 120, rows * cell + 280)
    return np.array(image)


def _ruler(draw, kind, x, y):
    if kind == "chequered":
        for cm in range(10):
            draw.rectangle((x + 100 * cm, y, x + 100 * cm + 100, y + 40), 20 if cm % 2 else None, 20, 2)
    elif kind:
        box = (x - 20, y, x + 1020, y + (2 if kind == "line" else 110))
        draw.rectangle(box, 150 if kind == "wooden" else None, 20, 2)
        for mm in range(101):
            draw.line((x + 10 * mm, y, x + 10 * mm, y + (45 if mm % 10 == 0 else 25)), 20, 2)
        for cm in range(11):
            draw.text((x + 100 * cm, y + 55), str(cm), 20, ImageFont.load_default(30), anchor="mt")


def _label(image, kind, x, y):
    draw = ImageDraw.Draw(image)
    if kind == "handwritten":
        image.paste(20, (x, y - 20), Image.fromarray(draw_ink(handwriting(1, "quercus minor"), 460, 3)))
    elif kind:
        draw.text((x, y), "Quercus ilex, site 12.", 20, ImageFont.load_default(46))
        if kind == "boxed":
            draw.rectangle((x - 25, y - 25, x + 480, y + 85), None, 20, 3)


def seeds(count, pitch=34, seed=0):
    """The mask of ellipses on a jittered grid."""
    rng, side = np.random.default_rng(seed), int(np.ceil(count**0.5))
    mask = np.zeros((pitch * (side + 2),) * 2, np.uint8)
    for place in range(count):
        centre = pitch * (np.array(divmod(place, side)) + 1.5) + rng.uniform(-2, 2, 2)
        axes = pitch * rng.uniform([0.55, 0.35], [0.7, 0.5])
        cv2.ellipse(mask, (centre.tolist(), axes.tolist(), rng.uniform(0, 180)), 1, -1)
    return mask.view(bool)
