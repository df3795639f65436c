"""Run work that is too slow for one request in a thread, while the page asks how far it is."""

import threading
import traceback
from collections.abc import Callable
from typing import Generic, TypeVar

from citu.model.errors import UserError
from citu.model.settings import Progress

Result = TypeVar("Result")


class Cancelled(Exception):
    """Ends work that its user has given up."""


class Task(Generic[Result]):
    """It starts at once, and ends with the server. Work that must outlive the server is a job."""

    def __init__(self, work: Callable[[Progress], Result]) -> None:
        self.share = 0.0
        self._result: Result | None = None
        self._problem: UserError | None = None
        self._is_wanted = True
        self._thread = threading.Thread(target=self._run, args=[work], daemon=True)
        self._thread.start()

    def is_done(self, patience: float = 0.0) -> bool:
        """Wait up to `patience` seconds for the work to end, in whatever way."""
        self._thread.join(patience)
        return not self._thread.is_alive()

    def result(self) -> Result | None:
        """Give what the work gave, or None if it has not. If it failed, raise the reason."""
        if self._problem:
            raise self._problem
        return self._result

    def cancel(self) -> None:
        """End the work at its next report of progress, and wait for that."""
        self._is_wanted = False
        self._thread.join()

    def _run(self, work: Callable[[Progress], Result]) -> None:
        try:
            self._result = work(self._advance)
        except Cancelled:
            pass
        except UserError as error:
            self._problem = error
        except Exception as error:
            traceback.print_exc()
            self._problem = UserError("app.task_failed", fault=type(error).__name__)

    def _advance(self, _: object, share: float) -> None:
        if not self._is_wanted:
            raise Cancelled
        self.share = share
