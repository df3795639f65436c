"""The job's own process."""

import multiprocessing
import os
import threading
import time
import traceback
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from citu import children, compiling, sample
from citu.jobs.record import CANCEL, FIRST_MAP_AT, LOG, STOP, Job, write
from citu.model.errors import UserError
from citu.model.messages import Message
from citu.project import Project
from citu.store import locks
from crawler import CrawlSettings

POLL_SECONDS = 0.3


class _Worker:
    """It holds the lock for as long as it runs."""

    def __init__(self, project: Project, order: dict[str, Any]) -> None:
        self._project = project
        self._settings = CrawlSettings(**order["settings"])
        self._fresh, self._changes = order["fresh"], order["changes"]
        self._is_sample, self._updating = order["sample"], order["update"]
        self._job = Job(os.getpid(), time.time(), order["seeds"])
        self._stop = project.folder / STOP
        self._stop.unlink(missing_ok=True)
        self._cancel, self._recording = project.folder / CANCEL, threading.RLock()
        self._cancel.unlink(missing_ok=True)
        self._record(crawling=bool(self._updating or self._is_sample or self._job.seeds))

    def run(self) -> None:
        threading.Thread(target=self._await_cancelling, daemon=True).start()
        compiling.loops.begin()
        advice = None
        try:
            if self._updating:
                self._update()
            else:
                advice = self._crawl_and_build()
        except UserError as error:
            advice = error.message
        except Exception as error:
            traceback.print_exc()
            advice = Message("app.job_failed", fault=type(error).__name__, log=self._project.folder / LOG)
        self._stop.unlink(missing_ok=True)
        self._record(running=False, crawling=False, step=None, problem=advice)

    def _await_cancelling(self) -> None:
        """One step of a build can take minutes, so the process ends itself. A build is safe against that."""
        while not self._cancel.exists():
            time.sleep(POLL_SECONDS)
        with self._recording:
            if self._job.running:
                for worker in multiprocessing.active_children():
                    worker.terminate()
                self._record(running=False, cancelled=True, step=None)
                os._exit(0)

    def _update(self) -> None:
        """Update the project. The sites that it had trouble with are in `Status.unfinished` afterwards."""

        def progress(step: Message, share: float) -> None:
            if step.code != "crawl.reading_again":
                self._record(crawling=False, step=step, share=share)

        report = self._project.update(progress, stopped=self._stop.exists, **self._updating)
        news = {"changed": len(report.changed), "vanished": len(report.vanished)}
        self._record(news=news | {"added": report.count_added().documents, "reprints": len(report.reprints)})

    def _crawl_and_build(self) -> str | None:
        if self._is_sample:
            with sample.serve() as seed:
                advice = self._crawl([seed], sample.SITE)
        else:
            advice = self._crawl(self._job.seeds) if self._job.seeds else None
        if not advice or self._project.status().documents:
            self._build()
        return advice or (self._project.unmatched() if "keep" in self._changes else None)

    def _crawl(self, seeds: Sequence[str], site: str | None = None) -> str | None:
        """Crawl, and give the advice on a site that yielded nothing."""
        project = self._project
        crawl = project.crawl(seeds, self._settings, site=site)
        try:
            first_map_due = not site and project.status().last_build is None
            while not crawl.wait(POLL_SECONDS) and not self._stop.exists():
                if first_map_due and project.status().documents >= FIRST_MAP_AT:
                    first_map_due = False
                    self._fresh = True  # the first few pages should not fix the layout of the whole site
                    with suppress(UserError):  # no reason to end the crawl; the last build will report it
                        self._build()
                    self._record(step=None)
        finally:
            crawl.stop()
        self._record(crawling=False)
        return project.status().advice

    def _build(self) -> None:
        def progress(step: Message, share: float) -> None:
            self._record(step=step, share=share, remark=step if step.code == "learning.nothing_new" else None)

        self._record(step="", share=0.0)
        self._project.build(None, progress, fresh=self._fresh, **self._changes)

    def _record(self, **changes: object) -> None:
        with self._recording:
            self._job = replace(self._job, **changes)  # type: ignore[arg-type]
            write(self._project.folder, self._job)


def _work() -> None:
    order = children.read_order()
    folder = Path(order["folder"])
    lock = FileLock(folder / locks.JOB)
    try:
        lock.acquire(timeout=0.2)  # `latest` holds it for a moment
    except Timeout:
        return
    with lock:
        worker = _Worker(Project(folder), order)
        children.report_started()
        worker.run()


if __name__ == "__main__":
    _work()
