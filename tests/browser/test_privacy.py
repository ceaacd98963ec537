import io
import re
import tomllib

import pandas as pd

import dashcore
from dashcore.cli.serve import app_script
from dashcore.generated.catalogue import silhouette_set
from dashcore.generated.signatures import signature
from tests.browser.driving import ANOTHER_MACHINE, KEYS, server_process, serving
from tests.making import TRIANGLE, png, svc_text, write_files, zipped

TRIANGLE_STROKE = [(120, 320), (300, 60), (480, 320), (145, 328)]


def test_the_servers_settings_are_private():
    settings = tomllib.loads((app_script().parent / ".streamlit" / "config.toml").read_text())
    assert (settings["server"]["address"], settings["browser"]["gatherUsageStats"]) == ("127.0.0.1", False)
    assert settings["client"]["showErrorDetails"] == "none"


def test_only_the_owner_sees_what_is_stored_and_a_bookmark_outlasts_a_restart(visit, tmp_path):
    dashcore.Gallery(tmp_path / "gallery.db").enrol("Stored writer", [signature(0, 0)])
    with serving(tmp_path) as address:
        owner = visit(address, "gallery").sees("Stored writer")
        assert "key=" not in owner.page.url
        first, second = (visit(address, "gallery", is_the_owner=False).sees("You are a guest") for _ in range(2))
        first.fill("Writer's name", "Visiting writer").pick("Upload").upload({"1.txt": svc_text(signature(1, 0))})
        first.press("Enrol").sees("1 writer, 1 sample")
        second.pick("Many writers").sees("Your gallery is empty")
        assert "Stored writer" not in first.text + second.text
        assert "Visiting writer" not in second.text
        first.lose_the_connection().go("Writers", "Verify").pick("Built-in").sees("samples of Visiting writer")
        assert not [path for path in tmp_path.rglob("*.db") if b"Visiting writer" in path.read_bytes()]
    with serving(tmp_path) as address:
        owner.page.goto(f"{address}/gallery")
        owner.sees("Stored writer")


def test_a_demonstration_has_no_owner_and_works_over_plain_http_from_another_machine(visit, tmp_path):
    dashcore.Gallery(tmp_path / "gallery.db").enrol("Stored writer", [signature(0, 0)])
    with serving(tmp_path, "--demo", STREAMLIT_SERVER_ALLOWED_HOSTS=ANOTHER_MACHINE) as address:
        assert KEYS[address] == ""
        user = visit(address.replace("127.0.0.1", ANOTHER_MACHINE), "gallery").sees("Your gallery is empty")
        assert not user.page.evaluate("isSecureContext")
        user.go("Shapes", "Classify").pick("Photo").upload({"photo.png": png(TRIANGLE)}).sees("It is a triangle")
        user.pick("Draw").draw(TRIANGLE_STROKE).sees("It is a triangle").sees("Over plain HTTP")


def test_a_tablet_on_the_network_gets_every_point_of_the_pen(visit, tmp_path):
    # The stand-ins keep the server on the loopback address, and tell it that name for itself.
    stand_ins = f"""
import socket
from streamlit import net_util
net_util.get_internal_ip = lambda: "{ANOTHER_MACHINE}"
bind = socket.socket.bind
socket.socket.bind = lambda self, address: bind(self, ("127.0.0.1", address[1]))
"""
    site = write_files(tmp_path / "site", {"sitecustomize.py": stand_ins.encode()})
    with server_process(tmp_path, "--network", PYTHONPATH=str(site)) as (_, process):
        address = re.search(r"open (https://[^/]+)/ as a guest", process.stdout.readline())[1]
        user = visit(address, "classify", ignore_https_errors=True).sees("You are a guest").pick("Draw")
        user.dash([(100 + 4 * n, 100 + n * n / 50) for n in range(100)])
        assert user.page.locator("polyline").evaluate("(line) => line.points.length") >= 100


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
