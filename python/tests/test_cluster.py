import os
import re
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import psutil
import pytest
import saccade
from distributed import Client, LocalCluster

RESULTS = ["scores.csv", "photos.csv", "findings.csv", "report.html", "report-pictures/000080.jpg"]


@pytest.fixture(scope="module")
def manifest(clinic):
    """The drawn exams, and one whose file is damaged."""
    (clinic / "damaged.jpg").write_bytes(b"\xff\xd8\xff")
    (clinic / "all.csv").write_text((clinic / "drawn-exams.csv").read_text() + "damaged.jpg,damaged,left,\n")
    return clinic / "all.csv"


@pytest.fixture(scope="module")
def alone(command, manifest, tmp_path_factory):
    folder = tmp_path_factory.mktemp("alone")
    assert command("saccade", "screen", manifest, "-o", folder, "--findings").returncode == 1
    return [(folder / name).read_bytes() for name in RESULTS]


@pytest.fixture
def client():
    """A scheduler, and two worker processes that nothing starts again."""
    with (
        LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        words = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address]
        options = ["--nthreads=1", "--no-nanny", "--no-dashboard", "--host=127.0.0.1"]
        workers = [subprocess.Popen(words + options, stderr=subprocess.DEVNULL) for _ in range(2)]
        client.wait_for_workers(2, timeout=120)
        yield client
        for worker in workers:
            worker.kill()
            worker.wait()


def under_way(client, manifest, folder):
    """Starts screening, and returns once some of it is finished."""
    words = ["screen", manifest, "-o", folder, "--findings", "--scheduler", client.scheduler.address]
    run = subprocess.Popen(
        [Path(sys.executable).with_name("saccade-cluster"), *words], stderr=subprocess.DEVNULL
    )
    journal = folder / ".saccade-journal"
    while not journal.exists() or journal.stat().st_size < 500_000:
        assert run.poll() is None
        time.sleep(0.01)
    return run


def test_a_worker_that_is_killed_loses_and_doubles_nothing(client, manifest, alone, tmp_path):
    workers = client.run(os.getpid)
    run = under_way(client, manifest, tmp_path)
    busy = next(address for address, tasks in client.processing().items() if tasks)
    psutil.Process(workers[busy]).kill()
    assert run.wait() == 1
    assert len(client.nthreads()) == 1
    assert [(tmp_path / name).read_bytes() for name in RESULTS] == alone


def test_a_second_run_resumes(client, command, manifest, alone, tmp_path):
    run = under_way(client, manifest, tmp_path)
    (program,) = psutil.Process(run.pid).children()
    run.kill()
    run.wait()
    psutil.wait_procs([program], timeout=10)
    assert not (tmp_path / "scores.csv").exists()

    again = command("saccade-cluster", "screen", manifest, "-o", tmp_path, "--findings", "--workers", 2)
    assert again.returncode == 1
    assert 0 < int(re.search(r"Took (\d+) .* from an interrupted run", again.stderr)[1]) < 80
    assert [(tmp_path / name).read_bytes() for name in RESULTS] == alone


def test_a_study_gets_what_it_would_on_one_machine(client, clinic, tmp_path):
    studies = [saccade.Study(tmp_path / name) for name in ("here", "there")]
    for study, through in zip(studies, (None, client), strict=True):
        study.add(clinic / "drawn-pool.csv", client=through)
    assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) >= 7
    pd.testing.assert_frame_equal(studies[0].features(), studies[1].features(), check_exact=True)
    assert studies[0].next(5).case.tolist() == studies[1].next(5).case.tolist()


def test_videos_are_spread_too(client, clinic):
    videos = [clinic / "drawn-first.mp4", clinic / "drawn-second.mp4"]
    there = saccade.features(*videos, client=client)
    assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) == 2
    pd.testing.assert_frame_equal(there, saccade.features(*videos), check_exact=True)


def test_a_worker_of_another_version_is_refused():
    from saccade.cluster import _analyse

    with pytest.raises(saccade.SaccadeError, match="same version"):
        _analyse("0.0.1/fundus-default-1-00000000", b"")
