"""How sure an error rate is, and what a confusion matrix says about each class."""

import numpy as np
import pandas as pd
from scipy.stats import binom

from dashcore.base.arrays import Array, Floats, Ints

CLASS_MEASURES = (
    "Sensitivity: how many of a class were found. Specificity: how many of the others were kept out of it. "
    "PPV: how often the answer “this class” was right. NPV: how often “not this class” was right."
)
_Z = 1.959964


def error_interval(wrong: Array, group: Ints) -> tuple[float, float]:
    """The 95 % Wilson interval of the mean of `wrong`.

    Samples of one group tend to fail together, so the count is shrunk by the design effect that they show.
    """
    rate, count = float(wrong.mean()), float(len(wrong))
    if 0 < rate < 1:
        between_groups = np.sum(np.bincount(group, wrong - rate) ** 2)
        count /= max(1.0, between_groups / (count * rate * (1 - rate)))
    centre = rate + _Z**2 / (2 * count)
    reach = _Z * np.sqrt(rate * (1 - rate) / count + _Z**2 / (4 * count**2))
    low, high = np.clip(np.array([centre - reach, centre + reach]) / (1 + _Z**2 / count), 0, 1)
    return min(float(low), rate), max(float(high), rate)


def chance_of_lead(wrong_a: Array, wrong_b: Array, group: Ints) -> float:
    """The two-sided p-value of the exact sign test over groups. With one sample a group, that is McNemar's test."""
    lead = np.bincount(group, wrong_a.astype(float) - wrong_b)
    wins, losses = int(np.sum(lead < 0)), int(np.sum(lead > 0))
    return min(1.0, 2 * float(binom.cdf(min(wins, losses), wins + losses, 0.5)))


def class_measures(confusion: pd.DataFrame) -> pd.DataFrame:
    """Sensitivity, specificity, PPV and NPV in per cent, from counts of true classes (rows) by answers (columns)."""
    counts = confusion.to_numpy()
    hits = np.diag(counts)
    actual, answered = counts.sum(axis=1), counts.sum(axis=0)
    rejections = counts.sum() - actual - answered + hits

    def percent(some: Array, of: Array) -> Floats:
        return np.divide(100 * some, of, out=np.full(len(of), np.nan), where=of > 0)

    return pd.DataFrame(
        {
            "Class": confusion.index,
            "Samples": actual,
            "Sensitivity %": percent(hits, actual),
            "Specificity %": percent(rejections, counts.sum() - actual),
            "PPV %": percent(hits, answered),
            "NPV %": percent(rejections, counts.sum() - answered),
        }
    )
