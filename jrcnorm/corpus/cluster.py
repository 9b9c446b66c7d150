"""The ordered map on Dask. Shards travel through the scheduler, so workers need not see the corpus."""

import logging
import pickle
import time
import uuid
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import CancelledError
from functools import lru_cache, partial
from typing import Any

from jrcnorm.errors import JrcnormError
from jrcnorm.parallel.workers import BATCHES_PER_WORKER, Batch, Result, results_in_order, use_one_blas_thread

try:
    import dask.config
    from dask.utils import parse_timedelta
    from distributed import Client, KilledWorker
except ImportError:
    raise JrcnormError("--scheduler needs pip install 'jrcnorm[dask]'") from None

_SECONDS_BETWEEN_LOOKS = 1.0


def cluster_map(
    function: Callable[[Batch], Result], batches: Iterable[Batch | None], address: str
) -> Generator[Result, None, None]:
    """Dask runs a dead worker's batches again elsewhere. A cluster that stays without workers is an error."""
    # Dask logs a traceback for each failure that is raised here as one line.
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = Client(address, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, RuntimeError) as error:
        raise JrcnormError(f"no Dask scheduler answers at {address} ({error}); check the address") from error
    with client:
        cluster = _Cluster(client, address, function)
        yield from results_in_order(cluster.submit, batches, lambda: BATCHES_PER_WORKER * cluster.threads())


class _Cluster:
    def __init__(self, client: Any, address: str, function: Callable[[Any], Any]) -> None:
        self._client, self._address = client, address
        # The id keeps a worker from reusing an earlier run's models and name lists.
        self._function = pickle.dumps((uuid.uuid4(), function))
        self._patience = parse_timedelta(dask.config.get("distributed.comm.timeouts.connect"))
        self._threads, self._looked_at = 0, 0.0

    def submit(self, batch: Any) -> Callable[[], Any]:
        self.threads()
        # As bytes, the batch is spared Dask's search of its arguments for keys and futures.
        future = self._ask(
            lambda: self._client.submit(_apply, self._function, pickle.dumps(batch), pure=False)
        )
        return partial(self._result, future)

    def threads(self) -> int:
        """Waits for the first worker as long as Dask waits for a connection."""
        began = time.monotonic()
        while not self._threads or time.monotonic() - self._looked_at > _SECONDS_BETWEEN_LOOKS:
            self._threads = sum(self._ask(lambda: self._client.nthreads()).values())
            self._looked_at = time.monotonic()
            if not self._threads:
                if self._looked_at - began > self._patience:
                    raise JrcnormError(f"the Dask cluster at {self._address} has no workers; start some")
                time.sleep(0.1)
        return self._threads

    def _result(self, future: Any) -> Any:
        while True:
            try:
                return pickle.loads(future.result(timeout=_SECONDS_BETWEEN_LOOKS))
            except TimeoutError:
                self.threads()
            except KilledWorker as error:
                raise JrcnormError("one shard killed several Dask workers; give them more memory") from error
            except CancelledError as error:
                raise self._lost() from error
            except (ImportError, RuntimeError) as error:
                raise JrcnormError(
                    f"the Dask cluster cannot run the work ({error}); "
                    "install this version of jrcnorm on its scheduler and workers"
                ) from error

    def _ask(self, request: Callable[[], Any]) -> Any:
        try:
            return request()
        except Exception as error:
            # A client that has lost its scheduler raises errors of many kinds, a bare Exception among them.
            raise self._lost() from error

    def _lost(self) -> JrcnormError:
        return JrcnormError(f"lost the Dask scheduler at {self._address}; start it again")


def _apply(function: bytes, batch: bytes) -> bytes:
    return pickle.dumps(_load(function)(pickle.loads(batch)))


@lru_cache(maxsize=4)
def _load(function: bytes) -> Any:
    use_one_blas_thread()
    return pickle.loads(function)[1]
