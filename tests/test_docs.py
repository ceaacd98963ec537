import re
from pathlib import Path

from click.testing import CliRunner

from dashcore.cli import main
from dashcore.files import limits
from dashcore.samples.catalogue import silhouette_set
from dashcore.samples.signatures import signature
from tests.making import png, svc_text, write_files

DOCS = Path(__file__).parents[1] / "docs"


def test_the_examples_of_the_api_page_run(tmp_path, monkeypatch):
    leaves = {
        f"leaves/{'oak' if n < 6 else 'ash'}/{n}.png": png(each.shape) for n, each in enumerate(silhouette_set(2, 6))
    }
    signatures = {f"signatures/U{u}S{s}.TXT": svc_text(signature(u, s)).encode() for u in (1, 2) for s in range(1, 4)}
    monkeypatch.chdir(
        write_files(tmp_path, leaves | signatures | {"questioned.txt": svc_text(signature(1, 9)).encode()})
    )
    text = (DOCS / "api.md").read_text("utf-8")

    exec("\n".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL)), {})
    commands = re.findall(r"^dashcore (.*)", text, re.MULTILINE)
    assert [CliRunner().invoke(main, command.split()).exit_code for command in commands] == [0] * 8


def test_the_limits_in_the_docs_are_those_of_the_code():
    text = (DOCS / "files.md").read_text("utf-8")
    figures = [
        *(f"{each // 10**6} MB" for each in (limits.FILE_BYTES, limits.SVG_BYTES)),
        *(f"{each // 10**9} GB" for each in (limits.ARCHIVE_BYTES, limits.UNPACKED_BYTES)),
        *(
            f"{each:,} "
            for each in (limits.FILES, limits.POINTS, limits.XML_ELEMENTS, limits.SVG_PARTS, limits.WORKING_SIDE)
        ),
        *(f"{each} levels" for each in (limits.NESTED_ARCHIVES, limits.XML_DEPTH)),
        f"{limits.PIXELS // 10**6} megapixels",
    ]
    assert [figure for figure in figures if figure not in text] == []
