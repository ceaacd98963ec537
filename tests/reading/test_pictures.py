import struct

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageOps, PngImagePlugin

import dashcore
from tests.making import TRIANGLE, disc, encoded, named, overlap, painted, png, polygon

pillow_heif.register_heif_opener()
BLACK_ON_WHITE = painted(TRIANGLE)


def transparent(colour):
    return Image.fromarray(np.dstack([np.full((*TRIANGLE.shape, 3), colour), TRIANGLE * 255]).astype(np.uint8))


def with_transparent_index():
    image = Image.fromarray(TRIANGLE.astype(np.uint8)).convert("P")
    image.putpalette([0, 0, 0, 0, 0, 0])
    return encoded(image, "GIF", transparency=0, optimize=False)


def with_long_notes():
    notes = PngImagePlugin.PngInfo()
    notes.add_itxt("XML:com.adobe.xmp", "history " * 300_000, zip=True)
    return encoded(BLACK_ON_WHITE, pnginfo=notes)


SAME_TRIANGLE = {
    **{kind: encoded(BLACK_ON_WHITE, kind) for kind in ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "HEIF", "PPM")},
    "light on dark": encoded(ImageOps.invert(BLACK_ON_WHITE)),
    "1-bit": encoded(BLACK_ON_WHITE.convert("1")),
    "PBM": encoded(BLACK_ON_WHITE.convert("1"), "PPM"),
    "palette": encoded(painted(TRIANGLE, (200, 30, 30)).quantize(2)),
    "CMYK": encoded(BLACK_ON_WHITE.convert("CMYK"), "JPEG"),
    "16-bit": encoded(Image.fromarray(np.where(TRIANGLE, 3000, 900).astype(np.uint16))),
    "16-bit PGM": encoded(Image.fromarray(np.where(TRIANGLE, 3000, 900).astype(np.uint16)), "PPM"),
    "float": encoded(Image.fromarray(TRIANGLE.astype(np.float32)), "TIFF"),
    "0 and 1": encoded(Image.fromarray(TRIANGLE.astype(np.uint8))),
    "like brightness": encoded(painted(TRIANGLE, (255, 0, 0), (0, 130, 0))),
    "like brightness, JPEG": encoded(painted(TRIANGLE, (255, 0, 0), (0, 130, 0)), "JPEG"),
    "black on transparent": encoded(transparent(0)),
    "white on transparent": encoded(transparent(255)),
    "grey with alpha": encoded(transparent(90).convert("LA")),
    "transparent index": with_transparent_index(),
    "opaque alpha": encoded(BLACK_ON_WHITE.convert("RGBA")),
    "long notes": with_long_notes(),
    **{
        f"{kind} with unreadable EXIF": encoded(BLACK_ON_WHITE, kind, dpi=(72, 72), exif=b"Exif\0\0not any tags")
        for kind in ("PNG", "JPEG", "WEBP")
    },
}


@pytest.mark.parametrize("kind", SAME_TRIANGLE)
def test_every_way_of_saving_gives_the_same_shape(kind):
    assert overlap(dashcore.read_shape(named("misleading.txt", SAME_TRIANGLE[kind])).mask, TRIANGLE) > 0.97


@pytest.mark.parametrize(("flag", "undo"), [(2, 0), (3, 3), (4, 1), (5, 5), (6, 2), (7, 6), (8, 4)])
def test_rotation_flags_are_obeyed(flag, undo):
    exif = Image.Exif()
    exif[0x0112] = flag
    stored = encoded(BLACK_ON_WHITE.transpose(Image.Transpose(undo)), "JPEG", exif=exif)
    assert overlap(dashcore.read_shape(stored).mask, TRIANGLE) > 0.98


def test_a_rotation_flag_is_obeyed_beside_a_tag_of_the_wrong_type():
    turned, resolution_as_text = struct.pack("<HHII", 0x0112, 3, 1, 6), struct.pack("<HHI4s", 0x011A, 2, 3, b"72")
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + turned + resolution_as_text + bytes(4)
    stored = encoded(BLACK_ON_WHITE.transpose(Image.Transpose.ROTATE_90), "JPEG", exif=exif)
    assert overlap(dashcore.read_shape(stored).mask, TRIANGLE) > 0.98


@pytest.mark.parametrize("title", ["P1 trial 3", "P2", "BMC pen study"])
def test_a_table_may_start_with_the_letters_of_a_picture_format(title):
    [ink] = dashcore.read_ink(f"{title}\nx,y\n2,3\n4,5\n".encode())
    assert ink.points.tolist() == [[2, 3], [4, 5]]


def test_a_picture_with_a_transparent_margin_is_looked_into():
    framed = ImageOps.expand(BLACK_ON_WHITE.convert("RGBA"), 10, (0, 0, 0, 0))
    assert np.array_equal(dashcore.read_shape(encoded(framed)).mask[10:-10, 10:-10], TRIANGLE)


@pytest.mark.parametrize(
    "mask", [disc(100) & ~disc(30), polygon([(0, 199), (100, 0), (199, 199)])], ids=["ring", "triangle"]
)
@pytest.mark.parametrize("ink", [0, 255])
def test_an_object_may_touch_the_border_and_have_holes(mask, ink):
    assert np.array_equal(dashcore.read_shape(encoded(painted(mask, (ink,) * 3, (255 - ink,) * 3))).mask, mask)


@pytest.mark.parametrize("side", [1020, 1030, 4000])
def test_a_picture_of_any_size_is_cut_at_full_resolution(side):
    shape = dashcore.read_shape(encoded(BLACK_ON_WHITE.resize((side, side)), "JPEG"))
    assert shape.mask.shape == (side, side)
    assert shape.box_size == pytest.approx((0.755 * side,) * 2, rel=0.01)
    assert np.ptp(shape.outline, axis=0) == pytest.approx(shape.box_size, rel=0.01)
    assert overlap(np.array(Image.fromarray(shape.mask).resize((200, 200))), TRIANGLE) > 0.97


@pytest.mark.parametrize(
    "array", [TRIANGLE, TRIANGLE * 1.0, TRIANGLE * 7, np.array(BLACK_ON_WHITE)], ids=str.split("bool float int rgb")
)
def test_arrays_are_sources(array):
    assert np.array_equal(dashcore.read_shape(array).mask, TRIANGLE)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (png(np.zeros((50, 50), bool)), "blank"),
        (encoded(Image.new("RGBA", (50, 50))), "blank"),
        (png(TRIANGLE)[:200], "damaged or cut short"),
        (encoded(BLACK_ON_WHITE, "JPEG")[:1200], "damaged or cut short"),
        (encoded(BLACK_ON_WHITE, "BMP")[:1200], "damaged or cut short"),
        (cv2.imencode(".tif", TRIANGLE.astype(float))[1].tobytes(), "kind of pixel is not read"),
        (b"Dear reader,\nthis is a letter.", "neither a picture nor pen data"),
        (b"P5 20000 20000 255 ", "limit"),
        (b"P5 12000 12000 255 ", "limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_the_cause(data, cause):
    with pytest.raises(dashcore.InputError, match=f"leaf.png: .*{cause}"):
        dashcore.read_shape(named("leaf.png", data))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(dashcore.InputError, match=r"gone\.png: The file cannot be opened"):
        dashcore.read_shape(tmp_path / "gone.png")
