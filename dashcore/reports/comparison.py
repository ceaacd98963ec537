"""A comparison as one HTML file that needs no network."""

import re
from html import escape

import pandas as pd
import plotly.graph_objects as go
from plotly.offline import get_plotlyjs

from dashcore.charts import scores
from dashcore.charts.comparison import REGIONS_NOTE, inner_workings, regions
from dashcore.recognition.comparison import HOW_MEASURED, Comparison, Trial
from dashcore.recognition.robustness import HOW_DAMAGED
from dashcore.recognition.statistics import CLASS_MEASURES
from dashcore.storage.writing import Output

_HEAD = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Classifier comparison</title>
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; style-src 'unsafe-inline'; img-src data: blob:">
<style>
body { font: 16px/1.5 system-ui, sans-serif; max-width: 62rem; margin: 2rem auto; padding: 0 1rem; color: #1a1c20 }
table { border-collapse: collapse; margin: 1rem 0; font-size: 14px }
th, td { padding: .3rem .7rem; border-bottom: 1px solid #ddd; text-align: right }
th:first-child, td:first-child { text-align: left }
</style>"""
REPORT_FILE = Output("report of a comparison", re.escape(_HEAD.partition("\n")[0]).encode())


def comparison_report(comparison: Comparison, robustness: pd.DataFrame) -> str:
    parts = [
        f"{_HEAD}<script>{get_plotlyjs()}</script><h1>Classifier comparison</h1>",
        f"<p><strong>{escape(comparison.verdict)}</strong></p>",
        *map(_paragraph, [comparison.folds.description, *comparison.folds.notes]),
        _chart(scores.errors(comparison.summary)),
        _table(comparison.summary),
        _paragraph(HOW_MEASURED),
    ]
    if not robustness.empty:
        parts += ["<h2>Robustness</h2>", _paragraph(HOW_DAMAGED), _chart(scores.robustness(robustness))]
    for trial in comparison.trials:
        parts += _trial_section(trial)
    return "\n".join([*parts, "</html>"])


def _trial_section(trial: Trial) -> list[str]:
    parts = [
        f"<h2>{escape(trial.recipe.title)}</h2>",
        _chart(scores.confusion(trial.confusion)),
        _table(trial.by_class),
        _paragraph(CLASS_MEASURES),
        _chart(regions(trial)),
        _paragraph(REGIONS_NOTE),
    ]
    if workings := inner_workings(trial):
        parts += [_paragraph(workings[0]), _chart(workings[1])]
    return parts


def _paragraph(words: str) -> str:
    return f"<p>{escape(words)}</p>"


def _table(table: pd.DataFrame) -> str:
    return table.to_html(index=False, border=0, na_rep="", float_format="{:.2f}".format)


def _chart(chart: go.Figure) -> str:
    chart.update_layout(template="plotly_white").update_xaxes(automargin=True).update_yaxes(automargin=True)
    return chart.to_html(full_html=False, include_plotlyjs=False, config={"displayModeBar": False})
