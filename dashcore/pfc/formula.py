"""The formula that every use of PFC shares."""

from numpy.typing import ArrayLike

from dashcore.arrays import Floats


def blend(first: ArrayLike, second: ArrayLike, gamma: Floats, h: ArrayLike = 0.0) -> Floats:
    """y = γ·y₁ + (1 − γ)·y₂ + γ(1 − γ)·h. So γ = 1 is the first node, and γ = 0 the second."""
    return gamma * first + (1 - gamma) * second + gamma * (1 - gamma) * h
