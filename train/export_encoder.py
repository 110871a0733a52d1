"""Makes an ONNX file for `saccade --encoder` from a timm or transformers model.

    python export_encoder.py facebook/dinov2-small dinov2.onnx
    python export_encoder.py timm/resnet18.a1_in1k resnet.onnx --size 288

It needs torch and onnx, and timm or transformers.
"""

import argparse
import io
import math
from collections.abc import Sequence
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn


class Encoder(nn.Module):
    """Gives a summary of the whole picture, and a map from which Saccade takes each channel's peak."""

    mean: Sequence[float]
    std: Sequence[float]

    def __init__(self, name: str, size: int) -> None:
        super().__init__()
        self.from_timm = name.startswith("timm/")
        self.load_timm(name, size) if self.from_timm else self.load_transformers(name)

    def load_timm(self, name: str, size: int) -> None:
        import timm

        name = name.removeprefix("timm/")
        sized = {"img_size": size} if timm.get_pretrained_cfg(name).fixed_input_size else {}
        self.model = timm.create_model(name, pretrained=True, **sized)
        self.mean, self.std = self.model.pretrained_cfg["mean"], self.model.pretrained_cfg["std"]

    def load_transformers(self, name: str) -> None:
        import transformers

        self.model = transformers.AutoModel.from_pretrained(name)
        processor = transformers.AutoImageProcessor.from_pretrained(name)
        self.mean, self.std = processor.image_mean, processor.image_std

    def forward(self, picture: Tensor) -> tuple[Tensor, Tensor]:
        values = self.model.forward_features(picture) if self.from_timm else self.model(picture)[0]
        if values.ndim == 4:
            if getattr(self.model, "output_fmt", "") == "NHWC":
                values = values.permute(0, 3, 1, 2)
            return values.mean((2, 3)), values
        # Tokens: the patches come last, and make a square. The first stands for the whole, if there are more.
        side = math.isqrt(int(values.shape[1]))
        cells = values[:, -side * side :].transpose(1, 2).reshape(1, -1, side, side)
        return values[:, 0] if int(values.shape[1]) > side * side else cells.mean((2, 3)), cells


def export(name: str, output: Path, size: int = 224) -> None:
    encoder, exported = Encoder(name, size).eval(), io.BytesIO()
    torch.onnx.export(
        encoder,
        (torch.zeros(1, 3, size, size),),
        exported,
        input_names=["picture"],
        output_names=["summary", "map"],
        dynamo=False,
    )
    file = onnx.load_from_string(exported.getvalue())
    onnx.helper.set_model_props(
        file, {"mean": ",".join(map(str, encoder.mean)), "std": ",".join(map(str, encoder.std))}
    )
    output.write_bytes(file.SerializeToString())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("name", help="The model's name on the Hugging Face hub")
    parser.add_argument("output", type=Path)
    parser.add_argument("--size", type=int, default=224, help="The side of the pictures that it takes")
    export(**vars(parser.parse_args()))
