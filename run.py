"""Start Shape & Stroke with `python run.py`, or its tests with `python run.py test`.

The first run makes .venv and installs into it. This file keeps to syntax that every Python can parse,
so that an old one is told so in plain words.
"""

import hashlib
import os
import platform
import re
import subprocess
import sys

ROOT = os.path.dirname(os.path.abspath(__file__))
VENV = os.path.join(ROOT, ".venv")
PYTHON = os.path.join(VENV, "Scripts", "python.exe") if os.name == "nt" else os.path.join(VENV, "bin", "python")
CAUSES = (
    (r"No space left|not enough space", "The disk is full. Free about 2 GB, and run this again."),
    (r"Permission denied|Access is denied|Read-only", "This folder may not be written to. Move it to one of your own."),
    (
        r"NewConnectionError|ConnectionError|ProxyError|SSLError|Timeout|timed out",
        "The packages could not be fetched. Check the internet connection, and run this again.",
    ),
    (
        r"No matching distribution|ResolutionImpossible",
        "A package that it needs, named above, is not made for Python {python} on {system}.\n"
        "Python 3.12 or 3.13 fits most computers. A Mac needs macOS 13 or newer.",
    ),
)


class Failure(Exception):
    pass


def cause_of(complaint):  # type: (str) -> str
    advice = next((advice for pattern, advice in CAUSES if re.search(pattern, complaint)), "The reason is above.")
    return "The installation failed. " + advice.format(python=platform.python_version(), system=platform.platform())


def install(testing):  # type: (bool) -> None
    print("Installing Shape & Stroke. This happens once, and takes a minute or two.")
    sys.stdout.flush()
    usable = os.path.exists(PYTHON) and subprocess.call([PYTHON, "-c", "import pip"]) == 0
    if not usable and subprocess.call([sys.executable, "-m", "venv", "--clear", VENV]):
        raise Failure("Python could not make the folder .venv. On Debian or Ubuntu, install python3-venv first.")
    # Where the newest release has no wheel for this computer, an older one is taken, and nothing is compiled.
    options = ["--quiet", "--disable-pip-version-check", "--only-binary", ":all:"]
    command = [PYTHON, "-m", "pip", "install"] + options + ["--editable", ".[test]" if testing else "."]
    pip = subprocess.Popen(command, cwd=ROOT, stderr=subprocess.PIPE)
    complaint = pip.communicate()[1].decode("utf-8", "replace")
    if pip.returncode:
        raise Failure(complaint + "\n" + cause_of(complaint))
    subprocess.call([PYTHON, "-m", "dashcore", "prepare"], cwd=ROOT)


def main():  # type: () -> int
    if sys.version_info < (3, 11):
        raise Failure(
            "Shape & Stroke needs Python 3.11 or newer, and this is Python %d.%d.\n"
            "Install a newer one from https://www.python.org/downloads/ and run this again." % sys.version_info[:2]
        )
    testing = sys.argv[1:2] == ["test"]
    # An editable install records its folder, so a moved checkout needs a new one as changed dependencies do.
    with open(os.path.join(ROOT, "pyproject.toml"), "rb") as declaration:
        state = hashlib.sha256(declaration.read() + os.fsencode(ROOT)).hexdigest()[:16]
    stamps = [os.path.join(VENV, job + "-" + state) for job in (["serve", "test"] if testing else ["serve"])]
    if not all(os.path.exists(path) for path in [PYTHON] + stamps):
        install(testing)
        for stamp in stamps:
            open(stamp, "w").close()
    command = ["pytest"] + sys.argv[2:] if testing else ["dashcore", "serve"] + sys.argv[1:]
    return subprocess.call([PYTHON, "-m"] + command, cwd=ROOT)


def leave(outcome):  # type: (object) -> None
    """A window that was opened by a double click closes with the program, so it waits until its message is read."""
    if outcome and not isinstance(outcome, int):
        sys.stderr.write("%s\n" % outcome)
    if outcome and not sys.argv[1:] and sys.stdin and sys.stdin.isatty():
        sys.stderr.write("Press Enter to close this window.\n")
        sys.stdin.readline()
    sys.exit(outcome if isinstance(outcome, int) else 1)


if __name__ == "__main__":
    try:
        leave(main())
    except (Failure, EnvironmentError) as failure:
        leave(failure)
    except KeyboardInterrupt:
        sys.exit(130)
