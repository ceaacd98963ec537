"""The modelling functions γ = F(α), each rising strictly from F(0) = 0 to F(1) = 1."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from dashcore.base.arrays import Floats, Mask
from dashcore.base.errors import InputError


class _Base(NamedTuple):
    function: Callable[[Floats], Floats]
    formulas: dict[str, str]
    """Its names in the paper, some of which spell the same function."""
    reach: float = np.inf
    """It is defined, and free of poles, where |u| is below this."""


_BASES = (
    _Base(lambda u: np.sin(np.pi * u / 2), {"sin": "sin(π·{}/2)"}),
    _Base(lambda u: 2 * np.sin(np.pi * u / 4) ** 2, {"cos": "1 − cos(π·{}/2)"}),
    _Base(lambda u: np.tan(np.pi * u / 4), {"tan": "tan(π·{}/4)", "cot": "cot(π/2 − π·{}/4)"}, reach=2),
    _Base(lambda u: np.log1p(u) / np.log(2), {"log": "log₂(1 + {})"}),
    _Base(lambda u: 2 / np.pi * np.arcsin(u), {"arcsin": "(2/π)·arcsin {}", "arccos": "1 − (2/π)·arccos {}"}),
    _Base(lambda u: 4 / np.pi * np.arctan(u), {"arctan": "(4/π)·arctan {}", "arccot": "2 − (4/π)·arccot {}"}),
)


class Family(NamedTuple):
    formula: str
    base: _Base
    power_first: bool
    """f(αˢ) if so, else f(α)ˢ."""


FAMILIES = {
    "power": Family("αˢ", _Base(lambda u: u, {}), True),
    "exponential": Family("(2^α − 1)ˢ", _Base(lambda u: np.expm1(u * np.log(2)), {}), False),
    **{
        name + suffix: Family(f"[{formula.format('α')}]ˢ" if suffix else formula.format("αˢ"), base, not suffix)
        for base in _BASES
        for name, formula in base.formulas.items()
        for suffix in ("", "-power")
    },
}


@dataclass(frozen=True)
class ModellingFunction:
    """One of `FAMILIES` with its exponent. The default is γ = α.

    >>> ModellingFunction("power", 2)([0, 0.5, 1]).tolist()
    [0.0, 0.25, 1.0]
    """

    family: str = "power"
    s: float = 1.0

    def __post_init__(self) -> None:
        if self.family not in FAMILIES:
            raise InputError(f"There is no modelling function “{self.family}”. Choose from {', '.join(FAMILIES)}.")
        if not 0 < self.s < np.inf:
            raise InputError(f"The exponent s must be above 0, and is {self.s}.")

    def __str__(self) -> str:
        return f"{FAMILIES[self.family].formula}, s = {self.s:g}"

    def __call__(self, alpha: ArrayLike) -> Floats:
        alphas = np.asarray(alpha, dtype=float)
        gamma = self._evaluate(alphas)
        if not np.isfinite(gamma).all():
            outside = alphas[~np.isfinite(gamma)].flat[0]
            raise InputError(
                f"γ = {self} is not defined at α = {outside:.3g}. "
                "Stay between the nodes, or extrapolate with αˢ and a whole exponent."
            )
        return gamma

    def defined_at(self, alpha: Floats) -> Mask:
        return np.isfinite(self._evaluate(alpha))

    def _evaluate(self, alpha: Floats) -> Floats:
        _, base, power_first = FAMILIES[self.family]
        with np.errstate(all="ignore"):
            inner = alpha**self.s if power_first else alpha
            values = np.where(np.abs(inner) < base.reach, base.function(inner), np.nan)
            # Rounding must not move a curve off its nodes.
            return np.where(alpha == 1, 1.0, values if power_first else values**self.s)


LINEAR = ModellingFunction()
