"""Varies a flattened picture. Its light is divided out, so a lesion can simply be added to another eye."""

from dataclasses import dataclass

import cv2
import numpy as np

from .views import BRIGHT, DIFFUSE, INSIDE, LESION, MAYBE_LESION, RED, SIDE, UNIT, ZERO, Bytes, Floats


@dataclass
class Graft:
    change: Floats
    bits: Bytes
    kind: int
    is_microaneurysm: bool


def cut_grafts(picture: Bytes) -> list[Graft]:
    """The lesions of a picture with masks, less the background round each."""
    grafts = []
    for kind in (RED, BRIGHT):
        marked = (picture[..., 3] & LESION << kind > 0).astype(np.uint8)
        grown = cv2.dilate(marked, np.ones((3, 3) if kind == RED else (7, 7), np.uint8))
        _, labels, boxes, _ = cv2.connectedComponentsWithStats(grown)
        for label, (x, y, width, height, _) in enumerate(boxes[1:], 1):
            if min(x, y) < 3 or max(width, height) > 48:
                continue
            box = np.s_[y - 3 : y + height + 3, x - 3 : x + width + 3]
            region, part = labels[box] == label, picture[box]
            weight = np.minimum(1, 1.5 * cv2.GaussianBlur(region.astype(np.float32), (0, 0), 0.8))
            change = (part[..., :3] - np.median(part[~region, :3], axis=0)) * weight[..., None]
            bits = part[..., 3] * region & (LESION | MAYBE_LESION | DIFFUSE) << kind
            green = change[..., 1] * (1 if kind == BRIGHT else -1)
            if green.max() >= 0.45 * UNIT:  # or this camera could not see it
                small = kind == RED and not (bits & DIFFUSE).any()
                grafts.append(Graft(change.astype(np.float32), bits, kind, small))
    return grafts


def paste(picture: Bytes, grafts: list[Graft], random: np.random.Generator) -> None:
    """Each goes where the retina is plain, if a few tries find such a place."""
    for graft in grafts:
        height, width = graft.bits.shape
        places = random.normal(SIDE / 2, SIDE / 5, (8, 2)).clip(0, SIDE - 60).astype(int)
        boxes = [picture[y : y + height, x : x + width] for y, x in places]
        box = min(boxes, key=lambda box: box[..., 1].std() + 1e3 * (box[..., 3] & INSIDE == 0).any())
        box[..., :3] = (box[..., :3] + graft.change * random.uniform(0.8, 1.3)).clip(0, 255)
        box[..., 3] |= graft.bits


def speck(side: int, radius: float, softness: float) -> Floats:
    """A shadow of depth 1 in the middle of a square."""
    y, x = np.indices((side, side)) - side // 2
    return np.asarray(0.5 - 0.5 * np.tanh((np.hypot(x, y) - radius) / softness), np.float32)


def dust_colour(random: np.random.Generator) -> Floats:
    """As contrast. Dust takes as much red as green, where blood lets red through."""
    shares = [random.uniform(0.8, 1.15), 1, random.uniform(0.3, 1.1)]
    return -np.asarray(shares, np.float32) * np.float32(np.exp(random.uniform(np.log(0.5), np.log(3))))


def pose(picture: Bytes, random: np.random.Generator) -> Bytes:
    """Half are moved by whole pixels, since interpolation wipes out a microaneurysm of one pixel."""
    exact = random.random() < 0.5
    angle = 90 * random.integers(4) if exact else random.uniform(0, 360)
    middle = (SIDE - 1) / 2
    turn = cv2.getRotationMatrix2D((middle, middle), float(angle), 1 if exact else random.uniform(0.88, 1.15))
    turn[:, 2] += random.integers(-16, 17, 2)
    if random.random() < 0.5:
        turn[0] = [0, 0, SIDE - 1] - turn[0]
    outside = (ZERO, ZERO, ZERO, 0)
    posed = cv2.warpAffine(picture, turn, (SIDE, SIDE), flags=cv2.INTER_NEAREST, borderValue=outside)
    if not exact:
        posed[..., :3] = cv2.warpAffine(
            picture, turn, (SIDE, SIDE), flags=cv2.INTER_CUBIC, borderValue=outside
        )[..., :3]
    return np.asarray(posed, np.uint8)


def colour_mix(random: np.random.Generator) -> Floats:
    mix = np.eye(3) + random.normal(0, 1, (3, 3)) * [[0.15], [0.04], [0.2]]
    return np.asarray(mix * np.exp(random.normal(0, 0.15)), np.float32)


def wear(colour: Bytes, random: np.random.Generator) -> Floats:
    """As contrast, in other colours, and at times blurred, sharpened, grainy or compressed."""
    worn: cv2.typing.MatLike = colour
    if random.random() < 0.25:
        amount = random.uniform(-1, 1)
        worn = cv2.addWeighted(
            worn, 1 + amount, cv2.GaussianBlur(worn, (5, 5), random.uniform(0.5, 1)), -amount, 0
        )
    contrast = cv2.transform((worn.astype(np.float32) - ZERO) / UNIT, colour_mix(random))
    if random.random() < 0.3:
        contrast += random.standard_normal((SIDE, SIDE, 1), np.float32) * np.float32(
            random.uniform(0.02, 0.15)
        )
    return np.asarray(contrast, np.float32)
