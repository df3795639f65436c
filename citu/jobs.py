"""Crawl, update and build in a process of their own, which outlives the tab and the server that asked for it."""

import json
import multiprocessing
import os
import threading
import time
import traceback
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from citu import children
from citu.crawling.updating import READING
from citu.errors import UserError
from citu.project import Project
from citu.store import builds, database
from citu.store.links import refuse_links
from crawler import CrawlSettings

FIRST_MAP_AT = 200
"""Documents: enough for topics to show, and a few minutes of a polite crawl."""
POLL_SECONDS = 0.3

_RECORD, _LOCK, _STOP, _CANCEL, _LOG = (
    f"citu-job.{suffix}" for suffix in ("json", "lock", "stop", "cancel", "log")
)


@dataclass(frozen=True)
class Job:
    pid: int
    started: float
    seeds: Sequence[str]
    running: bool = True
    crawling: bool = False
    stopping: bool = False
    cancelled: bool = False
    step: str | None = None
    """What a build is doing, while one runs. The first runs beside the crawl."""
    share: float = 0.0
    """How much of that build is done."""
    problem: str | None = None
    """What went wrong and what to do, in one line."""
    news: dict[str, int] | None = None
    """Of an update: how many documents were added, changed and vanished."""


def start(
    project: Project,
    seeds: Sequence[str],
    settings: CrawlSettings | None = None,
    *,
    fresh: bool = False,
    update: bool = False,
) -> None:
    """Crawl the seeds, if any, then build, afresh if asked; or update. Returns once `latest` shows the job."""
    order = {
        "folder": str(project.folder.resolve()),
        "seeds": list(seeds),
        "settings": asdict(settings or CrawlSettings()),
        "fresh": fresh,
        "update": update,
    }
    try:
        refuse_links(project.folder)
        project.folder.mkdir(parents=True, exist_ok=True)
        child, started = children.launch("citu.jobs", order, project.folder / _LOG)
    except OSError as error:
        raise UserError(
            f"citu cannot write in {project.folder} ({error.strerror}). Choose another folder with -p."
        ) from error
    children.hang_up(child)
    if started:
        threading.Thread(target=child.wait, daemon=True).start()  # leaves no zombie
    elif child.wait() == 0:
        raise UserError("This project is already being crawled or mapped. Wait for that to end, or stop it.")
    else:
        raise UserError(f"The work could not start. Details are in {project.folder / _LOG}.")


def stop(project: Project) -> None:
    """Ask the running job to end its crawl and map what there is."""
    job = latest(project)
    if job and job.running:
        (project.folder / _STOP).touch()


def cancel(project: Project) -> None:
    """Ask the running job to give up its build. The last map stays, and so does all that was gathered."""
    job = latest(project)
    if job and job.running and not job.crawling:
        (project.folder / _CANCEL).touch()


def latest(project: Project) -> Job | None:
    """The running job, or else the last one."""
    refuse_links(project.folder)
    job = _read(project.folder)
    if job is None or not job.running:
        return job
    # The system releases the lock however the job's process ends.
    try:
        with FileLock(project.folder / _LOCK, blocking=False):
            job = _read(project.folder) or job
    except Timeout:
        return replace(
            job, stopping=(project.folder / _STOP).exists(), cancelled=(project.folder / _CANCEL).exists()
        )
    except OSError:  # a read-only copy, in which nothing can be running
        pass
    if not job.running:
        return job
    problem = "The last run was cut short. What it gathered is kept: start it again to go on."
    return Job(job.pid, job.started, job.seeds, running=False, problem=problem)


def _read(folder: Path) -> Job | None:
    try:
        return Job(**json.loads((folder / _RECORD).read_bytes()))
    except (OSError, ValueError, TypeError):
        return None  # the record only informs, and the next job writes it anew


class _Worker:
    """The job's own process. It holds the lock for as long as it runs."""

    def __init__(self, project: Project, order: dict[str, Any]) -> None:
        self._project = project
        self._settings = CrawlSettings(**order["settings"])
        self._fresh, self._is_update = order["fresh"], order["update"]
        self._job = Job(os.getpid(), time.time(), order["seeds"])
        self._stop = project.folder / _STOP
        self._stop.unlink(missing_ok=True)
        self._cancel, self._recording = project.folder / _CANCEL, threading.RLock()
        self._cancel.unlink(missing_ok=True)
        self._record(crawling=self._is_update or bool(self._job.seeds))

    def run(self) -> None:
        threading.Thread(target=self._await_cancelling, daemon=True).start()
        try:
            advice = self._update() if self._is_update else self._crawl_and_build()
        except UserError as error:
            advice = str(error)
        except Exception as error:
            traceback.print_exc()
            log = self._project.folder / _LOG
            advice = f"citu failed ({type(error).__name__}). What it gathered is kept. Details are in {log}."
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

    def _update(self) -> str | None:
        def progress(step: str, share: float) -> None:
            if not step.startswith(READING):
                self._record(crawling=False, step=step, share=share)

        report = self._project.update(progress, stopped=self._stop.exists)
        self._record(news={name: len(getattr(report, name)) for name in ("added", "changed", "vanished")})
        return " ".join(report.problems) or None

    def _crawl_and_build(self) -> str | None:
        advice = self._crawl() if self._job.seeds else None
        if not advice or self._project.status().documents:
            self._build()
        return advice

    def _crawl(self) -> str | None:
        """Returns the advice on a site that yielded nothing."""
        project = self._project
        crawl = project.crawl(self._job.seeds, self._settings)
        try:
            first_map_due = project.atlas() is None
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
        self._record(step="", share=0.0)
        with database.connect(self._project.folder) as connection:
            settings = replace(builds.last_settings(connection), fresh=self._fresh)
        self._project.build(settings, lambda step, share: self._record(step=step, share=share))

    def _record(self, **changes: object) -> None:
        record = self._project.folder / _RECORD
        draft = record.with_suffix(".draft")
        with self._recording:
            self._job = replace(self._job, **changes)  # type: ignore[arg-type]
            draft.write_text(json.dumps(asdict(self._job)), encoding="utf-8")
            draft.replace(record)


def _work() -> None:
    order = children.read_order()
    folder = Path(order["folder"])
    lock = FileLock(folder / _LOCK)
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
