"""Screens pictures or a video as a researcher would, with PyTorch, timm and scikit-learn.

Usage: timm_peer.py THREADS FILE...    Prints the seconds that it took, without start-up and training.
"""

import sys
import time
from collections.abc import Iterator
from itertools import islice

import cv2
import numpy as np
import timm
import torch
from cv2.typing import MatLike
from sklearn.linear_model import LogisticRegression


def pictures_in(files: list[str]) -> Iterator[MatLike]:
    for file in files:
        if file.endswith(".mp4"):
            video = cv2.VideoCapture(file)
            while (read := video.read())[0]:
                yield read[1]
        elif (picture := cv2.imread(file)) is not None:
            yield picture


def main(threads: str, *files: str) -> None:
    torch.set_num_threads(int(threads))
    torch.set_grad_enabled(False)
    network = timm.create_model("mobilenetv3_large_100.ra_in1k", pretrained=True).eval()
    network = network.to(memory_format=torch.channels_last)
    mean, std = (torch.tensor(network.pretrained_cfg[name])[:, None, None] for name in ("mean", "std"))
    learner = LogisticRegression().fit(np.random.default_rng(0).random((100, 1920)), np.arange(100) % 2)
    start, pictures = time.perf_counter(), pictures_in(list(files))
    while batch := [cv2.resize(one, (224, 224))[..., ::-1] for one in islice(pictures, 8)]:
        maps = network.forward_features(
            (torch.tensor(np.stack(batch)).permute(0, 3, 1, 2) / 255 - mean) / std
        )
        learner.predict_proba(torch.cat([maps.mean((2, 3)), maps.amax((2, 3))], 1).numpy())
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main(*sys.argv[1:])
