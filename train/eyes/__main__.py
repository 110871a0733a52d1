"""Trains the adapted lesion networks, the whole-eye network and the exam model.

It goes on where it was stopped.
"""

import argparse
import json
import shutil
import subprocess
from pathlib import Path

import cv2
import pandas as pd
import torch

from .export_eye import export_eye
from .fit_exam import fit_exam_model
from .fit_eye import fit_eye_network
from .fit_patches import fit_patch_network
from .photos import Photo, training_photos
from .views import BRIGHT, RED, Views, read_table

# The camera that is left out, and the whole-eye network's steps. The last is what ships.
RUNS: list[tuple[str | None, int]] = [("deepdrid", 900), ("idrid", 2000), (None, 7000)]
PATCH_NETWORKS = [("red", RED, 3000), ("bright", BRIGHT, 1500)]
NETWORKS = ["red.onnx", "bright.onnx", "eye.onnx"]


def write_views(options: argparse.Namespace, name: str, photos: list[Photo], *words: Path | str) -> Path:
    folder: Path = options.work / name
    if not (folder / "views.jsonl").exists():
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "photos.json").write_text(json.dumps(photos))
        subprocess.run([options.views, options.data, folder, *words], check=True)
    return folder


def train_networks(options: argparse.Namespace, views: Views, left_out: str | None, steps: int) -> Path:
    """Returns a folder of models, with networks that were adapted without that camera."""
    folder: Path = options.work / f"without-{left_out or 'none'}"
    shutil.copytree(options.models, folder, ignore=shutil.ignore_patterns(*NETWORKS), dirs_exist_ok=True)
    for name, kind, patch_steps in PATCH_NETWORKS:
        if not (path := folder / f"{name}.onnx").exists():
            fit_patch_network(
                views, folder / f"{name}-first.onnx", kind, left_out, patch_steps, options.seed
            ).save(path)
    if not (folder / "eye.onnx").exists():
        network = fit_eye_network(views, left_out, steps, options.seed, folder / "eye.checkpoint")
        export_eye(network, views, folder / "eye.onnx")
    return folder


def main() -> None:
    parser = argparse.ArgumentParser("python -m eyes", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the data sets")
    parser.add_argument("--models", type=Path, required=True, help="has the earlier stages, and gets these")
    parser.add_argument("--views", type=Path, required=True, help="the program saccade-views")
    parser.add_argument(
        "--work", type=Path, required=True, help="for about 9 GB of views, and for checkpoints"
    )
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)  # so that the result depends on the seed alone

    photos = training_photos(options.data)
    views = Views(write_views(options, "views", photos, options.models))
    unseen = []
    for left_out, steps in RUNS:
        print(f"Training without {left_out}" if left_out else "Training on all cameras", flush=True)
        models = train_networks(options, views, left_out, steps)
        if left_out:
            graded = [photo for photo in photos if photo["set"].startswith(left_out) and "grade" in photo]
            gradable = [
                {**one, "cameras": [c for c in one["cameras"] if c in ("own", "other")]} for one in graded
            ]
            unseen.append(
                read_table(write_views(options, f"features-{left_out}", gradable, models, "--features"))
            )
    for name in NETWORKS:
        shutil.copy(models / name, options.models)
    (options.models / "exam.json").write_text(json.dumps(fit_exam_model(pd.concat(unseen)), indent=2) + "\n")


if __name__ == "__main__":
    main()
