from __future__ import annotations

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from saccade import _screening, _tables, _workflows
from saccade._tables import Input, PathLike

if TYPE_CHECKING:
    from distributed import Client


class Study:
    """A site's cases, grades and models, in one file. Each method is the command of its name.

    Keywords are that command's options. It keeps nothing open, so the command line and the grading page can
    use the same study meanwhile.
    """

    def __init__(self, path: PathLike) -> None:
        self.path = Path(path).absolute()

    def __fspath__(self) -> str:
        return str(self.path)

    def __str__(self) -> str:
        return str(self.path)

    def __repr__(self) -> str:
        return f"Study({str(self.path)!r})"

    def add(self, *inputs: Input, client: Client | None = None, **options: object) -> None:
        """Analyses the cases once and keeps them. A row with no `case` is named by its index."""
        with _tables.scratch() as folder:
            _workflows.run("add", [self.path, *_tables.files_for(inputs, folder)], options, client)

    def set(self, **options: object) -> None:
        _workflows.run("set", [self.path], options)

    def next(self, n: int | None = None, *, audit: bool = False, finding: str | None = None) -> pd.DataFrame:
        """The cases to grade, best first, with an empty column `grade` to fill in."""
        asked = _tables.read(
            _workflows.run(
                "next", [self.path], {"count": n, "audit": audit, "finding": finding}, in_memory=True
            )
        )
        return asked.astype({"grade": object})

    def teach(
        self,
        grades: PathLike | pd.DataFrame | pd.Series[Any] | Mapping[Any, object],
        grader: str | None = None,
        finding: str | None = None,
        **options: object,
    ) -> None:
        """Records all of the grades or none, and learns. A mapping or Series goes from cases to grades."""
        if not isinstance(grades, str | os.PathLike | pd.DataFrame):
            grades = pd.DataFrame(
                [(case, _spelled(grade)) for case, grade in grades.items()], columns=["case", "grade"]
            )
        with _tables.scratch() as folder:
            sheet = _tables.files_for([grades], folder, ids=("exam", "id"))
            _workflows.run("teach", [self.path, *sheet], {"grader": grader, "finding": finding, **options})

    def status(self) -> dict[str, Any]:
        status: dict[str, Any] = json.loads(_workflows.run("status", [self.path], {}, in_memory=True))
        return status

    def screen(self, *inputs: Input, **options: Any) -> pd.DataFrame:
        """Screens any cases with this study's model."""
        return _screening.screen(*inputs, study=self.path, **options)

    def export(self, **files: PathLike) -> None:
        """Writes any of model, grades, features, scores and report to a file, and clips to a folder."""
        _workflows.run("export", [self.path], files)

    def grades(self) -> pd.DataFrame:
        return self._exported("grades")

    def features(self) -> pd.DataFrame:
        return self._exported("features")

    def scores(self) -> pd.DataFrame:
        """The study's own cases, with the physician's decision where there is one."""
        return self._exported("scores")

    def remove(self, *cases: object) -> None:
        _workflows.run("remove", [self.path, *cases], {})

    def _exported(self, what: str) -> pd.DataFrame:
        return _tables.read(_workflows.run("export", [self.path], {what: "-"}, in_memory=True))


def _spelled(grade: object) -> object:
    return ("suspect" if grade else "normal") if isinstance(grade, bool | np.bool_) else grade
