"""The program that comes with this package."""

import os
import sys
from pathlib import Path

from saccade import _core

PROGRAM = Path(_core.__file__).parent / "bin" / "saccade"
WORKER = PROGRAM.with_name("saccade-worker")


def main() -> None:
    os.execv(PROGRAM, ["saccade", *sys.argv[1:]])
