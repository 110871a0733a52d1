import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import saccade


def test_paths_frames_and_features_all_give_what_the_program_does(clinic, command, tmp_path, monkeypatch):
    command("saccade", "screen", clinic / "drawn-later.csv", "-o", tmp_path)
    expected = pd.read_csv(tmp_path / "scores.csv", float_precision="round_trip")
    monkeypatch.chdir(clinic)
    manifest = pd.read_csv("drawn-later.csv")
    pd.testing.assert_frame_equal(saccade.screen(manifest), expected, check_exact=True)
    rows = saccade.features(clinic / "drawn-later.csv")
    again = saccade.screen(rows.iloc[::-1]).iloc[::-1].reset_index(drop=True)
    pd.testing.assert_frame_equal(
        again.drop(columns="reason"), expected.drop(columns="reason"), check_exact=True
    )


def test_a_frame_of_any_types_gives_what_its_csv_file_does(tmp_path):
    random = np.random.default_rng(1)
    count = 30_000
    table = pd.DataFrame(
        {
            "case": np.arange(count, dtype=float),
            "group": pd.Categorical(random.choice(['a,"b"', "=c", "Zoë\nd", None], count)),
            "narrow": random.normal(size=count).astype(np.float32),
            "wide": np.where(random.random(count) < 0.1, np.nan, 10.0 ** random.uniform(-20, 14, count)),
            "whole": random.integers(-9, 9, count),
            "small": random.integers(0, 9, count, dtype=np.uint8),
            "gaps": pd.array(random.choice([1, 2, None], count), dtype="Int64"),
            "flag": random.random(count) < 0.5,
        }
    )[::-1]
    table.to_csv(tmp_path / "saved.csv", index=False)
    with pytest.warns(saccade.SaccadeWarning, match="missing"):
        direct, saved = (saccade.features(given) for given in (table, tmp_path / "saved.csv"))
    pd.testing.assert_frame_equal(direct, saved, check_exact=True)


def test_an_unreadable_photograph_warns_and_is_referred(tmp_path):
    with pytest.warns(saccade.UnreadableWarning, match="missing"):
        scores = saccade.screen(pd.DataFrame({"image": [tmp_path / "gone.jpg", None], "exam": ["007", "NA"]}))
    assert scores[["case", "decision"]].to_numpy().tolist() == [["007", "suspect"], ["NA", "suspect"]]
    assert scores.score.isna().all()


@pytest.mark.parametrize("column", ["exam", "Exam ID", "id", "CaseID"])
def test_grades_go_by_their_own_column_of_ids_and_not_by_the_index(column, tmp_path):
    study = saccade.Study(tmp_path / "site.study")
    study.add(pd.DataFrame({"x": np.arange(4.0)}))
    study.teach(pd.DataFrame({column: [3, 2], "grade": [4, 0]}))
    assert study.grades()[["case", "grade"]].to_numpy().tolist() == [["3", "4"], ["2", "0"]]


def test_a_change_of_camera_is_a_warning(tmp_path):
    rows = np.random.default_rng(0).normal(size=(400, 3))
    study = saccade.Study(tmp_path / "site.study")
    study.add(pd.DataFrame(rows[:200], columns=list("abc")).assign(label=rows[:200, 0] > 0))
    with pytest.warns(saccade.SaccadeWarning, match="change of camera") as caught:
        study.screen(pd.DataFrame(rows[200:] + 3, columns=list("abc"), index=range(200, 400)))
    assert [warning.message.kind for warning in caught] == ["drift"]


def test_tables_in_memory_are_those_of_the_exported_files(clinic, tmp_path):
    study = saccade.Study(clinic / "drawn.study")
    for name in ("grades", "features", "scores"):
        study.export(**{name: tmp_path / name})
        texts = ["grade", "note", "eye", "photo"] if name == "grades" else []
        written = pd.read_csv(tmp_path / name, converters=dict.fromkeys(texts, str))
        pd.testing.assert_frame_equal(getattr(study, name)(), written, check_dtype=False, rtol=1e-7)


def test_a_study_keeps_ids_as_text_and_takes_all_grades_or_none(tmp_path):
    ids = ["007", "7", "NA", "=1+1", "--json", "a,b", "é"]
    study = saccade.Study(tmp_path / "site.study")
    study.add(pd.DataFrame({"x": np.arange(7.0), "y": [0, 1, 0, 1, 0, 1, np.nan]}, index=ids))
    assert study.features().case.tolist() == ids
    with pytest.raises(saccade.SaccadeError, match="mld"):
        study.teach({"NA": 0, "a,b": "mld"})
    assert study.grades().empty

    asked = study.next(7)
    asked["grade"] = [int(ids.index(case) > 3) for case in asked.case]
    study.teach(asked, grader="-a")
    study.teach(pd.Series({"NA": True}))
    study.remove("--json")
    assert study.scores().decision.tolist() == ["normal", "normal", "suspect", "normal", "suspect", "suspect"]
    assert set(study.grades().grader[:6]) == {"-a"}
    study.set(learner="knn", pin=True)
    assert study.status()["model"]["learner"] == "knn"
    assert saccade.screen(pd.DataFrame({"y": [np.nan], "x": [0]}), study=study).decision[0] == "suspect"


@pytest.mark.parametrize("learner", saccade.LEARNERS)
def test_queries_lie_near_the_boundary_and_repeat(learner):
    pool = np.random.default_rng(0).normal(size=(2000, 2))
    graded = np.arange(200)
    asked = saccade.query(pool, graded, pool[graded, 0] > 0, 20, strategy="uncertainty", learner=learner)
    assert asked.min() >= 200
    assert np.median(np.abs(pool[asked, 0])) < 0.2
    assert (
        saccade.query(pool, graded, pool[graded, 0] > 0, 5, strategy="uncertainty", learner=learner).tolist()
        == asked[:5].tolist()
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"graded": [9], "labels": [1]}, "no row 9"),
        ({"graded": [1, 1], "labels": [1, 0]}, "twice"),
        ({"graded": [1], "labels": []}, "one label"),
        ({"graded": [1], "labels": [-1]}, "0 or 1"),
        ({"graded": [True, False], "labels": [1, 0]}, "numbers"),
        ({"strategy": "best"}, "no strategy"),
    ],
)
def test_bad_queries_name_the_cause(arguments, cause):
    with pytest.raises(saccade.SaccadeError, match=cause):
        saccade.query(np.eye(3), **arguments)


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("screen", r"\d+ of 40 are referred"),
        ("features", r"\(40, \d+\) features\nany \d+"),
        ("study", r"^Shown on 300 random cases"),
        ("incremental_svc", r"accuracy 0\.9[5-9]"),
        ("query", r"varied found [1-9]\d (.*\n)+random found \d of"),
    ],
)
def test_example(name, printed, clinic, tmp_path):
    script = Path(__file__).parents[1] / "examples" / f"{name}.py"
    argument = tmp_path / "new.study" if name == "study" else clinic / "drawn-photos"
    assert re.search(printed, subprocess.check_output([sys.executable, script, argument], text=True))
