"""An ordered map over worker processes.

Each worker has a connection of its own. ProcessPoolExecutor and loky share one queue, so a worker killed
halfway through sending a result leaves the parent waiting for ever; and their workers outlive a killed parent.
"""

import gc
import multiprocessing
import os
import signal
import threading
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any, Generic, TypeVar

from threadpoolctl import threadpool_limits

from jrcnorm.errors import JrcnormError

Batch = TypeVar("Batch")
Result = TypeVar("Result")

BATCHES_PER_WORKER = 3
_SENT_PER_WORKER = 2  # A worker that has sent a result finds its next batch waiting.


def ordered_map(
    function: Callable[[Batch], Result], batches: Iterable[Batch | None], workers: int
) -> Generator[Result, None, None]:
    """`map`, in `workers` processes, reading only a few batches ahead. One worker means this process.

    `function` must be picklable, and reaches each worker once. Closing the iterator ends the workers.
    None among the batches is a pause: all results so far are given before more is read.
    """
    if workers < 1:
        raise JrcnormError(f"the number of workers must be 1 or more, not {workers}")
    if workers == 1:
        return (function(batch) for batch in batches if batch is not None)
    return _map_in_processes(function, batches, workers)


def results_in_order(
    submit: Callable[[Batch], Callable[[], Result]], batches: Iterable[Batch | None], ahead: Callable[[], int]
) -> Generator[Result, None, None]:
    """Keeps `ahead()` batches under way. `submit` starts one and returns the call that awaits its result."""
    pending: deque[Callable[[], Result]] = deque()
    remaining = iter(batches)
    failure = None
    while True:
        try:
            batch = next(remaining)
        except StopIteration:
            break
        except Exception as error:
            # As with map, the results from before a failure of the input come out first.
            failure = error
            break
        if batch is not None:
            pending.append(submit(batch))
        while pending and (batch is None or len(pending) >= ahead()):
            yield pending.popleft()()
    while pending:
        yield pending.popleft()()
    if failure:
        raise failure


def use_one_blas_thread() -> None:
    # The variables reach the libraries that are not loaded yet.
    for library in ("OMP", "OPENBLAS", "MKL"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    threadpool_limits(1)


def _map_in_processes(
    function: Callable[[Batch], Result], batches: Iterable[Batch | None], count: int
) -> Generator[Result, None, None]:
    workers: list[_Worker[Batch, Result]] = []
    idle: SimpleQueue[_Worker[Batch, Result]] = SimpleQueue()
    # Threads feed the workers while the caller is busy with a result. They start after the last fork.
    threads = ThreadPoolExecutor(_SENT_PER_WORKER * count)

    def call(batch: Batch) -> Result:
        worker = idle.get()
        try:
            return worker.call(batch)
        finally:
            idle.put(worker)

    try:
        for _ in range(count):
            workers.append(_Worker(function))
        for worker in workers * _SENT_PER_WORKER:
            idle.put(worker)
        yield from results_in_order(
            lambda batch: threads.submit(call, batch).result, batches, lambda: BATCHES_PER_WORKER * count
        )
    finally:
        for worker in workers:
            worker.process.kill()
        threads.shutdown(cancel_futures=True)
        for worker in workers:
            worker.process.join()
            worker.connection.close()


class _Worker(Generic[Batch, Result]):
    def __init__(self, function: Callable[[Batch], Result]) -> None:
        # A forked worker inherits the function with its loaded models. Any other gets it over the
        # connection: as an argument, it would block start() if the worker died before reading it.
        inherited = function if multiprocessing.get_start_method() == "fork" else None
        self._unsent = None if inherited else function
        self._sending, self._receiving = threading.Lock(), threading.Lock()
        self.connection, their_end = multiprocessing.Pipe()
        self.process = multiprocessing.Process(target=_serve, args=(their_end, inherited), daemon=True)
        with their_end:
            self.process.start()

    def call(self, batch: Batch) -> Result:
        try:
            with self._sending:
                self.connection.send((self._unsent, batch))
                self._unsent = None
                # Taken before the next batch may go, so that results are read in the order of their batches.
                self._receiving.acquire()
            try:
                result: Result
                result, error = self.connection.recv()
            finally:
                self._receiving.release()
        except (EOFError, OSError):
            raise JrcnormError(
                "a worker process died; if memory ran out, use fewer workers, and in a script, "
                "start them under if __name__ == '__main__'"
            ) from None
        if error:
            raise error
        return result


def _serve(connection: Connection, function: Any) -> None:
    # Ctrl-C reaches the whole process group, and is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    use_one_blas_thread()
    # A collection would write to every inherited object, and so copy the memory shared with the parent.
    gc.freeze()
    while True:
        try:
            try:
                sent, batch = connection.recv()
            except (EOFError, ConnectionError):
                return
            function = sent or function
            answer: tuple[Any, Exception | None] = function(batch), None
        except Exception as error:
            if not isinstance(error, JrcnormError):
                error.add_note(f"In a worker process:\n{traceback.format_exc()}")
            answer = None, error
        try:
            connection.send(answer)
        except ConnectionError:
            return


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
