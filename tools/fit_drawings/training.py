"""The network of `dashcore.features.glance` in PyTorch, which only this fit needs."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from dashcore.base.arrays import Array, Floats
from dashcore.features.glance import LAYERS

_HIDDEN = 160
_BATCH = 128


class Network(nn.Module):
    def __init__(self, classes: int) -> None:
        super().__init__()
        inputs = [1, *(planes for planes, _, _ in LAYERS)]
        self.convolutions = nn.ModuleList(
            nn.Conv2d(before, planes, window, stride, window // 2, bias=False)
            for before, (planes, window, stride) in zip(inputs, LAYERS, strict=False)
        )
        self.norms = nn.ModuleList(nn.BatchNorm2d(planes) for planes in inputs[1:])
        self.hidden, self.answer = nn.LazyLinear(_HIDDEN), nn.Linear(_HIDDEN, classes)

    def forward(self, glances: Tensor) -> Tensor:
        planes = (glances[:, None] / 255).contiguous(memory_format=torch.channels_last)
        for convolution, norm in zip(self.convolutions, self.norms, strict=True):
            planes = functional.relu(norm(convolution(planes)))
        flat = functional.dropout(planes.permute(0, 2, 3, 1).flatten(1), 0.1, self.training)
        return self.answer(functional.relu(self.hidden(flat)))

    def weights(self) -> dict[str, Floats]:
        self.eval()
        fused = map(nn.utils.fuse_conv_bn_eval, self.convolutions, self.norms)
        layers = {
            f"convolution {n}": (each.weight.permute(0, 2, 3, 1).flatten(1), each.bias) for n, each in enumerate(fused)
        }
        layers |= {name: (getattr(self, name).weight, getattr(self, name).bias) for name in ("hidden", "answer")}
        return {name: torch.vstack([weight.T, bias]).detach().half().numpy() for name, (weight, bias) in layers.items()}


def fit_network(glances: Array, labels: Array, classes: int, passes: int) -> dict[str, Floats]:
    """Labels from `classes` on form a task of their own, whose answers are not kept."""
    torch.manual_seed(0)
    network, inputs, targets = Network(labels.max() + 1), torch.from_numpy(glances), torch.from_numpy(labels)
    network(inputs[:2])
    network.to(memory_format=torch.channels_last)
    batches = [some for _ in range(passes) for some in torch.randperm(len(labels)).split(_BATCH)]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.006, total_steps=len(batches), pct_start=0.15)
    for some in batches:
        with torch.autocast("cpu", torch.bfloat16):
            logits = network(inputs[some])
        wanted, tasks = targets[some], (slice(classes), slice(classes, None))
        loss: Tensor = sum(
            functional.cross_entropy(
                logits[rows, task].float(), wanted[rows] - first, reduction="sum", label_smoothing=0.01
            )
            for rows, task, first in zip((wanted < classes, wanted >= classes), tasks, (0, classes), strict=True)
        ) / len(some)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    weights = network.weights()
    return weights | {"answer": weights["answer"][:, :classes]}
