"""Generated forms, cards, PDFs and photographs of sheets, with generated writing on them."""

import io

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from dashcore.generated.handwriting import TEXTS, handwritten_page
from dashcore.generated.signatures import signature
from dashcore.samples.ink import draw_ink

A4 = (1654, 2339)
"""At 200 dpi."""
LETTER = (
    "The person named below may collect the parcels that are held for me.",
    "This holds for thirty days, unless I withdraw it sooner in writing.",
    "Please keep a copy of this form with the receipt.",
    "Yours faithfully,",
)


def written(writer, attempt, width=480, forged=False):
    """The mask of a signature."""
    return draw_ink(signature(writer, attempt, forged=forged), width, 2)


class Sheet:
    def __init__(self, size=A4):
        self.print = Image.new("L", size, 255)
        self.draw = ImageDraw.Draw(self.print)
        self.signatures = []

    def text(self, x, y, words, size=34):
        self.draw.text((x, y), words, 0, ImageFont.load_default(size))
        return self

    def sign(self, x, y, mask):
        whole = np.zeros(self.print.size[::-1], bool)
        whole[y : y + len(mask), x : x + mask.shape[1]] = mask
        self.signatures.append(whole)
        return self

    @property
    def printed(self):
        return np.array(self.print) < 128

    @property
    def image(self):
        pixels = np.array(self.print)
        for mask in self.signatures:
            pixels[mask] = 30
        return Image.fromarray(pixels)


def form(writer=None, attempt=0, y=880, forged=False):
    """A letter whose signature stands on a rule above a caption. At a `y` of 960, it runs through both."""
    sheet = Sheet().text(180, 200, "Authority to collect", 64)
    for line, words in enumerate(LETTER):
        sheet.text(180, 560 + 70 * line, words)
    sheet.draw.line((160, 1090, 900, 1090), 0, 3)
    sheet.text(180, 1100, "Signature of the account holder", 30)
    return sheet if writer is None else sheet.sign(220, y, written(writer, attempt, forged=forged))


def card(writer, attempts=range(8)):
    sheet = Sheet().text(120, 100, "Specimen signatures", 56)
    for place, attempt in enumerate(attempts):
        x, y = 120 + 720 * (place % 2), 260 + 480 * (place // 2)
        sheet.draw.rectangle((x, y, x + 690, y + 440), outline=0, width=3)
        sheet.text(x + 14, y + 395, f"Specimen {place + 1}: sign inside the box", 28)
        sheet.sign(x + 70, y + 90, written(writer, attempt))
    return sheet


def paged(sheets, format="PDF", **options):
    first, *rest = (getattr(sheet, "image", sheet) for sheet in sheets)
    settings = {"resolution": 200} if format == "PDF" else {"dpi": (200, 200), "compression": "tiff_deflate"}
    buffer = io.BytesIO()
    first.save(buffer, format, save_all=True, append_images=rest, **settings | options)
    return buffer.getvalue()


def born_digital(ink=None, turn=0, pages=1, trailer="", size=(595, 842)):
    """A PDF of real text, signed with an ink annotation that runs through the caption."""
    lines = [(65, 640 - 25 * number, words) for number, words in enumerate(LETTER)] + [
        (65, 490, "Name in full, and title")
    ]
    content = "".join(f"BT /F 12 Tf {x} {y} Td ({words}) Tj ET\n" for x, y, words in lines)
    annotation = ""
    if ink is not None:
        points = (ink.points - ink.points.min(axis=0)) * 170 / np.ptp(ink.x) * [1, -1] + [80, 540]
        strokes = "".join(f"[{' '.join(f'{value:.2f}' for value in points[each].ravel())}]" for each in ink.strokes)
        annotation = (
            f"/Annots [<</Subtype/Ink /Rect[70 440 260 550] /C[0 0 0.5] /BS<</W 1>> /F 4 /InkList[{strokes}]>>]"
        )
    font = "/Resources<</Font<</F<</Type/Font /Subtype/Type1 /BaseFont/Helvetica>>>>>>"
    paper = f"/MediaBox[0 0 {size[0]} {size[1]}] /Rotate {turn}"
    page = f"<</Type/Page /Parent 2 0 R {paper} /Contents 3 0 R {font} {annotation}>>"
    objects = [
        "<</Type/Catalog /Pages 2 0 R>>",
        f"<</Type/Pages /Count {pages} /Kids[{' '.join(f'{4 + n} 0 R' for n in range(pages))}]>>",
        f"<</Length {len(content)}>>\nstream\n{content}endstream",
        *[page] * pages,
    ]
    text, places = "%PDF-1.7\n", []
    for number, each in enumerate(objects, 1):
        places.append(len(text))
        text += f"{number} 0 obj\n{each}\nendobj\n"
    table = f"xref\n0 {len(places) + 1}\n0000000000 65535 f \n" + "".join(f"{place:010} 00000 n \n" for place in places)
    return (
        f"{text}{table}trailer<</Size {len(places) + 1} /Root 1 0 R {trailer}>>\nstartxref\n{len(text)}\n%%EOF".encode()
    )


LOCK = f"/Encrypt<</Filter/Standard /V 1 /R 2 /P -4 /O<{'11' * 32}> /U<{'22' * 32}>>> /ID[<{'33' * 16}><{'33' * 16}>]"


def camera(size, tilt=(0.45, 0.2, 0.08), picture=(2400, 3000)):
    """The projective map from a sheet of `size` to a phone's picture of it, taken at a slant."""
    focal, turn = 0.65 * np.hypot(*picture), cv2.Rodrigues(np.array(tilt))[0]
    lens = np.array([[focal, 0, picture[0] / 2], [0, focal, picture[1] / 2], [0, 0, 1]])
    centred = np.array([[1, 0, -size[0] / 2], [0, 1, -size[1] / 2], [0, 0, 1]])
    return lens @ np.column_stack([turn[:, :2], [0, 0, 1.25 * max(size)]]) @ centred


def photographed(image, picture=(2400, 3000)):
    """On a wooden desk, lit from one side, with a hand's shadow across it."""
    paper = np.array(image.convert("RGB")) * np.float32([0.95, 0.93, 0.88]) + 8
    scene = cv2.warpPerspective(paper, camera(image.size, picture=picture), picture, borderValue=(120, 80, 45))
    y, x = np.indices((60, 48)) / 60
    light = (0.65 + 0.4 * x) * (1 - 0.3 * cv2.GaussianBlur((y + 0.5 * x > 0.65).astype(float), (0, 0), 2))
    scene = cv2.GaussianBlur(scene, (0, 0), 0.8) * cv2.resize(light.astype(np.float32), picture)[..., None]
    noise = 3 * np.random.default_rng(0).standard_normal(scene.shape[:2], np.float32)[..., None]
    return Image.fromarray((scene + noise).clip(0, 255).astype(np.uint8))


def note(writer, text=TEXTS[1], pen_width=3):
    """The grey pixels of a few handwritten lines."""
    return np.pad(handwritten_page(writer, text, pen_width=pen_width).grey, 120, constant_values=255)


def on_ruled_paper(pixels, level, squared=False, turn=0):
    paper = np.full_like(pixels, 245)
    for offset in range(2):
        paper[30 + offset :: 59] = level
        paper[:, 90 + offset :: 59 if squared else 10_000] = level
    page = Image.fromarray(np.minimum(paper, np.maximum(pixels, 50)))
    return np.array(page.rotate(turn, Image.Resampling.BILINEAR, fillcolor=245))
