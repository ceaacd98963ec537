"""Ink densities on a grid over a letter (Holkar and Singh 2013)."""

import numpy as np

from dashcore.base.arrays import Floats
from dashcore.imaging.masks import coverage
from dashcore.samples.shape import Shape

_CELL_SIDE = 12


def names(grid: int, with_centres: bool = False) -> tuple[str, ...]:
    cells = [f"row {row + 1}, column {column + 1}" for row in range(grid) for column in range(grid)]
    return (*cells, *(f"{cell}: centre {axis}" for cell in cells for axis in "xy" if with_centres))


def densities(shape: Shape, grid: int = 2) -> Floats:
    """The share of ink in each cell of a grid over the bounding box, row by row. The paper's grid is 2×2.

    Position, size and stretching along x or y change nothing. Turning does, as it must for letters.
    """
    return _cells(shape, grid).mean(axis=(1, 2))


def centres(shape: Shape, grid: int = 2) -> Floats:
    """Each cell's centre of gravity (cells, 2), from 0 to 1 within the cell. An empty cell gives its middle."""
    cells = _cells(shape, grid) + 1e-9
    places = (np.arange(_CELL_SIDE) + 0.5) / _CELL_SIDE
    weighted = np.stack([cells.sum(axis=1) @ places, cells.sum(axis=2) @ places], axis=1)
    return weighted / cells.sum(axis=(1, 2))[:, None]


def densities_and_centres(shape: Shape, grid: int = 2) -> Floats:
    return np.concatenate([densities(shape, grid), centres(shape, grid).ravel()])


def _cells(shape: Shape, grid: int) -> Floats:
    side = grid * _CELL_SIDE
    picture = coverage(shape.box(), side, side).astype(float)
    return picture.reshape(grid, _CELL_SIDE, grid, _CELL_SIDE).swapaxes(1, 2).reshape(-1, _CELL_SIDE, _CELL_SIDE)
