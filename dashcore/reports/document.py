"""What every report shares: one HTML file that loads nothing."""

import re
from collections.abc import Iterable
from html import escape

import pandas as pd

from dashcore.storage.writing import Output

_HEAD = """
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; style-src 'unsafe-inline'; img-src data: blob:">
<style>
body { font: 16px/1.5 system-ui, sans-serif; max-width: 62rem; margin: 2rem auto; padding: 0 1rem; color: #1a1c20 }
table { border-collapse: collapse; margin: 1rem 0; font-size: 14px }
th, td { padding: .3rem .7rem; border-bottom: 1px solid #ddd; text-align: right }
th:first-child, td:first-child { text-align: left }
</style>"""


def report_file(title: str) -> Output:
    return Output(f"report of the kind “{title}”", re.escape(_opening(title)).encode())


def document(title: str, parts: Iterable[str]) -> str:
    return "\n".join([_opening(title) + _HEAD, f"<h1>{escape(title)}</h1>", *parts, "</html>"])


def paragraph(words: str) -> str:
    return f"<p>{escape(words)}</p>"


def table(frame: pd.DataFrame) -> str:
    return frame.to_html(index=False, border=0, na_rep="", float_format="{:.2f}".format)


def _opening(title: str) -> str:
    return f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{escape(title)}</title>'
