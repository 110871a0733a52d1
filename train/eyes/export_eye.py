"""Writes the whole-eye network as the ONNX file that the program runs."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from .eye_network import WIDTH, EyeNetwork
from .views import SIDE, UNIT, ZERO, Views

EMBEDDING_WIDTH = 32


class ShippedEye(nn.Module):
    """Its embedding is the first principal components of the network's own, over some training eyes."""

    centre: Tensor
    axes: Tensor

    def __init__(self, network: EyeNetwork, views: Views) -> None:
        super().__init__()
        self.network = network
        own = np.flatnonzero(views.table.camera == "own")
        pictures = (
            torch.from_numpy(views.pictures[[i], ..., :3]).permute(0, 3, 1, 2)
            for i in own[:: 1 + len(own) // 700]
        )
        with torch.no_grad():
            embeddings = torch.cat(
                [network.answers(*network.grids((one.float() - ZERO) / UNIT))[1] for one in pictures]
            )
        self.register_buffer("centre", embeddings.mean(0))
        _, spreads, axes = torch.linalg.svd(embeddings - self.centre, full_matrices=False)
        self.register_buffer(
            "axes", (axes.T / spreads * len(embeddings) ** 0.5)[:, :EMBEDDING_WIDTH].contiguous()
        )

    def forward(self, pictures: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        lesions, last = self.network.grids(pictures)
        answers, embedding = self.network.answers(lesions, last)
        # A class activation map of moderate disease and worse.
        weights = self.network.judge.weight[1:4].sum(0)
        heat = nn.functional.conv2d(last, (weights[:WIDTH] + weights[WIDTH:]).view(1, WIDTH, 1, 1))
        return answers, (embedding - self.centre) @ self.axes, heat - heat.mean()


def export_eye(network: EyeNetwork, views: Views, path: Path) -> None:
    shipped = ShippedEye(network, views).eval()
    names = ["answers", "embedding", "heat"]
    torch.onnx.export(
        shipped,
        (torch.zeros(1, 3, SIDE, SIDE),),
        path,
        input_names=["pictures"],
        output_names=names,
        dynamo=False,
    )
