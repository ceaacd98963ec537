import io
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import ExifTags, Image

import dashcore
from dashcore.base import limits
from dashcore.finding.signatures import SIGNATURES
from dashcore.reading.batch import read_batch
from dashcore.reading.sources import read_page
from tests.making import SQUARE, TRIANGLE, disc, encoded, named, overlap, painted, png
from tests.paper import LOCK, born_digital, form, paged

PAGES = [painted(TRIANGLE), painted(np.zeros_like(SQUARE)), painted(SQUARE)]


@pytest.mark.parametrize("format", ["TIFF", "PDF"])
def test_every_page_is_accounted_for(format):
    file = named("shapes", paged(PAGES, format))
    batch = read_batch([file])
    assert [(part.name, len(part.samples)) for part in batch.parts] == [(f"shapes, page {n}", n % 2) for n in (1, 2, 3)]
    assert [str(error)[:35] for error in batch.skipped] == ["shapes, page 2: No shape was found:"]
    assert [shape.page for shape in dashcore.read_shapes(file)] == [1, 3]
    with pytest.raises(dashcore.InputError, match="one of 2 samples in its file"):
        dashcore.read_shape(file)


def test_a_thumbnail_in_a_tiff_is_no_page():
    small = PAGES[0].resize((40, 40))
    small.encoderinfo = {"tiffinfo": {ExifTags.Base.NewSubfileType: 1}}
    assert np.array_equal(dashcore.read_shape(paged([PAGES[0], small], "TIFF")).mask, TRIANGLE)


@pytest.mark.filterwarnings("ignore:.*(Corrupt|Truncated)")
def test_a_tiff_that_breaks_off_keeps_its_first_pages_and_says_so():
    data = paged([painted(TRIANGLE), painted(SQUARE), painted(TRIANGLE)], "TIFF")
    file = named("cut.tif", data[: len(data) * 5 // 6])
    batch = read_batch([file])
    assert (len(batch.samples), [str(each)[:39] for each in batch.skipped]) == (
        2,
        ["cut.tif, page 3: The picture is damaged"],
    )
    with pytest.raises(dashcore.InputError, match="page 3"):
        dashcore.read_shapes(file)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (born_digital(trailer=LOCK), "locked with a password"),
        (born_digital()[:150], "damaged or cut short"),
        (born_digital(pages=limits.PAGES + 1), "501 pages, and the limit is 500"),
        (paged([Image.new("1", (8, 8))] * (limits.PAGES + 1), "TIFF"), "501 pages, and the limit is 500"),
    ],
    ids=["locked", "damaged", "long", "long TIFF"],
)
def test_a_file_that_is_refused_does_not_stop_its_batch(data, cause):
    batch = read_batch([named("bad", data), named("good.png", png(TRIANGLE))])
    [error] = batch.skipped
    assert (error.name, cause in error.reason, len(batch.samples)) == ("bad", True, 1)


def test_a_pdf_is_drawn_upright_at_300_dpi_and_a_huge_page_at_less():
    assert read_page(named("a", born_digital(turn=90))).pixels.shape == (2480, 3509, 3)
    page = read_page(named("a", born_digital(size=(3000, 4000))))
    assert (page.origin.size, page.pixels.size // 3 < 1.01 * limits.PDF_PIXELS) == ((16667, 12500), True)
    assert page.origin.mm_per_pixel * page.pixels.shape[1] == pytest.approx(3000 / 72 * 25.4, rel=0.001)


def test_pdfs_may_be_read_on_many_threads_at_once():
    file = named("a", born_digital(size=(200, 700)))
    with ThreadPoolExecutor(6) as pool:
        assert len(set(pool.map(lambda _: read_page(file).pixels.tobytes(), range(24)))) == 1


def test_pages_are_held_one_at_a_time():
    def peak(pages):
        file = named("pile.tif", paged([form(0).image] * pages, "TIFF"))
        tracemalloc.start()
        assert len(read_batch([file], finder=SIGNATURES).samples) == pages
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(8) < 1.2 * peak(1)


@pytest.mark.parametrize(("format", "flag"), [("TIFF", 1), ("TIFF", 6), ("PNG", 1), ("JPEG", 8)])
def test_unequal_resolution_is_honoured(format, flag):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = flag
    fax = painted(disc(150, 400)).resize((400, 200))
    shape = dashcore.read_shape(encoded(fax, format, dpi=(204, 102), exif=exif))
    assert (shape.box_size, shape.mm_per_pixel) == (
        pytest.approx((300, 300), abs=3),
        pytest.approx(25.4 / 204, rel=0.01),
    )
    given = np.array(fax.convert("L")) < 128
    assert overlap(shape.mask, given if flag == 1 else given.T) > 0.98
    assert sorted(shape.bounds[2:]) == pytest.approx([150, 300], abs=3)


def test_only_a_resolution_that_measures_the_paper_gives_a_scale():
    def scale(**options):
        return dashcore.read_shape(io.BytesIO(encoded(PAGES[0], "JPEG", **options))).mm_per_pixel

    from_a_camera = Image.Exif()
    from_a_camera.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.FocalLength] = 4.2
    assert scale(dpi=(254, 254)) == pytest.approx(0.1)
    assert [scale(), scale(dpi=(72, 72)), scale(dpi=(300, 300), exif=from_a_camera)] == [None] * 3


def test_a_large_photographs_edge_is_as_fine_as_its_pixels():
    y, x = np.indices((2600, 2600))
    toothed = np.hypot(x - 1300, y - 1300) < 900 + 2.5 * np.sin(500 * np.arctan2(y - 1300, x - 1300))
    light = np.where(toothed, 60, 215) + x / 100 + np.random.default_rng(0).normal(0, 3, x.shape)
    shape = dashcore.read_shape(light.astype(np.uint8))
    assert (shape.mask ^ toothed).sum() < 0.25 * (toothed ^ (np.hypot(x - 1300, y - 1300) < 900)).sum()
    assert shape.grey[shape.box()].mean() == pytest.approx(73, abs=2)
