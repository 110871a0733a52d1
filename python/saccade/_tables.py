"""Between pandas and the library."""

from __future__ import annotations

import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from saccade import _core

PathLike: TypeAlias = str | os.PathLike[str]
Input: TypeAlias = PathLike | pd.DataFrame | NDArray[Any]


@contextmanager
def scratch() -> Iterator[Path]:
    """A folder that only its owner can read."""
    with tempfile.TemporaryDirectory(prefix="saccade-") as folder:
        yield Path(folder)


def read(columns: Sequence[tuple[str, Any]]) -> pd.DataFrame:
    """Ids stay text, so "007" and "NA" are themselves. A number or a file that is absent is NaN."""
    table = pd.DataFrame(dict(enumerate(values for _, values in columns)))
    for place, (name, values) in enumerate(columns):
        if isinstance(values, list) and (name in ("model", "file") or name.startswith("photo_")):
            table[place] = table[place].mask(table[place] == "")
            if name == "model":
                table[place] = pd.to_numeric(table[place], errors="coerce")
        elif name == "grade" and not isinstance(values, list) and table[place].notna().all():
            table[place] = table[place].astype(int)
    return table.set_axis([name for name, _ in columns], axis="columns")


def write(given: pd.DataFrame | NDArray[Any], path: Path, ids: Sequence[str]) -> Path:
    """A row with none of the columns `ids` is named by its index."""
    table = pd.DataFrame(given).rename(columns=lambda name: name if isinstance(name, str) else f"x{name}")
    if isinstance(given, np.ndarray) and given.ndim != 2:
        raise _core.SaccadeError("An array of features must have two dimensions.")
    names = {name.strip().lower(): name for name in table.columns}
    spelled = {re.sub(r"(?<=.)[ _-]?id$", "", name) for name in names}
    if not spelled & {"case", *ids} and not names.keys() & {"image", "video"}:
        table = table.reset_index(drop=True).assign(case=table.index)
    for name in (names[kind] for kind in ("image", "video") if kind in names):
        # In a file they would be relative to that file.
        table[name] = table[name].map(lambda file: file and os.path.abspath(file), na_action="ignore")
    _core.write_table(os.fsencode(path), list(table.columns), [_cells(column) for _, column in table.items()])
    return path


def _cells(column: pd.Series[Any]) -> NDArray[Any] | list[str]:
    if column.dtype in (np.float32, np.float64, np.int64):
        return np.ascontiguousarray(column)
    cells = zip(column.astype(str).tolist(), column.isna().tolist(), strict=True)
    return ["" if absent else cell for cell, absent in cells]


def files_for(inputs: Sequence[Input], folder: Path, ids: Sequence[str] = ()) -> list[PathLike]:
    return [
        one if isinstance(one, str | os.PathLike) else write(one, folder / f"table-{i + 1}.csv", ids)
        for i, one in enumerate(inputs)
    ]
