"""The network of `dashcore.finding.network` in PyTorch, which only this fit needs."""

from collections.abc import Sequence

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from dashcore.base.arrays import Array, Floats
from dashcore.finding.network import BLOCKS_DOWN
from tools.fit_finder.pages import FILLED_IN, PAPER, PRINT, SIGNED, UNSURE, UNSURE_IN_A_BOX, Lesson

_FINE, _WIDE = 8, 12
_PATCH = np.array([128, 192])
_BATCH = 16
_WRONG_LABELS = 0.004
_SOURCES = {
    "real": 0.3,
    "real cut-out": 0.06,
    "altered": 0.14,
    "added": 0.1,
    "generated": 0.28,
    "generated cut-out": 0.12,
}


class Block(nn.Module):
    def __init__(self, planes: int) -> None:
        super().__init__()
        self.filter = nn.Conv2d(planes, planes, 3, padding=1, groups=planes, bias=False)
        self.mix, self.norm = nn.Conv2d(planes, planes, 1, bias=False), nn.BatchNorm2d(planes)

    def forward(self, planes: Tensor) -> Tensor:
        return planes + functional.relu(self.norm(self.mix(self.filter(planes))))

    def table(self) -> Tensor:
        return torch.hstack([self.filter.weight.flatten(1), _table(nn.utils.fuse_conv_bn_eval(self.mix, self.norm))])


def _table(layer: nn.Conv2d) -> Tensor:
    return torch.hstack([layer.weight.flatten(1), layer.bias[:, None]])


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.stem, self.head = nn.Conv2d(1, _FINE, 4, 2, 1), nn.Conv2d(_FINE, 5, 1)
        self.widen, self.narrow = nn.Conv2d(_FINE, _WIDE, 1), nn.Conv2d(_WIDE, _FINE, 1)
        names = {f"down {level} {n}": level for level, blocks in enumerate(BLOCKS_DOWN) for n in range(blocks)}
        names |= {f"up {level}": level for level in range(len(BLOCKS_DOWN) - 1)}
        self.blocks = nn.ModuleDict({name: Block(_WIDE if level else _FINE) for name, level in names.items()})

    def forward(self, ink: Tensor) -> tuple[Tensor, Tensor]:
        planes, levels = functional.relu(self.stem(ink / 255)), []
        for level, blocks in enumerate(BLOCKS_DOWN):
            planes = functional.max_pool2d(planes, 2) if level else planes
            planes = self.widen(planes) if level == 1 else planes
            for block in range(blocks):
                planes = self.blocks[f"down {level} {block}"](planes)
            levels.append(planes)
        for level in reversed(range(len(levels) - 1)):
            coarse = self.narrow(planes) if level == 0 else planes
            context = functional.interpolate(coarse, scale_factor=2, mode="bilinear")
            planes = self.blocks[f"up {level}"](levels[level] + context)
        answers = self.head(planes)
        return functional.pixel_shuffle(answers[:, :4], 2), functional.interpolate(answers[:, 4:], scale_factor=2)

    def weights(self) -> dict[str, Floats]:
        self.eval()
        tables = {name: _table(getattr(self, name)) for name in ("stem", "widen", "narrow", "head")}
        tables["stem"][:, :-1] /= 255
        tables |= {name: block.table() for name, block in self.blocks.items()}
        return {name: table.detach().contiguous().numpy() for name, table in tables.items()}


def fit_network(lessons: Sequence[Lesson], steps: int) -> dict[str, Floats]:
    torch.manual_seed(0)
    rng, network = np.random.default_rng(0), Network().to(memory_format=torch.channels_last)
    by_source = [[each for each in lessons if each.source == source] for source in _SOURCES]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.005)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.012, total_steps=steps, pct_start=0.1)
    for _ in range(steps):
        sources = (by_source[place] for place in rng.choice(len(_SOURCES), _BATCH, p=list(_SOURCES.values())))
        patches = np.stack([_patch(rng, some[rng.integers(len(some))]) for some in sources])
        ink, truth = torch.from_numpy(patches).split(1, dim=1)
        handwritten, signed = network(ink.float().contiguous(memory_format=torch.channels_last))
        inked = truth > PAPER
        handwritten, signed, truth, darkness = handwritten[inked], signed[inked], truth[inked], ink[inked] / 255
        loss = _loss(handwritten, truth >= FILLED_IN, darkness * ((truth != UNSURE) & (truth != UNSURE_IN_A_BOX)))
        loss += 0.4 * _loss(signed, truth == SIGNED, darkness * (truth != UNSURE_IN_A_BOX))
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimiser.step()
        schedule.step()
    return network.weights()


def _loss(logits: Tensor, truth: Tensor, weight: Tensor) -> Tensor:
    """Cross-entropy that allows for a few wrong labels, as those that come from boxes alone have."""
    chance = _WRONG_LABELS + (1 - 2 * _WRONG_LABELS) * torch.sigmoid(logits)
    return functional.binary_cross_entropy(chance, truth.float(), weight)


def _patch(rng: Generator, lesson: Lesson) -> Array:
    """(2, rows, columns): ink and truth, mostly about handwriting, at a scale and proportion near their own."""
    coarse = lesson.truth[::4, ::4]
    places = np.argwhere(coarse > PRINT if rng.random() < 0.65 else coarse > PAPER)
    centre = 4 * places[rng.integers(len(places))] if len(places) else rng.integers(lesson.truth.shape)
    zoom = np.exp(rng.normal(0, 0.16) + rng.normal(0, 0.05, 2))
    shift = _PATCH * rng.uniform(0.2, 0.8, 2) - centre * zoom
    mapping, size = np.array([[zoom[1], 0, shift[1]], [0, zoom[0], shift[0]]]), _PATCH[::-1].tolist()
    truth = cv2.warpAffine(lesson.truth, mapping, size, flags=cv2.INTER_NEAREST)
    return np.stack([cv2.warpAffine(lesson.ink, mapping, size), truth])
