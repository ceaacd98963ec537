from collections.abc import Callable, Sequence

import streamlit as st

from dashcore.charts.evidence import excerpt_uri
from dashcore.charts.samples import thumbnail_uri
from dashcore.generated.catalogue import page_pile, signature_set, silhouette_set
from dashcore.grouping.clusters import Grouping, PileKind
from dashcore.grouping.piles import PILE_KINDS, group_table, grouped, kind_of_pile, pile_finder
from dashcore.reading.sheets import sheets_as_objects
from dashcore.samples.labelled import Example
from dashcore.samples.shape import Sample
from dashcore.storage.entries import clean_name
from dashcore.ui import galleries, jobs, picker, show, sources
from dashcore.ui.enrolling import settle_names, store
from dashcore.ui.kinds import choose_kind
from dashcore.ui.libraries import own_library
from dashcore.writers.enrolment import entries_of

SLOT = "pile"
GENERATED, UPLOAD = "Generated", "Upload"
PILES: dict[str, tuple[PileKind, Callable[[], Sequence[Sample]]]] = {
    "Handwritten pages": ("handwriting", page_pile),
    "Signatures": ("signature", lambda: [each for each in signature_set() if "genuine" in each.name]),
    "Shapes": ("shape", lambda: [each.sample for each in silhouette_set(6, 9)]),
}
NOUNS = {"handwriting": "pieces of handwriting", "signature": "signatures", "shape": "shapes"}
GROUPS_A_PAGE, SHOWN = 12, 24


def choose_grouping() -> Grouping | None:
    if show.switch("Pile", [GENERATED, UPLOAD], "grouped pile", "stretch") == GENERATED:
        kind, make = PILES[
            title := st.selectbox("Generated pile", PILES, key="generated pile", persist_state="session")
        ]
        return jobs.run("group", title, lambda progress: grouped(make(), kind, True, [], progress))
    chosen, files = choose_kind(PILE_KINDS, "grouped kind"), sources.state(SLOT).files.get(sources.UPLOAD, ())
    told = chosen or jobs.run(f"{SLOT} kind", files, lambda _: kind_of_pile(files))
    if told is None:
        sources.upload(sources.state(SLOT), sources.FILE_HELP)
        return None
    batch = picker.pick_batch(
        SLOT,
        ways=(sources.UPLOAD,),
        finder=pile_finder(told, bool(chosen)),
        list_skipped=False,
        splitting=sheets_as_objects,
    )
    if not batch.parts:
        st.caption("Give it pages of handwriting, signatures or shapes. Their names have no say.")
        return None
    if told == "shape":
        picker.choose_part(batch, SLOT)
    else:
        with st.expander("Check what was found"):
            picker.choose_page(batch, SLOT)
    request = (*batch.samples, len(batch.parts), told, chosen)
    return jobs.run(
        "group", request, lambda progress: grouped(batch.samples, told, bool(chosen), batch.skipped, progress)
    )


def name_groups(groups: list[list[Sample]], kind: PileKind) -> list[str]:
    """A name stays with its group's first sample, also when the number of groups changes."""
    names: dict[str, str] = st.session_state.setdefault("group names", {})
    for number in range(len(groups))[show.one_page(len(groups), GROUPS_A_PAGE, "groups")]:
        samples, first = groups[number][:SHOWN], groups[number][0].digest
        with st.container(border=True):
            label = f"Group {number + 1}: {show.counted(len(groups[number]), 'sample')}"
            names[first] = st.text_input(
                label, names.get(first, ""), key=f"name {first}", placeholder="Give it a name"
            ).strip()
            pictures = [(thumbnail_uri if kind == "shape" else excerpt_uri)(each) for each in samples]
            width = {"handwriting": 200, "signature": 110, "shape": 70}[kind]
            st.image(pictures, [show.plain(show.short_name(each)) for each in samples], width=width)
            if len(groups[number]) > SHOWN:
                st.caption(f"And {len(groups[number]) - SHOWN:,} more, which the table lists.")
    return [names.get(samples[0].digest, "") for samples in groups]


def offer_saving(named: list[tuple[str, list[Sample]]], kind: PileKind) -> None:
    if not named:
        st.caption("Name the groups that you want to keep. Groups of the same name are saved as one.")
    elif kind == "shape":
        name = st.text_input("Name of the set", "My groups")
        if st.button(f"Save {show.counted(len(named), 'named group')} as a set", type="primary"):
            added = own_library().add(name, [Example(each, label) for label, samples in named for each in samples])
            show.flash(
                f"Added {show.counted(added, 'new sample')} to “{show.plain(clean_name(name, 'set'))}”. See Teach."
            )
            st.rerun()
    else:
        gallery = galleries.own_gallery()
        entries = settle_names(
            gallery, [e for name, samples in named for e in entries_of(name, samples, kind=kind)], SLOT
        )
        label = f"Enrol {show.counted(len(dict(named)), 'writer')}"
        if st.button(label, type="primary", disabled=not entries) and entries:
            store(gallery, entries)
            st.rerun()


def main() -> None:
    controls, results = show.workbench()
    with controls, show.problems():
        if (grouping := choose_grouping()) is None:
            return
        key, most = f"groups {hash(tuple(grouping.samples))}", len(grouping.samples)
        about = f"The pile itself suggests {grouping.found:,}."
        count = st.number_input(
            "Number of groups", 1, most, grouping.found, key=key, persist_state="session", help=about
        )
        groups = grouping.groups(count)
        with results:
            show.verdict(f"{show.counted(count, 'group')} among {most:,} {NOUNS[grouping.kind]}")
            st.caption(
                "Each group is of one kind." if grouping.kind == "shape" else "Each group seems to be one person's."
            )
            show.skipped(grouping.skipped, SLOT)
            names = name_groups(groups, grouping.kind)
        titles = [name or f"Group {number}" for number, name in enumerate(names, 1)]
        show.download_table("Download the groups", lambda: group_table(groups, titles), "groups")
        offer_saving([(name, samples) for name, samples in zip(names, groups, strict=True) if name], grouping.kind)


show.heading("Group", "Which of these belong together? It sorts pages and signatures by writer, and shapes by kind.")
main()
