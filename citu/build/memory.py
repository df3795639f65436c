"""Judge before a build whether it fits in memory. docs/measurements.md has the measurements behind the figures."""

import os

import psutil

from citu.model.errors import UserError

GIB = 2**30
PROCESS = 0.35 * GIB
"""The libraries and the dictionaries."""
EXTRACTING = 100
"""Bytes per character of the shard in hand."""
HOLDING, MAPPING = 20, 2000
"""Bytes per character, and per document, of the whole corpus."""


def affordable_processes(characters: int, documents: int, shard_characters: int, *, remote: bool) -> int:
    """How many shards can be worked on at once. Refuses a build for which not even one can."""
    available = psutil.virtual_memory().available
    shards = -(-characters // shard_characters)
    held = PROCESS + MAPPING * documents + (HOLDING * characters if shards > 1 or remote else 0)
    each = 0 if remote else EXTRACTING * characters / shards
    if held + each > available:
        raise UserError(
            "build.no_memory", documents=documents, needed=(held + each) / GIB, free=available / GIB
        )
    return max(min(os.cpu_count() or 1, shards, int((available - held) // (PROCESS + each))), 1)
