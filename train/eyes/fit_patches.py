"""Adapts a lesion network, which learned from the masks of one camera, to cameras that have only grades.

In a healthy eye every candidate is a negative, real dust and reflections among them. In a diseased one,
the likeliest few must be lesions, and the first network's opinion holds the others in place.
"""

from pathlib import Path

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import numpy_helper
from torch import Tensor, nn
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from .augment import colour_mix, dust_colour, speck
from .views import BRIGHT, DIFFUSE, LESION, MAYBE_LESION, PATCH, UNIT, UNKNOWN, ZERO, Views

BAGS, BAG = 8, 12  # eyes to a step, and the candidates of each
MASKED = 96  # candidates with a mask to a step
SOILED = 2  # of a healthy eye's red candidates, the least likely


class PatchNetwork(nn.Module):
    """Runs the graph that train/onnx_file.cpp wrote, with weights that can learn."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.file = onnx.load(path)
        stored = self.file.graph.initializer
        self.weights = nn.ParameterDict(
            {one.name: torch.tensor(numpy_helper.to_array(one)) for one in stored}
        )

    def forward(self, patches: Tensor, contexts: Tensor) -> Tensor:
        """The logits of a lesion against none, and of the diffuse type against the sharp."""
        value = patches.contiguous(memory_format=torch.channels_last)
        for node in self.file.graph.node:
            given = {one.name: one.ints[0] for one in node.attribute if one.ints}
            match node.op_type, [self.weights[name] for name in node.input if name in self.weights]:
                case "Conv", [kernels, biases]:
                    value = functional.conv2d(
                        value, kernels, biases, given["strides"], given["pads"], given["dilations"]
                    )
                case "Gemm", [matrix, biases]:
                    value = functional.linear(value, matrix, biases)
                case "Relu", _:
                    value = value.relu()
                case "Flatten", _:
                    value = value.flatten(1)
                case "Concat", _:
                    value = torch.cat([value, contexts], 1)
        return torch.stack([value[:, 1:].logsumexp(1) - value[:, 0], value[:, 2] - value[:, 1]], 1)

    def save(self, path: Path) -> None:
        for one in self.file.graph.initializer:
            one.CopyFrom(numpy_helper.from_array(self.weights[one.name].detach().numpy(), one.name))
        onnx.save(self.file, path)


class Spots:
    """The sifted candidates of one kind, in all views."""

    def __init__(self, views: Views, kind: int) -> None:
        rows = np.array([spot for spots in views.table.spots for spot in spots], np.float32)
        self.places = np.flatnonzero(rows[:, 0] == kind)
        self.view = np.repeat(np.arange(len(views.table)), views.table.spots.map(len))[self.places]
        self.at, self.sieve, self.contexts = (
            rows[self.places, 1:3],
            rows[self.places, 5],
            rows[self.places, 6:],
        )
        self.patches = np.memmap(views.folder / "patches.bin", np.uint8, "r").reshape(-1, *PATCH)

    def tensors(self, chosen: NDArray[np.intp]) -> tuple[Tensor, Tensor]:
        return (torch.from_numpy(self.patches[self.places[chosen]]).float() - ZERO) / UNIT, torch.from_numpy(
            self.contexts[chosen]
        )

    @torch.no_grad()
    def logits(self, network: PatchNetwork) -> Tensor:
        parts = np.array_split(np.arange(len(self.view)), 1 + len(self.view) // 128)
        return torch.cat([network(*self.tensors(part)) for part in parts])


def masked_truth(views: Views, spots: Spots, kind: int) -> Tensor:
    """Whether each candidate is a lesion, and a diffuse one; UNKNOWN with no mask, or beside a lesion."""
    truth = np.full((len(spots.view), 2), UNKNOWN, np.float32)
    for i in np.flatnonzero(views.table.masks.notna().to_numpy()[spots.view]):
        x, y = (spots.at[i] // 2).astype(int).clip(2, 509)
        near = views.pictures[spots.view[i], y - 2 : y + 3, x - 2 : x + 3, 3] >> kind
        if (near[1:4, 1:4] & LESION).any():
            truth[i] = 1, near[2, 2] & DIFFUSE > 0
        elif not (near & MAYBE_LESION).any():
            truth[i, 0] = 0
    return torch.from_numpy(truth)


def varied(patches: Tensor, random: np.random.Generator) -> Tensor:
    """Turned, mirrored, with grain in the close views, and in other colours."""
    patches = patches.rot90(int(random.integers(4)), (2, 3)).flip([3][: random.integers(2)])
    grain = torch.from_numpy(random.normal(0, random.uniform(0, 0.15), (len(patches), 1, *PATCH[1:]))).float()
    patches = patches + grain * torch.tensor([1, 1, 1, 0, 0, 0, 0.5, 0])[:, None, None]
    mixes = torch.zeros(8, 8)
    mix = torch.from_numpy(colour_mix(random))
    mixes[:3, :3], mixes[3:6, 3:6], mixes[6, 6], mixes[7, 7] = (
        mix,
        mix * random.uniform(0.6, 1.3),
        mix[1, 1],
        1,
    )
    return functional.conv2d(patches, mixes[:, :, None, None])


def soil(patches: Tensor, random: np.random.Generator) -> None:
    """Puts a speck of dust near the middle of each, as the close, wide and middle views would show it."""
    for patch in patches.numpy():
        radius, softness = np.exp(random.uniform(0.3, 2)), random.uniform(1, 3.5)
        colour, shift = dust_colour(random)[:, None, None], random.integers(-1, 2, 2)
        patch[:3] += colour * np.roll(speck(PATCH[1], radius, softness), shift, (0, 1))
        patch[3:6] += colour * speck(PATCH[1], radius / 4, max(0.5, softness / 4)) * min(1, radius / 3)
        patch[6] += colour[1] * speck(PATCH[1], radius / 2, softness / 2)


def cross_entropy(logits: Tensor, targets: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(
        logits, targets.clamp(min=0), (targets != UNKNOWN).float(), reduction="none"
    )


def lesions_implied(steps: NDArray[np.float32], kind: int) -> int:
    """The fewest that a view with this grade is taken to show; UNKNOWN if it may show any number."""
    if steps[0] == 0 or (kind == BRIGHT and steps[1] == 0):
        return 0
    return UNKNOWN if kind == BRIGHT else 1 + int(steps[1] == 1) + 2 * int(steps[2] == 1)


def fit_patch_network(
    views: Views, first: Path, kind: int, left_out: str | None, steps: int, seed: int
) -> PatchNetwork:
    random, network, spots = np.random.default_rng(seed), PatchNetwork(first), Spots(views, kind)
    opinion, truth = spots.logits(network), masked_truth(views, spots, kind)
    latest = opinion[:, 0].clone()
    masked = np.flatnonzero(truth[:, 0] != UNKNOWN)
    starts = np.searchsorted(spots.view, np.arange(len(views.table) + 1))
    usable = (
        (views.steps[:, 0] != UNKNOWN)
        & views.table.masks.isna()
        & ~views.of_camera(left_out)
        & (np.diff(starts) >= BAG)
    )
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(1 - min(0.5, 5 / steps)))
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 5e-4, steps, pct_start=0.05, cycle_momentum=False
    )
    for _ in range(steps):
        eyes = random.choice(np.flatnonzero(usable), BAGS)
        # Those that looked likeliest when last seen, give or take.
        noisy = [
            latest[starts[eye] : starts[eye + 1]].numpy()
            + random.normal(0, 0.7, starts[eye + 1] - starts[eye])
            for eye in eyes
        ]
        bagged = np.concatenate(
            [starts[eye] + np.argsort(-scores)[:BAG] for eye, scores in zip(eyes, noisy, strict=True)]
        )
        chosen = np.concatenate([bagged, random.choice(masked, MASKED)])
        patches, contexts = spots.tensors(chosen)
        for clear in np.flatnonzero((views.steps[eyes, 0] == 0) & (kind != BRIGHT)):
            soil(patches[(clear + 1) * BAG - SOILED : (clear + 1) * BAG], random)
        logits = network(torch.cat([varied(part, random) for part in patches.split(BAG)]), contexts)
        clean = np.flatnonzero(np.arange(len(bagged)) % BAG < BAG - SOILED)
        latest[bagged[clean]] = (latest[bagged[clean]] + logits[clean, 0].detach()) / 2

        targets = torch.cat([opinion[bagged].sigmoid(), truth[chosen[len(bagged) :]]])
        weights = torch.ones_like(targets)
        weights[: len(bagged), 1], weights[len(bagged) :, 1] = 0, 3  # only masks say what type a lesion is
        for bag, eye in enumerate(eyes):
            own = torch.arange(bag * BAG, (bag + 1) * BAG)
            ranked = own[logits[own, 0].argsort(descending=True)]
            implied = lesions_implied(views.steps[eye], kind)
            if implied == 0:
                targets[own, 0] = 0
                weights[ranked[0], 0] = 2
            elif implied > 0:
                targets[ranked[:implied], 0] = targets[ranked[:implied], 0].clamp(min=0.9)
                weights[ranked[0], 0] = 2
        optimiser.zero_grad()
        (cross_entropy(logits, targets) * weights).mean().backward()
        optimiser.step()
        schedule.step()
        average.update_parameters(network)
    network.load_state_dict(average.module.state_dict())
    return network
