"""Runs the program that comes with this package."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from saccade import _core

if TYPE_CHECKING:
    from distributed import Client

PROGRAM = Path(_core.__file__).parent / "bin" / "saccade"


class UnreadableWarning(UserWarning):
    """Some photographs or frames could not be read. Their cases have rows, and are referred."""


def flags(options: Mapping[str, object]) -> list[str]:
    """refer_at="any" becomes --refer-at=any, and frames=True --frames."""
    given = {name.replace("_", "-"): value for name, value in options.items()}
    return [
        f"--{name}" if value is True else f"--{name}={value}"
        for name, value in given.items()
        if value is not None and value is not False
    ]


def run(
    command: str, operands: Sequence[object], options: Mapping[str, object], client: Client | None = None
) -> bytes:
    """Returns its standard output. Raises SaccadeError if nothing was done."""
    words = [command, *flags(options), "--", *map(str, operands)]
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as messages:
        if client is None:
            status = subprocess.call(
                [PROGRAM, *words], stdin=subprocess.DEVNULL, stdout=output, stderr=messages
            )
        else:
            from saccade.cluster import call_on

            status = call_on(client, words, output, messages)
        output.seek(0)
        messages.seek(0)
        text = messages.read().decode(errors="replace").strip()
        if status == 1:
            warnings.warn(text, UnreadableWarning, stacklevel=3)
        elif status != 0:
            raise _core.SaccadeError(text if status == 2 else f"saccade ended with status {status}. {text}")
        return output.read()


def main() -> None:
    os.execv(PROGRAM, ["saccade", *sys.argv[1:]])
