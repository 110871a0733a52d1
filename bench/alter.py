"""Copies photographs with a change that should not matter.

Usage: alter.py CHANGE FOLDER PHOTO...
"""

import sys
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageEnhance, ImageOps

CHANGES: dict[str, Callable[[Image.Image], Image.Image]] = {
    "mirrored": ImageOps.mirror,
    "jpeg-85": lambda picture: picture,
    "brighter": lambda picture: ImageEnhance.Brightness(picture).enhance(1.1),
}


def main(change: str, folder: str, *photos: str) -> None:
    Path(folder).mkdir()
    for photo in map(Path, photos):
        changed = CHANGES[change](Image.open(photo))
        if change == "jpeg-85":
            changed.save(Path(folder, photo.stem + ".jpg"), quality=85)
        else:
            changed.save(Path(folder, photo.stem + ".tif"))


if __name__ == "__main__":
    main(*sys.argv[1:])
