"""A comparison as one HTML file that needs no network."""

from html import escape

import pandas as pd
import plotly.graph_objects as go
from plotly.offline import get_plotlyjs

from dashcore.charts import scores
from dashcore.charts.comparison import REGIONS_NOTE, inner_workings, regions
from dashcore.recognition.comparison import HOW_MEASURED, Comparison, Trial
from dashcore.recognition.robustness import HOW_DAMAGED
from dashcore.recognition.statistics import CLASS_MEASURES
from dashcore.reports.document import document, paragraph, report_file, table

_TITLE = "Classifier comparison"
REPORT_FILE = report_file(_TITLE)


def comparison_report(comparison: Comparison, robustness: pd.DataFrame) -> str:
    parts = [
        f"<script>{get_plotlyjs()}</script>",
        f"<p><strong>{escape(comparison.verdict)}</strong></p>",
        *map(paragraph, [comparison.folds.description, *comparison.folds.notes]),
        _chart(scores.errors(comparison.summary)),
        table(comparison.summary),
        paragraph(HOW_MEASURED),
    ]
    if not robustness.empty:
        parts += ["<h2>Robustness</h2>", paragraph(HOW_DAMAGED), _chart(scores.robustness(robustness))]
    for trial in comparison.trials:
        parts += _trial_section(trial)
    return document(_TITLE, parts)


def _trial_section(trial: Trial) -> list[str]:
    parts = [
        f"<h2>{escape(trial.recipe.title)}</h2>",
        _chart(scores.confusion(trial.confusion)),
        table(trial.by_class),
        paragraph(CLASS_MEASURES),
        _chart(regions(trial)),
        paragraph(REGIONS_NOTE),
    ]
    if workings := inner_workings(trial):
        parts += [paragraph(workings[0]), _chart(workings[1])]
    return parts


def _chart(chart: go.Figure) -> str:
    chart.update_layout(template="plotly_white").update_xaxes(automargin=True).update_yaxes(automargin=True)
    return chart.to_html(full_html=False, include_plotlyjs=False, config={"displayModeBar": False})
