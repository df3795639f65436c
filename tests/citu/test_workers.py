"""Shards, the process pool and a real Dask cluster on loopback."""

import os
import socket
import threading
import time
from types import SimpleNamespace

import psutil
import pytest
from distributed import Client, LocalCluster

from benchmarks.corpora import exported
from citu import BuildSettings, Project, UserError, sample
from citu.build import workers
from extraction.analysis import analyse
from extraction.folding import fold
from extraction.settings import ExtractionSettings
from extraction.shards import deal_out

SHARDED = BuildSettings(regions=1, fresh=True, shard_characters=15_000)
runs_dask = pytest.mark.only_on(
    "posix", reason="Dask waits for Windows' coarse clock to repeat itself, and Wine's never does"
)


@pytest.fixture
def project(sample_file, tmp_path):
    project = Project(tmp_path / "project")
    project.add([sample_file])
    return project


def test_shards_count_phrases_and_find_reprints_across_their_borders():
    texts = [f"{story.title}\n{story.text}" for story in sample.articles()]
    texts += [f"转载：{text}（完）" for text in texts[:12]]
    shard_of = {index: shard for shard, members in enumerate(deal_out(texts, 15_000)) for index in members}
    assert any(shard_of[index] != shard_of[208 + index] for index in range(12))

    analysis = analyse(texts, ExtractionSettings(shard_characters=15_000))

    assert analysis.originals[analysis.row].tolist() == [*range(208), *range(12)]
    phrase = next(phrase for phrase in analysis.phrases if fold(phrase.text) == "海上风电")
    counts = [fold(text).count("海上风电") for text in texts[:208]]
    assert (phrase.frequency, phrase.documents) == (sum(counts), sum(map(bool, counts)))
    for index, keyphrases in zip(analysis.originals, analysis.keyphrases, strict=True):
        assert all(keyphrase in texts[index] for keyphrase in keyphrases.split("\n"))


def test_a_worker_that_has_grown_is_replaced_without_a_word(recwarn):
    def job(_):
        import sys

        vars(sys).setdefault("hoard", []).append(b"x" * 350_000_000)
        time.sleep(1.05)  # the pool looks at a worker's memory once a second
        return len(sys.hoard)

    with workers.workers(2, None) as run:
        assert max(run(job, range(6))) == 2  # jobs that one process did
    assert [str(warning.message) for warning in recwarn if warning.category is UserWarning] == []


@runs_dask
def test_a_cluster_gives_the_local_map_though_a_worker_is_killed_midway(project):
    project.build(SHARDED)
    local = exported(project)
    options = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster, Client(cluster) as client:
        pids, killed, ended = client.run(os.getpid), [], threading.Event()

        def kill_a_busy_worker():
            while not killed and not ended.is_set():
                for worker in [worker for worker, jobs in client.processing().items() if jobs][:1]:
                    psutil.Process(pids[worker]).kill()
                    killed.append(worker)
                time.sleep(0.02)

        killer = threading.Thread(target=kill_a_busy_worker)
        killer.start()
        try:
            project.build(SHARDED, scheduler=cluster.scheduler_address)
        finally:
            ended.set()
            killer.join()
    assert killed
    remote = exported(project)
    assert [(row["keyphrases"], row["label_path"]) for row in remote] == [
        (row["keyphrases"], row["label_path"]) for row in local
    ]
    assert [row["x"] for row in remote] == pytest.approx([row["x"] for row in local], abs=0.01)


@runs_dask
def test_a_scheduler_that_does_not_answer_is_named(project, monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 1)
    with socket.socket() as closed, pytest.raises(UserError, match="No Dask scheduler answers"):
        closed.bind(("127.0.0.1", 0))
        project.build(scheduler=f"tcp://127.0.0.1:{closed.getsockname()[1]}")


def test_a_build_that_cannot_fit_is_refused_before_it_starts(project, monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=2**28))
    steps = []
    with pytest.raises(UserError, match=r"needs about .* GiB of memory"):
        project.build(progress=lambda step, share: steps.append(step))
    assert steps == ["Reading documents"]
