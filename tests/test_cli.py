import io
import subprocess
import sys

import pandas as pd
import pytest
from click.testing import CliRunner

import dashcore
from dashcore.cli import main
from dashcore.generated.catalogue import silhouette_set
from dashcore.generated.handwriting import TEXTS
from dashcore.generated.signatures import signature
from tests.making import SQUARE, TRIANGLE, png, set_files, svc_text, write_files, zipped
from tests.paper import card, form, note, paged


def run(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return pd.read_csv(io.StringIO(result.stdout)), result.stderr


@pytest.fixture
def shapes(tmp_path):
    return write_files(tmp_path / "shapes", set_files(silhouette_set(3, 6)) | {"family 01/empty.png": b""})


@pytest.fixture
def signatures(tmp_path):
    files = {f"U{u}S{s}.TXT": svc_text(signature(u, s, forged=s > 20)).encode() for u in (1, 2) for s in (1, 2, 3, 21)}
    return write_files(tmp_path / "signatures", files)


def test_train_then_classify(shapes, tmp_path):
    scores, said = run("train", shapes, "-o", tmp_path / "a.model")
    assert scores["Sensitivity %"].tolist() == [100] * 3
    assert "Skipped shapes/family 01/empty.png: The file is empty" in said
    (tmp_path / "new.zip").write_bytes(zipped({"new.png": png(silhouette_set(3, 7)[-1].shape)}))
    assert run("classify", tmp_path / "new.zip", "-m", tmp_path / "a.model")[0]["Verdict"].tolist() == ["family 03"]


def test_features_take_their_classes_from_a_label_table(tmp_path):
    files = {"1.png": png(TRIANGLE), "2.png": png(SQUARE), "labels.csv": b"file,label\n1.png,roof\n2.png,wall\n"}
    assert run("features", write_files(tmp_path / "set", files))[0]["Class"].tolist() == ["roof", "wall"]


def test_features_and_compare(shapes, tmp_path):
    table, _ = run("features", shapes, "--features", "dgm")
    assert (table.shape, table["Class"].nunique()) == ((18, 8), 3)
    table.to_csv(tmp_path / "features.csv")
    assert run("compare", tmp_path / "features.csv", "--classifier", "knn")[0]["Method"].tolist() == ["k-NN"]
    summary, said = run("compare", shapes, "--report", tmp_path / "report.html")
    assert (len(summary), "5-fold" in said) == (4, True)
    assert "Robustness" in (tmp_path / "report.html").read_text("utf-8")


@pytest.mark.parametrize("command", ["train -o", "compare --classifier knn --report"])
def test_an_output_replaces_its_own_kind_and_nothing_else(command, shapes, tmp_path):
    name, *options = command.split()
    dashcore.Gallery(tmp_path / "gallery.db").enrol("Ana", signature(0, 0))
    write_files(tmp_path, {"mine.html": b"<!doctype html><title>Notes</title>", "set.zip": zipped({"a.png": b"x"})})
    for path in (tmp_path / "gallery.db", tmp_path / "mine.html", tmp_path / "set.zip", shapes / "family 01/0.png"):
        before = path.read_bytes()
        result = CliRunner().invoke(main, [name, str(shapes), *options, str(path)])
        assert (result.exit_code, "left as it is" in result.stderr, path.read_bytes()) == (1, True, before)
    for _ in range(2):
        run(name, shapes, *options, tmp_path / "output")


def test_a_saved_curve_does_not_replace_its_recording(signatures):
    [ink] = dashcore.read_ink(signatures / "U1S1.TXT")
    with pytest.raises(dashcore.InputError, match="not a PFC file"):
        dashcore.save_curve(dashcore.reconstruct(ink), signatures / "U1S1.TXT")
    for nodes in (20, 30):
        dashcore.save_curve(dashcore.reconstruct(ink, nodes), signatures / "curve.json")
    assert len(dashcore.load_curve(signatures / "curve.json").nodes) == 30


def test_reconstruct_never_replaces_a_file(signatures, tmp_path):
    for _ in range(2):
        table, _ = run("reconstruct", signatures / "U1S1.TXT", "--nodes", 30, "-o", tmp_path / "out")
    assert (table["Nodes"][0], table["RMS error %"][0] < 1, len(list((tmp_path / "out").iterdir()))) == (30, True, 4)
    (tmp_path / "a.png").write_bytes(png(TRIANGLE))
    assert run("reconstruct", tmp_path / "a.png", "--grid", 3)[0]["PFC PSNR"][0] > 20


def test_enrol_identify_verify(signatures, tmp_path):
    writers, said = run("enrol", signatures)
    assert writers.to_numpy().tolist() == [["U1", 3], ["U2", 3]]
    assert said.count("forgeries are never enrolled") == 2
    (tmp_path / "new.txt").write_text(svc_text(signature(2, 9)))
    assert run("identify", tmp_path / "new.txt")[0][["Writer", "Verdict"]].to_numpy().tolist() == [
        ["U2", "match"],
        ["U1", "no match"],
    ]
    assert run("verify", "U1", signatures / "U1S21.TXT")[0]["Verdict"][0] != "match"


def test_a_pile_gets_a_row_for_every_page_and_a_report(tmp_path):
    pile = paged([form(0, 9, y=860), form(), form(1, 9, y=860)])
    files = {"cards/Ana.pdf": paged([card(0)]), "cards/Bo.pdf": paged([card(1)]), "pile.pdf": pile}
    write_files(tmp_path, files | {"torn.pdf": pile[:900], "who.csv": b"page,writer\n1,Ana\n2,Bo\n3,Bo"})
    assert run("enrol", tmp_path / "cards")[0].to_numpy().tolist() == [["Ana", 8], ["Bo", 8]]

    table, _ = run("verify", "Ana", tmp_path / "pile.pdf", tmp_path / "torn.pdf", "--report", tmp_path / "pile.html")
    assert table["Verdict"].tolist() == ["match", "no signature found", "no match", "not checked"]
    assert "pile.pdf, page 3" in (tmp_path / "pile.html").read_text("utf-8")
    table, _ = run("verify", tmp_path / "pile.pdf", tmp_path / "who.csv")
    assert table.dropna(subset="Score")[["Said to be by", "Verdict"]].to_numpy().tolist() == [
        ["Ana", "match"],
        ["Bo", "match"],
    ]


def test_pages_are_grouped_and_their_table_enrols_them(tmp_path):
    pages = {f"{name}.png": png(note(3 * (n // 2), TEXTS[n % 2]) < 128) for n, name in enumerate("abcd")}
    groups, _ = run("group", pile := write_files(tmp_path / "pile", pages))
    assert sorted(groups.groupby("Group")["File"].agg(lambda names: "".join(sorted(n[5] for n in names)))) == [
        "ab",
        "cd",
    ]
    groups.set_axis(["File", "Writer"], axis=1).to_csv(tmp_path / "who.csv", index=False)
    assert "(handwriting: 4)" in run("enrol", pile, tmp_path / "who.csv")[1]
    (tmp_path / "new.png").write_bytes(png(note(3, TEXTS[2]) < 128))
    table, _ = run("identify", tmp_path / "new.png", "--count", 1, "--report", tmp_path / "report.html")
    writer = groups.set_index("File")["Group"]["pile/c.png"]
    assert table[["Writer", "Verdict", "Taken as"]].to_numpy().tolist() == [[writer, "match", "handwriting"]]
    assert "Roundness" in (tmp_path / "report.html").read_text("utf-8")


def test_evaluate_agrees_with_verify_and_lists_its_references(signatures, tmp_path):
    run("enrol", signatures)
    files = {f"U{u}S{s}.TXT": svc_text(signature(u, s, forged=s > 20)).encode() for u in (1, 2) for s in (9, 22)}
    trials, said = run("evaluate", later := write_files(tmp_path / "later", files))
    verified = run("verify", later)[0].set_index("File")["Score"]
    claimed = trials[trials["Truth"] != "Another writer"].set_index("File")["Score"]
    assert claimed.to_dict() == verified.to_dict()
    assert "References of U1: " in said


def test_another_hand_joins_a_stored_writer_only_when_told_to(signatures):
    run("enrol", "-w", "Ana", *signatures.glob("U1S?.TXT"))
    others = ["enrol", "-w", "ana", *map(str, signatures.glob("U2S?.TXT"))]
    result = CliRunner().invoke(main, others)
    assert (result.exit_code, "Nothing was enrolled" in result.stderr) == (1, True)
    assert run(*others, "--merge")[0].to_numpy().tolist() == [["Ana", 6]]


@pytest.mark.parametrize(
    "command", ["classify", "features", "compare", "reconstruct", "enrol", "identify", "group", "train -o a.model"]
)
def test_bad_input_is_one_line_and_a_failure(command, tmp_path):
    result = CliRunner().invoke(main, [*command.split(), str(tmp_path / "missing.png")], catch_exceptions=False)
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.splitlines()[-1].startswith("Error: ")


def test_importing_stays_light():
    script = """
import sys, dashcore.cli
assert not {"numpy", "streamlit"} & set(sys.modules)
assert dashcore.cluster.on_cluster and dashcore.pfc.formula.through([[0, 0], [2, 4]], [1]) == [2]
[getattr(dashcore, name) for name in dashcore.__all__]
assert "streamlit" not in sys.modules
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
