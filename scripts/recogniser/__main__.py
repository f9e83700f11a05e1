"""This module trains the recogniser, which needs the extra `train`.

Run it as `python -m scripts.recogniser FONT_FOLDER`.
"""

from pathlib import Path
from random import Random

import click
import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from satgram.scanning.digits.recogniser import CLASSES, WEIGHTS, levelled

from .camera import IGNORED
from .examples import NO_DIGIT, example, targets
from .glyphs import font_families

BATCH = 16
LEARNING_RATE, WARM_UP = 4e-3, 100


def layer(inputs: int, outputs: int, size: int = 3, stride: int = 1, spread: int = 1) -> nn.Module:
    padding = spread * (size // 2)
    convolution = nn.Conv2d(inputs, outputs, size, stride, padding, spread, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Network(nn.Module):
    """The Network finds digits. Each output sees 53 pixels a side: a digit and its neighbours."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(layer(3, 16, 5, 2), layer(16, 32), layer(32, 64, stride=2))
        self.context = nn.ModuleList(layer(64, 64, spread=spread) for spread in (1, 2, 2))
        self.head = nn.Sequential(layer(64, 96, 1), nn.Conv2d(96, CLASSES + 5, 1))

    def forward(self, pixels: torch.Tensor) -> torch.Tensor:
        features = self.stem(pixels)
        for wider in self.context:
            features = features + wider(features)
        return self.head(features)


class Optimiser:
    """The Optimiser trains the inner convolutions with Muon, and the other weights with AdamW.

    Muon needs the convolutions' kernels as matrices.
    """

    def __init__(self, network: Network) -> None:
        self.kernels = [weights for weights in network.parameters() if weights.ndim == 4][1:-1]
        self.matrices = [self._flat(kernel.data) for kernel in self.kernels]
        rest = [p for p in network.parameters() if all(p is not kernel for kernel in self.kernels)]
        self.parts = [
            torch.optim.Muon(self.matrices, weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(rest, weight_decay=0.01),
        ]

    def step(self, rate: float) -> None:
        for kernel, matrix in zip(self.kernels, self.matrices, strict=True):
            matrix.grad = self._flat(kernel.grad)
        for part in self.parts:
            part.param_groups[0]["lr"] = rate
            part.step()

    @staticmethod
    def _flat(kernel: torch.Tensor) -> torch.Tensor:
        return kernel.permute(0, 2, 3, 1).view(len(kernel), -1)


def losses(said: torch.Tensor, wanted: torch.Tensor) -> torch.Tensor:
    """Return the losses for the class, the box and `joined`, each per place that holds a digit."""
    classes = wanted[:, 0].long()
    is_digit = (classes != IGNORED) & (classes != NO_DIGIT)
    naming = functional.cross_entropy(
        said[:, :CLASSES], classes, ignore_index=IGNORED, reduction="sum"
    )
    said, wanted = said.permute(0, 2, 3, 1)[is_digit], wanted.permute(0, 2, 3, 1)[is_digit]
    errors = functional.smooth_l1_loss(
        said[:, CLASSES:-1], wanted[:, 1:-1], reduction="none", beta=0.1
    )
    placing = (errors * torch.tensor([1, 0.5, 1, 0.5])).sum()
    joining = functional.binary_cross_entropy_with_logits(said[:, -1], wanted[:, -1]) * len(said)
    return torch.stack([naming, placing, joining]) / max(1, len(said))


def batch_of(random: Random, pool: list) -> tuple[torch.Tensor, torch.Tensor]:
    """Return the inputs and the wanted outputs of a random batch of examples from the pool.

    An example is seen several times, so its colours are shuffled anew each time.
    """
    patches, wanted = [], []
    for pixels, planes in random.sample(pool, BATCH):
        sign = -1 if random.random() < 0.1 else 1
        patches.append(sign * levelled(pixels)[..., random.sample(range(3), 3)])
        wanted.append(planes)
    inputs = torch.from_numpy(np.stack(patches)).permute(0, 3, 1, 2)
    inputs = inputs.contiguous(memory_format=torch.channels_last)
    return inputs, torch.from_numpy(np.stack(wanted)).float()


def export(network: Network, path: Path) -> None:
    sample = (torch.zeros(1, 3, 64, 64),)
    sizes = {"pixels": {2: "height", 3: "width"}}
    torch.onnx.export(
        network, sample, path, input_names=["pixels"], dynamic_axes=sizes, dynamo=False
    )


@click.command()
@click.argument("fonts", type=Path)
@click.option("--steps", default=18_000)
@click.option("--fresh", default=4, help="New examples drawn for each step.")
@click.option("--seed", default=0)
@click.option("--output", type=Path, default=WEIGHTS)
def train(fonts: Path, steps: int, fresh: int, seed: int, output: Path) -> None:
    """Train the digit recogniser, and save its weights.

    FONTS is a folder for the Debian packages in fonts.tsv, which are fetched if they are missing.
    """
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    random, families, pool = Random(seed), font_families(fonts), []
    network = Network().to(memory_format=torch.channels_last)
    optimiser = Optimiser(network)
    recent = torch.zeros(3)
    for step in range(1, steps + 1):
        while len(pool) < 20 * BATCH + fresh * step:
            pixels, labels = example(f"{seed} {len(pool)}", families)
            pool.append((pixels, targets(labels).astype(np.float16)))
        inputs, wanted = batch_of(random, pool[len(pool) // 3 :])
        with torch.autocast("cpu", torch.bfloat16):
            said = network(inputs)
        parts = losses(said.float(), wanted)
        network.zero_grad()
        parts.sum().backward()
        optimiser.step(LEARNING_RATE * min(step / WARM_UP, 1.01 - step / steps))
        recent += 0.02 * (parts.detach() - recent)
        if step % 500 == 0 or step == steps:
            print(step, *(f"{part:.3f}" for part in recent), flush=True)
            export(network, output)


if __name__ == "__main__":
    train()
