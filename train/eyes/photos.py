"""The photographs that shipped models may learn from, and the cameras through which each is to be seen."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

Photo = dict[Any, Any]
SETS = ["idrid-graded", "idrid-lesions", "hrf", "deepdrid", "rfmid2"]


def listed(folder: Path) -> Iterator[tuple[int, Photo]]:
    for number, row in enumerate(pd.read_csv(folder / "exams.csv").to_dict("records")):
        known = {name: value for name, value in row.items() if pd.notna(value)}
        yield number, {**known, "image": str(folder / row["image"]), "set": folder.name}


def with_cameras(data: Path) -> Iterator[tuple[Photo, list[str]]]:
    """Large photographs gain most from other cameras. Spoiled shots and drawn objects teach clarity."""
    for i, photo in listed(data / "idrid-graded"):
        yield photo, ["other", "other", *[["spoiled"], ["no retina"], []][i % 3]]
    for path in sorted((data / "idrid-lesions/train/photos").iterdir()):
        masks = path.parent.parent / "masks" / path.stem
        yield (
            {"image": str(path), "set": "idrid-lesions", "exam": path.stem, "masks": str(masks)},
            ["other"] * 7,
        )
    for _, photo in listed(data / "hrf"):
        yield photo, ["other", "other", "spoiled"]
    for i, photo in listed(data / "deepdrid"):
        if not photo["doubtful"]:
            yield photo, ["other"] * (i % 2 == 0) + ["spoiled"] * (i % 8 == 1)
    for i, photo in listed(data / "rfmid2"):
        yield photo, ["other"] * (photo["label"] == 1 or (photo["healthy"] == 1 and i % 2 == 0))


def training_photos(data: Path) -> list[Photo]:
    return [
        {**photo, "cameras": ["own", *cameras], "seed": i}
        for i, (photo, cameras) in enumerate(with_cameras(data))
    ]
