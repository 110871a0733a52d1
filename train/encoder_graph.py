"""Writes models/encoder/mobilenet.onnx, a graph with no weights of its own.

Each of its tensors is a stretch of the hub's model.safetensors, so building Saccade needs no PyTorch.
"""

import io
import json
import sys
from pathlib import Path

import onnx
import timm
import torch
from huggingface_hub import hf_hub_download
from torch import Tensor, nn

MODEL = "mobilenetv3_large_100.ra_in1k"
TEXTURE_STAGES = (2, 4, 5)


class Encoder(nn.Module):
    """Gives the last map, and the mean and spread of three earlier ones, which tell textures apart."""

    def __init__(self, model: nn.Module) -> None:
        super().__init__()
        self.conv_stem, self.bn1, self.blocks = model.conv_stem, model.bn1, model.blocks

    def forward(self, picture: Tensor) -> tuple[Tensor, Tensor]:
        values, textures = self.bn1(self.conv_stem(picture)), []
        for stage, block in enumerate(self.blocks):
            values = block(values)
            if stage in TEXTURE_STAGES:
                mean = values.mean((2, 3), keepdim=True)
                textures += [mean, ((values - mean) * (values - mean)).mean((2, 3), keepdim=True).sqrt()]
        return values, torch.cat(textures, 1).flatten(1)


def point_into(graph: onnx.GraphProto, weights: bytes) -> None:
    """A safetensors file is the length of a JSON header, that header, and then the tensors."""
    start = 8 + int.from_bytes(weights[:8], "little")
    header = json.loads(weights[8:start])
    for tensor in graph.initializer:
        first, last = header[tensor.name]["data_offsets"]
        onnx.external_data_helper.set_external_data(tensor, "model.safetensors", start + first, last - first)
        tensor.ClearField("raw_data")


def main(output: str) -> None:
    model = timm.create_model(MODEL, pretrained=True)
    exported = io.BytesIO()
    torch.onnx.export(
        Encoder(model).eval(),
        (torch.zeros(1, 3, 224, 224),),
        exported,
        input_names=["picture"],
        output_names=["map", "textures"],
        do_constant_folding=False,
        dynamo=False,
    )
    file = onnx.load_from_string(exported.getvalue())
    point_into(file.graph, Path(hf_hub_download(f"timm/{MODEL}", "model.safetensors")).read_bytes())
    onnx.helper.set_model_props(
        file, {name: ",".join(map(str, model.pretrained_cfg[name])) for name in ("mean", "std")}
    )
    Path(output).write_bytes(file.SerializeToString())


if __name__ == "__main__":
    main(*sys.argv[1:])
