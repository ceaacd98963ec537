import io
import sys

import pandas as pd
import pytest
from click.testing import CliRunner
from distributed import Client, LocalCluster

from dashcore import cluster as cluster_module
from dashcore.cli import main
from dashcore.generated.catalogue import silhouette_set
from dashcore.generated.signatures import signature
from tests.making import set_files, svc_text, write_files, zipped

ON_LOOPBACK = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    shapes = {f"shapes/{name}": data for name, data in set_files(silhouette_set(3, 14)).items()}
    pens = {f"U{u}S{s}.TXT": svc_text(signature(u, s)).encode() for u in (1, 2) for s in range(1, 4)}
    return write_files(tmp_path_factory.mktemp("client"), shapes | {"shapes/empty.png": b"", "pens.zip": zipped(pens)})


@pytest.fixture(scope="module")
def client(folder):
    def hide_the_folder(place=str(folder)):
        def refuse(event, arguments):
            if event in ("open", "os.scandir") and place in str(arguments[0]):
                raise FileNotFoundError(arguments[0])

        sys.addaudithook(refuse)

    with LocalCluster(n_workers=2, threads_per_worker=1, **ON_LOOPBACK) as cluster, Client(cluster) as client:
        client.run(hide_the_folder)
        yield client


def run(command, folder, *more):
    words = [word.replace("@", f"{folder}/") for word in command.split()]
    return CliRunner().invoke(main, [*words, *more])


def tasks_done(client):
    return sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values())


def test_the_workers_cannot_see_the_files(client, folder):
    with pytest.raises(FileNotFoundError):
        client.submit((folder / "pens.zip").read_bytes).result()


@pytest.mark.parametrize(
    "commands",
    [
        ["features @shapes --features ndh"],
        ["train @shapes -o @{}.model", "classify @shapes -m @{}.model"],
        ["compare @shapes --classifier auto --classifier pnn --folds 3"],
        ["reconstruct @pens.zip", "repair @pens.zip"],
        ["measure @shapes", "group @shapes"],
        ["enrol @pens.zip -g @{}.db", "identify @pens.zip -g @{}.db", "verify U1 @pens.zip -g @{}.db"],
    ],
)
def test_a_cluster_gives_the_same_results(client, folder, commands):
    def outcome(result):
        assert result.exit_code == 0, result.output
        table = pd.read_csv(io.StringIO(result.stdout)).drop(columns="Seconds", errors="ignore")
        return table.to_csv(), [line for line in result.stderr.splitlines() if line.startswith("Skipped")]

    for command in commands:
        here, before = run(command.format("here"), folder), tasks_done(client)
        there = run(command.format("there"), folder, "--scheduler", client.scheduler.address)
        assert outcome(there) == outcome(here)
        assert tasks_done(client) > before


def test_a_cluster_that_cannot_work_is_explained(folder, monkeypatch):
    monkeypatch.setattr(cluster_module, "_PATIENCE_SECONDS", 0.5)
    with LocalCluster(n_workers=0, **ON_LOOPBACK) as cluster:
        address = cluster.scheduler_address
        assert "has no workers" in run("features @shapes --scheduler", folder, address).stderr
    assert "No Dask scheduler answers" in run("features @shapes --scheduler", folder, address).stderr
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "needs Dask" in run("features @shapes --scheduler", folder, address).stderr
