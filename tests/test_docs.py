import inspect
import re
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

import dashcore
from dashcore.base import limits
from dashcore.base.fitted import fitted
from dashcore.cli import main
from dashcore.features import DESCRIPTORS
from dashcore.generated.catalogue import silhouette_set
from dashcore.generated.handwriting import TEXTS
from dashcore.generated.signatures import signature
from dashcore.recognition.recipes import METHODS
from tests.making import png, svc_text, write_files
from tests.paper import card, form, note, paged

DOCS = Path(__file__).parents[1] / "docs"


def test_the_examples_of_the_api_page_run(tmp_path, monkeypatch):
    leaves = {
        f"leaves/{'oak' if n < 6 else 'ash'}/{n}.png": png(each.shape) for n, each in enumerate(silhouette_set(2, 6))
    }
    signatures = {f"signatures/U{u}S{s}.TXT": svc_text(signature(u, s)).encode() for u in (1, 2) for s in range(1, 4)}
    paper = {"card.pdf": paged([card(0)]), "forms.pdf": paged([form(0, 9, y=860), form()])}
    paper |= {f"notes/{n + 1}.png": png(note(3 * (n // 2), TEXTS[n % 2]) < 128) for n in range(4)}
    questioned = {"questioned.txt": svc_text(signature(1, 9)).encode()}
    monkeypatch.chdir(write_files(tmp_path, leaves | signatures | paper | questioned))
    text = (DOCS / "api.md").read_text("utf-8")

    exec("\n".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL)), {})
    commands = re.findall(r"^dashcore (.*)", text, re.MULTILINE)
    assert {command.split()[0] for command in commands} == set(main.list_commands(None)) - {"serve"}
    assert [command for command in commands if CliRunner().invoke(main, command.split()).exit_code] == []


EXPORTED = [
    *(getattr(module, name) for module in (dashcore, dashcore.classifiers) for name in module.__all__),
    *(dashcore.cluster.on_cluster, dashcore.pfc.formula.through, dashcore.pfc.formula.between),
]


@pytest.mark.parametrize("exported", EXPORTED, ids=lambda each: each.__name__)
def test_an_exported_name_says_what_it_takes_gives_and_raises(exported):
    gives = inspect.isfunction(exported) and inspect.signature(exported).return_annotation is not None
    sections = ["Parameters", *["Returns"] * gives, *["Raises"] * (exported is not dashcore.InputError), "Examples"]
    assert [each for each in sections if f"{each}\n" not in exported.__doc__] == []


def test_the_limits_in_the_docs_are_those_of_the_code():
    text = (DOCS / "files.md").read_text("utf-8")
    figures = [
        *(f"{each // 10**6} MB" for each in (limits.FILE_BYTES, limits.SVG_BYTES)),
        *(f"{each // 10**9} GB" for each in (limits.ARCHIVE_BYTES, limits.UNPACKED_BYTES)),
        *(
            f"{each:,} "
            for each in (
                limits.FILES,
                limits.POINTS,
                limits.XML_ELEMENTS,
                limits.SVG_PARTS,
                limits.GREY_LEVELS,
                limits.GROUPED,
                limits.OBJECTS,
                limits.MENDED_PIXELS,
            )
        ),
        *(f"{each} levels" for each in (limits.NESTED_ARCHIVES, limits.XML_DEPTH)),
        *(f"{each // 10**6} megapixels" for each in (limits.PIXELS, limits.ENLARGED_PIXELS)),
        f"{limits.PAGES} pages",
    ]
    assert [figure for figure in figures if figure not in text] == []


def test_the_left_out_figures_are_those_of_the_fits():
    text = (DOCS / "results.md").read_text("utf-8")
    situations = fitted("pen-signatures")["situations"] | fitted("scanned-signatures")["situations"]
    rows = re.findall(r"^\| (.+) \| (.+) \| (first|any) five \| (.+) \|$", text, re.MULTILINE)
    assert len(rows) > 10
    for situation, left_out, references, cells in rows:
        figures = situations[situation]["left out"][left_out + ", references from any day" * (references == "any")]
        assert cells == " | ".join(f"{value:.1f}" for value in figures.values())


def test_the_readme_repeats_figures_of_the_results():
    headline = re.findall(r"\| ([\d.]+) %", (DOCS.parent / "README.md").read_text("utf-8"))
    results = (DOCS / "results.md").read_text("utf-8")
    assert len(headline) > 3
    assert [figure for figure in headline if f"| {figure} |" not in results] == []


def test_every_link_leads_somewhere():
    links = [
        (page.parent / target if target else page, anchor)
        for page in [*DOCS.parent.glob("*.md"), *DOCS.glob("*.md")]
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    ]
    assert len(links) > 10
    for path, anchor in links:
        assert path.exists()
        assert not anchor or f"# {anchor.replace('-', ' ')}" in path.read_text("utf-8").casefold()


def test_the_descriptor_and_classifier_of_the_architecture_page_work(monkeypatch):
    monkeypatch.setitem(DESCRIPTORS, "box", None)
    monkeypatch.setitem(METHODS, "bayes", None)
    exec(re.search(r"```python\n(.*?)```", (DOCS / "architecture.md").read_text("utf-8"), re.DOTALL)[1], {})
    shapes = [np.ones((30 + n, 30), bool) for n in range(4)] + [np.eye(30 + n, dtype=bool) for n in range(4)]
    model = dashcore.train(shapes, "aaaabbbb", "box+bayes")
    assert [each.label for each in model.classify([np.ones((40, 40), bool), np.eye(40, dtype=bool)])] == ["a", "b"]
