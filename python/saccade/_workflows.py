"""Calls the library's workflows, whose options are those of the command line."""

from __future__ import annotations

import os
import warnings
from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from saccade import _core
from saccade._program import WORKER

if TYPE_CHECKING:
    from distributed import Client


class SaccadeWarning(UserWarning):
    """Something to know of, though the job went on. `kind` is that of the notices in run.json."""

    def __init__(self, text: str, kind: str = "") -> None:
        super().__init__(text)
        self.kind = kind


class UnreadableWarning(SaccadeWarning):
    """Some photographs or frames could not be read. Their cases have rows, and are referred."""


def flags(options: Mapping[str, object]) -> list[str]:
    """refer_at="any" becomes --refer-at=any, frames=True --frames, and a mapping one flag for each key."""
    given = {name.replace("_", "-"): value for name, value in options.items()}
    return [
        f"--{name}" if value is True else f"--{name}={value}"
        for name, whole in given.items()
        for value in (
            [f"{key}={one}" for key, one in whole.items()] if isinstance(whole, Mapping) else [whole]
        )
        if value is not None and value is not False
    ]


def run(
    command: str,
    operands: Sequence[object],
    options: Mapping[str, object],
    client: Client | None = None,
    *,
    in_memory: bool = False,
) -> Any:
    """Warns once for each kind of notice. Raises SaccadeError if nothing was done."""
    words = [os.fsencode(word) for word in (command, *flags(options), "--", *map(str, operands))]
    call = partial(_core.call, words, in_memory, os.fsencode(WORKER))
    if client is None:
        result, unreadable, notices = call(None)
    else:
        from saccade.cluster import call_on

        result, unreadable, notices = call_on(client, call)
    texts: dict[str, list[str]] = {"unreadable": []} if unreadable else {}
    for kind, text in notices:
        texts.setdefault(kind, []).append(text)
    for kind, lines in texts.items():
        category = UnreadableWarning if kind == "unreadable" else SaccadeWarning
        warnings.warn(category("\n".join(lines) or "Some cases are unreadable.", kind), stacklevel=3)
    return result
