"""What the tours say and show."""

from collections.abc import Mapping
from typing import NamedTuple


class Step(NamedTuple):
    page: str
    words: str
    source: str | None = None
    """A way to bring samples, or the name of a built-in one."""
    slot: str = "sample"
    settings: Mapping[str, object] = {}
    """Values for the page's widgets, by key."""


_EVERYDAY = {"model": "Figures, digits and letters", "whole": False}
_GENERATED_WRITERS = {"gallery to open": "Generated writers", "method": "elastic", "questioned kind": "Automatic"}
_OWN_WRITERS = _GENERATED_WRITERS | {"gallery to open": "Your gallery"}

TOURS = {
    "Take the five-minute tour": (
        Step(
            "Present",
            "Draw a star. The answer comes when you lift the pen, with its reasons marked. Press **Next person**, "
            "and try a house or a 3.",
            settings={"presenting": "Drawings"},
        ),
        Step(
            "Classify",
            "It finds each object of a picture, and names them all. Under **Look closer at**, pick one to see why.",
            "Several objects",
            settings=_EVERYDAY,
        ),
        Step(
            "Identify",
            "Six generated writers each wrote a paragraph, and it knows this one by other words. Now choose the "
            "sample *Handwriting of a stranger*.",
            "Handwriting of writer B",
            settings=_GENERATED_WRITERS,
        ),
        Step(
            "Verify",
            "This generated forgery looks right, but the pen moved differently. Orange marks where.",
            "Forgery of writer A",
            settings=_GENERATED_WRITERS,
        ),
        Step(
            "Group",
            "Nobody has labelled these pages, yet it sorts them by writer. Change **Number of groups** to overrule it.",
            settings={"grouped pile": "Generated", "generated pile": "Handwritten pages"},
        ),
        Step(
            "Compare",
            "Methods compete on drawings that they have never seen. The shortest blue bar wins. Further down, click "
            "a red cell to see the winner's mistakes.",
            "Hasty drawings",
            "set",
        ),
        Step(
            "Reconstruct",
            "The blue signature is rebuilt from the orange points alone. Slide **Nodes** down to see how few will do.",
            "Signature of writer A",
        ),
        Step(
            "Teach",
            "Your turn. Swipe left on the pad, type a **Class** for it and press **Add to the set**. Do the same with "
            "a swipe right. Then press **Train**, and **Try it**.",
            "Draw",
            "teach",
        ),
    ),
    "Teach my own shapes, and export the model": (
        Step(
            "Teach",
            "Put each kind of picture in a folder of its own, inside one main folder. Turn on **Choose a whole "
            "folder**, upload the main one, and press **Add to the set**.",
            "Upload",
            "teach",
        ),
        Step(
            "Teach", "Press **Train**. The score is measured on pictures that were held back. Check any doubted label."
        ),
        Step(
            "Teach",
            "**Download the model** to use it on another computer, under *Use another model* on Classify. "
            "**Try it** opens it here.",
        ),
    ),
    "Choose a classifier, and hand over the report": (
        Step(
            "Compare",
            "Upload a folder or a ZIP that has a folder for each class. The test starts at once.",
            "Upload",
            "set",
        ),
        Step(
            "Compare",
            "Add other **Features** and **Classifiers**. The verdict says whether the winner's lead is more than luck.",
        ),
        Step("Compare", "**Download the report** to hand it over. It is one file, and opens in any browser, offline."),
    ),
    "Enrol a group, and check a signature": (
        Step(
            "Gallery",
            "Give each person a folder with five or more of their signatures. Upload the folder that holds them "
            "all, and press **Enrol them all**.",
            settings={"enrolling": "Many writers"},
        ),
        Step(
            "Verify",
            "Upload the doubtful signature, and choose whose it is said to be. The bars show what differs.",
            "Upload",
            settings=_OWN_WRITERS,
        ),
        Step(
            "Evaluate",
            "Before you rely on a verdict, see how often it is right about your own people.",
            settings={"evaluated": "Your gallery"},
        ),
    ),
}
