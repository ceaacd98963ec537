import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from dashcore.formats.texts import to_documents
from dashcore.reading.folders import list_files
from tests.making import named, zipped

NAMES = st.text(st.characters(exclude_categories=["C"]), min_size=1, max_size=12)


@settings(max_examples=400)
@given(st.lists(NAMES, min_size=1, max_size=3))
@example(["Íñigo"])
@example(["محمد", "שרה", "अनिल", "李"])
@example(["~{ab~}", "+AGE-"])
def test_valid_utf8_is_read_as_it_was_written(names):
    text = "file,label\n" + "".join(f"{number}.png,{name}\n" for number, name in enumerate(names))
    assert to_documents(text.encode()) == to_documents(text.encode("utf-8-sig")) == [text]


def test_an_accent_in_the_last_row_of_a_long_file_counts():
    text = "1,2,Ana\n" * 50_000 + "3,4,Íñigo\n"
    assert to_documents(text.encode()) == [text]


@pytest.mark.parametrize(
    ("name", "encoding"), [("João", "cp1252"), ("Müller", "cp1252"), ("Наталья", "cp1251"), ("Zoë", "utf-16")]
)
def test_tables_as_excel_saves_them(name, encoding):
    text = f"file;label\r\n1.png;{name}\r\n"
    assert to_documents(text.encode(encoding)) == [text]


@pytest.mark.parametrize(
    ("folders", "encoding"),
    [
        (["дуб", "берёза"], "cp866"),
        (["さくら", "もみじ", "表"], "cp932"),
        (["Müller", "Bär"], "cp850"),
        (["木", "été"], "utf-8"),
    ],
)
def test_names_in_a_zip_without_the_utf8_flag(folders, encoding):
    stand_ins = {letter * len(name.encode(encoding)): name for letter, name in zip("QWZ", folders, strict=False)}
    archive = zipped({f"{stand_in}/1.png": b"x" for stand_in in stand_ins})
    for stand_in, name in stand_ins.items():
        archive = archive.replace(f"{stand_in}/".encode(), f"{name}/".encode(encoding))
    assert [file.name for file in list_files([named("s.zip", archive)])] == [f"s.zip/{name}/1.png" for name in folders]
