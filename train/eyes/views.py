"""What saccade-views wrote: each photograph as the networks see it, as taken and through other cameras."""

import json
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Floats = NDArray[np.float32]

SIDE = 512
PATCH = (8, 24, 24)
ZERO, UNIT = 96, 32  # a byte holds ZERO + UNIT * contrast
INSIDE, LESION, MAYBE_LESION, DIFFUSE = (
    1,
    2,
    8,
    32,
)  # bits of the fourth plane; bright lesions are one place higher
RED, BRIGHT = 0, 1
UNKNOWN = -1
CUTS = np.arange(1, 5)


def read_table(folder: Path) -> pd.DataFrame:
    """A row for each view, with all that is known of its photograph."""
    photos = pd.DataFrame(json.loads((folder / "photos.json").read_text()))
    with (folder / "views.jsonl").open() as lines:
        return pd.DataFrame(map(json.loads, lines)).join(photos.drop(columns="cameras"), on="photo")


class Views:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.table = read_table(folder)
        self.pictures = np.memmap(folder / "pictures.bin", np.uint8, "r").reshape(-1, SIDE, SIDE, 4)

    @cached_property
    def steps(self) -> Floats:
        """For each view, whether its grade is at least 1, 2, 3 and 4."""
        table = self.table.reindex(columns=["grade", "label", "healthy", "masks", "set", "camera"])
        steps = np.where(
            table.grade.notna().to_numpy()[:, None], table.grade.to_numpy()[:, None] >= CUTS, UNKNOWN
        )
        steps[(table.label == 1) | table.masks.notna(), 0] = 1
        # RFMiD's eyes with other diseases are no safe negatives.
        steps[(table.label == 0) & (table.healthy != 0)] = 0
        steps[~table.camera.isin(["own", "other"])] = UNKNOWN
        return steps.astype(np.float32)

    @cached_property
    def clarity(self) -> Floats:
        """Whether disease could be seen, from how fine a vessel DeepDRiD's readers could follow."""
        table = self.table.reindex(columns=["clarity", "set", "camera"])
        seen = table.clarity.map({1: 0.05, 4: 0.35, 6: 0.8, 8: 0.95, 10: 1.0}).fillna(UNKNOWN)
        seen[table.set.isin(["hrf", "idrid-lesions"])] = 1
        seen[~table.camera.isin(["own", "other"])] = 0
        return np.asarray(seen, np.float32)

    def of_camera(self, camera: str | None) -> NDArray[np.bool_]:
        """Which views come from the data sets of this real camera."""
        return np.array([camera is not None and name.startswith(camera) for name in self.table.set])
