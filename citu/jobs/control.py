"""Start, watch and stop a job from outside its process."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace

from filelock import FileLock, Timeout

from citu import children
from citu.jobs.record import CANCEL, LOG, RECORD, STOP, Job, read
from citu.model.errors import UserError, cause_of
from citu.model.messages import Message
from citu.project import Project
from citu.store import locks
from citu.store.replacing import patiently
from citu.store.symlinks import refuse_links
from crawler import CrawlSettings


def start(
    project: Project,
    seeds: Sequence[str],
    settings: CrawlSettings | None = None,
    *,
    fresh: bool = False,
    changes: Mapping[str, object] | None = None,
    sample: bool = False,
    update: bool = False,
    source: int | None = None,
    accept_changes: bool = False,
) -> None:
    """Crawl the seeds, if any, then build, afresh if asked; or update. Returns once `latest` shows the job.

    `changes` are to the build's settings, and `sample` crawls the demo's site. The last two are `Project.update`'s.
    """
    order = {
        "folder": str(project.folder.resolve()),
        "seeds": list(seeds),
        "settings": asdict(settings or CrawlSettings()),
        "fresh": fresh,
        "changes": dict(changes or {}),
        "sample": sample,
        "update": {"source": source, "accept_changes": accept_changes} if update else None,
    }
    try:
        refuse_links(project.folder)
        project.folder.mkdir(parents=True, exist_ok=True)
        child, started = children.launch("citu.jobs", order, project.folder / LOG)
    except OSError as error:
        raise UserError("store.cannot_write", folder=project.folder, cause=cause_of(error)) from error
    children.hang_up(child)
    if started:
        threading.Thread(target=child.wait, daemon=True).start()  # leaves no zombie
    elif child.wait() == 0:
        raise UserError("app.job_running")
    else:
        raise UserError("app.job_not_started", log=project.folder / LOG)


def stop(project: Project) -> None:
    """Ask the running job to end its crawl and map what there is."""
    job = latest(project)
    if job and job.running:
        (project.folder / STOP).touch()


def cancel(project: Project) -> None:
    """Ask the running job to give up its build. The last map stays, and so does all that was gathered."""
    job = latest(project)
    if job and job.running and not job.crawling:
        (project.folder / CANCEL).touch()


def forget(project: Project) -> None:
    """Drop the record of the last job, if that has ended."""
    job = latest(project)
    if job and not job.running:
        patiently(lambda: (project.folder / RECORD).unlink(missing_ok=True))


def latest(project: Project) -> Job | None:
    """Give the running job, or else the last one."""
    refuse_links(project.folder)
    job = read(project.folder)
    if job is None or not job.running:
        return job
    # The system releases the lock however the job's process ends.
    try:
        with FileLock(project.folder / locks.JOB, blocking=False):
            job = read(project.folder) or job
    except Timeout:
        return replace(
            job, stopping=(project.folder / STOP).exists(), cancelled=(project.folder / CANCEL).exists()
        )
    except OSError:  # a read-only copy, in which nothing can be running
        pass
    if not job.running:
        return job
    return Job(job.pid, job.started, job.seeds, running=False, problem=Message("app.job_cut_short"))
