"""How sure an error rate is, and what a confusion matrix says about each class."""

import numpy as np
import pandas as pd
from scipy.special import bdtr, stdtr

from dashcore.base.arrays import Array, Floats, Ints

CLASS_MEASURES = (
    "Sensitivity: how many of a class were found. Specificity: how many of the others were kept out of it. "
    "PPV: how often the answer “this class” was right. NPV: how often “not this class” was right."
)
FEWEST_GROUPS, _MANY_GROUPS = 4, 30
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
    """The two-sided p-value of the exact sign test over groups. With one sample a group, that is McNemar's test.

    Over a few writers, signs can never decide. There, both McNemar's test and a paired t-test over writers must pass.
    """
    differences, groups = wrong_a.astype(float) - wrong_b, np.unique(group, return_inverse=True)[1]
    leads, sizes = np.bincount(groups, differences), np.bincount(groups)
    if len(sizes) >= _MANY_GROUPS or sizes.max() == 1:
        return _sign_test(leads)
    if len(sizes) < FEWEST_GROUPS:
        return 1.0
    means = leads / sizes
    statistic = abs(means.mean()) / (means.std(ddof=1) / np.sqrt(len(means)) + 1e-12)
    return max(_sign_test(differences), 2 * float(stdtr(len(means) - 1, -statistic)))


def _sign_test(leads: Array) -> float:
    wins, losses = int(np.sum(leads < 0)), int(np.sum(leads > 0))
    return min(1.0, 2 * float(bdtr(min(wins, losses), wins + losses, 0.5)))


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
