from dashcore.ui.tours import TOURS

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


def test_the_tour_shows_what_it_promises(visit, server):
    user = visit(server).press("Take the five-minute tour").sees("Step 1 of 8")
    user.draw([*STAR, STAR[0]]).sees("Unknown: it resembles none")
    user.press("Next").sees("6 objects")
    user.press("Next").page.get_by_role("slider", name="Rotate").press("PageUp")
    user.sees("The features are now almost the same").page.get_by_role("slider", name="Shear").press("End")
    user.sees("different").press("Next").sees("200 samples in 10 classes")
    user.press("Next").sees("Rebuilt from")
    user.go("Rebuilding", "Repair").press("Back").sees("Step 5 of 8").sees("Rebuilt from")
    user.press("Next").sees("Written by Generated writer C")
    user.choose("Generated sample", "Signature of a stranger").sees("Nobody here")
    user.press("Next").sees("Refused")
    assert "Step" not in user.press("Next").sees("Draw here").press("Done").text


def test_each_job_leads_through_its_pages(visit, server):
    user = visit(server)
    for title, steps in list(TOURS.items())[1:]:
        user.press("Lead me through a job").click_text(title)
        for number, step in enumerate(steps, 1):
            user.sees(f"Step {number} of").page.get_by_role("heading", level=1, name=step.page).wait_for()
            user.press("Next" if number < len(steps) else "Done")
        user.page.get_by_role("banner").get_by_text("Home").click()
