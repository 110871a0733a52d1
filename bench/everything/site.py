"""A drawn table, its study, and the times that were taken on it."""

import subprocess
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd

ROUNDS = 5
BATCH = 10


class Site:
    """A tenth of the cases are suspect, and lie apart in eight columns. The first have their grades."""

    def __init__(self, program: Path, folder: Path, cases: int, grades: int, columns: int) -> None:
        self.program, self.folder, self.study = program, folder, folder / "site.study"
        self._times: dict[str, list[float]] = defaultdict(list)
        random = np.random.default_rng(1)
        labels = (random.random(2 * cases) < 0.1).astype(int)
        rows = random.normal(size=(2 * cases, columns))
        rows[:, :8] += 0.8 * labels[:, None]
        ids = pd.Index([f"c{i}" for i in range(2 * cases)], name="case")
        table = pd.DataFrame(rows.round(4), index=ids).add_prefix("f").reset_index()
        self.truth = pd.Series(labels, index=ids, name="label")
        self.known = table[:cases].assign(label=pd.Series(labels[:grades], dtype="Int64"))
        self.new = table[cases:]

    def file(self, name: str, table: pd.DataFrame) -> Path:
        table.to_csv(self.folder / name, index=False)
        return self.folder / name

    def grades_of(self, cases: Iterable[str]) -> pd.DataFrame:
        return self.truth[list(cases)].reset_index()

    def run(self, *words: object) -> str:
        command = [str(word) for word in (self.program, *words)]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            raise RuntimeError(done.stderr)
        return done.stdout

    @contextmanager
    def timing(self, what: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self._times[what].append(1000 * (time.perf_counter() - start))

    def medians(self) -> dict[str, float]:
        return {what: median(times) for what, times in self._times.items()}
