import os
from concurrent.futures import CancelledError, ThreadPoolExecutor

import pytest
from joblib import cpu_count

import dashcore
from dashcore.base import work
from dashcore.generated.catalogue import silhouette_set
from dashcore.reading.batch import read_batch
from tests.making import set_files, write_files, zipped


def process_of(_):
    return os.getpid()


@pytest.mark.skipif(cpu_count() < 2, reason="One core runs everything in place.")
def test_only_large_work_that_is_not_shared_leaves_the_process():
    assert set(work.map_parallel(process_of, range(100))) == {os.getpid()}
    assert set(work.map_parallel(process_of, range(work.MANY), shared=True)) == {os.getpid()}
    assert os.getpid() not in work.map_parallel(process_of, range(work.MANY))


def test_processes_give_what_threads_give(tmp_path, monkeypatch):
    examples = silhouette_set(3, 12)
    folder = write_files(tmp_path, set_files(examples) | {"more.zip": zipped({"empty.png": b""}), "bad.png": b"GIF89a"})

    def outcome():
        batch = read_batch([folder, tmp_path / "missing.png"])
        model = dashcore.train(batch.samples, [sample.name.split("/")[-2] for sample in batch.samples])
        return model.classify(batch.samples), list(map(str, batch.skipped))

    on_threads = outcome()
    monkeypatch.setattr(work, "MANY", 10)
    assert outcome() == on_threads
    assert (len(on_threads[0]), len(on_threads[1])) == (36, 3)


def test_cancelling_one_large_job_leaves_another_running():
    def cancel(share, _):
        if share > 0.1:
            raise CancelledError

    numbers = range(5 * work.MANY)
    with ThreadPoolExecutor() as threads:
        cancelled, kept = (
            threads.submit(work.map_parallel, str, numbers, progress) for progress in (cancel, lambda *_: None)
        )
    assert isinstance(cancelled.exception(), CancelledError)
    assert kept.result() == [str(number) for number in numbers]
