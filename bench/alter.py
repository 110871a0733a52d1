"""Copies photographs with a change that should not matter.

Usage: alter.py CHANGE FOLDER PHOTO...
"""

import random
import sys
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageEnhance, ImageFilter, ImageOps


def dusty(picture: Image.Image) -> Image.Image:
    """Eight grey specks, 0.5 to 1.3% of the field wide, in the same places of every field."""
    camera, fine = random.Random(1), 2048
    passed = Image.new("L", (fine, fine), 255)
    for _ in range(8):
        place = camera.uniform(0.2, 0.8) * fine, camera.uniform(0.2, 0.8) * fine
        ImageDraw.Draw(passed).circle(place, camera.uniform(5, 13), camera.randint(185, 225))
    lit = picture.getchannel("R").point(lambda red: 255 * (red > 12))
    left, top, right, bottom = lit.getbbox() or (0, 0, 1, 1)
    width = right - left
    specks = passed.filter(ImageFilter.GaussianBlur(3)).resize((width, width), Image.Resampling.BOX)
    shade = Image.new("L", picture.size, 255)
    shade.paste(specks, (left, (top + bottom - width) // 2))
    return ImageChops.multiply(picture, shade.convert("RGB"))


CHANGES: dict[str, Callable[[Image.Image], Image.Image]] = {
    "dusty": dusty,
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
