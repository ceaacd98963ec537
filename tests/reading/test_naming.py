import pytest

from dashcore.finding.signatures import SIGNATURES
from dashcore.reading.batch import read_batch
from dashcore.reading.naming import label_batch, name_samples
from dashcore.reading.writer_names import writers_of
from tests.making import SQUARE, TRIANGLE, named, painted
from tests.paper import paged, written


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("U1S1.TXT|U2S21.TXT|u2s20.txt", "U1|U2!|U2"),
        ("s/ana/genuine-1|s/bo/forged-1|s/bo/forgeries/2", "ana|bo!|bo!"),
        ("Ana/scan1|Ana/scan2", "Ana|Ana"),
        ("Ana/IMG_0041.jpg|Ana/DSC_0002.jpg|Ana/Ana 2.png", "Ana|Ana|Ana"),
        ("s/ana-1|s/Ana-2|s/bo-1", "ana|ana|bo"),
        ("forgery_study/ana/ж/1|forgery_study/bo/e/1", "ana:ж|bo:e"),
        (
            "full_org/original_7_1.png|full_forg/forgeries_7_1.png|full_org/original_8_1.png",
            "Writer 7|Writer 7!|Writer 8",
        ),
        ("g/001/c-001-01.png|g/001/cf-001-01.png|g/002/c-002-01.png", "001|001!|002"),
        ("B-S-1-G-01.tif|B-S-1-F-01.tif|B-S-2-G-01.tif", "B-S-1|B-S-1!|B-S-2"),
        (
            "m/USER4/SIGN_GEN_USER4_USER4_1.csv|m/USER4/SIGN_FOR_USER4_USER9_21.csv|m/Bo/SIGN_FOR_1.csv",
            "USER4|USER4!|Bo!",
        ),
        ("anaGenuine1.png|anaForged21.png|Bo3.png", "ana|ana!|Bo"),
        ("s/001/a.png|s/001_forg/a.png|s/002/a.png", "001|001!|002"),
        ("s/Ana Real/1|s/Ana/1|s/Real/1|s/Forgács/1|s/Ana/forged 1", "Ana Real|Ana|Real|Forgács|Ana!"),
        ("s/real/ana-1|s/fake/ana-2|s/real/bo-1", "ana|ana!|bo"),
        ("s/Ana/U1S1.TXT|s/Bo/U1S1.TXT|s/Bo/U1S21.TXT", "Ana|Bo|Bo!"),
        ("people/Ana Silva.png|people/Bo.png", "Ana Silva|Bo"),
        ("p/Ana 2026-01-11.txt|p/Ana 12.01.2026.txt|p/Bo_20260111_093000.txt", "Ana|Ana|Bo"),
        ("s/Monday/Ana/1|s/Tuesday/Ana/1|s/Monday/Bo/1", "Ana|Ana|Bo"),
        ("s/Ana/day 1/1|s/Ana/day 2/1|s/Bo/day 1/1", "Ana|Ana|Bo"),
        ("s/Leeds/Ana/1|s/York/Ana/1", "Leeds?|York?"),
        ("s/Task1/U1S1|s/Task1/U2S1|s/Task2/U1S1|s/Task2/U2S1", "U1?|U2?|U1?|U2?"),
        ("scan1.png|scan2.png", "|"),
    ],
)
def test_writers_from_names(names, expected):
    """A letter follows a colon, "!" marks a forgery, and "?" a question for the user."""

    def told(paths):
        return [
            w + f":{letter}" * bool(letter) + "!" * forged + "?" * bool(doubt)
            for w, letter, forged, doubt in writers_of(paths)
        ]

    assert told(names.split("|")) == told(names.split("|")[::-1])[::-1] == expected.split("|")


def test_the_pages_of_a_file_share_its_class():
    files = [
        named(f"{name}-1.tif", paged([painted(mask)] * 2, "TIFF"))
        for name, mask in (("oak", TRIANGLE), ("ash", SQUARE))
    ]
    assert [example.label for example in label_batch(read_batch(files))[0]] == ["oak", "oak", "ash", "ash"]


@pytest.mark.parametrize(
    "table", ["Page;Signer\n1;Ana\n2;Bo\n", "file,page,writer\npile.tif,1,Ana\npile,2,Bo\nother,3,Cy"]
)
def test_a_table_may_name_the_writer_of_each_page(table):
    pile = named("pile.tif", paged([painted(written(writer, 0)) for writer in range(3)], "TIFF"))
    rows, [unlisted] = name_samples(read_batch([pile, named("who.csv", table)], finder=SIGNATURES), "writer")
    assert ([row.writer for row in rows], unlisted.name) == (["Ana", "Bo"], "pile.tif, page 3")
