import io
import tomllib

import pandas as pd

import dashcore
from dashcore.cli.serve import app_script
from dashcore.generated.catalogue import silhouette_set
from dashcore.generated.signatures import signature
from tests.browser.driving import serving
from tests.making import png, svc_text, zipped


def test_the_servers_settings_are_private():
    settings = tomllib.loads((app_script().parent / ".streamlit" / "config.toml").read_text())
    assert (settings["server"]["address"], settings["browser"]["gatherUsageStats"]) == ("127.0.0.1", False)
    assert settings["client"]["showErrorDetails"] == "none"


def test_each_demo_visitor_has_a_workspace_of_their_own_until_they_leave(visit, tmp_path):
    dashcore.Gallery(tmp_path / "gallery.db").enrol("Stored writer", [signature(0, 0)])
    with serving(tmp_path, "--demo", TMPDIR=str(tmp_path), STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL="12") as address:
        first, second = visit(address, "gallery"), visit(address, "gallery")
        first.fill("Writer's name", "Visiting writer").pick("Upload").upload({"1.txt": svc_text(signature(1, 0))})
        first.press("Enrol").sees("1 writer, 1 sample")
        second.pick("Many writers").sees("Your gallery is empty")
        assert "Stored writer" not in first.text + second.text
        assert "Visiting writer" not in second.text

        second.page.goto("about:blank")
        first.lose_the_connection().go("Writers", "Verify").pick("Built-in").sees("samples of Visiting writer")
        assert list(tmp_path.glob("shape-and-stroke-*/own/gallery.db"))
        first.page.goto("about:blank")
        for _ in range(600):
            if not (left := list(tmp_path.glob("shape-and-stroke-*"))):
                break
            first.page.wait_for_timeout(100)
        assert not left
    assert dashcore.Gallery(tmp_path / "gallery.db").writers() == {"Stored writer": 1}


def test_names_stay_text_everywhere(visit, tmp_path):
    with serving(tmp_path) as address:
        labels = [
            f"![a]({address}/leak)",
            f"<img src='{address}/leak'><a href='{address}/leak'>b</a>",
            "=1+1 :red[c] **d**",
        ]
        examples = silhouette_set(3, 6)
        files = {f"{n}.png": png(each.shape) for n, each in enumerate(examples)}
        table = pd.DataFrame({"file": list(files), "label": [labels[n // 6] for n in range(18)]}).to_csv(index=False)
        upload = {"set.zip": zipped(files | {"labels.csv": table, "![e](leak).png": b""})}
        user, requests = visit(address, "teach"), []
        user.page.on("request", lambda request: requests.append(request.url))

        user.upload(upload).press("Add to the set").press("Train").sees("right on held-out samples")
        assert all(label in user.text for label in labels)
        user.press("Try it").pick("Upload").upload({"a.png": files["0.png"], "b.png": files["17.png"]}).sees(
            "It is =1+1"
        )
        assert pd.read_csv(io.BytesIO(user.download("Download all verdicts")))["Verdict"][1] == "'" + labels[2]
        user.go("Shapes", "Features").pick("A labelled set").pick("Upload").upload(upload).go("Shapes", "Compare")
        assert user.page.locator(".main-svg a").count() == 0
        report = user.download("Download the report").decode()

        user.go("Writers", "Gallery").fill("Writer's name", labels[0]).pick("Upload")
        user.upload({"1.txt": svc_text(signature(0, 0))}).press("Enrol").go("Writers", "Identify").pick("Built-in")
        assert f"Written by {labels[0]}" in user.text
        user.page.set_content(report)
        assert labels[1] in user.sees("Classifier comparison").text
        assert not [url for url in requests if "leak" in url]
