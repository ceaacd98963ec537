"""The last step of the hybrid strategy in El-Alfy (2012, section 3.2): all of an RBF network is tuned together."""

import numpy as np
from scipy.optimize import minimize

from dashcore.base.arrays import Floats, squared_distances

_STEPS = 30


def tuned(samples: Floats, targets: Floats, centres: Floats, widths: Floats, weights: Floats) -> list[Floats]:
    """The centres, widths and weights after a few steps down the gradient of the summed squared error."""
    shapes = [centres.shape, widths.shape, weights.shape]
    edges = np.cumsum([centres.size, widths.size])

    def unpacked(parameters: Floats) -> list[Floats]:
        return [part.reshape(shape) for part, shape in zip(np.split(parameters, edges), shapes, strict=True)]

    def loss(parameters: Floats) -> tuple[float, Floats]:
        error, gradients = error_and_gradients(samples, targets, *unpacked(parameters))
        return error, np.concatenate([each.ravel() for each in gradients])

    start = np.concatenate([centres.ravel(), np.log(widths), weights.ravel()])
    centres, log_widths, weights = unpacked(
        minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": _STEPS}).x
    )
    return [centres, np.exp(log_widths.clip(-30, 30)), weights]


def error_and_gradients(
    samples: Floats, targets: Floats, centres: Floats, log_widths: Floats, weights: Floats
) -> tuple[float, list[Floats]]:
    precision = np.exp(-2 * log_widths.clip(-30, 30))
    scaled = squared_distances(samples, centres) * precision
    units = np.exp(-scaled / 2)
    misses = weights[0] + units @ weights[1:] - targets
    by_unit = misses @ weights[1:].T * units
    by_centres = (by_unit.T @ samples - by_unit.sum(axis=0)[:, None] * centres) * precision[:, None]
    by_weights = np.vstack([misses.sum(axis=0), units.T @ misses])
    return float(np.sum(misses**2)) / 2, [by_centres, (by_unit * scaled).sum(axis=0), by_weights]
