import re

from dashcore.ui.tours import TOURS
from tests.browser.driving import serving

RED_CELL = 1
SWIPE = [(100, 200), (500, 190)]
HOUSE = (
    [(200, 180), (200, 350), (400, 350), (400, 180)],
    [(190, 180), (300, 60), (410, 180), (190, 180)],
    [(280, 350), (280, 270), (325, 270), (325, 350)],
)
STAR = [
    (300, 50),
    (335, 151),
    (443, 154),
    (357, 219),
    (388, 321),
    (300, 260),
    (212, 321),
    (243, 219),
    (157, 154),
    (265, 151),
]


def test_the_tour_shows_what_it_promises(visit, tmp_path):
    with serving(tmp_path) as address:
        user = visit(address).press("Take the five-minute tour").sees("Step 1 of 8")
        user.draw([*STAR, STAR[0]]).sees("It is a star").press("Next person").sees("Draw something")
        user.draw(*HOUSE).sees("It is a house")
        user.press("Next").sees("6 objects").choose("Look closer at", "Object 3").sees("5 corners")
        user.press("Next").sees("Written by Generated writer B").sees("taken as handwriting")
        user.choose("Generated sample", "Handwriting of a stranger").sees("Nobody here")
        user.press("Next").sees("Refused").sees("Orange marks")
        user.press("Next").sees("4 groups").page.get_by_role("spinbutton", name="Number of groups").press("ArrowUp")
        user.page.keyboard.press("Enter")
        user.sees("5 groups").press("Next").sees("Automatic did best")
        user.click_point("confusion", RED_CELL).sees(re.compile(r"× (\w+), called (?!\1)"))
        user.press("Next").sees("Rebuilt from").go("Rebuilding", "Repair").press("Back").sees("Step 7 of 8")
        user.page.get_by_role("slider", name="Nodes").press("Home")
        user.sees("Rebuilt from 2 of").press("Next")
        for name, stroke in (("left", SWIPE[::-1]), ("right", SWIPE)):
            user.draw(stroke).fill("Class", name).press("Add to the set")
        user.press("Train").press("Try it").draw([(520, 120), (150, 135)]).sees("It is left")
        assert "Step" not in user.press("Done").text


def test_each_job_leads_through_its_pages(visit, server):
    user = visit(server)
    for title, steps in list(TOURS.items())[1:]:
        user.press("Lead me through a job").click_text(title)
        for number, step in enumerate(steps, 1):
            user.sees(f"Step {number} of").page.get_by_role("heading", level=1, name=step.page).wait_for()
            user.press("Next" if number < len(steps) else "Done")
        user.page.get_by_role("banner").get_by_text("Home").click()
