import itertools
import multiprocessing
import os
import signal

import numpy  # noqa: F401  Loads the BLAS whose threads are counted.
import pytest
from threadpoolctl import threadpool_info

from jrcnorm.errors import JrcnormError
from jrcnorm.parallel.workers import ordered_map


@pytest.fixture(params=["fork", "spawn"])
def start_method(request):
    before = multiprocessing.get_start_method()
    multiprocessing.set_start_method(request.param, force=True)
    yield
    multiprocessing.set_start_method(before, force=True)


class Counter:
    calls = 0

    def __call__(self, batch):
        self.calls += 1
        return batch, os.getpid(), self.calls, {pool["num_threads"] for pool in threadpool_info()}


def fail_at_three(number):
    if number == 3:
        raise JrcnormError("three")
    return number


def die_at_three(number):
    if number == 3:
        os.kill(os.getpid(), signal.SIGKILL)
    return bytes(1_000_000)


def test_results_are_ordered_and_each_worker_keeps_one_function_and_one_thread(start_method):
    results = list(ordered_map(Counter(), range(20), 2))
    assert [batch for batch, *_ in results] == list(range(20))
    assert len({(pid, calls) for _, pid, calls, _ in results}) == 20
    assert os.getpid() not in {pid for _, pid, *_ in results}
    assert all(threads <= {1} for *_, threads in results)


def test_a_dead_worker_raises(start_method):
    with pytest.raises(JrcnormError, match="worker process died"):
        list(ordered_map(die_at_three, range(100), 2))
    assert not multiprocessing.active_children()


def test_input_is_read_only_a_little_ahead_and_closing_ends_the_workers():
    numbers = itertools.count()
    results = ordered_map(abs, numbers, 2)
    assert [next(results), next(results)] == [0, 1]
    assert next(numbers) < 10
    results.close()
    assert not multiprocessing.active_children()


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("in_the_input", [False, True])
def test_an_error_comes_after_the_results_before_it(workers, in_the_input):
    function, batches = (abs, map(fail_at_three, range(9))) if in_the_input else (fail_at_three, range(9))
    results = ordered_map(function, batches, workers)
    assert list(itertools.islice(results, 3)) == [0, 1, 2]
    with pytest.raises(JrcnormError, match="three"):
        next(results)


def test_no_workers_is_refused():
    with pytest.raises(JrcnormError, match="1 or more"):
        ordered_map(abs, [1], 0)
