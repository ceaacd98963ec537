from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import streamlit as st

from dashcore.charts import scores
from dashcore.generated.catalogue import geometric_set, silhouette_set, vowel_set
from dashcore.papers import ring_wedge, two_stage, vowels
from dashcore.recognition.comparison import Comparison
from dashcore.samples.labelled import Example
from dashcore.ui import jobs, set_picker, show


def show_protocol(comparison: Comparison) -> None:
    st.caption(comparison.folds.description)
    for note in comparison.folds.notes:
        st.warning(show.plain(note), icon=":material/warning:")


def show_ring_wedge(result: ring_wedge.Result) -> None:
    published, plain, straightened = result.errors["Test error %"][:3]
    show.verdict(
        f"The RBF network errs on {straightened:.2f} % with straightening and {plain:.2f} % without. "
        f"The paper reports {published} %."
    )
    show.chart(scores.beside_published(result.errors, "Test error %", 2, "Classifier"), "errors", "Test errors")
    show_protocol(result.comparison)
    show.table(result.errors, "paper-1")
    with st.expander("Confusion matrix, and figures for each class"):
        trials = {trial.recipe.title: trial for trial in result.comparison.trials}
        trial = trials[st.selectbox("Method", trials)]
        show.chart(scores.confusion(trial.confusion), "confusion", "The confusion matrix")
        show.table(trial.by_class, "paper-1-by-class", "%.1f")


def show_two_stage(result: two_stage.Result) -> None:
    published, plain, pooled = result.classes["Test accuracy %"]
    show.verdict(
        f"The PNN gets {pooled:.1f} % right from every reference point, and {plain:.1f} % from one. "
        f"The paper reports {published} %."
    )
    show.chart(scores.beside_published(result.classes, "Test accuracy %", 1), "classes", "Test accuracies")
    show_protocol(result.comparison)
    show.table(result.classes, "paper-2-classes", "%.1f")
    st.markdown("**Second stage: the subclass**")
    st.caption(
        "The set has no folders inside its class folders, so the subclasses come from clustering: three groups in "
        "each class, by ring-wedge energies. These figures show agreement with those groups, not with a person."
        if result.clustered
        else "The subclasses are the set's own: the folders inside its class folders, or the generator's varieties."
    )
    show.table(result.subclasses, "paper-2-subclasses", "%.1f")
    st.caption(
        "The paper's protocol trains on three samples of each subclass and tests on two, so it leaves out smaller "
        "subclasses. The last two columns use every sample, in the same four folds as the classes."
    )


def show_vowels(result: vowels.Result) -> None:
    published, ours = result.summary["Cases converged %"][:2]
    unseen = "writers" if result.by_writer else "samples"
    show.verdict(
        f"{ours:.1f} % of the cases converge here. The paper reports {published:.0f} %.",
        detail=f"The paper gives no accuracy on unseen {unseen}. In our own test, its four features get "
        f"{result.summary['Unseen accuracy %'][1]:.1f} % of them right.",
    )
    show.chart(scores.convergence(result.curves, "Trial"), "curves", "The error of each trial, epoch by epoch")
    st.caption(f"Five trials, each trained on five samples a class and tested on all the other {unseen}.")
    show.table(result.summary, "paper-3", "%.1f")
    with st.expander("Every case"):
        show.table(result.cases, "paper-3-cases", "%.4g")


class Paper(NamedTuple):
    citation: str
    stand_in: dict[str, Callable[[], list[Example]]]
    rerun: Callable[..., Any]
    show: Callable[[Any], None]
    differences: str


PAPERS = {
    "Geometric shapes": Paper(
        "El-Alfy, *Classification of deformable geometric shapes*, ICAART 2012. It measures a shape's spectrum in "
        "rings and wedges, and classifies that with a network of bell-shaped units (RBF).",
        {"800 geometric shapes": geometric_set},
        ring_wedge.rerun,
        show_ring_wedge,
        """
- We could not find the paper's 800 pictures. The built-in set is generated to its description, with irregular
  polygons, so it may be harder or easier.
- We read the wedges as spanning 180°, leave out the zero frequency, and take logarithms.
- Straightening the shape first is our addition.
- The paper also describes k-means followed by gradient tuning, with no figure. We tune on all training samples,
  for 30 steps of L-BFGS.
- The MLP has the paper's 6 hidden units for 4 classes, but softmax outputs and L-BFGS training.
""",
    ),
    "Irregular shapes": Paper(
        "Hoshyarmanesh, Fathi Kazerooni and Bahrami, *Intelligent geometric classification of irregular patterns via "
        "probabilistic neural network*, 2015. It measures distances across an outline (NDH) and six ratios (DGM), "
        "and lets the known samples vote (PNN).",
        {"50 families of silhouettes": partial(silhouette_set, 50)},
        two_stage.rerun,
        show_two_stage,
        """
- The paper's pictures look like the MPEG-7 shape set. Upload that folder, and its first 50 classes are used.
  The built-in set is generated, and only stands in for it.
- With 20 pictures a class, each of our four folds is the paper's 15 to train and 5 to test.
- The paper leaves the reference point open. The plain reading takes the point farthest from the centre, and
  averages where several tie; pooling
  over every point and both directions is our addition.
- Its subclasses are not published, and its DGM formulas are our reading of a garbled copy.
""",
    ),
    "Handwritten vowels": Paper(
        "Holkar and Singh, *Pattern classification for the handwritten English vowels with radial basis function*, "
        "IJSER 2013. It measures the ink in each quarter of a letter, and trains a network in small steps.",
        {"Vowels of 30 generated writers": vowel_set},
        vowels.rerun,
        show_vowels,
        """
- The paper's scans are not published. The built-in vowels are generated, and tidier than real ones.
- Our copy lacks its learning rates and tolerance. We start a unit on each training sample, and count a sample as
  converged when its error is under 0.01 within 50,000 steps.
- It reports no accuracy on unseen writers. For your own set, start each file name with its writer: ana-1.png.
""",
    ),
}

show.heading("Papers", "Each published experiment runs afresh, here, on generated samples or on your own.")
title = show.switch("Paper", PAPERS, "paper")
paper = PAPERS[title]
controls, results = show.workbench()
with controls:
    st.markdown(paper.citation)
    picked = set_picker.pick_set(built_in=paper.stand_in)
    st.markdown("**Where we differ**")
    st.markdown(paper.differences)
with results, show.problems():
    if picked is None:
        st.info("Upload a labelled set, and the experiment starts.")
    elif result := jobs.run(f"paper {title}", picked.identity, partial(paper.rerun, picked.examples)):
        paper.show(result)
