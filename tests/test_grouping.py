from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

import dashcore
from dashcore.generated.catalogue import silhouette_set
from dashcore.generated.handwriting import TEXTS
from dashcore.generated.signatures import signature
from dashcore.grouping import clusters
from tests.making import encoded, png, svc_text, write_files
from tests.paper import note, written


def pages(writers):
    return {f"{w}-{n}.png": encoded(Image.fromarray(note(w, TEXTS[n]))) for w in writers for n in range(2)}


PILES = {
    "handwriting": lambda: pages([0, 3, 4]),
    "signature": lambda: {f"{w}-{n}.png": png(written(w, n)) for w in range(3) for n in range(4)},
    "shape": lambda: {f"{e.label[-1]}-{n}.png": png(e.shape) for n, e in enumerate(silhouette_set(3, 15)[::3])},
}


def owners(groups):
    return sorted("".join({sample.name.split("/")[-1][0] for sample in group}) for group in groups)


@pytest.mark.parametrize("kind", PILES)
def test_a_pile_falls_into_its_groups_and_every_file_is_accounted_for(kind, tmp_path):
    files = PILES[kind]()
    grouping = dashcore.group(write_files(tmp_path / "pile", files | {"empty.png": b""}))
    assert (grouping.kind, grouping.found, [len(each) for each in owners(grouping.groups())]) == (kind, 3, [1, 1, 1])
    assert (len(grouping.samples), [each.name for each in grouping.skipped]) == (len(files), ["pile/empty.png"])
    assert [len(grouping.groups(count)) for count in (1, 2, len(files))] == [1, 2, len(files)]


@pytest.mark.parametrize(("writers", "attempts"), [(1, 6), (6, 1)])
def test_all_by_one_or_each_by_another(writers, attempts):
    assert dashcore.group([signature(w, n) for w in range(writers) for n in range(attempts)]).found == writers


def test_the_order_has_no_say():
    inks = [signature(writer, attempt) for writer in range(3) for attempt in range(3)]
    assert dashcore.group(inks).groups(5) == dashcore.group(inks[::-1]).groups(5)


def test_a_signature_among_pages_is_left_out_and_named(tmp_path):
    grouping = dashcore.group(
        write_files(tmp_path / "pile", pages([0, 3]) | {"s.txt": svc_text(signature(0, 0)).encode()})
    )
    assert (grouping.found, [each.name for each in grouping.skipped]) == (2, ["pile/s.txt"])


def test_what_cannot_be_grouped_is_refused(monkeypatch):
    squares = [np.ones((side, side), bool) for side in (30, 40, 50)]
    with pytest.raises(dashcore.InputError, match="at least two"):
        dashcore.group(squares[:1])
    with pytest.raises(dashcore.InputError, match="cannot form 4 groups"):
        dashcore.group(squares).groups(4)
    monkeypatch.setattr("dashcore.base.limits.GROUPED", 2)
    with pytest.raises(dashcore.InputError, match="the limit is 2"):
        dashcore.group(squares)


def test_other_writers_stay_far_from_one_who_fills_the_shortlist():
    remoteness, scores = 1 + np.arange(60) / 100, np.repeat([0.6, 2.0], 30)
    matcher = SimpleNamespace(
        remoteness=lambda _: dict(enumerate(remoteness)),
        score=lambda _, writers: [SimpleNamespace(score=scores[int(each)]) for each in writers],
    )
    row = clusters._scores_from(matcher, None)
    assert (row[:25].max(), row[35:].min()) == pytest.approx((0.6, 2.0))
