"""Small files and shapes for the tests."""

import io
import zipfile

import cv2
import numpy as np
from PIL import Image

from dashcore.formats.source import File
from dashcore.samples.shape import Shape


def polygon(corners, side=200):
    return cv2.fillPoly(np.zeros((side, side), np.uint8), [np.array(corners, np.int32)], 1).astype(bool)


def disc(radius=80, side=200, centre=None):
    y, x = np.indices((side, side))
    cx, cy = centre or (side / 2 - 0.5, side / 2 - 0.5)
    return np.hypot(x - cx, y - cy) <= radius


def lines(*strokes, side=200, width=4):
    return (
        cv2.polylines(np.zeros((side, side), np.uint8), [np.array(s, np.int32) for s in strokes], False, 1, width) > 0
    )


TRIANGLE = polygon([(30, 170), (110, 20), (180, 150)])
SQUARE = polygon([(40, 40), (159, 40), (159, 159), (40, 159)])


def overlap(first, second):
    return (first & second).sum() / (first | second).sum()


def painted(mask, ink=(0, 0, 0), paper=(255, 255, 255)):
    return Image.fromarray(np.where(mask[..., None], ink, paper).astype(np.uint8))


def encoded(image, format="PNG", **options):
    buffer = io.BytesIO()
    image.save(buffer, format, **options)
    return buffer.getvalue()


def png(shape):
    return encoded(painted(shape.mask if isinstance(shape, Shape) else shape))


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def set_files(examples):
    return {f"{example.label}/{number}.png": png(example.shape) for number, example in enumerate(examples)}


def write_files(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def named(name, data):
    return File.of_bytes(name, data.encode() if isinstance(data, str) else data)


def svc_text(ink):
    button = np.diff(ink.stroke, prepend=-1) == 0
    columns = [ink.x * 20, -ink.y * 20, ink.t * 1000, button, ink.azimuth * 10, ink.altitude * 10, ink.pressure * 1000]
    rows = [" ".join(str(round(value)) for value in row) for row in np.transpose(columns)]
    return "\n".join([str(len(ink)), *rows]) + "\n"


def workbook(*sheets):
    """The least that is an .xlsx file."""

    def cell(value):
        return f'<c t="inlineStr"><is><t>{value}</t></is></c>' if isinstance(value, str) else f"<c><v>{value}</v></c>"

    def sheet(rows):
        body = "".join(f'<row r="{number}">{"".join(map(cell, row))}</row>' for number, row in enumerate(rows, 1))
        return f"<worksheet><sheetData>{body}</sheetData></worksheet>"

    def links(kind, *targets):
        each = (
            f'<Relationship Id="a{n}" Type="{office}/{kind}" Target="{target}"/>' for n, target in enumerate(targets)
        )
        return f"<Relationships>{''.join(each)}</Relationships>"

    office, names = "http://schemas.openxmlformats.org/officeDocument/2006/relationships", range(len(sheets))
    listed = "".join(f'<sheet name="Sheet {n}" sheetId="{n + 1}" r:id="a{n}"/>' for n in names)
    return zipped(
        {
            "_rels/.rels": links("officeDocument", "xl/workbook.xml"),
            "xl/workbook.xml": f'<workbook xmlns:r="{office}"><sheets>{listed}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": links("worksheet", *(f"worksheets/sheet{n}.xml" for n in names)),
            **{f"xl/worksheets/sheet{n}.xml": sheet(rows) for n, rows in enumerate(sheets)},
        }
    )
