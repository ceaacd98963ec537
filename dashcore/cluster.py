"""Doing the batch work on a Dask cluster. Its workers are sent the samples themselves, and need no shared disk."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import distributions

from joblib import parallel_config

from dashcore.base.errors import InputError

_PATIENCE_SECONDS = 10


@contextmanager
def on_cluster(address: str) -> Iterator[None]:
    """Within it, reading files and measuring samples are done on a cluster, with the same results.

    Parameters
    ----------
    address : str
        The Dask scheduler's.

    Returns
    -------
    context manager

    Raises
    ------
    InputError
        If Dask is not installed, nothing answers, or the workers are missing or have another version of dashcore.

    Examples
    --------
    >>> with on_cluster("tcp://scheduler:8786"):  # doctest: +SKIP
    ...     model = dashcore.train(paths, labels)
    """
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError('A cluster needs Dask. Install it from the project with: pip install ".[cluster]"') from error
    try:
        client = Client(address, timeout=_PATIENCE_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError("No Dask scheduler answers there. Check the address, and that it runs.", address) from error
    with client:
        try:
            client.wait_for_workers(1, _PATIENCE_SECONDS)
        except TimeoutError as error:
            raise InputError("The cluster has no workers. Start some with: dask worker ADDRESS", address) from error

        # A local function is sent whole, so even a worker without this package can run it.
        def installed() -> set[str]:
            return {each.version for each in distributions(name="dashcore")}

        if unlike := sorted(worker for worker, found in client.run(installed).items() if found != installed()):
            raise InputError(f"The worker {unlike[0]} lacks this version of dashcore. Install it there.", address)
        with parallel_config("dask", client=client):
            yield
