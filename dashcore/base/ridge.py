"""The algebra of kernel ridge regression."""

import numpy as np
from scipy.linalg import cholesky, lapack

from dashcore.base.arrays import Floats


def ridge_inverse(kernel: Floats, ridge: float) -> Floats:
    ridged = kernel.astype(float)
    ridged[np.diag_indices_from(ridged)] += ridge
    factor, failed = lapack.dpotrf(ridged, lower=True)
    if failed:
        return np.linalg.inv(ridged)
    half = lapack.dpotri(factor, lower=True, overwrite_c=True)[0]
    return half + np.tril(half, -1).T


def ridge_solve(kernel: Floats, ridge: float, targets: Floats) -> tuple[Floats, Floats]:
    """The dual weights, and each sample's scores from a fit to all the others. The kernel is overwritten."""
    kernel[np.diag_indices_from(kernel)] += ridge
    factor = cholesky(kernel.T, lower=True, overwrite_a=True, check_finite=False)
    root = lapack.dtrtri(factor, lower=True, overwrite_c=True)[0]
    dual = root.T @ (root @ targets)
    return dual, targets - dual / np.einsum("ij,ij->j", root, root)[:, None]
