"""The algebra of kernel ridge regression."""

import numpy as np
from scipy.linalg import lapack

from dashcore.base.arrays import Floats


def ridge_inverse(kernel: Floats, ridge: float) -> Floats:
    ridged = kernel.astype(float)
    ridged[np.diag_indices_from(ridged)] += ridge
    factor, failed = lapack.dpotrf(ridged, lower=True)
    if failed:
        return np.linalg.inv(ridged)
    half = lapack.dpotri(factor, lower=True, overwrite_c=True)[0]
    return half + np.tril(half, -1).T


def left_out_scores(targets: Floats, dual: Floats, inverse: Floats) -> Floats:
    """What each sample would get from a fit to all the others. `dual` is `inverse @ targets`."""
    return targets - dual / np.diag(inverse)[:, None]
