"""The built-in model, trained on generated samples at first use."""

from functools import cache

import numpy as np

from dashcore.imaging.drawing import draw_ink
from dashcore.labelled import Example
from dashcore.recognition.model import Model
from dashcore.recognition.recipes import Recipe
from dashcore.samples.catalogue import geometric_set
from dashcore.samples.geometric import CORNERS, sketch
from dashcore.shape import Shape


@cache
def builtin_model(name: str) -> Model:
    rng = np.random.default_rng(0)
    sketches = [
        Example(Shape(draw_ink(sketch(rng, kind, most_stretch=5, haste=rng.uniform()), 96, 3)), kind)
        for kind in CORNERS
        for _ in range(250)
    ]
    return Model([*sketches, *geometric_set(50, seed=1)], Recipe("ring-wedge-straightened", "rbf"))
