"""The verdicts on one sample or on a pile, to print and hand over."""

from collections.abc import Sequence
from datetime import date
from html import escape

from dashcore.base.work import map_parallel
from dashcore.charts.evidence import HOW_MARKED, HOW_PAIRED, excerpt_uri, marked_uri, pair_uri, trait_table
from dashcore.reports.document import document, paragraph, report_file, table
from dashcore.writers.matchers import APPROACHES, Approach
from dashcore.writers.pile import Check, pile_summary, pile_table, writer_columns
from dashcore.writers.verdict import ACCEPT, DOUBT, NOT_PROOF, Likeness, Match

_TITLE = "Writer check"
VERDICTS_REPORT = report_file(_TITLE)
_REFERENCES = 3
_SIGNS = {"match": "✓", "doubtful": "?", "no match": "✗"}
_STYLE = """<style>
th, td { text-align: left; overflow-wrap: anywhere }
tr, section { break-inside: avoid }
section { border-top: 2px solid #1a1c20; margin-top: 1.2rem }
section p { margin: .3rem 0; font-size: 14px }
h2 { font-size: 1.1rem; margin: .5rem 0 0 }
.match { color: #005a8c } .doubtful { color: #8a5a00 } .no-match { color: #a33d00 }
.pictures { display: grid; grid-template-columns: repeat(4, 1fr); gap: .5rem }
.pieces { display: grid; grid-template-columns: repeat(6, 1fr); gap: .5rem }
figure { margin: 0; font-size: 12px; overflow-wrap: anywhere }
figure img { width: 100%; border: 1px solid #ccc }
@media print { body { margin: 0; font-size: 14px } td, th { font-size: 11px; padding: .15rem .4rem } }
</style>"""


def verdicts_report(checks: Sequence[Check], method: Approach) -> str:
    yardsticks = {each.error_rates for check in checks for match in check.matches[:1] if (each := match.yardstick)}
    scale = f"A score up to {ACCEPT:g} is a match, and one up to {DOUBT:g} is doubtful."
    parts = [
        _STYLE,
        f"<p><strong>{escape(pile_summary(checks))}.</strong></p>",
        paragraph(f"Checked on {date.today().isoformat()} with Shape & Stroke. Method: {APPROACHES[method]}. {scale}"),
        paragraph(" ".join([NOT_PROOF, *sorted(yardsticks)])),
    ]
    if len(checks) > 1:
        parts.append(table(pile_table(checks)[["File", *writer_columns(checks), "Score", "Verdict"]]))
    return document(_TITLE, parts + map_parallel(_section, checks, shared=True))


def _section(check: Check) -> str:
    kind = check.verdict.replace(" ", "-")
    heading = f'<h2 class="{kind}">{_SIGNS.get(check.verdict, "–")} {escape(check.headline)}</h2>'
    body = _evidence(check.matches[0]) if check.matches else [paragraph(check.error.reason if check.error else "")]
    return "".join(["<section>", heading, paragraph(check.about), *body, "</section>"])


def _evidence(match: Match) -> list[str]:
    if isinstance(explanation := match.explanation(), Likeness):
        first = excerpt_uri(match.questioned), "Questioned"
        pieces = [(pair_uri(each), "Alike") for each in explanation.alike]
        pieces += [(pair_uri(each), "Unlike") for each in explanation.unlike]
        details = [_row(pieces, "pieces"), paragraph(HOW_PAIRED), table(trait_table(explanation.traits))]
    else:
        first, details = (marked_uri(match.questioned, explanation), f"Questioned. {HOW_MARKED}"), []
    references = [
        (excerpt_uri(each), f"Reference of {match.writer}: {each.name}") for each in match.references[:_REFERENCES]
    ]
    standing = match.yardstick.place_of(match.score) if match.yardstick else ""
    telling = (reason for reason in match.reasons if abs(reason.effect - 1) > 0.005)
    effects = "; ".join(f"{reason.title.lower()} {reason.effect - 1:+.0%}" for reason in telling)
    return [
        _row([first, *references], "pictures"),
        *details,
        paragraph(f"Score {match.score:.2f}. {standing} {match.main_reason} {match.note}"),
        paragraph(f"Effects on the score: {effects}.") if effects else "",
    ]


def _row(pictures: Sequence[tuple[str, str]], style: str) -> str:
    figures = (
        f'<figure><img src="{uri}" alt=""><figcaption>{escape(words)}</figcaption></figure>' for uri, words in pictures
    )
    return f'<div class="{style}">{"".join(figures)}</div>'
