"""Crawl, update and build in a process of their own, which outlives the tab and the server that asked for it."""

from citu.jobs.control import cancel, forget, latest, start, stop
from citu.jobs.record import FIRST_MAP_AT, Job

__all__ = ["FIRST_MAP_AT", "Job", "cancel", "forget", "latest", "start", "stop"]
