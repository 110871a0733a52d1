"""MobileNetV4 on a whole flattened eye. It marks lesions on a grid, and judges grade and clarity."""

from typing import Any

import timm
import torch
from torch import Tensor, nn
from torch.nn import functional

PRETRAINED = "mobilenetv4_conv_small.e2400_r224_in1k"
CELL = 8  # pixels to a cell of the lesion maps
RANKS = [0, 2, 7, 23]  # the grade hears the lesion logits at these ranks
WIDTH = 960


class FixedDepthwise(torch.autograd.Function):
    """PyTorch's own gradient of a depthwise convolution takes most of a step on a CPU.

    So those few kernels keep their pretrained values, and the input's gradient is a forward convolution.
    """

    @staticmethod
    def forward(ctx: Any, planes: Tensor, kernels: Tensor, stride: int) -> Tensor:
        ctx.save_for_backward(kernels)
        ctx.stride = stride
        return functional.conv2d(planes, kernels, None, stride, kernels.shape[-1] // 2, 1, len(kernels))

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None, None]:
        (kernels,), (gradient,) = ctx.saved_tensors, gradients
        if ctx.stride == 2:
            count, channels, height, width = gradient.shape
            spread = functional.pad(
                gradient.permute(0, 2, 3, 1)[:, :, None, :, None], (0, 0, 0, 1, 0, 0, 0, 1)
            )
            gradient = spread.reshape(count, 2 * height, 2 * width, channels).permute(0, 3, 1, 2)
        gradient = gradient.contiguous(memory_format=torch.channels_last)
        return (
            functional.conv2d(gradient, kernels.flip(2, 3), None, 1, kernels.shape[-1] // 2, 1, len(kernels)),
            None,
            None,
        )


class Depthwise(nn.Module):
    weight: Tensor

    def __init__(self, pretrained: nn.Conv2d) -> None:
        super().__init__()
        self.register_buffer("weight", pretrained.weight.detach())
        self.stride = pretrained.stride[0]

    def forward(self, planes: Tensor) -> Tensor:
        convolve = FixedDepthwise.apply if self.training else self.plain
        return convolve(planes, self.weight.to(planes.dtype), self.stride)

    @staticmethod
    def plain(planes: Tensor, kernels: Tensor, stride: int) -> Tensor:
        return functional.conv2d(
            planes, kernels, None, stride, int(kernels.shape[-1]) // 2, 1, int(kernels.shape[0])
        )


class EyeNetwork(nn.Module):
    def __init__(self, pretrained: bool = False) -> None:
        super().__init__()
        self.body = timm.create_model(
            PRETRAINED, pretrained, features_only=True, out_indices=(1, 2, 3, 4), drop_path_rate=0.1
        )
        for block in list(self.body.modules()):
            if isinstance(conv := getattr(block, "conv", None), nn.Conv2d) and conv.groups > 1:
                block.add_module("conv", Depthwise(conv))
        self.sides = nn.ModuleList([nn.Conv2d(32, 32, 2, 2), nn.Conv2d(64, 32, 1), nn.Conv2d(96, 32, 1)])
        self.mark = nn.Sequential(
            nn.BatchNorm2d(32), nn.ReLU(), nn.Conv2d(32, 32, 1), nn.ReLU(), nn.Conv2d(32, 2, 1)
        )
        self.drop = nn.Dropout(0.3)
        self.judge = nn.Linear(2 * WIDTH, 5)  # grade at least 1, 2, 3 and 4; clarity
        self.count = nn.Linear(2 * len(RANKS), 4)
        nn.init.constant_(self.mark[-1].bias, -5)
        nn.init.zeros_(self.judge.weight)
        nn.init.constant_(self.count.weight, 0.1)

    def grids(self, pictures: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of red and bright lesions, and the last features."""
        fine, middle, coarse, last = self.body(pictures)
        joined = (
            self.sides[0](fine)
            + self.sides[1](middle)
            + functional.interpolate(self.sides[2](coarse), scale_factor=2)
        )
        return self.mark(joined), last

    def answers(self, lesions: Tensor, last: Tensor) -> tuple[Tensor, Tensor]:
        """The five logits, and the embedding."""
        embedding = torch.cat([last.mean((2, 3)), last.amax((2, 3)) / 8], 1)
        ranked = lesions.flatten(2).topk(RANKS[-1] + 1).values[..., RANKS].flatten(1)
        return self.judge(self.drop(embedding)) + functional.pad(
            self.count(ranked / 2 + 1), (0, 1)
        ), embedding
