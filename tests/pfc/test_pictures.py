import cv2
import numpy as np
import pytest

from dashcore.generated.photos import photo, scratches
from dashcore.pfc.attempts import psnr
from dashcore.pfc.mending import Dab, mended, mending_trial, painted_over
from dashcore.pfc.pictures import enlarged, enlarging_trial, from_grid
from dashcore.reading.sources import read_pixels
from tests.making import named

FLOWER = photo("Flower")[::3, ::3]


@pytest.mark.parametrize("channels", [np.s_[...], np.s_[..., 0]], ids=["colour", "grey"])
def test_pictures_pass_through_their_nodes_and_damage_is_not_looked_at(channels):
    picture = FLOWER[channels]
    attempts = from_grid(picture, 4)
    for name in ("PFC", "Bilinear", "Bicubic"):
        assert np.array_equal(attempts.rebuilt[name][::4, ::4], attempts.truth[::4, ::4])
    assert attempts.scores["PSNR, dB"].min() > 20

    damaged = scratches(picture.shape, 2)
    filled = mending_trial(picture, damaged)
    assert np.array_equal(filled.rebuilt["PFC"], mended(filled.given, damaged).rebuilt["PFC"])
    assert np.array_equal(filled.rebuilt["PFC"][~damaged], filled.truth[~damaged])
    assert filled.scores["PSNR, dB"][0] > 19


def test_an_enlargement_uses_every_pixel_and_keeps_up_with_bicubic():
    assert np.array_equal(enlarged(FLOWER, 3).rebuilt["PFC"][1::3, 1::3], FLOWER)
    scores = enlarging_trial(photo("Temple"), 2).scores.set_index("Method")["PSNR, dB"]
    assert scores["PFC"] == pytest.approx(scores["Bicubic"], abs=0.3)


@pytest.mark.parametrize(("ending", "channels"), [("png", 1), ("png", 3), ("png", 4), ("tif", 3)])
def test_a_mended_picture_keeps_its_size_and_depth(ending, channels):
    ramp = (np.indices((800, 1100))[1][..., None] * 50 + 1000 * np.arange(channels)).astype(np.uint16)
    flaws = painted_over([Dab(np.array([[300, 200], [500, 400]]), 9)], ramp.shape)
    picture = read_pixels(named("a", cv2.imencode(f".{ending}", ramp * ~flaws[..., None])[1].tobytes()))
    result = picture._replace(pixels=mended(picture.pixels, flaws).rebuilt["PFC"]).encoded()
    assert np.array_equal(np.atleast_3d(cv2.imdecode(np.frombuffer(result, np.uint8), cv2.IMREAD_UNCHANGED)), ramp)


def test_psnr_and_a_perfect_result():
    rebuilt = np.full((2, 2, 3), 51, np.uint8)
    rebuilt[0, 1] = 200
    assert psnr(np.zeros_like(rebuilt), rebuilt, np.eye(2, dtype=bool)) == pytest.approx(10 * np.log10(25))
    scores = from_grid(np.full((9, 9), 7, np.uint8), 2).scores
    assert (scores["Exact"].all(), scores["PSNR, dB"].isna().all()) == (True, True)
