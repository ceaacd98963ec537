import gc
import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor

import numpy as np
import pytest

from dashcore.base.progress import silent
from dashcore.ui.jobs import in_common


def test_common_work_is_done_once_and_forgotten_with_its_last_holder():
    calls, begin = [], threading.Barrier(4)

    def work(_):
        calls.append(1)
        return np.ones(1)

    def ask(_):
        begin.wait()
        return in_common("same", work)(silent)

    with ThreadPoolExecutor(4) as threads:
        results = list(threads.map(ask, range(4)))
    assert (len(calls), len(set(map(id, results)))) == (1, 1)
    del results
    gc.collect()
    in_common("same", work)(silent)
    assert len(calls) == 2


def test_one_visitor_cancelling_common_work_does_not_cancel_it_for_the_next():
    def cancelled(_):
        raise CancelledError

    with pytest.raises(CancelledError):
        in_common("stopped", cancelled)(silent)
    assert in_common("stopped", lambda _: np.ones(1))(silent) == 1
