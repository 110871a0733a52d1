"""Fine-tunes the whole-eye network."""

import time
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from . import augment
from .eye_network import CELL, EyeNetwork
from .views import BRIGHT, INSIDE, LESION, MAYBE_LESION, RED, SIDE, UNKNOWN, Floats, Views

BATCH = 10
PASTED_SHARE = 0.2  # of healthy eyes, so that every camera shows both classes


class Examples:
    """Draws pictures with their targets: five answers, two lesion maps, and the weights of their cells."""

    def __init__(self, views: Views, left_out: str | None, seed: int) -> None:
        self.views, self.random = views, np.random.default_rng(seed)
        table, steps = views.table, views.steps
        self.has_masks = table.masks.notna().to_numpy()
        graded = steps[:, 0] != UNKNOWN
        # A photograph counts once over its views. Masks, and the rare grades, count for more.
        weights = np.where(
            graded, 1 / table.assign(n=graded).groupby("photo").n.transform("sum").clip(lower=1), 0.15
        )
        weights *= np.where(self.has_masks, 3, 1) * np.where(table.grade.isin([1, 4]), 1.5, 1)
        weights *= (graded | (views.clarity != UNKNOWN)) & ~views.of_camera(left_out)
        self.chances = weights / weights.sum()
        grafts = [
            graft for i in np.flatnonzero(self.has_masks) for graft in augment.cut_grafts(views.pictures[i])
        ]
        self.microaneurysms = [graft for graft in grafts if graft.is_microaneurysm]
        self.larger = [graft for graft in grafts if not graft.is_microaneurysm]

    def some_grafts(self) -> list[augment.Graft]:
        random = self.random
        counts = random.integers(2, 7), random.integers(2, 12) * (random.random() < 0.5)
        stocks = self.microaneurysms, self.larger
        return [
            stock[i]
            for stock, count in zip(stocks, counts, strict=True)
            for i in random.integers(len(stock), size=count)
        ]

    def draw(self) -> tuple[Floats, Floats, Floats, Floats]:
        i = self.random.choice(len(self.chances), p=self.chances)
        picture, steps = np.array(self.views.pictures[i]), self.views.steps[i].copy()
        if steps[0] == 0:
            picture[..., 3] &= INSIDE
        elif steps[1] == 0:
            picture[..., 3] &= INSIDE | LESION | MAYBE_LESION  # mild disease has no exudates
        trust = 1 if steps[0] == 0 or self.has_masks[i] else 0 if steps[0] == UNKNOWN else 0.3
        if steps[0] == 0 and self.random.random() < PASTED_SHARE:
            grafts = self.some_grafts()
            augment.paste(picture, grafts, self.random)
            steps[:2] = 1, not all(graft.is_microaneurysm for graft in grafts)
        picture = augment.pose(picture, self.random)
        cells = np.bitwise_or.reduce(picture[..., 3].reshape(SIDE // CELL, CELL, -1), axis=1)
        cells = np.bitwise_or.reduce(cells.reshape(SIDE // CELL, -1, CELL), axis=2)
        marked, doubtful = (
            np.stack([cells & bit << kind > 0 for kind in (RED, BRIGHT)]) for bit in (LESION, MAYBE_LESION)
        )
        counts = np.where(marked, trust > 0, ~doubtful * trust).astype(np.float32)
        contrast = augment.wear(np.ascontiguousarray(picture[..., :3]), self.random) * (
            picture[..., 3:] & INSIDE
        )
        return contrast, np.append(steps, self.views.clarity[i]), marked.astype(np.float32), counts

    def batch(self) -> list[Tensor]:
        return [
            torch.from_numpy(np.stack(part))
            for part in zip(*(self.draw() for _ in range(BATCH)), strict=True)
        ]


def losses(lesions: Tensor, answers: Tensor, targets: Tensor, marked: Tensor, counts: Tensor) -> Tensor:
    """Of the answers, and of the maps. Badly diseased eyes have most marks, and must not rule those."""
    answered = functional.binary_cross_entropy_with_logits(
        answers, targets.clamp(0.01, 0.99), reduction="none"
    )
    mapped = functional.binary_cross_entropy_with_logits(lesions, marked, counts, reduction="none").sum(
        (2, 3)
    )
    return torch.stack(
        [(answered * (targets != UNKNOWN)).sum(1).mean(), (mapped / (marked.sum((2, 3)) + 8)).sum(1).mean()]
    )


def fit_eye_network(
    views: Views, left_out: str | None, steps: int, seed: int, checkpoint: Path
) -> EyeNetwork:
    """Returns a running average of the weights. A run that was stopped goes on from its checkpoint."""
    torch.manual_seed(seed)
    network: EyeNetwork = EyeNetwork(pretrained=True).to(memory_format=torch.channels_last)
    average = AveragedModel(
        network, multi_avg_fn=get_ema_multi_avg_fn(1 - min(0.5, 10 / steps)), use_buffers=True
    )
    heads = [weight for name, weight in network.named_parameters() if not name.startswith("body.")]
    optimiser = torch.optim.AdamW(
        [{"params": network.body.parameters()}, {"params": heads}], weight_decay=0.05, fused=True
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, [6e-4, 1.5e-3], steps, pct_start=0.06, cycle_momentum=False
    )
    parts = network, average, optimiser, schedule
    if checkpoint.exists():
        for part, state in zip(parts, torch.load(checkpoint), strict=True):
            part.load_state_dict(state)
    examples = Examples(views, left_out, seed + schedule.last_epoch)
    recent, start = [], time.monotonic()
    for step in range(schedule.last_epoch + 1, steps + 1):
        pictures, *targets = examples.batch()
        with torch.autocast("cpu", torch.bfloat16, enabled=torch.ops.mkldnn._is_mkldnn_bf16_supported()):
            lesions, last = (grid.float() for grid in network.grids(pictures.permute(0, 3, 1, 2)))
        loss = losses(lesions, network.answers(lesions, last)[0], *targets)
        optimiser.zero_grad()
        loss.sum().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5)
        optimiser.step()
        schedule.step()
        average.update_parameters(network)
        recent.append(loss.detach())
        if step % 100 == 0 or step == steps:
            mean, spent = torch.stack(recent).mean(0).numpy().round(3), time.monotonic() - start
            print(f"  step {step} of {steps}, losses {mean}, {spent:.0f} s", flush=True)
            torch.save([part.state_dict() for part in parts], checkpoint.with_suffix(".draft"))
            checkpoint.with_suffix(".draft").replace(checkpoint)
            recent.clear()
    network.load_state_dict(average.module.state_dict())
    network.eval()
    return network
