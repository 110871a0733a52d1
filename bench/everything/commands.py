"""Whole commands, with their start-up."""

import io

import pandas as pd

from everything.site import BATCH, ROUNDS, Site


def time_commands(site: Site) -> None:
    def timed(name: str, *words: object) -> str:
        with site.timing(f"`{name}`"):
            return site.run(name.split()[0], *words)

    study, new = site.study, site.file("new.csv", site.new)
    timed("add", study, site.file("known.csv", site.known))
    for turn in range(ROUNDS):
        asked = pd.read_csv(io.StringIO(timed("next", study, "-n", BATCH)))["case"]
        timed("teach", study, site.file("grades.csv", site.grades_of(asked)))
        timed("status", study)
        timed("set --sensitivity", study, "--sensitivity", 0.91 + turn / 100)
    timed("screen --study", new, "--study", study, "-o", "results")
    timed("evaluate", "results/scores.csv", site.file("truth.csv", site.grades_of(site.new["case"])))
    timed("features", new, "-o", "features.csv")
    timed("next --audit", study, "--audit", "-n", 100)
    for what in ("model", "grades", "features", "scores", "report"):
        timed(f"export --{what}", study, f"--{what}", f"exported-{what}")
    timed("backup", study, "copy.study")
    timed("remove", study, "c0")
