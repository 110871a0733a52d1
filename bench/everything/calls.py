"""The Python package, with DataFrames in and out."""

import warnings

import saccade

from everything.site import BATCH, ROUNDS, Site


def time_calls(site: Site) -> None:
    warnings.simplefilter("ignore", saccade.SaccadeWarning)
    study = saccade.Study(site.study)
    with site.timing("`Study.add`"):
        study.add(site.known)
    for turn in range(ROUNDS):
        with site.timing("`Study.next`"):
            asked = study.next(BATCH)["case"]
        grades, few = site.grades_of(asked), site.new[BATCH * turn : BATCH * (turn + 1)]
        with site.timing("`Study.teach`"):
            study.teach(grades)
        with site.timing("`Study.screen`, ten cases"):
            study.screen(few)
        for reader in (study.status, study.grades):
            with site.timing(f"`Study.{reader.__name__}`"):
                reader()
    with site.timing("`Study.screen`"):
        study.screen(site.new)
    for table in (study.scores, study.features):
        with site.timing(f"`Study.{table.__name__}`"):
            table()

    rows = site.known.drop(columns=["case", "label"]).to_numpy()
    labels = site.known["label"].dropna().to_numpy(dtype=int)
    for turn in range(ROUNDS):
        with site.timing("`query`"):
            saccade.query(rows, range(len(labels)), labels, BATCH)
        with site.timing("`IncrementalSVC.fit`"):
            model = saccade.IncrementalSVC().fit(rows[: len(labels)], labels)
        with site.timing("`IncrementalSVC.relabel`"):
            model.relabel([turn], [1 - labels[turn]])
        with site.timing("`IncrementalSVC.predict_proba`"):
            model.predict_proba(rows)
