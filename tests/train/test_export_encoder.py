"""The script that makes an encoder's file. It needs PyTorch, and takes a small model from the hub."""

import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

PROGRAM = Path(__file__).parents[2] / "build" / "saccade"


@pytest.mark.parametrize("name", ["timm/mobilenetv3_large_100.ra_in1k", "facebook/dinov2-small"])
def test_saccade_gets_the_features_that_pytorch_gives(name, tmp_path):
    torch, cv2 = pytest.importorskip("torch"), pytest.importorskip("cv2")
    pytest.importorskip("transformers")
    script = pytest.importorskip("export_encoder")
    script.export(name, tmp_path / "net.onnx")
    rgb = cv2.resize(np.random.default_rng(1).integers(0, 256, (14, 14, 3), np.uint8), (224, 224))
    cv2.imwrite(str(tmp_path / "a.png"), rgb[..., ::-1])
    command = [PROGRAM, "features", "a.png", "--encoder", "net.onnx", "-o", "rows.csv"]
    subprocess.run(command, cwd=tmp_path, check=True)

    encoder = script.Encoder(name, 224).eval()
    picture = torch.tensor((rgb / 255 - encoder.mean) / encoder.std).float().permute(2, 0, 1)
    with torch.no_grad():
        summary, cells = encoder(picture[None])
    got = pd.read_csv(tmp_path / "rows.csv").filter(like="embedding_").to_numpy()
    np.testing.assert_allclose(got, torch.cat([summary, cells.amax((2, 3))], 1), atol=5e-3)
