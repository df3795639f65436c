"""Real accidents, in a forked child so that each costs milliseconds, and what must survive them."""

import hashlib
import itertools
import os
import signal
import sqlite3
import sys
import traceback
from contextlib import closing

import pytest

from citu import UserError

forks = pytest.mark.only_on("linux", reason="it forks")
"""The mark of a test that uses a child from here."""
DONE, REFUSED, FAILED, KILLED = 0, 3, 4, -9
FILE_EVENTS = {"os.mkdir", "os.rename", "os.link", "os.remove", "os.rmdir", "os.truncate", "fcntl.flock"}


def start(work):
    if pid := os.fork():
        return pid
    status = FAILED
    try:
        work()
        status = DONE
    except UserError as error:
        print(error, flush=True)
        status = FAILED if "\n" in str(error) else REFUSED
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(status)


def outcome(pid):
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


def in_child(work):
    return outcome(start(work))


def at_each_moment(act):
    """In a child: call `act` before each statement or file operation that changes something."""
    connect, last = sqlite3.connect, None

    def statement(sql):
        nonlocal last
        words = sql.split()[:3]
        if words != last and words[0] not in ("SELECT", "PRAGMA", "ATTACH", "DETACH", "CREATE", "--"):
            act()
        last = words  # a run of rows into one table is one moment

    def traced(file, **options):
        database = connect(file, **options)
        is_draft = str(file).endswith("map.sqlite")  # whose rows stay in memory until the commit
        database.set_trace_callback(lambda sql: (sql == "COMMIT" or not is_draft) and statement(sql))
        return database

    def event(name, arguments):
        if name in FILE_EVENTS or (name == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)):
            act()

    sqlite3.connect = traced
    sys.addaudithook(event)


def killed_at(moment, work):
    """False if the work has fewer moments, and so was done."""
    moments = itertools.count()

    def doomed():
        at_each_moment(lambda: next(moments) == moment and os.kill(os.getpid(), signal.SIGKILL))
        work()

    status = in_child(doomed)
    assert status in (DONE, KILLED)
    return status == KILLED


def stopped_at_each_moment(work):
    """Do the work in a child, and yield while that is stopped before each moment."""

    def halting():
        at_each_moment(lambda: os.kill(os.getpid(), signal.SIGSTOP))
        work()

    child = start(halting)
    try:
        while os.WIFSTOPPED(status := os.waitpid(child, os.WUNTRACED)[1]):
            yield
            os.kill(child, signal.SIGCONT)
    except BaseException:
        os.kill(child, signal.SIGKILL)
        raise
    assert status == DONE


def rows(project, query):
    with closing(sqlite3.connect(project.folder / "citu.sqlite")) as database:
        return database.execute(query).fetchall()


def stored(project):
    return rows(project, "SELECT id, text FROM documents"), rows(project, "SELECT * FROM edits")


def view(atlas):
    return atlas.children(), atlas.dots(), [atlas.entries(region.id) for region in atlas.children()]


def contents(folder):
    return {file: hashlib.sha256(file.read_bytes()).digest() for file in folder.rglob("*") if file.is_file()}


def overwrite(file, at, data):
    with file.open("rb+") as stream:
        stream.seek(at)
        stream.write(data)
