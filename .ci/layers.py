"""Checks that each folder uses only those below it, and that what has one home stays there."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# From the bottom up, as headers are included.
LAYERS = ["base", "cases", "learn", "study", "media", "sources", "extract", "jobs", "workflow"]
LAYERS += ["saccade", "library", "research", "app", "python"]
# What may stand only in some files: its name, its pattern and theirs.
SEES_PIXELS = r"media/decode/|extract/pixels/|extract/\w+/\w+/|research/draw/|app/worker/"
HOMES = [
    ("SQL", r'#include [<"](SQLiteCpp|study/store/database)', r"study/store/"),
    ("an image library", rf'#include [<"](opencv2|{SEES_PIXELS})', SEES_PIXELS),
    (
        "a word of one extractor",
        r"(?i)fundus|retina|macula",
        r"(?!cases|learn|study|jobs)|study/store/migration",
    ),
    ("a header that is not installed", r'#include "', r"(?!saccade/)"),
]


def faults_in(name: str, text: str) -> Iterator[str]:
    own = name.split("/")[0]
    for used in re.findall(r'#include "(\w+)/', text):
        if used not in LAYERS[: LAYERS.index(own) + 1]:
            yield f"{own} may not use {used}"
    for what, pattern, home in HOMES:
        if (found := re.search(pattern, text)) and not re.match(home, name):
            yield f"{what} does not belong here: {found[0]}"


def main() -> int:
    folders = map(Path, ["src", "include", "research", "app", "python"])
    faults = [
        f"{path}: {fault}"
        for folder in folders
        for path in sorted([*folder.rglob("*.h"), *folder.rglob("*.cpp")])
        for fault in faults_in(re.sub(r"^(src|include)/", "", str(path)), path.read_text())
    ]
    sys.stderr.writelines(f"{fault}\n" for fault in faults)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
