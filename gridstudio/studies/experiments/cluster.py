"""Noticing that a Dask cluster has gone, which its executor does not say in words."""

import logging
import time
import traceback
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from typing import Any

from gridstudio.core.errors import InputError
from gridstudio.core.progress import Progress
from gridstudio.core.text import tr

_LOOK_SECONDS = 1.0
_ANSWER_SECONDS = 30  # a scheduler that is silent for longer is lost
_PATIENCE_SECONDS = 30  # for a worker to be started again


@contextmanager
def watching_cluster(executor: Executor, progress: Progress) -> Iterator[Progress]:
    """Yield a `progress` that raises once a Dask executor has lost its scheduler or workers."""
    if type(executor).__module__.partition(".")[0] != "distributed":
        yield progress
        return
    from distributed import KilledWorker

    cluster = _Cluster(vars(executor)["_client"], progress)
    try:
        yield cluster.report
    except KilledWorker as error:
        problem = tr("The cluster's workers died, again and again, while playing the same runs.")
        raise _stopped(problem) from error
    except InputError:
        raise
    except Exception as error:
        # What Dask raises depends on the moment at which the connection broke.
        if cluster.workers() is None:
            raise cluster.lost() from error
        if isinstance(error, CancelledError):
            raise _stopped(tr("The cluster cancelled the runs.")) from error
        raise


def lost_on_the_way(error: BaseException | None) -> bool:
    """Whether a batch failed only because its Dask worker left just as it handed the result over.

    Dask's executor then takes the result for an error's (type, value, traceback).
    """
    if not isinstance(error, TypeError):
        return False
    frames = traceback.extract_tb(error.__traceback__)
    return bool(frames) and frames[-1].name == "_cascade_future"


class _Cluster:
    def __init__(self, client: Any, progress: Progress) -> None:
        self._client, self._progress = client, progress
        self._address = getattr(client.scheduler, "address", "")
        self._next_look = 0.0
        self._had_workers = False
        self._empty_since: float | None = None

    def workers(self) -> int | None:
        """Return how many workers there are, or None if the scheduler does not answer."""
        client = self._client
        if client.status != "running":
            return None
        try:
            return len(client.sync(client.scheduler.ncores, callback_timeout=_ANSWER_SECONDS))
        except (OSError, RuntimeError, AttributeError, CancelledError):  # as the client closes
            return None

    def lost(self) -> InputError:
        return _stopped(tr("The Dask scheduler at {address} was lost.", address=self._address))

    def report(self, share: float | None) -> None:
        self._progress(share)
        if time.monotonic() < self._next_look:
            return
        workers, now = self.workers(), time.monotonic()
        self._next_look = now + _LOOK_SECONDS
        if workers is None:
            raise self.lost()
        if workers:
            self._had_workers, self._empty_since = True, None
        elif self._empty_since is None:
            self._empty_since = now
            logging.getLogger("gridstudio").warning(self._waiting_note())
        elif self._had_workers and now - self._empty_since > _PATIENCE_SECONDS:
            problem = tr("The cluster at {address} has no workers.", address=self._address)
            raise _stopped(problem)

    def _waiting_note(self) -> str:
        """Return what to tell the user. There is no limit on the wait for the first worker."""
        if not self._had_workers:
            return tr("Waiting for the first worker at {address}.", address=self._address)
        return tr(
            "The cluster at {address} has lost its last worker. Waiting {seconds} s for another.",
            address=self._address,
            seconds=_PATIENCE_SECONDS,
        )


def _stopped(problem: str) -> InputError:
    advice = tr("The finished runs are kept: start the same experiment again to go on.")
    return InputError(f"{problem} {advice}")
